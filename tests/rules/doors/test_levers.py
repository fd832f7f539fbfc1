"""The levers and their statements, against a brute force that reads only the words."""

import random
import re
from functools import cache
from itertools import permutations

import pytest

from escape.rules.doors.levers import LeversDoor
from escape.rules.doors.orderings import Relation, Statement, deduce, fitting, pin_down

every_size = pytest.mark.parametrize("size", [1, 2, 3])

# Each reading is a pattern over an order that is spelt with a, b and c for the levers named.
READINGS = {
    "_ comes first": "^a",
    "_ comes second": "^.a",
    "_ comes last": "a$",
    "_ is not first": ".a",
    "_ is not last": "a.",
    "_ is either first or last": "^a|a$",
    "_ is neither first nor last": ".a.",
    "_ comes somewhere before _": "a.*b",
    "_ comes straight after _": "ba",
    "_ comes just before or just after _": "ab|ba",
    "At least one lever comes between _ and _": "a.+b|b.+a",
    "Exactly one lever comes between _ and _": "a.b|b.a",
    "Exactly two levers come between _ and _": "a..b|b..a",
    "_ comes somewhere between _ and _, either way round": "b.*a.*c|c.*a.*b",
}
PLACES = "first|second|third|fourth|fifth|last"


@cache
def spelt_orders(length):
    return {order: "".join(map(str, order)) for order in permutations(range(length))}


def orders_that_fit(words, names):
    naming = "|".join(names)
    named = "".join(str(names.index(name)) for name in re.findall(naming, words))
    reading = READINGS[re.sub(naming, "_", words)]
    pattern = re.compile(reading.translate(str.maketrans("abc"[: len(named)], named)))
    return {order for order, spelt in spelt_orders(len(names)).items() if pattern.search(spelt)}


class Reader:
    def __init__(self, door):
        self.names = [label.split()[1] for label in door.labels()[:-2]]
        self.said = dict(re.findall(r"^([A-Z]): (.+)\.$", door.examine_door(), re.MULTILINE))
        self.fit = {clue: orders_that_fit(words, self.names) for clue, words in self.said.items()}

    def orders(self, clues):
        return set(spelt_orders(len(self.names))).intersection(*(self.fit[c] for c in clues))

    def cited(self, words):
        return self.orders(re.findall(r"\b[A-F]\b", words))

    def place(self, word):
        return len(self.names) - 1 if word == "last" else PLACES.split("|").index(word)

    def placings(self, words):
        found = re.findall(rf"({'|'.join(self.names)}) (?:to go )?({PLACES})", words)
        return [(self.names.index(name), self.place(place)) for name, place in found]


def deals(size, count=60):
    return (LeversDoor(random.Random(seed), size=size) for seed in range(count))


def pull(door, order):
    return [door.attempt(lever + 1) for lever in order][-1]


@every_size
def test_the_clues_fit_only_the_secret_and_none_can_be_spared(size):
    for door in deals(size):
        reader = Reader(door)
        assert len(reader.names) == size + 3
        assert reader.orders(reader.said) == {door.state.secret} == {door.best_move()}
        assert door.state.secret != tuple(range(size + 3))
        assert all(len(reader.orders(reader.said.keys() - {clue})) > 1 for clue in reader.said)


@pytest.mark.parametrize(("size", "count"), [(1, 20), (2, 4), (3, 1)])
def test_only_the_answer_opens_and_every_other_is_told_what_it_breaks(size, count):
    for fresh in deals(size, count):
        reader = Reader(fresh)
        for order in spelt_orders(size + 3):
            door = fresh.copy()
            pull(door, order)
            assert door.is_unlocked() == (order == door.state.secret)
            if not door.is_unlocked():
                clue, pulled = re.fullmatch(r"Clue (.) is broken by (.+)\.", door.clue()).groups()
                assert order not in reader.fit[clue]
                assert {order[place] == lever for lever, place in reader.placings(pulled)} == {True}
                assert (door.state.draft, door.moves_needed()) == ((), 1)


