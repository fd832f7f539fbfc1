"""A formula on one line, to be read or to be typed. Brackets are added wherever layout spoke."""

import re
import unicodedata
from typing import assert_never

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
    is_sign,
    kind_of,
)
from escape.content.maths.vocabulary import ACCENTS, LIMITS, TYPED

_RAISED = dict(
    zip("0123456789+−=()abcdehijkmnprtxyT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉʰⁱʲᵏᵐⁿᵖʳᵗˣʸᵀ", strict=True)
)
_LOWERED = dict(zip("0123456789+−=()aeijkmnoprtx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₒₚᵣₜₓ", strict=True))
_ALREADY_RAISED = {"∘": "°", "°": "°", "′": "′", "′′": "″", "∗": "*"}
_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_APART = ("edge", "operator", "relation", "punctuation", "text", "gap")
_OPERAND = re.compile(r"[0-9.,]+|[d∂Δ]?[^\W\d]|√[0-9.]+|√[^\W\d]|[∞□?]")


class LineWriter:
    """Writes formulas, and notes whether any lost by it and would be better drawn."""

    def __init__(self, typed: bool = False) -> None:
        self.typed = typed
        self.simple = True

    def write(self, terms: Terms, tight: bool = False) -> str:
        pieces = []
        for place, term in enumerate(terms):
            before = terms[place - 1] if place else None
            after = terms[place + 1] if place + 1 < len(terms) else None
            piece = self._among(before, term, after)
            if not (tight or self.typed) and is_infix(terms, place):
                piece = f" {piece} "
            elif kind_of(term) == "punctuation" and not (tight or self.typed):
                piece += " "
            pieces.append(piece)
        line = re.sub(" +", " ", "".join(pieces))
        return re.sub(r" (?=[,;)])|(?<=\() ", "", line).strip()

    def _among(self, before: Term | None, term: Term, after: Term | None) -> str:
        """A term, set off from its neighbours where they would change its meaning."""
        piece, kind = self._term(term), kind_of(term)
        runs_on = _runs_on(after)
        if isinstance(term, Quotient) and term.has_bar:
            return _fraction_among(before, term, after, piece)
        if isinstance(term, Radical) and runs_on and not piece.endswith(")"):
            return f"({piece})"
        bracket_next = kind_of(after) == "opening" or isinstance(after, Bracketed | Quotient)
        if kind in ("function", "large"):
            lead = "" if kind_of(before) in ("edge", "opening", "operator") else " "
            bare = isinstance(term, Sign) or not re.search(r"[_^]|lim", piece)
            return lead + piece + ("" if bracket_next and bare and kind == "function" else " ")
        open_script = isinstance(term, Scripted) and re.search(r"\^\w+$|_[^\W\d]+$", piece)
        spelt = self.typed and kind == "letter" and len(piece) > 1 and piece.isalpha()
        if spelt and kind_of(before) == "letter":
            piece = " " + piece
        if (open_script or spelt) and runs_on and not bracket_next:
            return piece + " "
        return piece

    def _term(self, term: Term) -> str:
        match term:
            case Sign():
                return _as_typed(term.text) if self.typed else term.text
            case Gap():
                return " "
            case Bracketed():
                return self._bracketed(term)
            case Quotient():
                return self._quotient(term)
            case Radical():
                return self._radical(term)
            case Scripted():
                return self._scripted(term)
            case Accented():
                return self._accented(term)
            case Tabular():
                return self._table(term) if term.kind != "matrix" else f"[{self._table(term)}]"
            case _:
                assert_never(term)

    def _operand(self, terms: Terms) -> str:
        """The terms as one thing, in brackets unless they plainly are."""
        line = self.write(terms)
        base = line.rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ!")
        if _is_enclosed(base) or _OPERAND.fullmatch(base) or is_sign(terms, "letter", "symbol"):
            return line
        if len(terms) == 1 and isinstance(terms[0], Scripted | Radical | Accented):
            return line
        if is_sign(terms, "text") and line.isalpha():
            return line
        return f"({line})"

    def _bracketed(self, term: Bracketed) -> str:
        if len(term.body) == 1 and isinstance(table := term.body[0], Tabular) and term.opening:
            return term.opening + self._table(table) + (term.closing or "}")
        return term.opening + self.write(term.body) + term.closing

    def _quotient(self, term: Quotient) -> str:
        if not (term.has_bar and _is_numeric(term)):
            self.simple = False
        if not term.has_bar:
            return f"C({self.write(term.top)}, {self.write(term.bottom)})"
        is_product = all(
            kind_of(part) in ("number", "letter") or isinstance(part, Radical) for part in term.top
        )
        top = self.write(term.top) if is_product or _is_numeric(term) else self._operand(term.top)
        return f"{top}/{self._operand(term.bottom)}"

    def _radical(self, term: Radical) -> str:
        index, body = self.write(term.index, tight=True), self.write(term.body)
        short = is_sign(term.body, "number", "letter")
        if not short or index not in _ROOTS:
            self.simple = False
        if self.typed:
            if index in ("", "2", "3"):
                return f"{'cbrt' if index == '3' else 'sqrt'}({body})"
            return f"{body if short else f'({body})'}^(1/{self._operand(term.index)})"
        sign = _ROOTS.get(index) or (_shifted(index, _RAISED) or f"({index})") + "√"
        if len(sign) > 1:
            return f"({sign}{body if short else f'({body})'})"
        return sign + (body if short else f"({body})")

    def _scripted(self, term: Scripted) -> str:
        base = self.write(term.base)
        first = term.base[0] if term.base else None
        if isinstance(first, Quotient | Radical) or (
            isinstance(first, Bracketed) and not first.opening and not _is_name(base)
        ):
            base = base if _is_enclosed(base) else f"({base})"
        is_brace = isinstance(first, Accented) and first.accent.endswith("brace")
        if term.stacked or is_brace:
            self.simple = False
            notes = ", ".join(self.write(note) for note in (term.above, term.below) if note)
            return f"{base}[{notes}]" if notes else base
        below, above = self.write(term.below, tight=True), self.write(term.above, tight=True)
        if kind_of(term) == "large" or base in LIMITS:
            self.simple = False
            return f"{base}[{' to '.join(limit for limit in (below, above) if limit)}]"
        low, high = self._script("_", below, _LOWERED), self._script("^", above, _RAISED)
        return base + low + high if base else high + low

    def _script(self, mark: str, script: str, small: dict[str, str]) -> str:
        if not script:
            return ""
        if mark == "^" and script in _ALREADY_RAISED:
            return _ALREADY_RAISED[script]
        if not self.typed:
            if shifted := _shifted(script, small):
                return shifted
            self.simple = False
        if re.fullmatch(r"-?[0-9]+|[0-9]*[+-]|\w", script) or (mark == "_" and script.isalpha()):
            return mark + script
        return f"{mark}({script})"

    def _accented(self, term: Accented) -> str:
        _, combining, word = ACCENTS[term.accent]
        body = self.write(term.body)
        self.simple = False
        if not word:
            if not body:
                return "□" if ACCENTS[term.accent][0] == "box" else "___"
            return self._operand(term.body) if term.accent.endswith("brace") else body
        if self.typed and word == "vec":
            return body
        if not self.typed and (len(body) == 1 or body.isdecimal()):
            return "".join(character + combining for character in body)
        return f"{word}({body})"

    def _table(self, table: Tabular) -> str:
        self.simple = False
        if table.kind == "lines":
            rows = [self.write(tuple(term for cell in row for term in cell)) for row in table.rows]
        else:
            rows = [", ".join(self.write(cell).rstrip(",") for cell in row) for row in table.rows]
        return "; ".join(row.rstrip(",;") for row in rows)


