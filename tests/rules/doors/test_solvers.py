"""The promise of fairness, for every registered kind: sound play never slips."""

import random

import pytest

from escape.rules.doors.registry import CLASSIC
from tests.support.rules import feed
from tests.support.sizes import KINDS_AND_SIZES

DEALS = 150


def solve_without_a_slip(door):
    for moves_left in range(door.budget(door.state.size), 0, -1):
        assert 1 <= door.moves_needed() <= moves_left
        made = len(door.state.tries)
        for entry in door.inputs(door.best_move()):
            feed(door, entry)
        assert len(door.state.tries) == made + 1
        if door.is_unlocked():
            return made + 1
    pytest.fail(f"over budget: {door.state}")


@pytest.mark.parametrize(("kind", "size"), KINDS_AND_SIZES)
def test_the_solver_keeps_within_budget(kind, size):
    rng = random.Random(size)
    for _ in range(DEALS):
        door = kind(rng, size=size)
        assert not door.is_unlocked()
        solve_without_a_slip(door)


@pytest.mark.parametrize(
    ("kind", "budget", "secrets"),
    list(zip(CLASSIC, (2, 3, 3, 4, 5), (2, 3, 3, 10, 7), strict=True)),
)
def test_classic_budgets_are_the_worst_case_over_every_secret(kind, budget, secrets):
    doors = {door.state.secret: door for door in (kind(random.Random(n)) for n in range(200))}
    assert len(doors) == secrets
    assert max(map(solve_without_a_slip, doors.values())) == kind.budget(1) == budget
