"""Lamps that flip their neighbours."""

import random
from collections.abc import Sequence
from functools import cache

from escape.common.wording import count, series
from escape.rules.doors.maze import AFRESH, Maze
from escape.rules.doors.panel import Glow, Panel, PanelKey, rows_of
from escape.rules.doors.puzzle import State, Try

# Lamps are numbered from 0 in reading order, and a set of lamps has a bit for each.
COLUMNS = 3  # a wider row of buttons may wrap on a phone, and the buttons are the board
# On both boards every pattern has exactly one set of presses that puts it out.
ROWS = (3, 3, 4)
FEWEST_LIT = (3, 4, 7)  # with fewer, the crosses have cancelled too much to be made out
LIT, DARK = "💡", "⚫"


def _members(lamps: int) -> list[int]:
    return [lamp for lamp in range(lamps.bit_length()) if lamps >> lamp & 1]


def _lamp_name(lamp: int) -> str:
    row, column = divmod(lamp, COLUMNS)
    return f"{'ABCD'[row]}{column + 1}"


@cache
def _flips(rows: int) -> tuple[int, ...]:
    """For each lamp, the lamps that pressing it flips."""
    places = [divmod(lamp, COLUMNS) for lamp in range(rows * COLUMNS)]
    return tuple(
        sum(1 << lamp for lamp, (r, c) in enumerate(places) if abs(r - row) + abs(c - column) <= 1)
        for row, column in places
    )


@cache
def _cures(rows: int) -> dict[int, int]:
    """For each pattern of lit lamps, the presses that put it out."""
    cures = {0: 0}
    for lamp, flipped in enumerate(_flips(rows)):
        cures |= {lit ^ flipped: presses | 1 << lamp for lit, presses in cures.items()}
    return cures


@cache
def _patterns(size: int, presses: int) -> tuple[int, ...]:
    return tuple(
        lit
        for lit, cure in _cures(ROWS[size - 1]).items()
        if cure.bit_count() == presses and lit.bit_count() >= FEWEST_LIT[size - 1]
    )


def _listed(lamps: Sequence[int]) -> str:
    return series(map(_lamp_name, lamps))


class LightsDoor(Maze[int, int]):
    """A grid of lamps to put out. The face is those lit at first, and nothing is hidden.

    A move is a lamp, and its reply is the number of presses still needed.
    """

    kind = "lights"
    title = "The door of lamps"
    state_type = State[int, None, int]
    budgets = (2, 3, 4)
    is_pictured = False

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[int, None]:
        """Draw a pattern that takes exactly the budget to put out."""
        return rng.choice(_patterns(size, cls.budget(size))), None

    @property
    def _rows(self) -> int:
        return ROWS[self.state.size - 1]

    def origin(self) -> int:
        """The lamps lit at first."""
        return self.state.face

    def step(self, position: int, move: int) -> int:
        """Flip a cross."""
        return position ^ _flips(self._rows)[move]

    def distance(self, position: int) -> int:
        """The size of the one set of presses that works."""
        return _cures(self._rows)[position].bit_count()

    def _to_press(self) -> list[int]:
        return _members(_cures(self._rows)[self.position()])

    def _icons(self) -> list[str]:
        lit = self.position()
        return [LIT if lit >> lamp & 1 else DARK for lamp in range(self._rows * COLUMNS)]

    def details(self) -> dict[str, int]:
        """The number of presses that it takes."""
        return {"presses": self.budget(self.state.size)}

    def labels(self) -> Sequence[str]:
        """Each lamp's state and name."""
        return [f"{icon} {_lamp_name(lamp)}" for lamp, icon in enumerate(self._icons())]

    def panel(self) -> Panel:
        """The keys stand as the lamps do, and shine as they do."""
        keys = [
            PanelKey(label, option, glow=Glow.BRIGHT if label.startswith(LIT) else Glow.DIM)
            for option, label in enumerate(self.labels(), 1)
        ]
        return Panel(rows_of(keys, COLUMNS), (self.restart_key(),))

    def in_words(self) -> str:
        """The lit lamps."""
        return f"Lit: {', '.join(map(_lamp_name, _members(self.position()))) or 'none'}."

    def picture(self) -> str:
        """The grid, with the names of each row's lamps beside it."""
        icons = self._icons()
        rows = (range(first, first + COLUMNS) for first in range(0, len(icons), COLUMNS))
        return "\n".join(
            f"{''.join(icons[lamp] for lamp in row)}\u2003{' '.join(map(_lamp_name, row))}"
            for row in rows
        )

    def press(self, option: int) -> str:
        """Each press is one move."""
        lamp = option - 1
        self.make(lamp)
        neighbours = _members(_flips(self._rows)[lamp] ^ 1 << lamp)
        return f"You press {_lamp_name(lamp)}. It flips, and so do {_listed(neighbours)}."

    def judge(self, move: int) -> int:
        """The presses needed after this one, where 0 is OPEN."""
        return self.distance(self.after(self.position(), move))

    def name(self, move: int) -> str:
        """The lamp pressed."""
        return "Start again" if move == AFRESH else f"Press {_lamp_name(move)}"

    def meaning(self, tried: Try[int]) -> str:
        """How far there is to go, so that one wrong press need not lead to many."""
        return f"{count(tried.reply, 'press', 'presses')} to go, at best."

    def inputs(self, move: int) -> Sequence[int]:
        """Each move is one press."""
        return (move + 1,)

    def best_move(self) -> int:
        """The highest lamp that needs a press, which is the easiest to explain."""
        return self._to_press()[0]

    def nudge(self) -> str:
        """Point at undoing a wrong press, or at the shapes that presses make."""
        to_press, tries = self._to_press(), self.state.tries
        if len(to_press) == 1:
            return "One press is enough. Which lamp touches all the other lit ones?"
        if tries and tries[-1].move in to_press:
            return "Your last press led away from the answer. What does a second press of it do?"
        return (
            f"Each press flips a cross, cut short at the edges. Look for {len(to_press)} crosses "
            "that make this pattern. Where two overlap, they cancel out. Order does not matter."
        )

    def proven(self) -> str:
        """What the highest row that needs a press needs, from which the rest follows."""
        to_press = self._to_press()
        row = to_press[0] // COLUMNS
        presses = count(sum(lamp // COLUMNS == row for lamp in to_press), "press", "presses")
        above = ", and no row above it needs any" if row else ""
        onward = (
            " After that, work downwards: press under each lamp that is still lit."
            if to_press[-1] // COLUMNS > row
            else " That is all."
        )
        return f"Row {'ABCD'[row]} needs exactly {presses}{above}.{onward}"

    def reason(self, move: int) -> str:
        """Why this lamp."""
        to_press = self._to_press()
        if len(to_press) == 1:
            return "It flips exactly the lamps that are lit."
        if move >= COLUMNS:
            return (
                f"{_lamp_name(move - COLUMNS)} is lit, and the rows above this one need no "
                "presses, so it can only be put out from below."
            )
        rest = [lamp for lamp in to_press if lamp != move]
        shape = "one cross" if len(rest) == 1 else f"{len(rest)} crosses"
        return f"It leaves a pattern that is just {shape}, centred on {_listed(rest)}."

    def solution(self) -> str:
        """The presses that were left."""
        return f"Pressing {_listed(self._to_press())} would have put out every lamp."
