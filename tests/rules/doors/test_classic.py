"""Every secret of the five classic doors, against rules written out independently here."""

import random
from itertools import product

import pytest

from escape import BasicDoor, CodeDoor, ComboDoor, DeadboltDoor, LockedDoor
from tests.support.rules import door_with


@pytest.mark.parametrize(
    ("kind", "menu", "secrets"),
    [
        (BasicDoor, ["Push", "Pull"], 2),
        (LockedDoor, ["Under the mat", "Under the flower pot", "Under the fake rock"], 3),
        (DeadboltDoor, ["Toggle bolt 1", "Toggle bolt 2"], 3),
        (ComboDoor, [str(n) for n in range(1, 11)], 10),
        (CodeDoor, ["Press key 1", "Press key 2", "Press key 3"], 7),
    ],
)
def test_menus_and_secrets(kind, menu, secrets):
    assert list(kind().labels()) == menu
    assert {kind(random.Random(n)).state.secret for n in range(300)} == {*range(1, secrets + 1)}


@pytest.mark.parametrize(
    ("kind", "count", "clue"),
    [(BasicDoor, 2, "Try the other way."), (LockedDoor, 3, "No key. Look somewhere else.")],
)
def test_only_the_right_option_opens(kind, count, clue):
    for secret, option in product(range(1, count + 1), repeat=2):
        door = door_with(kind, secret)
        door.attempt(option)
        if option != secret:
            assert (door.is_unlocked(), door.clue()) == (False, clue)
            door.attempt(secret)
        assert door.is_unlocked()


@pytest.mark.parametrize("secret", range(1, 11))
def test_the_dial_says_high_or_low(secret):
    door = door_with(ComboDoor, secret)
    for guess in set(range(1, 11)) - {secret}:
        assert door.attempt(guess) == f"You turn the dial to {guess}."
        assert door.clue() == ("Too high." if guess > secret else "Too low.")
        assert not door.is_unlocked()
    door.attempt(secret)
    assert door.is_unlocked()


@pytest.mark.parametrize(("secret", "bolts"), [(1, {1}), (2, {2}), (3, {1, 2})])
def test_deadbolts_on_every_line_of_play(secret, bolts):
    clues = {1: "It rattles: one bolt is unlocked.", 2: "It is completely locked."}
    wins = 0
    for presses in product((1, 2), repeat=4):
        door, locked = door_with(DeadboltDoor, secret), set(bolts)
        for bolt in presses:
            door.attempt(bolt)
            locked ^= {bolt}
            assert door.is_unlocked() == (not locked)
            if not locked:
                wins += 1
                break
            assert door.clue() == clues[len(locked)]
    assert wins


@pytest.mark.parametrize(
    ("secret", "code"), list(enumerate(["XOO", "OXO", "XXO", "OOX", "XOX", "OXX", "XXX"], 1))
)
def test_codes_on_every_line_of_play(secret, code):
    clues = ["0 characters are right.", "1 character is right.", "2 characters are right."]
    dealt, wins = door_with(CodeDoor, secret), 0
    assert dealt.solution() == f"The code was {code}."
    for presses in product((1, 2, 3), repeat=4):
        door, shown = dealt.copy(), ["O"] * 3
        for key in presses:
            door.attempt(key)
            shown[key - 1] = "X" if shown[key - 1] == "O" else "O"
            assert door.picture() == " ".join(shown).replace("X", "❌").replace("O", "⭕")
            right = sum(a == b for a, b in zip(shown, code, strict=True))
            assert door.is_unlocked() == (right == 3)
            if right == 3:
                wins += 1
                break
            assert door.clue() == clues[right]
    assert wins
