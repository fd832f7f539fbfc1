"""Doors with so few secrets that the solver can weigh every line of play exactly."""

import random
from abc import abstractmethod
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import ClassVar

from escape.rules.doors.panel import Panel
from escape.rules.doors.puzzle import OPEN, Puzzle, State

Cases = frozenset[int]

_panels: dict[tuple[type, Cases], Panel] = {}


class Deduction(Puzzle[None, int, int]):
    """A hidden mechanism in one of a few positions, which each option probes or shifts."""

    state_type = State[None, int, int]
    options: ClassVar[tuple[str, ...]]
    deeds: ClassVar[tuple[str, ...]]  # what the player did, for each option
    starts: ClassVar[tuple[int, ...]]  # the positions in which the door may be dealt

    @staticmethod
    @abstractmethod
    def respond(position: int, option: int) -> tuple[int, int]:
        """The mechanism's next position, and its reply."""

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[None, int]:
        """Draw a starting position."""
        return None, rng.choice(cls.starts)

    def labels(self) -> Sequence[str]:
        """The options."""
        return self.options

    def panel(self) -> Panel:
        """It follows from what the player knows, and there are few things to know."""
        known = type(self), self.cases()
        if known not in _panels:
            _panels[known] = super().panel()
        return _panels[known]

    def name(self, move: int) -> str:
        """The option's label."""
        return self.options[move - 1]

    def inputs(self, move: int) -> Sequence[int]:
        """Each move is one press."""
        return (move,)

    def press(self, option: int) -> str:
        """Each press is one move."""
        self.make(option)
        return self.deeds[option - 1]

    def judge(self, move: int) -> int:
        """The mechanism's reply."""
        return self.respond(self._position(), move)[1]

    def _position(self) -> int:
        position = self.state.secret
        for tried in self.state.tries:
            position = self.respond(position, tried.move)[0]
        return position

    def cases(self) -> Cases:
        """The positions that the mechanism could be in now, for all that the player knows."""
        cases = frozenset(self.starts)
        for tried in self.state.tries:
            cases = self._split(cases, tried.move)[tried.reply]
        return cases

    def moves_needed(self) -> int:
        """The depth of the shallowest plan that covers every case."""
        return self._plan(self.cases())[0]

    def best_move(self) -> int:
        """The first move of that plan."""
        return self._plan(self.cases())[1]

    @classmethod
    @cache
    def _split(cls, cases: Cases, option: int) -> dict[int, Cases]:
        outcomes = [cls.respond(position, option) for position in cases]
        return {
            reply: frozenset(position for position, given in outcomes if given == reply)
            for _, reply in outcomes
        }

    @classmethod
    @cache
    def _plan(cls, cases: Cases) -> tuple[int, int]:
        return next(
            (moves, option) for moves in count(1) if (option := cls._sure_option(cases, moves))
        )

    @classmethod
    @cache
    def _sure_option(cls, cases: Cases, moves: int) -> int | None:
        """An option after which every case opens within `moves`, that option included."""
        for option in range(1, len(cls.options) + 1) if moves else ():
            outcomes = cls._split(cases, option).items()
            if all(reply == OPEN or cls._sure_option(left, moves - 1) for reply, left in outcomes):
                return option
        return None


class Toggles(Deduction):
    """Each option flips a switch. A position has a bit set for each switch that is wrong."""

    @staticmethod
    def respond(position: int, option: int) -> tuple[int, int]:
        """Flip one, and tell how many are wrong."""
        position ^= 1 << (option - 1)
        return position, position.bit_count() or OPEN
