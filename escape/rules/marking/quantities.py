"""Numbers as answers: how one is written, and the unit that a question asks for."""

import re
from enum import Enum, auto
from fractions import Fraction
from functools import cache, lru_cache
from itertools import takewhile
from math import gcd
from typing import NamedTuple

from escape.common.answers import number_in
from escape.rules.marking.cues import folded, pattern, words
from escape.rules.marking.notation import keyed

_FRACTION = re.compile(r"([+-]?)(?:([0-9]+) )?([0-9]+) ?/ ?([0-9]+)")
_GROUPED = re.compile(r"([+-]?[1-9][0-9]{0,2}([,. '])[0-9]{3}(?:\2[0-9]{3})*)(?:([.,])([0-9]+))?")
_WITH_UNIT = re.compile(
    r"([$£€]?) ?([-+]?[0-9.,][0-9.,/ ']*?(?:e[-+]?[0-9]+)?) ?([^-+0-9.,/ '].*)?"
)
_UNIT_LEAD = re.compile(
    r"\b(?:in|en|em|into|(?:to|as) an?|to|nearest|what)\b ?|[(\[](?![a-z][)\]])"
)
_LONGEST_NAME = 100  # characters, of a unit or of what is counted
_LONGEST_UNIT = 4  # words
_MOST_LEADS = 20


class Notation(Enum):
    """The ways to write a number."""

    DECIMAL = auto()
    SCIENTIFIC = auto()
    FRACTION = auto()
    MIXED = auto()


class Numeral(NamedTuple):
    """A number, and how it was written."""

    value: Fraction
    written: Notation
    is_reduced: bool = True

    @property
    def is_fraction(self) -> bool:
        return self.written in (Notation.FRACTION, Notation.MIXED)

    @property
    def is_whole(self) -> bool:
        return self.written is Notation.DECIMAL and self.value.denominator == 1


def numeral(text: str) -> Numeral | None:
    """The number that some `keyed` text plainly is."""
    text = re.sub(r"^([+-]) ", r"\1", text.removesuffix(".").strip())
    if (parts := _FRACTION.fullmatch(text)) and int(parts[4]):
        whole, top, bottom = int(parts[2] or 0), int(parts[3]), int(parts[4])
        value = (whole + Fraction(top, bottom)) * (-1 if parts[1] == "-" else 1)
        is_reduced = gcd(top, bottom) == 1 and bottom > 1 and not (parts[2] and top > bottom)
        return Numeral(value, Notation.MIXED if parts[2] else Notation.FRACTION, is_reduced)
    if (number := number_in(_ungrouped(text))) is None:
        return None
    return Numeral(number, Notation.SCIENTIFIC if "e" in text.lower() else Notation.DECIMAL)


def _ungrouped(text: str) -> str:
    """Without the marks between groups of digits, where they can mean nothing else."""
    if not (parts := _GROUPED.fullmatch(text)):
        return text
    whole, mark, decimal_mark, decimals = parts.groups()
    if mark == decimal_mark or (mark in ",." and whole.count(mark) == 1 and not decimals):
        return text
    return f"{whole.replace(mark, '')}.{decimals or 0}"


def split_unit(text: str) -> tuple[str, str]:
    """The digits of an answer such as `40 seconds` or `$5`, and its unit, if it has one."""
    if not (parts := _WITH_UNIT.fullmatch(text.removesuffix("."))) or (parts[1] and parts[3]):
        return text, ""
    return parts[2].strip(), parts[1] or parts[3] or ""


@cache
def _units() -> dict[str, str]:
    """Each way of writing a unit, with the first of its names."""
    units = {name.replace(" ", ""): names[0] for names in words().units["names"] for name in names}
    plurals = {
        f"{name}{ending}": unit
        for name, unit in units.items()
        for ending in ("s", "es", "n", "en")
        if len(name) > 2 or name in ("hr", "yr", "an", "kg", "km", "cm")
    }
    return plurals | units


def _compact(unit: str) -> str:
    return folded(unit).replace(" ", "").replace("º", "°")


def is_unit(text: str) -> bool:
    """Whether text is a unit that we know."""
    return _compact(text) in _units()


def unit_key(unit: str) -> str:
    """A form that every way of writing one unit shares."""
    return _units().get(_compact(unit), _compact(unit).removesuffix("s"))


@lru_cache(maxsize=512)
def asked_units(question: str) -> frozenset[str]:
    """The `unit_key`s of what a question counts, or asks for its answer in."""
    text = folded(keyed(question))
    if counted := [*pattern("how_many").finditer(text)]:
        following = _words_at(text, counted[-1].end())
        following = [word for word in following if word not in words().lists["fillers"]]
        if _is_part_of_a_unit(following):
            return frozenset()
        return frozenset(_unit_in(following)) or _nouns(following)
    # A unit in an earlier sentence than the one that asks belongs to what is given.
    asks = pattern("asks").search(text)
    leads = [*_UNIT_LEAD.finditer(text, text.rfind(". ", 0, asks.start()) + 1 if asks else 0)]
    # "Convert a time in hours to minutes" asks for the last that it names.
    units = (_closing_unit(text, lead) for lead in reversed(leads[-_MOST_LEADS:]))
    return frozenset(next(filter(None, units), ()))


def _words_at(text: str, start: int) -> list[str]:
    clause = re.split(r"[.,;:?!)\]]", text[start : start + _LONGEST_NAME], maxsplit=1)[0]
    return clause.split()[: 2 * _LONGEST_UNIT]


def _is_part_of_a_unit(following: list[str]) -> bool:
    """Whether we know only the start of a unit, as in "metres per minute" or "kilowatt hours"."""
    if len(following) < 2 or _unit_in(following) != _unit_in(following[:1]):
        return False
    goes_on = following[1] == "per" or (len(following[1]) > 3 and is_unit(following[1]))
    return is_unit(following[0]) and goes_on


def _unit_in(following: list[str]) -> set[str]:
    """The longest unit that some words begin with, and any looser name for it."""
    for length in range(min(len(following), _LONGEST_UNIT), 0, -1):
        if unit := _units().get("".join(following[:length])):
            return {unit, "°"} if unit in ("°c", "°f") else {unit}
    return set()


def _closing_unit(text: str, lead: re.Match[str]) -> set[str]:
    """The unit after "in" or a bracket. A short one must end its clause: "in a" names none."""
    following = _words_at(text, lead.end())
    if following and len(following[0]) < 3 and following[0].isalpha() and len(following) > 1:
        return set()
    is_given = re.match(r"[^,.?]{1,30}, (is|are) [0-9]", text[lead.end() :])  # "side, in cm, is 4"
    return set() if is_given or _is_part_of_a_unit(following) else _unit_in(following)


def _nouns(following: list[str]) -> frozenset[str]:
    """For "how many red apples are…", `red apples` and `apples`."""
    name = [*takewhile(lambda word: word not in words().lists["after_the_noun"], following)][:3]
    phrases = [name[:length] for length in range(1, len(name) + 1)]
    if 1 < len(name) < len(following) and not _unit_in(name[-1:]):
        phrases.append(name[-1:])
    return frozenset(unit_key(" ".join(phrase)) for phrase in phrases)
