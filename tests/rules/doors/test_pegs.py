"""The fruit lock, against rules and a search written out independently here."""

import random
import re
from collections import defaultdict
from functools import cache
from itertools import count, permutations, product

import pytest
from msgspec.structs import replace

from escape.rules.doors.pegs import PegDoor

FRUIT = "🍎🍌🍇🍉🍒🍍"
every_size = pytest.mark.parametrize("size", [1, 2, 3])


@cache
def rows(size):
    return tuple(permutations(range(1, size + 4), 3))


@cache
def marks(guess, secret):
    places = [secret.index(fruit) == at for at, fruit in enumerate(guess) if fruit in secret]
    return places.count(True), places.count(False)


def outcomes(cases, guess):
    groups = defaultdict(list)
    for row in cases:
        if row != guess:
            groups[marks(guess, row)].append(row)
    return [tuple(group) for group in groups.values()]


@cache
def can_open(size, cases, moves):
    if len(cases) <= moves or moves == 1:
        return len(cases) <= moves
    return any(
        all(can_open(size, left, moves - 1) for left in outcomes(cases, guess))
        for guess in rows(size)
    )


def dealt(size, secret):
    return PegDoor.restore(replace(PegDoor(size=size).state, secret=secret))


def press(door, *options):
    return [door.attempt(option) for option in options][-1]


def positions(size, games):
    """Locked doors after random guesses, each with the rows that still fit."""
    rng = random.Random(size)
    for _ in range(games):
        door, cases = PegDoor(rng, size=size), rows(size)
        secret = door.state.secret
        for guess in rng.sample([row for row in cases if row != secret], 4):
            press(door, *guess)
            cases = tuple(row for row in cases if marks(guess, row) == marks(guess, secret))
            yield door.copy(), cases


def fruits_in(words):
    return {FRUIT.index(letter) + 1 for letter in words if letter in FRUIT}


@every_size
def test_every_row_is_dealt(size):
    rng = random.Random(0)
    assert {PegDoor(rng, size=size).state.secret for _ in range(1500)} == set(rows(size))


def test_only_the_hidden_row_opens_and_every_other_is_counted_truly():
    for secret, guess in product(rows(3)[::7], rows(3)):
        door = dealt(3, secret)
        press(door, *guess)
        assert door.is_unlocked() == (guess == secret)
        if guess != secret:
            assert door.clue() == "{} in place, {} misplaced.".format(*marks(guess, secret))


def test_a_row_is_free_to_build_and_to_take_back():
    door, undo = dealt(1, (1, 2, 3)), 5
    assert "nothing to take back" in press(door, undo)
    assert "already used the banana" in press(door, 2, 4, 2)
    assert door.picture() == "🍌 🍉 ❔"
    assert press(door, undo) == "You take back the melon."
    assert (door.picture(), door.state.tries) == ("🍌 ❔ ❔", ())
    assert press(door, 1, 3) == "You try 🍌🍎🍇 banana, apple, grapes."
    assert (door.picture(), len(door.state.tries)) == ("❔ ❔ ❔", 1)


def test_the_first_input_always_brings_a_row_nearer_from_any_draft():
    for draft in (d for length in range(3) for d in permutations(range(1, 5), length)):
        door = dealt(1, (3, 1, 4))
        door.set_draft(draft)
        for _ in door.inputs((3, 1, 4)):
            door.touch(door.inputs((3, 1, 4))[0])
        assert door.is_unlocked()
        assert len(door.state.tries) == 1


@every_size
def test_the_budget_is_the_longest_game_of_guesses_that_fit_every_clue(size):
    @cache
    def longest(cases):
        return 1 + max((longest(left) for g in cases for left in outcomes(cases, g)), default=0)

    # Every opening is the same but for the names of the fruits.
    assert 1 + max(map(longest, outcomes(rows(size), (1, 2, 3)))) == PegDoor.budget(size)


@every_size
def test_guesses_that_fit_every_clue_never_slip(size):
    rng = random.Random(size)
    for secret in rows(size) * 3:
        door, cases, left = dealt(size, secret), rows(size), PegDoor.budget(size)
        while not door.is_unlocked():
            assert door.moves_needed() <= left
            press(door, *(guess := rng.choice(cases)))
            cases = [row for row in cases if marks(guess, row) == marks(guess, secret)]
            left -= 1


@every_size
def test_moves_needed_is_exact(size):
    def fewest(cases):
        return next(moves for moves in count(1) if can_open(size, cases, moves))

    for door, cases in positions(size, 15):
        assert door.moves_needed() == fewest(cases)
    assert PegDoor(size=size).moves_needed() == 1 + max(
        map(fewest, outcomes(rows(size), (1, 2, 3)))
    )


@pytest.mark.parametrize(("size", "worst"), [(1, 4), (2, 4), (3, 5)])
def test_the_solver_opens_every_secret(size, worst):
    def moves_taken(secret):
        door = dealt(size, secret)
        for left in range(worst, 0, -1):
            if not door.is_unlocked():
                assert door.moves_needed() <= left
                press(door, *door.best_move())
        assert door.is_unlocked()
        return len(door.state.tries)

    assert max(map(moves_taken, rows(size))) == worst


def is_true(sentence, cases):
    fruits = fruits_in(sentence)
    if found := re.search(r"(\d+) rows? fits? every clue", sentence):
        return int(found[1]) == len(cases)
    if found := re.match(r"The row has exactly (\d)", sentence):
        return all(len(fruits & set(row)) == int(found[1]) for row in cases)
    if found := re.match(r"The (first|middle|last) fruit is", sentence):
        return fruits == {row[["first", "middle", "last"].index(found[1])] for row in cases}
    if sentence.startswith("The row must have"):
        return all(fruits <= set(row) for row in cases)
    return sentence.startswith("It cannot have") and all(fruits.isdisjoint(r) for r in cases)


@every_size
def test_the_hints_are_true_and_short(size):
    for door, cases in positions(size, 60):
        sentences = door.proven().split(". ")
        assert len(sentences) > 1
        assert [sentence for sentence in sentences if not is_true(sentence, cases)] == []
        move = door.best_move()
        reason = door.reason(move)
        assert ("cannot be the answer" in reason) == (move not in cases)
        if len(cases) > 1:
            assert f"at most {max(map(len, outcomes(cases, move)))} row" in reason
        assert max(map(len, (door.nudge(), door.proven(), reason))) <= 250


def test_the_nudge_names_a_clue_that_the_last_guess_ignored():
    door = dealt(3, (4, 5, 6))
    press(door, 1, 2, 3, 5, 4, 6)
    assert "could not be" not in door.nudge()
    press(door, 1, 4, 5)
    assert "because 🍎🍌🍇 apple, banana, grapes scored 0 in place, 0 misplaced." in door.nudge()
