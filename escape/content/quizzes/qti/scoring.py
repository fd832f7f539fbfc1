"""QTI 1.2's response conditions, of which only those that score tell the key."""

import re
from collections.abc import Iterator
from decimal import Context, Decimal
from xml.etree.ElementTree import Element

from msgspec import Struct

from escape.content.quizzes.credit import FULL_CREDIT, MOST_ANSWERS, exact_number, rough_number
from escape.content.quizzes.loose_xml import words_in
from escape.content.quizzes.playable import Unplayable

_NOT_A_SCORE = re.compile(r"incorrect|wrong|feedback|attempt|hint|single_correct", re.IGNORECASE)
_DIGITS = Context(prec=13)  # past these, a bound is only a float's noise


class Comparison(Struct, frozen=True):
    """Something that a response must be."""

    kind: str  # such as varequal or varlte
    response: str
    value: str
    is_exact: bool  # case counts
    index: float
    joined_by: str  # "or" if it is one of several alternatives; else "and", or nothing


class ScoringRule(Struct, frozen=True):
    """A condition that earns points."""

    comparisons: list[Comparison]
    points: float
    adds: bool  # rather than setting the score
    feedback: list[str]  # the identifiers of what it shows


def scoring_rules(item: Element) -> list[ScoringRule]:
    """The conditions that score or, in an item worth no points, those that are named correct."""
    conditions = item.findall("resprocessing/respcondition")
    if len(conditions) > 10 * MOST_ANSWERS:
        raise Unplayable(f"It has over {MOST_ANSWERS} answers.")
    scoring, named = [], []
    for condition in conditions:
        feedback = [each.get("linkrefid", "") for each in condition.iter("displayfeedback")]
        names = {name.lower() for name in (*feedback, condition.get("title", ""))}
        tests = condition.iterfind("conditionvar")
        comparisons = [found for test in tests for found in _comparisons(test, "")]
        if len(comparisons) > 2 * MOST_ANSWERS:
            raise Unplayable(f"It has over {MOST_ANSWERS} answers.")
        if not comparisons or ("incorrect" in names and "correct" not in names):
            continue
        points, adds = _points(condition)
        if points > 0:
            scoring.append(ScoringRule(comparisons, points, adds, feedback))
        elif points == 0 and "correct" in names:
            named.append(ScoringRule(comparisons, FULL_CREDIT, True, feedback))
    return scoring or named


def _comparisons(test: Element, joined_by: str) -> Iterator[Comparison]:
    for child in test:
        if child.tag in ("and", "or"):
            has_several = sum(each.tag != "not" for each in child) > 1
            is_kept = joined_by == "or" or not has_several
            yield from _comparisons(child, joined_by if is_kept else child.tag)
        elif child.tag.startswith("var") and (value := words_in(child)):
            kind = child.tag
            if kind == "varsubset" and child.get("setmatch", "").lower() == "matches":
                kind = "pattern"
            is_exact = child.get("case", "").lower() == "yes"
            index = rough_number(child.get("index"))
            yield Comparison(kind, child.get("respident", ""), value, is_exact, index, joined_by)
        elif child.tag == "var_extension" or "regex" in child.tag:
            yield Comparison("pattern", "", "", False, 0, joined_by)


def _points(condition: Element) -> tuple[float, bool]:
    for change in condition.iterfind("setvar"):
        if _NOT_A_SCORE.search(change.get("varname", change.get("variablename", ""))):
            continue
        value, action = words_in(change), change.get("action", "set").lower()
        points = FULL_CREDIT if value.lower().endswith(".max") else rough_number(value)
        if points and action in ("set", "add", "subtract"):
            return -points if action == "subtract" else points, action != "set"
    return 0, False


def number_keys(comparisons: list[Comparison]) -> list[str]:
    """What a condition accepts, as `credit.numeric` takes it."""
    lows = [each.value for each in comparisons if each.kind in ("vargte", "vargt")]
    highs = [each.value for each in comparisons if each.kind in ("varlte", "varlt")]
    if len(lows) != len(highs):
        raise Unplayable("Its right answers have no upper limit, or no lower one.")
    ranges = [(_tidied(low), _tidied(high)) for low, high in zip(lows, highs, strict=True)]
    keys = [f"{low}..{high}" for low, high in ranges]
    for value in (_tidied(each.value) for each in comparisons if each.kind == "varequal"):
        if not any(low <= value <= high for low, high in ranges):
            keys.append(str(value))
    return keys


def _tidied(text: str) -> Decimal:
    number = exact_number(text)
    if number.denominator == 1:
        return Decimal(number.numerator)
    return _DIGITS.divide(number.numerator, number.denominator)
