"""Press the one floor tile that fits everybody's clues."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from escape.common.wording import keycaps, series
from escape.rules.doors.split.clues import Answers, Clue, pooled
from escape.rules.doors.split.lock import Answer, Face, SplitLock

ROWS = "ABCD"
COLUMNS = 5
LANDMARKS = 3
MOST_LISTED = 5  # tiles, in an explanation
ICONS = {"statue": "🗿", "candle": "🕯️", "vase": "🏺", "bell": "🔔", "chair": "🪑", "cactus": "🌵"}


class _Tile(NamedTuple):
    row: int
    column: int

    def steps_to(self, other: "_Tile") -> int:
        return abs(self.row - other.row) + abs(self.column - other.column)

    def lines_up(self, other: "_Tile") -> bool:
        return self.row == other.row or self.column == other.column

    def edges(self) -> int:
        return (self.row in (0, len(ROWS) - 1)) + (self.column in (0, COLUMNS - 1))


_ANSWERS = tuple(product(range(len(ROWS)), range(COLUMNS)))
_TILES = tuple(_Tile(*answer) for answer in _ANSWERS)


class _TileRule(NamedTuple):
    wording: str  # follows "The key is"
    test: Callable[..., bool]  # takes the key's tile, the clue's number, then any landmark's tile
    landmarks: int = 0
    numbers: Sequence[int] = (0,)


# The keys are saved in clues, so they never change.
_RULES = {
    "not-row": _TileRule("not in row {row}", lambda key, n: key.row != n, 0, range(len(ROWS))),
    "not-column": _TileRule(
        "not in column {column}", lambda key, n: key.column != n, 0, range(COLUMNS)
    ),
    "odd": _TileRule("in column 1, 3 or 5", lambda key, _: key.column % 2 == 0),
    "even": _TileRule("in column 2 or 4", lambda key, _: key.column % 2 == 1),
    "edge": _TileRule("on the edge of the floor", lambda key, _: key.edges() > 0),
    "not-corner": _TileRule("not in a corner", lambda key, _: key.edges() < 2),
    "bare": _TileRule(
        "under a tile with nothing on it", lambda key, _, *at: key not in at, LANDMARKS
    ),
    "above": _TileRule("nearer the top than the {0}", lambda key, _, at: key.row < at.row, 1),
    "below": _TileRule("nearer the bottom than the {0}", lambda key, _, at: key.row > at.row, 1),
    "left": _TileRule("further left than the {0}", lambda key, _, at: key.column < at.column, 1),
    "right": _TileRule("further right than the {0}", lambda key, _, at: key.column > at.column, 1),
    "in-line": _TileRule(
        "in the same row or column as the {0}", lambda key, _, at: key.lines_up(at), 1
    ),
    "out-of-line": _TileRule(
        "in neither the row nor the column of the {0}", lambda key, _, at: not key.lines_up(at), 1
    ),
    "not-beside": _TileRule(
        "not exactly 1 step from the {0}", lambda key, _, at: key.steps_to(at) != 1, 1
    ),
    "near": _TileRule(
        "at most {n} steps from the {0}", lambda key, n, at: key.steps_to(at) <= n, 1, (2, 3, 4)
    ),
    "far": _TileRule(
        "at least {n} steps from the {0}", lambda key, n, at: key.steps_to(at) >= n, 1, (2, 3)
    ),
}


class FloorLock(SplitLock):
    """A lock whose key lies under one of twenty tiles. Clues hold each landmark as its tile."""

    kind = "split-map"
    title = "The loose tile"
    fewest_alone = 6

    @classmethod
    def answers(cls) -> Sequence[Answer]:
        """Every tile, row by row."""
        return _ANSWERS

    @classmethod
    def draw_scene(cls, rng: random.Random) -> Face:
        """Landmarks that share no row or column, from the top down."""
        rows = sorted(rng.sample(range(len(ROWS)), LANDMARKS))
        columns = rng.sample(range(COLUMNS), LANDMARKS)
        spots = (row * COLUMNS + column for row, column in zip(rows, columns, strict=True))
        return Face(tuple(rng.sample(list(ICONS), LANDMARKS)), tuple(spots))

    @classmethod
    def sayable(cls, scene: Face) -> Iterable[Clue]:
        """Facts about the floor itself, and about each landmark."""
        for key, rule in _RULES.items():
            abouts = combinations(scene.spots, rule.landmarks)
            for about, number in product(abouts, rule.numbers):
                yield Clue(key, about, number)

    @classmethod
    @lru_cache(maxsize=512)
    def allowed_by(cls, clue: Clue) -> Answers:
        """The tiles that fit."""
        test, landmarks = _RULES[clue.rule].test, [_TILES[spot] for spot in clue.about]
        return sum(1 << bit for bit, key in enumerate(_TILES) if test(key, clue.number, *landmarks))

    def _landmarks(self) -> dict[int, str]:
        return dict(zip(self.state.face.spots, self.state.face.names, strict=True))

    def words(self, clue: Clue) -> str:
        """The fact, with its landmark named."""
        names, n = (self._landmarks()[spot] for spot in clue.about), clue.number
        where = _RULES[clue.rule].wording.format(*names, n=n, row=chr(ord("A") + n), column=n + 1)
        return f"The key is {where}."

    def labels(self) -> Sequence[str]:
        """The tiles, laid out like the floor."""
        return [self.name(tile) for tile in _TILES]

    def is_ruled_out(self, option: int) -> bool:
        """A tile that has been lifted."""
        return self.answers()[option - 1] in self.refused()

    def press(self, option: int) -> str:
        """Each press lifts one tile."""
        return self.submit(self.answers()[option - 1])

    def inputs(self, move: Answer) -> Sequence[int]:
        """The tile's button."""
        return (self.answers().index(move) + 1,)

    def name(self, move: Answer) -> str:
        """The row's letter and the column's number."""
        row, column = move
        return f"{ROWS[row]}{column + 1}"

    def picture(self) -> str:
        """The floor from above. Letters follow each row, where they cannot push it out of line."""
        icons = ["⬜"] * len(_TILES)
        notes = [*ROWS]
        for spot, name in self._landmarks().items():
            icons[spot] = ICONS[name]
            notes[_TILES[spot].row] += f" · {name} on {self.name(_TILES[spot])}"
        for tile in self.refused():
            icons[self.answers().index(tile)] = "❌"
        if self.is_unlocked():
            icons[self.answers().index(self.state.tries[-1].move)] = "🗝️"
        lines = [" ".join(keycaps(column + 1) for column in range(COLUMNS))]
        for row, note in enumerate(notes):
            lines.append(" ".join([*icons[row * COLUMNS : (row + 1) * COLUMNS], note]))
        return "\n".join(lines)

    def reason(self, move: Answer) -> str:
        """Cross tiles off, taking the strongest clue each time."""
        unused = dict(enumerate(map(self.allowed_by, pooled(self.state.face.hands)), 1))
        left, told = self.everything(), []
        while unused:
            _, number = min(((left & allows).bit_count(), n) for n, allows in unused.items())
            left &= unused.pop(number)
            tiles = [self.name(tile) for bit, tile in enumerate(_TILES) if left >> bit & 1]
            which = series(tiles) if len(tiles) <= MOST_LISTED else f"{len(tiles)} tiles"
            told.append(f"Clue {number} leaves {which}.")
        return f"Cross tiles off as you go. {' '.join(told)}"
