"""A stored cell as text, keeping or naming the formatting that carries meaning."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from itertools import groupby

from msgspec.structs import replace

from escape.common.wording import quote
from escape.content.quizzes.scripts import lowered, raised
from escape.content.quizzes.sheets.cells import SheetCell
from escape.content.quizzes.sheets.stored import CellFont, StoredCell, TextRun
from escape.content.quizzes.sheets.values import cell_of

_Piece = tuple[str, CellFont]


@cache
def _about_emphasis() -> re.Pattern[str]:
    source = files(__package__).joinpath("emphasis.toml").read_text("utf-8")
    return re.compile(rf"\b(?:{'|'.join(tomllib.loads(source)['stems'])})", re.IGNORECASE)


def speaks_of_emphasis(text: str) -> bool:
    """Whether text says something like "the underlined word"."""
    return bool(_about_emphasis().search(text))


def shown(stored: StoredCell) -> SheetCell:
    """What a cell shows. If it speaks of its own emphasis, that is marked: `_so_` or `*so*`."""
    look = stored.look
    if isinstance(stored.value, tuple):
        pieces = _pieces(stored.value, look.font)
        cell = cell_of(_joined(pieces, marked=marks_emphasis(stored)), "")
    else:
        cell = cell_of(stored.value, look.number_format)
        pieces = [(cell.text, look.font)]
        if look.font.script:
            cell = SheetCell(_joined(pieces, marked=False), cell.fault)
    fonts = [font for text, font in pieces if text.strip()]
    stands_out = look.filled or (bool(fonts) and all(map(_stands_out, fonts)))
    fault = stored.fault or cell.fault or _struck_fault(pieces)
    if stands_out or fault:
        return replace(cell, fault=fault, stands_out=stands_out)
    return cell


def emphasis_in(stored: StoredCell) -> set[str]:
    """The marks for whatever sets only a part of a cell's text apart."""
    if not isinstance(stored.value, tuple):
        return set()
    pieces = _pieces(stored.value, stored.look.font)
    return set(_marks(pieces)) - {""}


def marks_emphasis(stored: StoredCell) -> bool:
    """Whether a cell's emphasis is kept in its text."""
    runs = stored.value
    return isinstance(runs, tuple) and speaks_of_emphasis("".join(run.text for run in runs))


def _pieces(runs: tuple[TextRun, ...], own: CellFont) -> list[_Piece]:
    return [(run.text, run.font or own) for run in runs if run.text]


def _stands_out(font: CellFont) -> bool:
    return font.bold or font.underlined or font.coloured


def _marks(pieces: list[_Piece]) -> list[str]:
    """What all the text shares sets none of it apart."""
    fonts = {font for text, font in pieces if text.strip()}
    partial = [
        (trait, mark)
        for trait, mark in (("underlined", "_"), ("bold", "*"), ("italic", "*"), ("coloured", "*"))
        if not all(getattr(font, trait) for font in fonts)
    ]
    return [
        next((mark for trait, mark in partial if getattr(font, trait)), "") for _, font in pieces
    ]


def _joined(pieces: list[_Piece], *, marked: bool) -> str:
    marks = _marks(pieces) if marked else [""] * len(pieces)
    parts = []
    for mark, group in groupby(zip(pieces, marks, strict=True), key=lambda pair: pair[1]):
        text = _scripted([piece for piece, _ in group])
        core = text.strip()
        parts.append(text.replace(core, f"{mark}{core}{mark}", 1) if core else text)
    return "".join(parts)


def _scripted(pieces: list[_Piece]) -> str:
    parts = [""]
    for script, group in groupby(pieces, key=lambda piece: piece[1].script):
        text = "".join(text for text, _ in group)
        if script:
            text = raised(text, parts[-1]) if script == "raised" else lowered(text)
        parts.append(text)
    return "".join(parts)


def _struck_fault(pieces: list[_Piece]) -> str:
    if not (struck := " ".join(text for text, font in pieces if font.struck).strip()):
        return ""
    return f"{quote(struck)} is struck through. Delete it, or take the line off it."
