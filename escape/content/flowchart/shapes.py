"""The parts of a flowchart picture: wrapped text, and the outlines that hold it."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from escape.common.wording import shorten
from escape.content.flowchart.graph import BoxKind
from escape.content.fonts import font

Point = tuple[float, float]

LONGEST_TEXT = 320  # enough for any condition in full
LINE_HEIGHT = 19
_SLANT = 16
_EMOJI_JOINERS = dict.fromkeys([0x200D, 0xFE0E, 0xFE0F])
_COMPARISON = re.compile(r" ([=!<>]=|[<>]) ")


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> float:
    return font(bold).getlength(character)


@dataclass(frozen=True)
class Text:
    """Centred lines, each with whether it is bold."""

    lines: tuple[tuple[str, bool], ...]
    width: float
    height: float


def set_text(heading: str, rest: Iterable[str], columns: int) -> Text:
    """A bold heading above plain paragraphs, wrapped to a number of characters."""
    lines = tuple(
        (line, bold)
        for paragraph, bold in [(heading, True), *((other, False) for other in rest)]
        for line in _wrap(paragraph, columns)
    )
    widths = (sum(_advance(character, bold) for character in line) for line, bold in lines)
    return Text(lines, max(widths, default=0), len(lines) * LINE_HEIGHT)


def _wrap(paragraph: str, columns: int) -> list[str]:
    """A comparison such as `water == 0` is kept on one line where it fits."""
    text = shorten(paragraph, LONGEST_TEXT).translate(_EMOJI_JOINERS)
    text = _COMPARISON.sub("\xa0\\1\xa0", text)
    # A word, such as a long name, is split only if it is far too long.
    lines = textwrap.wrap(text, columns, break_long_words=False, break_on_hyphens=False)
    longest = columns + 12
    return [line[at : at + longest] for line in lines for at in range(0, len(line), longest)]


def outline(kind: BoxKind, text: Text, least_width: float) -> list[Point]:
    """The corners of a shape that holds a text, about its centre."""
    x, y = max(text.width + 20, least_width) / 2, text.height / 2 + 8
    wide = x + _SLANT
    match kind:
        case BoxKind.START:
            return list(_arc(0, x, 0, 360))
        case BoxKind.WIN:
            return [*_arc(x, y, -90, 90), *_arc(-x, y, 90, 270)]
        case BoxKind.DECISION:
            across = max(text.width + 16, x + 24)
            down = max(text.height + 2, across * 0.3)
            return [(0, -down), (across, 0), (0, down), (-across, 0)]
    return {
        BoxKind.INPUT: [(-x, -y), (wide, -y), (x, y), (-wide, y)],
        BoxKind.RANDOM: [(-x, -y), (x, -y), (wide, 0), (x, y), (-x, y), (-wide, 0)],
        BoxKind.DOOR: [(-wide, -y), (wide, -y), (wide, y), (-wide, y)],
        BoxKind.QUESTION: [(-x, -y), (x, -y), (wide, y), (-wide, y)],
        BoxKind.PASSAGE: [(-x, -y), (x, -y), (x, y), (-x, y)],
        BoxKind.LOSE: [(-wide, -y), (wide, -y), (x, y), (-x, y)],
        BoxKind.MISSING: [(-wide, -y), (wide, -y), (wide, y), (-wide, y), (-x, 0)],
        BoxKind.THING: [(-x, 6 - y), (6 - x, -y), (x - 6, -y), (x, 6 - y), (x, y), (-x, y)],
        BoxKind.CLUE: [(-x, -y), (x - 10, -y), (x, 10 - y), (x, y), (-x, y)],
        BoxKind.ITEM: [(-wide, -y), (x, -y), (wide, y), (-x, y)],
    }[kind]


def _arc(centre: float, radius: float, start: int, end: int) -> Iterator[Point]:
    for angle in map(math.radians, range(start, end + 1, 10)):
        yield centre + radius * math.cos(angle), radius * math.sin(angle)


def reach(corners: list[Point], x: float) -> float:
    """How far a shape extends above and below its centre line, at a place along it."""
    return max(
        abs(y1 + (y2 - y1) * (x - x1) / (x2 - x1))
        for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]])
        if x1 != x2 and min(x1, x2) <= x <= max(x1, x2)
    )
