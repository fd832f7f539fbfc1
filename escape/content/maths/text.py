"""Texts with maths in them, as plain words. This is light enough to run inside a click."""

import re
from collections.abc import Callable
from functools import lru_cache

from escape.content.maths.finding import Written, split
from escape.content.maths.parser import parse
from escape.content.maths.writing import LineWriter

# Nobody types the underscore of H_2O.
_COMPOUND = re.compile(r"(?<![A-Za-z_])(?:(?:[A-Z][a-z]?|[()])(?:_[0-9]+)?)+")


def formulas(text: str) -> list[Written]:
    """The formulas in a text, in order."""
    return [part for part in split(text) if isinstance(part, Written)]


def plain(text: str) -> str:
    """The text with each formula in a form that can be read without drawing it."""
    return _rewritten(text, lambda tex: _read(tex)[0])


def needs_drawing(text: str) -> bool:
    """Whether a formula would be clearer drawn. Broken TeX would not, since it cannot be."""
    return any(_read(formula.tex)[1] for formula in formulas(text))


def typeable(text: str) -> str:
    """The key of a typed question, as a student would type it."""
    if not formulas(text):
        return text
    return _COMPOUND.sub(lambda compound: compound[0].replace("_", ""), _rewritten(text, _type))


def _rewritten(text: str, write: Callable[[str], str]) -> str:
    pieces = [""]
    for part in split(text):
        piece = part if isinstance(part, str) else write(part.tex)
        if pieces[-1][-1:].isdecimal() and piece[:1].isdecimal():
            pieces.append(" ")  # two and a half is not 21/2
        pieces.append(piece)
    return "".join(pieces)


@lru_cache(maxsize=4096)
def _read(tex: str) -> tuple[str, bool]:
    """A formula's plain form, and whether a drawing would be better."""
    if not (formula := parse(tex)):
        return tex, False
    writer = LineWriter()
    return writer.write(formula.terms), formula.understood and not writer.simple


def _type(tex: str) -> str:
    formula = parse(tex)
    return LineWriter(typed=True).write(formula.terms) if formula else tex
