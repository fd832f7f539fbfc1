"""Answers that are numbers: whether one is the key, and whether it must be typed another way."""

import re
from fractions import Fraction
from typing import NamedTuple

from escape.common.answers import read_number, word_key
from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.rules.marking.asking import Asking
from escape.rules.marking.quantities import Notation, Numeral, numeral

FREE = "That cost you nothing."
_FORMS = {
    Notation.DECIMAL: "without a fraction or an exponent",
    Notation.SCIENTIFIC: "with an exponent, like 1.5e3",
    Notation.FRACTION: "as one fraction, like 5/2",
    Notation.MIXED: "as a mixed number, like 2 1/2",
}
_DOT_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
_ROUND_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},000")
_DIGITS = re.compile(r"[+-]?[0-9][0-9.,/ ']*")


class Bared(NamedTuple):
    """A key and an answer, without their variable's name and their unit."""

    key: str
    given: str
    labels_agree: bool


def key_numeral(key: str) -> Numeral | None:
    """A key's number. Nobody writes a key of one as `1,000`."""
    return numeral(key.replace(",", "") if _ROUND_THOUSANDS.fullmatch(key) else key)


def copied(typed: str) -> str:
    """What to tell somebody who has typed out the question."""
    return f"{quote(typed)} is in the question. Give your own answer to it. {FREE}"


def is_the_number(pairs: list[Bared], asking: Asking, tolerance: Fraction) -> bool:
    """Whether an answer has a key's value. `BadInput` if its form suits none of the keys."""
    complaints, is_judged = [], False
    for pair in pairs:
        key, given = key_numeral(pair.key), numeral(pair.given)
        if key and not given and _DIGITS.fullmatch(pair.given):
            read_number(pair.given)  # which says what is wrong with it
        if not (key and given):
            continue
        if complaint := _complaint(key, given, pair, asking, tolerance):
            complaints.append(complaint)
            continue
        is_judged = True
        is_equal = pair.labels_agree and abs(given.value - key.value) <= tolerance
        if is_equal and (tolerance or _has_the_form(key, given, pair, asking)):
            return True
    if complaints and not is_judged:
        raise BadInput(complaints[0])
    return False


def _complaint(
    key: Numeral, given: Numeral, pair: Bared, asking: Asking, tolerance: Fraction
) -> str:
    """Why a number must be typed another way. This never asks whether it is the right one."""
    text, is_about_form = pair.given, asking.mentions("number_form")
    if _DOT_GROUPED.fullmatch(text) and key.value.denominator == 1 and abs(key.value) > 999:
        return f"Type {quote(text)} without a mark between thousands. {FREE}"
    has_fractions = key.is_fraction or any("/" in one for one in asking.expressions)
    if key.is_reduced and not given.is_reduced and (has_fractions or is_about_form):
        return f"{quote(text)} can be simplified. Give it in its lowest terms. {FREE}"
    is_other_form = given.written is not key.written
    # A fraction may come out whole, and to say that this one does or does not would be a hint.
    may_be_whole = (key.is_whole and given.is_fraction) or (given.is_whole and key.is_fraction)
    if is_other_form and is_about_form and not may_be_whole:
        return f"Give your answer {_FORMS[key.written]}. {FREE}"
    is_unrounded = tolerance and _digits_in(text) > _digits_in(pair.key)
    is_copy = (is_other_form and not may_be_whole) or is_unrounded
    return copied(text) if is_copy and word_key(text) in asking.expressions else ""


def _has_the_form(key: Numeral, given: Numeral, pair: Bared, asking: Asking) -> bool:
    """Whether a number of the right value is written as the question needs it."""
    if not key.is_reduced and asking.mentions("number_form"):
        return word_key(pair.key) == word_key(pair.given)
    if key.written is Notation.SCIENTIFIC and asking.mentions("number_form"):
        return _exponent(pair.given) == _exponent(pair.key)
    if key.is_fraction or given.is_fraction or not asking.mentions("digits"):
        return True
    if asking.is_code and key.is_whole:
        return _digits_in(pair.given) == _digits_in(pair.key)  # 7 is not 7.0
    return _digits_in(pair.given) >= _digits_in(pair.key)


def _exponent(text: str) -> int:
    return int(text.lower().partition("e")[2].rstrip(". ") or 0)


def _digits_in(text: str) -> int:
    return sum(map(str.isdecimal, re.sub(r"^[+-]?0(?=[.,])", "", text)))
