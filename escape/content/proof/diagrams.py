"""Sets of ways in which flags and items can be held, as binary decision diagrams.

A set is a number, and equal sets have equal numbers. Forty items that can be picked up in any
order make a million million states, but a diagram of a few dozen nodes.
"""

from collections.abc import Callable, Mapping
from functools import cache

NONE, EVERY = 0, 1


class Diagrams:
    """Sets over switches that are numbered from 0. `spend` is told of all the work."""

    def __init__(self, switches: int, spend: Callable[[int], None]) -> None:
        self._switches, self._spend = switches, spend
        # Each node is its switch, the set where that is off, and the set where it is on.
        self._nodes = [(switches, NONE, NONE), (switches, EVERY, EVERY)]
        self._numbers: dict[tuple[int, int, int], int] = {}
        self.choose = cache(self._choose)
        self._given = cache(self._given_one)
        self._size = cache(self._size_below)

    def _node(self, switch: int, off: int, on: int) -> int:
        self._spend(3)
        if off == on:
            return off
        if (number := self._numbers.get(node := (switch, off, on))) is None:
            number = self._numbers[node] = len(self._nodes)
            self._nodes.append(node)
        return number

    def where(self, switch: int, is_on: bool) -> int:
        """The states in which one switch is on, or off."""
        return self._node(switch, NONE, EVERY) if is_on else self._node(switch, EVERY, NONE)

    def _choose(self, test: int, inside: int, outside: int) -> int:
        """`inside` within the set `test`, and `outside` elsewhere."""
        if test == EVERY or inside == outside:
            return inside
        if test == NONE:
            return outside
        if (inside, outside) == (EVERY, NONE):
            return test
        first = min(self._nodes[test][0], self._nodes[inside][0], self._nodes[outside][0])
        off, on = zip(*(self._halves(one, first) for one in (test, inside, outside)), strict=True)
        return self._node(first, self.choose(*off), self.choose(*on))

    def _halves(self, states: int, switch: int) -> tuple[int, int]:
        first, off, on = self._nodes[states]
        return (off, on) if first == switch else (states, states)

    def both(self, one: int, other: int) -> int:
        """The intersection."""
        return self.choose(one, other, NONE)

    def either(self, one: int, other: int) -> int:
        """The union."""
        return self.choose(one, EVERY, other)

    def without(self, states: int, others: int) -> int:
        """The difference."""
        return self.choose(others, NONE, states)

    def _given_one(self, states: int, switch: int, is_on: bool) -> int:
        first, off, on = self._nodes[states]
        if first > switch:
            return states
        if first == switch:
            return on if is_on else off
        return self._node(first, self._given(off, switch, is_on), self._given(on, switch, is_on))

    def after(self, states: int, changes: Mapping[int, bool]) -> int:
        """What some states become when switches are set."""
        for switch, is_on in changes.items():
            rest = self.either(
                self._given(states, switch, False), self._given(states, switch, True)
            )
            states = self.both(rest, self.where(switch, is_on))
        return states

    def before(self, states: int, changes: Mapping[int, bool]) -> int:
        """The states that become one of these when switches are set."""
        for switch, is_on in changes.items():
            states = self._given(states, switch, is_on)
        return states

    def example(self, states: int) -> dict[int, bool]:
        """One state of a set, with as much switched on as the first switches allow."""
        chosen = dict.fromkeys(range(self._switches), True)
        while states != EVERY:
            switch, off, on = self._nodes[states]
            chosen[switch], states = on != NONE, on or off
        return chosen

    def size(self, states: int) -> int:
        """How many states a set has."""
        return self._size(states) << self._nodes[states][0]

    def _size_below(self, states: int) -> int:
        if states in (NONE, EVERY):
            return states
        switch, *halves = self._nodes[states]
        return sum(self._size(half) << (self._nodes[half][0] - switch - 1) for half in halves)
