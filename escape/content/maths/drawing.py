"""Formulas as pixels, within a bound on the work."""

import io
import threading
from functools import lru_cache
from math import ceil
from xml.etree import ElementTree

import resvg_py
from msgspec import Struct
from PIL import Image

from escape.content.maths.finding import Written
from escape.content.maths.mathml import as_mathml, effort
from escape.content.maths.parser import parse
from escape.content.maths.text import formulas
from escape.content.maths.tree import Terms, is_infix, kind_of

MOST_EFFORT = 2000  # for all the formulas of one text; the quadratic formula takes about 100
WIDEST = 40  # ems, of a piece that cannot be broken
TALLEST = 20
BREAK_OVER = 14  # ems; a longer formula comes in pieces, so that it can be wrapped

_EM = 24  # the size at which ziamath sets
_BLEED = 0.5  # ems, since ink strays outside the box that ziamath measures
_LEAST_EFFORT = 20  # rasterising costs something however small the formula
_SETTING = threading.Lock()  # ziamath reads its glyphs through one shared file


class Typeset(Struct, frozen=True):
    """A formula or a piece of one, measured in ems from the left end of its baseline."""

    svg: str
    width: float
    ascent: float
    descent: float

    def paint(self, image: Image.Image, x: float, baseline: float, em: float, ink: str) -> None:
        """Draw it in type of `em` pixels."""
        left, top = ceil(_BLEED * em), ceil((self.ascent + _BLEED) * em)
        width, height = 2 * left + ceil(self.width * em), top + ceil((self.descent + _BLEED) * em)
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
            f'<g transform="translate({left} {top}) scale({em / _EM})">{self.svg}</g></svg>'
        )
        png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
        mask = Image.open(io.BytesIO(bytes(png))).convert("RGBA").getchannel("A")
        image.paste(ink, (round(x) - left, round(baseline) - top), mask)


def undrawable(text: str) -> list[str]:
    """The formulas, as they were written, that a plate would show only in their plain form."""
    drawn, _ = typeset_all(text)
    return [formula.source for formula, pieces in drawn.items() if not pieces]


def typeset_all(
    text: str, allowed: int = MOST_EFFORT
) -> tuple[dict[Written, tuple[Typeset, ...]], int]:
    """Each formula's pieces, or none if it cannot be drawn, and the effort that they took."""
    drawn: dict[Written, tuple[Typeset, ...]] = {}
    spent = 0
    for written in dict.fromkeys(formulas(text)):
        drawn[written] = ()
        if not (formula := parse(written.tex)) or not formula.understood:
            continue
        needed = max(_LEAST_EFFORT, effort(as_mathml(formula.terms)))
        if spent + needed <= allowed:
            spent += needed
            drawn[written] = _in_pieces(formula.terms)
    return drawn, spent


@lru_cache(maxsize=256)
def _in_pieces(terms: Terms) -> tuple[Typeset, ...]:
    if not (whole := _typeset(terms)):
        return ()
    pieces = [whole]
    if whole.width > BREAK_OVER and len(parts := _broken(terms)) > 1:
        pieces = [piece for part in parts if (piece := _typeset(part))]
        if len(pieces) < len(parts):
            return ()
    if any(piece.width > WIDEST or piece.ascent + piece.descent > TALLEST for piece in pieces):
        return ()
    return tuple(pieces)


def _broken(terms: Terms) -> list[Terms]:
    """A formula cut after each operator, relation and comma that is outside all brackets."""
    parts, start, depth = [], 0, 0
    for place, term in enumerate(terms[:-1]):
        depth += {"opening": 1, "closing": -1}.get(kind_of(term), 0)
        if depth <= 0 and (is_infix(terms, place) or kind_of(term) == "punctuation"):
            parts.append(terms[start : place + 1])
            start = place + 1
    return [*parts, terms[start:]]


def _typeset(terms: Terms) -> Typeset | None:
    from ziamath.zmath import Math  # slow, and pictures without maths need not wait for it

    mathml = as_mathml(terms)
    characters = set("".join(mathml.itertext()))
    group = ElementTree.Element("g")
    with _SETTING:
        try:
            setting = Math(mathml, size=_EM)
            if not all(setting.font.glyphindex(character) for character in characters):
                return None
            box = setting.node.bbox
            left = min(0, box.xmin)
            setting.node.draw(-left, 0, group)
        except Exception:  # it has no error of its own, and fails in many ways
            return None
    width = max(box.xmax, setting.node.xadvance()) - left
    svg = ElementTree.tostring(group, encoding="unicode")
    return Typeset(svg, width / _EM, max(0, box.ymax) / _EM, max(0, -box.ymin) / _EM)
