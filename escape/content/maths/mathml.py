"""A formula's parts as the MathML that ziamath sets well."""

from typing import assert_never
from xml.etree.ElementTree import Element

from escape.content.maths.tree import (
    Accented,
    Bracketed,
    Gap,
    Quotient,
    Radical,
    Scripted,
    Sign,
    Tabular,
    Term,
    Terms,
    is_infix,
    kind_of,
)
from escape.content.maths.vocabulary import ACCENTS, LIMITS

_ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}
_COLUMNS = {"matrix": "c", "cases": "l", "lines": "rl"}
_COLUMN_GAPS = {"matrix": "0.8em", "cases": "1em", "lines": "0em"}
_THIN = 0.17


def _element(tag: str, *children: Element, text: str = "", **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = text or None
    element.extend(children)
    return element


def _space(ems: float) -> Element:
    return _element("mspace", width=f"{ems}em")


def _operator(text: str, stretchy: bool = False) -> Element:
    return _element("mo", text=text, stretchy=str(stretchy).lower(), lspace="0", rspace="0")


def as_mathml(terms: Terms) -> Element:
    """A whole formula. It is always in display style, since small fractions are lost on a phone."""
    return _element("math", *_spaced(terms, small=False), display="block")


def effort(element: Element) -> int:
    """How many glyphs ziamath will place. It sets every row twice, so depth costs dearly."""
    inside = 1 + len(element.text or "") // 2 + sum(effort(child) for child in element)
    return 2 * inside if element.tag in ("math", "mrow", "mtd") else inside


def _row(terms: Terms, small: bool) -> Element:
    children = _spaced(terms, small)
    return children[0] if len(children) == 1 else _element("mrow", *children)


def _spaced(terms: Terms, small: bool) -> list[Element]:
    children = []
    for place, term in enumerate(terms):
        left, right = (0, 0) if small else _margins(terms, place)
        child = _term(term, small)
        if child.tag == "mo":
            child.attrib.update(lspace=f"{left}em", rspace=f"{right}em")
            left = right = 0
        if left:
            children.append(_space(left))
        children.append(child)
        if right:
            children.append(_space(right))
    return children or [_space(0)]


def _margins(terms: Terms, place: int) -> tuple[float, float]:
    kind = kind_of(terms[place])
    if is_infix(terms, place):
        return (0.28, 0.28) if kind == "relation" else (0.22, 0.22)
    if kind in ("function", "large"):
        before = kind_of(terms[place - 1] if place else None)
        after = kind_of(terms[place + 1] if place + 1 < len(terms) else None)
        left = _THIN if before in ("letter", "number", "closing", "compound") else 0
        return left, 0 if after == "opening" else _THIN
    if not place and isinstance(terms[0], Quotient):
        return 0.01, 0  # ziamath leaves room before it only if something stands there
    return 0, _THIN if kind == "punctuation" else 0


def _term(term: Term, small: bool) -> Element:
    match term:
        case Sign():
            return _sign(term)
        case Gap():
            return _space(term.ems)
        case Bracketed():
            return _bracketed(term.opening, _spaced(term.body, small), term.closing)
        case Quotient():
            return _quotient(term, small)
        case Radical():
            if term.index:
                return _element("mroot", _row(term.body, small), _row(term.index, True))
            return _element("msqrt", _row(term.body, small))
        case Scripted():
            return _scripted(term, small)
        case Accented():
            return _accented(term, small)
        case Tabular():
            return _table(term, small)
        case _:
            assert_never(term)


def _sign(sign: Sign) -> Element:
    variant = {"upright": "normal", "bold": "bold normal"}.get(sign.style, sign.style)
    if sign.kind == "letter":
        return _element("mi", text=sign.text, mathvariant=variant)
    if sign.kind == "number":
        return _element("mn", text=sign.text, mathvariant=variant if "normal" in variant else "")
    if sign.kind in ("text", "function"):
        if not sign.text.strip():
            return _space(0.3)
        # ziamath would draw a hyphen as a rule.
        return _element("mtext", text=sign.text.replace("-", "\u2010"), mathvariant=variant)
    if sign.text == "′":
        return _element("mtext", text=sign.text)
    return _operator(sign.text)


def _quotient(term: Quotient, small: bool) -> Element:
    fraction = _element("mfrac", _row(term.top, small), _row(term.bottom, small))
    if term.has_bar:
        return fraction
    fraction.set("linethickness", "0")
    return _bracketed("(", [fraction], ")")


def _bracketed(opening: str, body: list[Element], closing: str) -> Element:
    row = _element("mrow", *body)
    if body[0].tag == "mtable":
        row = _element("mrow", _space(_THIN), *body, _space(_THIN))
    if opening:
        row.insert(0, _operator(opening, stretchy=True))
    if closing:
        row.append(_operator(closing, stretchy=True))
    return row


def _scripted(term: Scripted, small: bool) -> Element:
    first = term.base[0] if term.base else None
    if not term.below and term.above == (Sign("∘", "operator"),):
        return _row((*term.base, Sign("°", "symbol")), small)
    base = _term(first, small) if first else _element("mspace", width="0em", height="0.65em")
    stacked = (
        term.stacked
        or (isinstance(first, Sign) and first.text in LIMITS)
        or (isinstance(first, Accented) and first.accent.endswith("brace"))
    )
    if term.stacked and isinstance(first, Sign) and first.text in "→←⇌":
        longer = {"→": "⟶", "←": "⟵"}.get(first.text, first.text)
        base = _operator(longer)
    scripts = [_row(script, True) for script in (term.below, term.above) if script]
    if not scripts:
        return base
    low, high = ("under", "over") if stacked else ("sub", "sup")
    tag = "m" + (low if term.below else "") + (high if term.above else "")
    return _element(tag, base, *scripts)


def _accented(term: Accented, small: bool) -> Element:
    mark, body = ACCENTS[term.accent][0], _row(term.body, small)
    if all(isinstance(part, Gap) for part in term.body):
        body = _element("mspace", width="1em", height="0.7em")
    if mark.isascii():
        return _element("menclose", body, notation=mark)
    if term.accent == "underbrace":
        return _element("munder", body, _operator(mark, stretchy=True), accentunder="true")
    return _element("mover", body, _operator(mark, stretchy=True), accent="true")


def _table(table: Tabular, small: bool) -> Element:
    columns = table.columns.replace("|", "") or _COLUMNS[table.kind]
    if table.kind == "lines" and all(len(row) == 1 for row in table.rows):
        columns = "c"
    rules = {
        len(table.columns[:n].replace("|", "")) for n, c in enumerate(table.columns) if c == "|"
    }
    element = _element("mtable", columnspacing=_COLUMN_GAPS[table.kind], rowspacing="0.45em")
    for row in table.rows:
        cells = []
        for place, cell in enumerate(row):
            if place and place in rules:
                cells.append(_element("mtd", _operator("|")))
            # A cell that continues a line starts with an infix, as `+ 1` does.
            terms = (Sign("", "text"), *cell) if table.kind == "lines" and place else cell
            children = _spaced(terms, small)[len(terms) - len(cell) :] or [_space(0)]
            alignment = _ALIGNMENTS[columns[place % len(columns)]]
            cells.append(_element("mtd", *children, columnalign=alignment))
        element.append(_element("mtr", *cells))
    return element
