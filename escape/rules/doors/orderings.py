"""Statements about an order: what they mean, how to draw a set with one answer, how to solve it.

Items and places are numbered from 0, and an order lists the items from first to last.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

from msgspec import Struct

Order = tuple[int, ...]
_Orders = int  # a set of orders, with a bit for each, so that combining statements is one `&`

MOST_ITEMS = 6
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


class Relation(StrEnum):
    """What a statement says of its items. The values are saved, so they never change."""

    FIRST = "first"
    SECOND = "second"
    LAST = "last"
    NOT_FIRST = "not-first"
    NOT_LAST = "not-last"
    AT_AN_END = "at-an-end"
    NOT_AT_AN_END = "not-at-an-end"
    BEFORE = "before"
    STRAIGHT_AFTER = "straight-after"
    NEXT_TO = "next-to"
    NOT_NEXT_TO = "not-next-to"
    ONE_BETWEEN = "one-between"
    TWO_BETWEEN = "two-between"
    BETWEEN = "between"


class _RelationMeaning(NamedTuple):
    items: int
    wording: str
    test: Callable[..., bool]  # takes the last place, then the place of each item


_MEANINGS = {
    Relation.FIRST: _RelationMeaning(1, "{0} comes first", lambda _, a: a == 0),
    Relation.SECOND: _RelationMeaning(1, "{0} comes second", lambda _, a: a == 1),
    Relation.LAST: _RelationMeaning(1, "{0} comes last", lambda last, a: a == last),
    Relation.NOT_FIRST: _RelationMeaning(1, "{0} is not first", lambda _, a: a != 0),
    Relation.NOT_LAST: _RelationMeaning(1, "{0} is not last", lambda last, a: a != last),
    Relation.AT_AN_END: _RelationMeaning(
        1, "{0} is either first or last", lambda last, a: a in (0, last)
    ),
    Relation.NOT_AT_AN_END: _RelationMeaning(
        1, "{0} is neither first nor last", lambda last, a: 0 < a < last
    ),
    Relation.BEFORE: _RelationMeaning(2, "{0} comes somewhere before {1}", lambda _, a, b: a < b),
    Relation.STRAIGHT_AFTER: _RelationMeaning(
        2, "{0} comes straight after {1}", lambda _, a, b: a == b + 1
    ),
    Relation.NEXT_TO: _RelationMeaning(
        2, "{0} comes just before or just after {1}", lambda _, a, b: abs(a - b) == 1
    ),
    Relation.NOT_NEXT_TO: _RelationMeaning(
        2, "At least one {noun} comes between {0} and {1}", lambda _, a, b: abs(a - b) > 1
    ),
    Relation.ONE_BETWEEN: _RelationMeaning(
        2, "Exactly one {noun} comes between {0} and {1}", lambda _, a, b: abs(a - b) == 2
    ),
    Relation.TWO_BETWEEN: _RelationMeaning(
        2, "Exactly two {noun}s come between {0} and {1}", lambda _, a, b: abs(a - b) == 3
    ),
    Relation.BETWEEN: _RelationMeaning(
        3,
        "{0} comes somewhere between {1} and {2}, either way round",
        lambda _, a, b, c: b < a < c or c < a < b,
    ),
}


class Statement(Struct, frozen=True, array_like=True):
    """One fact about an order."""

    relation: Relation
    items: tuple[int, ...]

    def holds(self, order: Order) -> bool:
        """Whether this is true of the order."""
        return _MEANINGS[self.relation].test(len(order) - 1, *map(order.index, self.items))

    def words(self, names: Sequence[str], noun: str) -> str:
        """A sentence without its full stop. `noun` is what an item is, and takes a plain -s."""
        return _MEANINGS[self.relation].wording.format(*(names[i] for i in self.items), noun=noun)


class PlacingStep(NamedTuple):
    """An item finds its place by elimination, given the steps before."""

    item: int
    place: int
    of_items: bool  # whether the rivals are other items for the place, or other places for the item
    ruled_out: dict[tuple[int, ...], list[int]]  # statements, by index: the rivals that they bar

    def grounds(self) -> list[int]:
        """The index of each statement that the step uses."""
        return sorted({index for indices in self.ruled_out for index in indices})

    def is_direct(self, statements: Sequence[Statement]) -> bool:
        """Whether those statements name the item, rather than only keep its rivals away."""
        return any(self.item in statements[index].items for index in self.grounds())


def ordinal(place: int, length: int) -> str:
    """`first`, `second` and so on, up to `last`."""
    return "last" if place == length - 1 else _ORDINALS[place]


def fitting(length: int, statements: Iterable[Statement]) -> Iterator[Order]:
    """Every order of which all the statements are true."""
    left = _allowed_by_all(length, statements)
    while left:
        index = left.bit_length() - 1
        yield _all_orders(length)[index]
        left ^= 1 << index


def pin_down(
    rng: random.Random, order: Order, relations: Sequence[Relation]
) -> tuple[Statement, ...]:
    """Shuffled statements that only this order fits, none of which can be spared.

    A relation that is listed twice is drawn twice as often.
    """
    length = len(order)
    left = _allowed_by_all(length, ())
    drawn = []
    for statement in _true_statements(rng, order, relations):
        if (narrowed := left & _allowed(length, statement)) != left:
            drawn.append(statement)
            left = narrowed
        if left.bit_count() == 1:
            break
    else:
        raise ValueError(f"No statements that use {', '.join(relations)} pin down this order.")
    rng.shuffle(drawn)
    for statement in tuple(drawn):
        others = [other for other in drawn if other != statement]
        if _allowed_by_all(length, others) == left:
            drawn = others
    rng.shuffle(drawn)
    return tuple(drawn)


def deduce(length: int, statements: Sequence[Statement], at_once: int) -> list[PlacingStep] | None:
    """Steps that place every item but the one left over, taking the easiest each time.

    None if somebody who weighs only `at_once` statements together would get stuck.
    """
    groups = [
        (indices, _allowed_by_all(length, (statements[index] for index in indices)))
        for size in range(1, at_once + 1)
        for indices in combinations(range(len(statements)), size)
    ]

    def effort(step: PlacingStep) -> tuple[int, bool, int]:
        return max(map(len, step.ruled_out)), not step.is_direct(statements), len(step.grounds())

    items, places = [*range(length)], [*range(length)]
    steps = []
    while len(items) > 1:
        step = min(_open_steps(length, groups, items, places), key=effort, default=None)
        if step is None:
            return None
        steps.append(step)
        items.remove(step.item)
        places.remove(step.place)
        settled = _placings(length)[step.item][step.place]
        groups = [(indices, allowed & settled) for indices, allowed in groups]
    return steps


def _open_steps(
    length: int,
    groups: Sequence[tuple[tuple[int, ...], _Orders]],
    items: Sequence[int],
    places: Sequence[int],
) -> Iterator[PlacingStep]:
    placings = _placings(length)
    barred = {}
    for item in items:
        for place in places:
            for indices, allowed in groups:
                if not allowed & placings[item][place]:
                    barred[item, place] = indices
                    break
    for place in places:
        if len(free := [item for item in items if (item, place) not in barred]) == 1:
            rivals = ((item, barred[item, place]) for item in items if item != free[0])
            yield PlacingStep(free[0], place, True, _by_grounds(rivals))
    for item in items:
        if len(free := [place for place in places if (item, place) not in barred]) == 1:
            rivals = ((place, barred[item, place]) for place in places if place != free[0])
            yield PlacingStep(item, free[0], False, _by_grounds(rivals))


def _by_grounds(rivals: Iterable[tuple[int, tuple[int, ...]]]) -> dict[tuple[int, ...], list[int]]:
    grouped: dict[tuple[int, ...], list[int]] = {}
    for rival, indices in rivals:
        grouped.setdefault(indices, []).append(rival)
    return dict(sorted(grouped.items(), key=lambda pair: (len(pair[0]), pair[0])))


def _true_statements(
    rng: random.Random, order: Order, relations: Sequence[Relation]
) -> Iterator[Statement]:
    """Each true statement once. The relation is drawn first, so that rare ones get their turn."""
    unused = {relation: list(_true_places(len(order), relation)) for relation in relations}
    while live := [relation for relation in relations if unused[relation]]:
        relation = rng.choice(live)
        places = unused[relation].pop(rng.randrange(len(unused[relation])))
        yield Statement(relation, tuple(order[place] for place in places))


def _allowed_by_all(length: int, statements: Iterable[Statement]) -> _Orders:
    allowed = (1 << len(_all_orders(length))) - 1
    for statement in statements:
        allowed &= _allowed(length, statement)
    return allowed


@lru_cache(maxsize=1024)
def _allowed(length: int, statement: Statement) -> _Orders:
    placings = _placings(length)
    allowed = 0
    for places in _true_places(length, statement.relation):
        orders = -1
        for item, place in zip(statement.items, places, strict=True):
            orders &= placings[item][place]
        allowed |= orders
    return allowed


@lru_cache(maxsize=MOST_ITEMS * len(Relation))
def _true_places(length: int, relation: Relation) -> tuple[tuple[int, ...], ...]:
    """The places in which a statement's items can stand to make it true."""
    meaning = _MEANINGS[relation]
    candidates = permutations(range(length), meaning.items)
    return tuple(places for places in candidates if meaning.test(length - 1, *places))


@lru_cache(maxsize=MOST_ITEMS)
def _placings(length: int) -> list[list[_Orders]]:
    """For each item and place, the orders that have the item in that place."""
    placings = [[0] * length for _ in range(length)]
    for index, order in enumerate(_all_orders(length)):
        for place, item in enumerate(order):
            placings[item][place] |= 1 << index
    return placings


@lru_cache(maxsize=MOST_ITEMS)
def _all_orders(length: int) -> tuple[Order, ...]:
    if not 2 <= length <= MOST_ITEMS:
        raise ValueError(f"An order must have from 2 to {MOST_ITEMS} items, not {length}.")
    return tuple(permutations(range(length)))
