"""The thirsty door, against rules and a search written out independently here."""

import random
import re
from functools import cache
from itertools import product

import pytest

from escape.rules.doors.jugs import JugsDoor

every_size = pytest.mark.parametrize("size", [1, 2, 3])


def seen(door):
    """The levels, the capacities and the target, read off the screen."""
    a, small, b, big = map(int, re.findall(r"\d+", door.picture()))
    return (a, b), (small, big), int(re.search(r"exactly (\d+)", door.examine_door())[1])


def outcomes(levels, capacities):
    (a, b), (small, big) = levels, capacities
    return {
        "Fill small": (small, b),
        "Fill big": (a, big),
        "Pour small into big": (max(0, a + b - big), min(big, a + b)),
        "Pour big into small": (min(small, a + b), max(0, a + b - small)),
        "Empty small": (0, b),
        "Empty big": (a, 0),
    }


@cache
def distance(levels, capacities, target):
    reached = {levels}
    for moves in range(50):
        if any(target in pair for pair in reached):
            return moves
        reached = {after for pair in reached for after in outcomes(pair, capacities).values()}
    pytest.fail(f"{target} cannot be measured with {capacities}")


def press(door, label):
    return door.attempt(door.labels().index(label) + 1)


def every_deal(size):
    rng = random.Random(0)
    doors = (JugsDoor(rng, size=size) for _ in range(1000))
    return {door.state.face: door for door in doors}.values()


def positions(size):
    rng = random.Random(size)
    for _ in range(20):
        door = JugsDoor(rng, size=size)
        while len(door.state.tries) < 10 and not door.is_unlocked():
            yield door.copy()
            door.attempt(rng.choice([door.best_move() + 1, rng.randint(1, 6)]))


@every_size
def test_water_moves_by_the_rules_and_a_press_that_moves_none_is_free(size):
    for before in positions(size):
        levels, capacities, target = seen(before)
        for label, expected in outcomes(levels, capacities).items():
            door = before.copy()
            deed = press(door, label)
            assert seen(door)[0] == expected
            assert door.picture().count("🟦") == sum(expected)
            assert door.is_unlocked() == (target in expected)
            assert (door.state == before.state) == (expected == levels) == ("no move" in deed)
            if expected != levels and target not in expected:
                told = [*map(int, re.findall(r"\d+", door.clue()))]
                assert told == [*expected, distance(expected, capacities, target)]


def test_a_free_press_names_its_cause():
    door = JugsDoor(random.Random(0))
    assert "big jug has nothing" in press(door, "Pour big into small")
    assert "small jug has nothing" in press(door, "Empty small")
    press(door, "Fill small")
    assert "small jug is full" in press(door, "Fill small")
    press(door, "Fill big")
    assert "big jug is full" in press(door, "Pour small into big")


@pytest.mark.parametrize(
    ("size", "moves", "deals", "pairs"), [(1, 4, 34, 34), (2, 6, 35, 35), (3, 8, 43, 35)]
)
def test_every_deal_takes_the_moves_that_it_says(size, moves, deals, pairs):
    doors = every_deal(size)
    assert (len(doors), len({seen(door)[1] for door in doors})) == (deals, pairs)
    for door in doors:
        assert f"in {moves} moves" in door.examine_door()
        assert distance(*seen(door)) == moves == door.budget(size)
        _, (small, _), target = seen(door)
        assert target % small, "it only takes counting"
        for _ in range(moves):
            door.attempt(*door.inputs(door.best_move()))
        assert door.is_unlocked()


def jugs_that_start_a_shortest_sum(small, big, target):
    for terms in range(1, 10):
        ways = product([("small", small, big), ("big", big, small)], range(terms + 1))
        if jugs := {jug for (jug, a, b), n in ways if n * a - (terms - n) * b == target}:
            return jugs
    return set()


@every_size
def test_following_the_nudge_never_slips(size):
    chosen = set()
    for door in every_deal(size):
        _, capacities, target = seen(door)
        [source] = jugs_that_start_a_shortest_sum(*capacities, target)
        chosen.add(source)
        this, other, sink = (0, 1, "big") if source == "small" else (1, 0, "small")
        for left in range(door.budget(size), 0, -1):
            assert door.moves_needed() == left
            levels = seen(door)[0]
            if not levels[this]:
                press(door, f"Fill {source}")
            elif levels[other] == capacities[other]:
                press(door, f"Empty {sink}")
            else:
                press(door, f"Pour {source} into {sink}")
        assert door.is_unlocked()
    assert chosen == {"small", "big"}


@every_size
def test_the_solver_and_the_hints_tell_the_truth(size):
    for door in positions(size):
        levels, _, target = seen(door)
        assert door.moves_needed() == distance(*seen(door))
        if found := re.search(r"is (\d[\d +−]*) = (\d+)", door.proven()):
            terms = [int(n) for n in found[1].replace("− ", "-").replace("+ ", "").split()]
            assert sum(terms) == int(found[2]) == target
            assert terms[0] == sum(levels) or levels == (0, 0)
        else:
            assert sum(levels) == target
        assert max(map(len, (door.nudge(), door.proven(), door.reason(door.best_move())))) <= 250
        for step in door.solution().split(": ")[1].removesuffix(".").split(", "):
            press(door, step.capitalize())
        assert door.is_unlocked()
