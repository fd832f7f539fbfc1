"""The TeX in a written chamber, as words that can be read without a picture."""

from collections.abc import Iterable

from msgspec.structs import replace

from escape.content.maths.text import plain
from escape.screens.controls import ControlRow, Select
from escape.screens.model import Block, Role, Screen, Span


def readable_blocks(blocks: Iterable[Block]) -> list[Block]:
    """Paragraphs with their formulas in plain form."""
    return [
        block if block.role is Role.CODE else Block(block.role, tuple(map(_piece, block.pieces)))
        for block in blocks
    ]


def readable(screen: Screen) -> Screen:
    """A screen with the formulas of its text, its form and its buttons in plain form."""
    prompt = screen.prompt and replace(screen.prompt, blocks=readable_blocks(screen.prompt.blocks))
    rows = [_row(row) for row in screen.rows]
    return replace(screen, blocks=readable_blocks(screen.blocks), rows=rows, prompt=prompt)


def _piece(piece: str | Span) -> str | Span:
    return plain(piece) if isinstance(piece, str) else Span(piece.style, plain(piece.text))


def _row(row: ControlRow) -> ControlRow:
    if isinstance(row, Select):
        return replace(row, options=[replace(o, label=plain(o.label)) for o in row.options])
    # The modes know some buttons by identity, so those with no formula are left as they are.
    return [b if (label := plain(b.label)) == b.label else replace(b, label=label) for b in row]
