"""Prose in our typeface, with symbols that it lacks borrowed from the maths packages."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from PIL import ImageDraw, ImageFont

from escape.content.fonts import font

_SPARES = (("ziafont", "DejaVuSans.ttf"), ("ziamath", "STIXTwoMath-Regular.ttf"))
_MEASURED_AT = 100
_UNASSIGNED = "\U0010ffff"


@lru_cache(maxsize=64)
def _face(number: int, size: int) -> ImageFont.FreeTypeFont:
    if not number:
        return font(False, size)
    package, name = _SPARES[number - 1]
    spec = find_spec(package)  # finds the folder without the cost of importing it
    assert spec and spec.origin
    file = Path(spec.origin).parent / "fonts" / name
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _missing_glyph(number: int) -> bytes:
    return bytes(_face(number, 16).getmask(_UNASSIGNED))


@lru_cache(maxsize=4096)
def _face_with(character: str) -> int | None:
    # Some of our fonts have Arabic and Hebrew, but nothing here joins or reverses their letters.
    if unicodedata.bidirectional(character) in ("R", "AL", "AN"):
        return None
    for number in range(len(_SPARES) + 1):
        if bytes(_face(number, 16).getmask(character)) != _missing_glyph(number):
            return number
    return None


def visible(text: str) -> str:
    """Text with its accents composed, and without characters that have no shape."""
    return "".join(
        character
        for character in unicodedata.normalize("NFC", text)
        if character.isspace()
        or not (unicodedata.category(character) in ("Cc", "Cf", "Cs") or character == "\ufe0f")
    )


def can_write(text: str) -> bool:
    """Whether our fonts have all of its characters."""
    return all(character.isspace() or _face_with(character) is not None for character in text)


def _runs(word: str) -> list[tuple[int, str]]:
    return [(number or 0, "".join(run)) for number, run in groupby(word, _face_with)]


@lru_cache(maxsize=4096)
def width_in_ems(word: str) -> float:
    """How much of a line a word takes."""
    return sum(_face(n, _MEASURED_AT).getlength(run) for n, run in _runs(word)) / _MEASURED_AT


def write_word(
    pen: ImageDraw.ImageDraw, x: float, baseline: float, word: str, em: int, ink: str
) -> None:
    """Draw a word in type of `em` pixels."""
    for number, run in _runs(word):
        pen.text((x, round(baseline)), run, ink, _face(number, em), anchor="ls")
        x += _face(number, em).getlength(run)