def _runs_on(after: Term | None) -> bool:
    """A thin space parts nothing: in `1/2 x` the x might still be under the line."""
    if isinstance(after, Gap):
        return after.ems < 0.25
    return kind_of(after) not in (*_APART, "closing")


def _fraction_among(before: Term | None, term: Quotient, after: Term | None, piece: str) -> str:
    runs_on = _runs_on(after)
    whole_numbers = is_sign(term.top, "number") and is_sign(term.bottom, "number")
    if isinstance(before, Sign) and before.kind == "number" and whole_numbers:
        return f" {piece} " if runs_on else f" {piece}"
    divides = any(isinstance(near, Sign) and near.text in ("÷", "/") for near in (before, after))
    if runs_on or divides or kind_of(before) not in (*_APART, "opening"):
        return f"({piece})"
    return piece


def _is_name(line: str) -> bool:
    return (line.isascii() and line.isalpha()) or line.isdecimal() or line[-1:] in "₀₁₂₃₄₅₆₇₈₉"


def _is_numeric(term: Quotient) -> bool:
    top = term.top[1:] if term.top[:1] == (Sign("−", "operator"),) else term.top
    return is_sign(top, "number") and is_sign(term.bottom, "number")


def _is_enclosed(line: str) -> bool:
    depth = 0
    for place, character in enumerate(line):
        depth += {"(": 1, ")": -1}.get(character, 0)
        if depth <= 0:
            return 0 < place == len(line) - 1
    return False


def _shifted(script: str, small: dict[str, str]) -> str:
    if all(character in small for character in script):
        return "".join(small[character] for character in script)
    return ""


def _as_typed(text: str) -> str:
    if text in TYPED:
        return TYPED[text]
    name = unicodedata.name(text, "") if len(text) == 1 else ""
    if name.startswith("GREEK"):
        letter = name.removesuffix(" SYMBOL").split()[-1]
        return letter.capitalize() if text.isupper() else letter.lower()
    return unicodedata.normalize("NFKC", text) if name.startswith("DOUBLE-STRUCK") else text