@every_size
def test_each_elimination_follows_from_the_clues_it_cites(size):
    for door in deals(size):
        reader, proven = Reader(door), door.proven()
        ((lever, place),) = reader.placings(proven)
        assert {order[place] for order in reader.cited(proven)} == {lever}
        barred = []
        for clues, rivals in re.findall(r"(Clues? [^.]+) rules? out ([^.]+)", proven):
            for rival in re.split(", | and ", rivals):
                if rival in reader.names:
                    barred.append((reader.names.index(rival), place))
                else:
                    barred.append((lever, reader.place(rival)))
                assert all(order[barred[-1][1]] != barred[-1][0] for order in reader.cited(clues))
        assert len(set(barred)) == (size + 2 if "That leaves" in proven else 0)
        assert len(proven) <= 250


@every_size
def test_the_reason_is_a_sound_chain_from_what_is_proven_to_the_answer(size):
    for door in deals(size):
        reader, reason = Reader(door), door.reason(door.best_move())
        recap, steps = reason.split(", ", 1)
        known = reader.placings(recap)
        assert known == reader.placings(door.proven())
        for step in steps.split(". "):
            ((lever, place),) = reader.placings(step)
            left = (order for order in reader.cited(step) if all(order[p] == n for n, p in known))
            assert {order[place] for order in left} == {lever}
            known.append((lever, place))
        assert len(set(known)) == size + 3
        assert len(reason) <= 250


def test_size_one_never_needs_two_clues_at_once():
    for door in deals(1):
        assert len(door.state.face.clues) == 3
        assert "Clues" not in door.proven()


def test_the_hints_read_the_levers_and_the_last_order():
    door = LeversDoor(random.Random(0))
    answer, fresh = door.state.secret, door.copy()
    pull(door, answer[:1])
    assert door.nudge() == fresh.nudge()
    pull(door, answer[2:3])
    assert "cannot lead to the answer" in door.nudge()
    door = fresh.copy()
    pull(door, answer[::-1])
    assert f"breaks clue {door.clue().split()[1]}" in door.nudge()
    assert door.proven().startswith(f"{fresh.proven()} You had it ")


def test_pulls_are_free_until_the_last_and_can_be_undone():
    door = LeversDoor(random.Random(0))
    before, undo, start_again = door.state, 5, 6
    assert door.attempt(undo) == door.attempt(start_again) == "No lever is down yet."
    pull(door, (2, 0, 3))
    assert door.labels()[0].endswith("(second)")
    assert door.picture().count("❔") == 1
    assert "already down" in door.attempt(1)
    door.attempt(undo)
    assert door.state.draft == (2, 0)
    door.attempt(start_again)
    assert door.state == before


@pytest.mark.parametrize("relation", Relation)
@pytest.mark.parametrize("length", [4, 6])
def test_a_statement_means_what_it_says(relation, length):
    names = ["Ash", "Elm", "Fir", "Oak", "Yew", "Box"][:length]
    named = re.findall("|".join(names), Statement(relation, (2, 0, 3)).words(names, "lever"))
    statement = Statement(relation, (2, 0, 3)[: len(named)])
    expected = orders_that_fit(statement.words(names, "lever"), names)
    assert set(fitting(length, [statement])) == expected
    assert set(filter(statement.holds, spelt_orders(length))) == expected


def test_every_order_can_be_pinned_down():
    rng = random.Random(0)
    for order in permutations(range(5)):
        assert list(fitting(5, pin_down(rng, order, list(Relation)))) == [order]


def test_an_order_that_cannot_be_pinned_down_is_refused():
    with pytest.raises(ValueError, match="use next-to"):
        pin_down(random.Random(0), (0, 1, 2), [Relation.NEXT_TO])  # its reverse fits too
    with pytest.raises(ValueError, match="from 2 to 6 items, not 7"):
        pin_down(random.Random(0), tuple(range(7)), list(Relation))


def test_deduction_gets_stuck_when_it_needs_more_statements_at_once():
    statements = [
        Statement(Relation.NEXT_TO, (0, 1)),
        Statement(Relation.NEXT_TO, (1, 2)),
        Statement(Relation.NEXT_TO, (2, 3)),
        Statement(Relation.BEFORE, (1, 2)),
    ]
    assert deduce(4, statements, at_once=1) is None
    assert [step.item == step.place for step in deduce(4, statements, at_once=2)] == [True] * 3


@every_size
def test_no_clue_gives_a_place_outright_and_no_chain_spells_the_order(size):
    for door in deals(size):
        assert not re.search(r"comes (first|second|last)", door.givens())
        assert door.givens().count("straight after") <= 1
