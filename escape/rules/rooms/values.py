"""The few typed values that stand for all the others."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import count, pairwise
from typing import NamedTuple

from escape.common.answers import word_key, write_number
from escape.rules.rooms.model import Ask
from escape.rules.rooms.steps import LONGEST_TYPED_VALUE


class Cut(NamedTuple):
    """A point on the number line where a comparison changes: just below a number, or above it."""

    number: Fraction
    above: bool


class Stretch(NamedTuple):
    """The numbers between two cuts. None is no limit."""

    start: Cut | None
    end: Cut | None

    def has(self, number: Fraction) -> bool:
        after_start = self.start is None or self.start <= Cut(number, False)
        return after_start and (self.end is None or Cut(number, True) <= self.end)


def cuts_of(symbol: str, number: Fraction) -> list[Cut]:
    """Where `value SYMBOL number` changes."""
    sides = {"<": [False], ">=": [False], "<=": [True], ">": [True]}.get(symbol, [False, True])
    return [Cut(number, above) for above in sides]


def allowed(scene: Ask) -> Stretch:
    """The numbers within a scene's bounds."""
    start = None if scene.low is None else Cut(Fraction(scene.low), False)
    return Stretch(start, None if scene.high is None else Cut(Fraction(scene.high), True))


def stretches(scene: Ask, cuts: Iterable[Cut]) -> list[Stretch]:
    """What a scene accepts, split at the cuts, in order. No stretch is empty."""
    start, end = allowed(scene)
    inner = sorted(c for c in cuts if (start is None or start < c) and (end is None or c < end))
    return [
        Stretch(first, last)
        for first, last in pairwise([start, *inner, end])
        if first is None
        or last is None
        or (_next_up(first) <= _next_down(last) if scene.kind == "integer" else first < last)
    ]


def _next_up(cut: Cut, step: Fraction = Fraction(1)) -> Fraction:
    """The first multiple of `step` past a cut."""
    return step * (cut.number // step + 1 if cut.above else math.ceil(cut.number / step))


def _next_down(cut: Cut, step: Fraction = Fraction(1)) -> Fraction:
    return -_next_up(Cut(-cut.number, not cut.above), step)


def typeable(number: Fraction) -> str | None:
    """A number as a player would type it, or None if it is too long for that."""
    text = write_number(number)
    return text if len(text) <= LONGEST_TYPED_VALUE else None


def sample(stretch: Stretch, whole: bool) -> str | None:
    """A plain number from a stretch, or None if we know of none short enough to type."""
    for number in _candidates(stretch):
        fits = stretch.has(number) and (number.denominator == 1 or not whole)
        if fits and (text := typeable(number)):
            return text
    return None


def _candidates(stretch: Stretch) -> Iterator[Fraction]:
    start, end = stretch
    if start and end:
        middle = (start.number + end.number) / 2
        if start.number != end.number:
            yield from (round(middle, places) for places in range(LONGEST_TYPED_VALUE))
        yield from (middle, _next_up(start), start.number, end.number)
    elif start:
        yield from (_next_up(start), start.number * 2, Fraction(0))
    elif end:
        yield from (_next_down(end), end.number * 2, Fraction(0))
    else:
        yield Fraction(1)


def sides(cut: Cut, whole: bool, neighbours: Iterable[Cut]) -> tuple[Fraction, Fraction]:
    """A number just below a cut and one just above, with no other boundary in between."""
    if whole:
        return _next_down(cut), _next_up(cut)
    gaps = [abs(other.number - cut.number) for other in neighbours if other.number != cut.number]
    step, room = Fraction(1, 100), min(gaps, default=Fraction(1))
    while step >= room:
        step /= 10
    if cut.above:
        return cut.number, _next_up(cut, step)
    return _next_down(cut, step), cut.number


def other_word(keys: Iterable[str]) -> str:
    """A word that is none of these."""
    taken = set(keys)
    words = ("Robin" if number == 1 else f"Robin {number}" for number in count(1))
    return next(word for word in words if word_key(word) not in taken)


def in_words(found: Iterable[Stretch], whole: bool) -> list[str]:
    """Stretches, given in order, as an author would say them. Those that touch are joined."""
    joined: list[Stretch] = []
    for start, end in found:
        if whole:
            start = start and Cut(_next_up(start), False)
            end = end and Cut(_next_down(end), True)
        last = joined[-1].end if joined else None
        if last and start and (last.number + 1 == start.number if whole else last == start):
            start = joined.pop().start
        joined.append(Stretch(start, end))
    return [_stretch_in_words(*stretch) for stretch in joined]


def _stretch_in_words(start: Cut | None, end: Cut | None) -> str:
    low, high = (write_number(cut.number) if cut else "" for cut in (start, end))
    if start and end:
        if not start.above and end.above:
            return low if low == high else f"{low} to {high}"
        first = f"above {low}" if start.above else f"from {low}"
        return f"numbers {first} " + (f"up to {high}" if end.above else f"but below {high}")
    if start:
        return f"numbers above {low}" if start.above else f"{low} or more"
    if end:
        return f"{high} or less" if end.above else f"numbers below {high}"
    return "any number"
