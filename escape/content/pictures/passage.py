"""Prose and formulas, wrapped on shared baselines. Lengths are in ems until they are painted."""

import re

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image, ImageDraw

from escape.common.wording import shorten
from escape.content.maths.drawing import Typeset
from escape.content.maths.finding import Written, split
from escape.content.maths.text import plain
from escape.content.pictures.faces import can_write, visible, width_in_ems, write_word

INK = "#16181d"
SPACE = 0.27
ASCENT, DESCENT = 0.98, 0.34  # of a line of prose, with its leading
CLEARANCE = 0.16  # above and below a formula
MATHS_SCALE = 1.13  # brings the maths font's small letters to the height of the prose's
DISPLAY_SCALE = 1.25
LONGEST_WORD = 24  # characters; a longer one may be broken
MOST_WORDS = 600
UNWRITABLE = "(see the text)"


class Chunk(Struct, frozen=True):
    """A word or a piece of a formula."""

    content: str | Typeset
    scale: float = 1
    spaced: bool = False  # from the chunk before
    may_wrap: bool = True  # before it

    @property
    def width(self) -> float:
        if isinstance(self.content, str):
            return width_in_ems(self.content) * self.scale
        return self.content.width * self.scale


class Stanza(Struct):
    """Chunks that start on a new line."""

    chunks: list[Chunk]
    centred: bool = False


class SetLine(Struct):
    """Chunks on one baseline, each with its distance from the left."""

    centred: bool
    placed: list[tuple[float, Chunk]] = []
    width: float = 0
    ascent: float = ASCENT
    descent: float = DESCENT

    def add(self, chunk: Chunk) -> None:
        if self.placed and chunk.spaced:
            self.width += SPACE
        self.placed.append((self.width, chunk))
        self.width += chunk.width
        if isinstance(chunk.content, Typeset):
            clearance = 2 * CLEARANCE if self.centred else CLEARANCE
            self.ascent = max(self.ascent, chunk.content.ascent * chunk.scale + clearance)
            self.descent = max(self.descent, chunk.content.descent * chunk.scale + clearance)


def compose(
    text: str, drawn: dict[Written, tuple[Typeset, ...]], *, prose: bool = True, centre: bool = True
) -> list[Stanza]:
    """A text's chunks. Without `prose`, or a font for it, they are only those of its formulas."""
    parts = [visible(part) if isinstance(part, str) else part for part in split(text)[:MOST_WORDS]]
    if not prose or not all(can_write(part) for part in parts if isinstance(part, str)):
        return [
            Stanza(_formula(part, drawn, MATHS_SCALE, spaced=False), centre)
            for part in parts
            if isinstance(part, Written)
        ]
    stanzas, spaced = [Stanza([])], False
    for place, part in enumerate(parts):
        if isinstance(part, str):
            spaced = _add_prose(stanzas, part)
            continue
        # Moodle's authors write $$…$$ in mid-sentence, where a line of its own would waste room.
        rest = parts[place + 1] if place + 1 < len(parts) else "\n"
        ends_line = isinstance(rest, str) and re.match(r"[ .,;:?!]*(\n|$)", rest)
        if centre and ((part.display and ends_line) or len(parts) == 1):
            stanzas.append(Stanza(_formula(part, drawn, DISPLAY_SCALE, spaced=False), centred=True))
        else:
            stanzas[-1].chunks += _formula(part, drawn, MATHS_SCALE, spaced)
        spaced = False
    return [stanza for stanza in stanzas if stanza.chunks]


def _add_prose(stanzas: list[Stanza], prose: str) -> bool:
    """Add words, and say whether a space follows the last."""
    for place, line in enumerate(prose.split("\n", MOST_WORDS)):
        if place:
            stanzas.append(Stanza([]))
        stanzas[-1].chunks += _words(line, spaced=line[:1].isspace())
    return prose[-1:].isspace()


def _words(text: str, spaced: bool) -> list[Chunk]:
    chunks = []
    for word in shorten(text, 10 * MOST_WORDS).split():
        for start in range(0, len(word), LONGEST_WORD):
            piece = word[start : start + LONGEST_WORD]
            chunks.append(Chunk(piece, spaced=spaced and not start, may_wrap=spaced or start > 0))
        spaced = True
    return chunks


def _formula(
    formula: Written, drawn: dict[Written, tuple[Typeset, ...]], scale: float, spaced: bool
) -> list[Chunk]:
    if not (pieces := drawn[formula]):
        words = visible(plain(formula.source))
        return _words(words if can_write(words) else UNWRITABLE, spaced)
    return [Chunk(pieces[0], scale, spaced, spaced), *(Chunk(p, scale) for p in pieces[1:])]


def wrap(stanzas: list[Stanza], width: float) -> list[SetLine]:
    """Lines no wider than `width`. What cannot be broken is shrunk."""
    lines: list[SetLine] = []
    for stanza in stanzas:
        lines.append(SetLine(stanza.centred))
        for run in _unbroken(stanza.chunks):
            length = sum(chunk.width for chunk in run)
            if lines[-1].placed and lines[-1].width + SPACE + length > width:
                lines.append(SetLine(stanza.centred))
            for chunk in run:
                shrunk = replace(chunk, scale=chunk.scale * width / max(width, length))
                lines[-1].add(shrunk)
    return lines


def _unbroken(chunks: list[Chunk]) -> list[list[Chunk]]:
    runs: list[list[Chunk]] = []
    for chunk in chunks:
        if chunk.may_wrap or not runs or len(runs[-1]) >= 6:
            runs.append([])
        runs[-1].append(chunk)
    return runs


def widest_run(stanzas: list[Stanza]) -> float:
    """The least width at which nothing is shrunk."""
    runs = (run for stanza in stanzas for run in _unbroken(stanza.chunks))
    return max((sum(chunk.width for chunk in run) for run in runs), default=0)


def height_of(lines: list[SetLine]) -> float:
    return sum(line.ascent + line.descent for line in lines)


def cut_to(lines: list[SetLine], height: float) -> list[SetLine]:
    """As many lines as fit, ending in an ellipsis if some did not."""
    for place, line in enumerate(lines):
        height -= line.ascent + line.descent
        if height < 0:
            kept = lines[:place] or [SetLine(centred=False)]
            kept[-1].add(Chunk("…"))
            return kept
    return lines


def paint(
    image: Image.Image, lines: list[SetLine], x: float, y: float, width: float, em: int
) -> None:
    """Draw lines in a column `width` pixels wide, whose top left corner is at `x`, `y`."""
    pen = ImageDraw.Draw(image)
    for line in lines:
        left = x + (width - line.width * em) / 2 if line.centred else x
        y += line.ascent * em
        for offset, chunk in line.placed:
            if isinstance(chunk.content, str):
                size = max(1, int(em * chunk.scale))
                write_word(pen, left + offset * em, y, chunk.content, size, INK)
            else:
                chunk.content.paint(image, left + offset * em, y, em * chunk.scale, INK)
        y += line.descent * em
