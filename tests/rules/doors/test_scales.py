"""The heavy coin, against a balance and a search written out independently here."""

import random
import re
from functools import cache

import pytest
from msgspec.structs import replace

from escape.rules.doors.scales import Pans, ScalesDoor

COINS = {1: 7, 2: 9, 3: 16}
every_size = pytest.mark.parametrize("size", COINS)


def coins(size):
    return list(range(1, COINS[size] + 1))


def dealt(size, fake):
    return ScalesDoor.restore(replace(ScalesDoor(size=size).state, secret=fake))


def press(door, *buttons):
    """Press coins by number and actions by name, and return what the last press did."""
    options = [b if isinstance(b, int) else door.labels().index(b) + 1 for b in buttons]
    return [door.attempt(option) for option in options][-1]


def tilt(picked, fake):
    weights = [11 if coin == fake else 10 for coin in picked]
    left, right = sum(weights[::2]), sum(weights[1::2])
    if left == right:
        return "The pans balance."
    return f"The {'left' if left > right else 'right'} pan is heavier."


@cache
def fewest(suspects, total):
    """Try every offer and every weighing, with real coins as makeweights."""
    if suspects < 2:
        return suspects
    worst_parts = [suspects - 1] + [
        max(left, right, suspects - left - right)
        for left in range(1, suspects + 1)
        for right in range(min(left, suspects - left) + 1)
        if left - right <= total - suspects
    ]
    return 1 + min(fewest(part, total) for part in worst_parts if part < suspects)


def positions(size):
    """Locked doors after random weighings and offers, each with the coins still in doubt."""
    rng = random.Random(size)
    for fake in coins(size) * 6:
        door, suspects = dealt(size, fake), coins(size)
        for _ in range(4):
            yield door.copy(), suspects
            if pan := rng.randint(0, COINS[size] // 2):
                picked = rng.sample(coins(size), 2 * pan)
                press(door, *picked, "Weigh")
                assert door.clue() == tilt(picked, fake)
                suspects = [coin for coin in suspects if tilt(picked, coin) == door.clue()]
            else:
                real = rng.choice([coin for coin in coins(size) if coin != fake])
                press(door, real, "Offer")
                suspects = [coin for coin in suspects if coin != real]


def slips(size, fake, pan_size):
    """Whether always weighing `pan_size(suspects)` coins a side ever puts the budget at risk."""
    door, suspects, left = dealt(size, fake), coins(size), ScalesDoor.budget(size)
    while len(suspects) > 1 and door.moves_needed() <= left:
        picked = suspects[: 2 * pan_size(len(suspects))]
        press(door, *picked, "Weigh")
        suspects = [coin for coin in suspects if tilt(picked, coin) == door.clue()]
        left -= 1
    return door.moves_needed() > left


@every_size
def test_any_coin_may_be_the_fake_and_only_the_fake_opens(size):
    rng = random.Random(0)
    assert {ScalesDoor(rng, size=size).state.secret for _ in range(300)} == set(coins(size))
    for fake in coins(size):
        for offered in coins(size):
            door = dealt(size, fake)
            press(door, offered, "Offer")
            assert door.clue() == ("The door is open." if offered == fake else "That coin is real.")


def test_a_coin_goes_on_the_emptier_pan_and_comes_off_when_pressed_again():
    door = dealt(1, 2)
    press(door, 5, 2, 3)
    assert door.picture() == "⬅️ Left pan: 3, 5\n➡️ Right pan: 2"
    assert door.labels()[:3] == ["🪙 1", "➡️ 2", "⬅️ 3"]
    assert press(door, 2) == "You take coin 2 off the scales."
    assert press(door, 7, 1, "Weigh") == "You weigh 3, 5 against 1, 7."
    assert door.picture() == "⬅️ Left pan: empty\n➡️ Right pan: empty"


def test_a_lone_coin_can_be_offered_from_either_pan():
    door = dealt(1, 2)
    press(door, 1, 2, 1, "Offer")
    assert door.is_unlocked()


@pytest.mark.parametrize(
    ("picked", "action", "words"),
    [
        ((), "Weigh", "pans are empty"),
        ((1,), "Weigh", "same number of coins"),
        ((1, 2, 3), "Weigh", "same number of coins"),
        ((), "Offer", "Press the coin"),
        ((1, 2), "Offer", "only one coin"),
        ((), "Clear", "already empty"),
    ],
)
def test_a_meaningless_press_says_why_and_changes_nothing(picked, action, words):
    door = dealt(1, 1)
    for coin in picked:
        door.attempt(coin)
    before = door.state
    assert words in press(door, action)
    assert door.state == before


@pytest.mark.parametrize("move", [Pans((1, 3), (2, 4)), Pans((2,))])
@pytest.mark.parametrize("picked", [(1,), (2,), (1, 2), (2, 1), (1, 2, 1), (1, 2, 3, 4, 5)])
def test_the_first_input_always_brings_a_move_nearer_from_any_draft(picked, move):
    door = dealt(1, 7)
    press(door, *picked)
    for _ in door.inputs(move):
        door.touch(door.inputs(move)[0])
    assert [tried.move for tried in door.state.tries] == [move]


@every_size
def test_moves_needed_is_exact(size):
    assert ScalesDoor.budget(size) == fewest(COINS[size], COINS[size])
    for door, suspects in positions(size):
        assert door.moves_needed() == fewest(len(suspects), COINS[size])


@every_size
def test_the_solver_opens_every_secret(size):
    for fake in coins(size):
        door = dealt(size, fake)
        for _ in range(ScalesDoor.budget(size)):
            if not door.is_unlocked():
                for touch in door.inputs(door.best_move()):
                    door.touch(touch)
        assert door.is_unlocked()


@pytest.mark.parametrize(("size", "halving_slips"), [(1, 0), (2, 8), (3, 16)])
def test_thirds_never_slip_and_halves_are_forgiven_only_at_first(size, halving_slips):
    assert not any(slips(size, fake, lambda n: (n + 1) // 3) for fake in coins(size))
    assert not any(slips(size, fake, lambda n: (n + 2) // 3) for fake in coins(size))
    assert sum(slips(size, fake, lambda n: n // 2) for fake in coins(size)) == halving_slips


@every_size
def test_the_hints_are_true_and_short(size):
    for door, suspects in positions(size):
        runs = re.findall(r"(\d+)(?:–(\d+))?", door.proven())
        named = [n for first, last in runs for n in range(int(first), int(last or first) + 1)]
        assert named == ([COINS[size]] if suspects == coins(size) else suspects)
        assert ("no more need" in door.nudge()) == (len(suspects) == 1)
        move = door.best_move()
        if len(suspects) > 2:
            picked = [coin for pair in zip(move.left, move.right, strict=True) for coin in pair]
            results = [tilt(picked, coin) for coin in suspects]
            assert f"narrows it to {max(map(results.count, results))} coin" in door.reason(move)
        assert max(map(len, (door.nudge(), door.proven(), door.reason(move)))) <= 250
