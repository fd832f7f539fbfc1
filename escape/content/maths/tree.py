"""A formula's parts. Its plain, typed and drawn forms are all made from these, so they agree."""

from typing import TypeAlias

from msgspec import Struct


class TexError(Exception):
    """TeX that cannot be made into a formula."""


class Sign(Struct, frozen=True):
    """A number, letter, function, text or symbol. Other kinds are in `vocabulary.toml`."""

    text: str
    kind: str
    style: str = ""


class Gap(Struct, frozen=True):
    """A space that the author asked for."""

    ems: float


class Bracketed(Struct, frozen=True):
    """Parts between brackets that grow with them. Either bracket may be missing."""

    body: "Terms"
    opening: str = ""
    closing: str = ""


class Quotient(Struct, frozen=True):
    """A fraction, or with no bar a binomial coefficient."""

    top: "Terms"
    bottom: "Terms"
    has_bar: bool = True


class Radical(Struct, frozen=True):
    """A root."""

    body: "Terms"
    index: "Terms" = ()


class Scripted(Struct, frozen=True):
    """Something with a subscript or a superscript, set beside it or stacked on it."""

    base: "Terms"
    below: "Terms" = ()
    above: "Terms" = ()
    stacked: bool = False


class Accented(Struct, frozen=True):
    """Something under a mark, or in a box."""

    body: "Terms"
    accent: str


class Tabular(Struct, frozen=True):
    """A matrix, cases, or lines of working."""

    rows: "tuple[tuple[Terms, ...], ...]"
    kind: str
    columns: str = ""  # l, c or r for each, and | for a rule


Term: TypeAlias = Sign | Gap | Bracketed | Quotient | Radical | Scripted | Accented | Tabular
Terms: TypeAlias = tuple[Term, ...]


def kind_of(term: Term | None) -> str:
    """The kind of a sign, with or without scripts. Anything else is compound."""
    if term is None:
        return "edge"
    if isinstance(term, Scripted) and len(term.base) == 1:
        return kind_of(term.base[0])
    if isinstance(term, Gap):
        return "gap"
    return term.kind if isinstance(term, Sign) else "compound"


def is_sign(terms: Terms, *kinds: str) -> bool:
    """Whether the terms are a single bare sign of one of these kinds."""
    return len(terms) == 1 and isinstance(terms[0], Sign) and terms[0].kind in kinds


def is_infix(terms: Terms, place: int) -> bool:
    """Whether this is a relation or operator between two things, as the minus of −1 is not."""
    kind = kind_of(terms[place])
    if kind != "operator":
        return kind == "relation"
    before = next((terms[n] for n in range(place - 1, -1, -1) if kind_of(terms[n]) != "gap"), None)
    starts = ("edge", "operator", "relation", "opening", "punctuation", "function", "large")
    return kind_of(before) not in starts
