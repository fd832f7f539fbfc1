"""The door of lamps, against a search that knows only the rule and the buttons."""

import random
import re
from functools import cache
from itertools import permutations

import pytest

from escape.rules.doors.lights import LightsDoor

every_size = pytest.mark.parametrize("size", [1, 2, 3])


def names(door):
    return tuple(label.split()[1] for label in door.labels())


def lit(door):
    return frozenset(label.split()[1] for label in door.labels() if "💡" in label)


@cache
def cross(centre, lamps):
    row, column = ord(centre[0]), int(centre[1])
    steps = [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)]
    return frozenset(f"{chr(row + down)}{column + across}" for down, across in steps) & {*lamps}


@cache
def shortest(lamps):
    """A shortest list of presses for each pattern."""
    found, queue = {frozenset(): ()}, [frozenset()]
    for pattern in queue:
        for lamp in lamps:
            if (reached := pattern ^ cross(lamp, lamps)) not in found:
                found[reached] = (*found[pattern], lamp)
                queue.append(reached)
    return found


def answer(door):
    return shortest(names(door))[lit(door)]


def every_deal(size):
    rng = random.Random(0)
    doors = (LightsDoor(rng, size=size) for _ in range(2500))
    return {door.state.face: door for door in doors}.values()


def positions(size):
    rng = random.Random(size)
    for _ in range(30):
        door = LightsDoor(rng, size=size)
        while len(door.state.tries) < 12 and not door.is_unlocked():
            yield door.copy()
            door.attempt(rng.randint(1, door.get_menu_max()))


@every_size
def test_a_press_flips_a_cross_and_says_how_far_is_left(size):
    for door in positions(size):
        option = len(door.state.tries) % door.get_menu_max() + 1
        expected = lit(door) ^ cross(names(door)[option - 1], names(door))
        door.attempt(option)
        assert lit(door) == expected
        assert door.is_unlocked() == (not expected)
        if expected:
            assert door.clue().startswith(f"{len(answer(door))} press")
        assert re.findall("[💡⚫]", door.picture()) == [label[0] for label in door.labels()]


@every_size
def test_each_pattern_has_exactly_one_set_of_presses(size):
    lamps = names(LightsDoor(size=size))
    assert len(shortest(lamps)) == 2 ** len(lamps)  # as many patterns as sets of presses


@pytest.mark.parametrize(("size", "presses", "deals"), [(1, 2, 36), (2, 3, 70), (3, 4, 220)])
def test_every_deal_takes_the_presses_that_it_says(size, presses, deals):
    doors = every_deal(size)
    assert len(doors) == deals
    for door in doors:
        assert f"in {presses} presses" in door.examine_door()
        assert len(answer(door)) == presses == door.budget(size)
        for _ in range(presses):
            door.attempt(*door.inputs(door.best_move()))
        assert door.is_unlocked()


@every_size
def test_the_right_presses_never_slip_in_any_order(size):
    dealt = LightsDoor(random.Random(0), size=size)
    for order in permutations(answer(dealt)):
        door = dealt.copy()
        for made, lamp in enumerate(order):
            assert door.moves_needed() == door.budget(size) - made
            door.attempt(names(door).index(lamp) + 1)
        assert door.is_unlocked()


@every_size
def test_the_solver_and_the_hints_tell_the_truth(size):
    for door in positions(size):
        presses = sorted(answer(door))
        assert door.moves_needed() == len(presses)
        assert re.findall(r"[A-D]\d", door.solution()) == presses
        row, number = re.match(r"Row (.) needs exactly (\d)", door.proven()).groups()
        assert row == presses[0][0]
        assert int(number) == sum(lamp[0] == row for lamp in presses)
        assert ("That is all" in door.proven()) == (int(number) == len(presses))
        reason = door.reason(door.best_move())
        if "from below" in reason:
            assert reason[:2] in lit(door)
        elif len(presses) > 1:
            assert re.findall(r"[A-D]\d", reason) == presses[1:]
        assert max(map(len, (door.nudge(), door.proven(), reason))) <= 250


def test_the_nudge_notices_a_wrong_press():
    dealt = LightsDoor(random.Random(0), size=3)
    for option, lamp in enumerate(names(dealt), 1):
        door = dealt.copy()
        door.attempt(option)
        assert ("led away" in door.nudge()) == (lamp not in answer(dealt))
