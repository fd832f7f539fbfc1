"""The key of a response in QTI 2 or 3: declared, mapped to points, or tested for in the rules."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from xml.etree.ElementTree import Element

from escape.common.answers import write_number
from escape.content.quizzes.credit import (
    FULL_CREDIT,
    NO_KEY,
    Credited,
    exact_number,
    require_few,
    rough_number,
)
from escape.content.quizzes.loose_xml import words_in
from escape.content.quizzes.playable import Unplayable

_EQUALITIES = ("match", "stringmatch", "equal", "equalrounded", "member")
_BOUNDS = {"gte": "low", "gt": "low", "lte": "high", "lt": "high"}


class DeclaredKey:
    """What one response must be."""

    def __init__(self, item: Element, name: str) -> None:
        declared = item.iterfind("responsedeclaration")
        self._declaration = next(
            (each for each in declared if each.get("identifier") == name), Element("none")
        )
        self.cardinality = self._declaration.get("cardinality", "single")
        self.is_number = self._declaration.get("basetype") in ("integer", "float")
        self._name = name
        self._scoring = [test for test in _scoring_tests(item) if self._is_about_it(test[0])]
        tests = (each for tag in _EQUALITIES for each in item.iter(tag))
        self._tests = list(filter(self._is_about_it, tests))
        self._mapped = self._declaration.findall("mapping/mapentry")
        self._is_mapped = self._declaration.get("basetype") == "identifier" and any(
            "map_response" in rules.get("template", "") for rules in item.iter("responseprocessing")
        )

    def _is_about_it(self, test: Element) -> bool:
        return any(each.get("identifier") == self._name for each in test.iterfind("variable"))

    @property
    def is_tested(self) -> bool:
        """Whether anything scores it, as opposed to giving a model answer."""
        return bool(self._mapped or self._scoring)

    @property
    def is_exact(self) -> bool:
        """Whether the file says that case counts."""
        stated = [each.get("casesensitive") for each in (*self._mapped, *self._tests)]
        return "true" in stated and "false" not in stated

    def answers(self) -> list[Credited]:
        """The values that score, in their order. Raises `Unplayable` if there is none."""
        declared = [words_in(each) for each in self._declaration.iterfind("correctresponse/value")]
        points = {
            each.get("mapkey", "").strip(): rough_number(each.get("mappedvalue"))
            for each in self._mapped
        }
        if not declared and not points:
            points = dict(self._tested_values())
        points = {value: earned for value, earned in points.items() if value and earned > 0}
        declared = list(filter(None, declared))
        require_few(len(declared) + len(points) // 2)
        if self._is_mapped and points and declared and not points.keys() & declared:
            raise Unplayable("It declares one answer right, and gives the points to another.")
        if declared and self.cardinality != "single":
            return list(map(Credited, declared))
        most = max(points.values(), default=1)
        shares = {value: earned / most * FULL_CREDIT for value, earned in points.items()}
        shares = dict.fromkeys(declared, FULL_CREDIT) | {
            value: share for value, share in shares.items() if value not in declared
        }
        if not shares:
            raise Unplayable(NO_KEY)
        return [Credited(value, share) for value, share in shares.items()]

    def _tested_values(self) -> Iterator[tuple[str, float]]:
        for test, points in sorted(self._scoring, key=lambda scored: scored[1]):
            if test.tag in _EQUALITIES:
                yield from ((words_in(value), points) for value in test.iter("basevalue"))

    def numbers(self) -> list[Credited]:
        """Its answers as `credit.numeric` takes them."""
        bounds: dict[str, list[str]] = {"low": [], "high": []}
        for test, _ in self._scoring:
            if test.tag in _BOUNDS and [each.tag for each in test] == ["variable", "basevalue"]:
                bounds[_BOUNDS[test.tag]].append(words_in(test[1]))
        match bounds["low"], bounds["high"]:
            case [low], [high]:
                return [Credited(f"{low}..{high}")]
            case [], []:
                return [Credited(self._within(one.text), one.credit) for one in self.answers()]
        raise Unplayable("Its right answers are not one range of numbers.")

    def _within(self, text: str) -> str:
        """A number with the tolerance that the rules give it."""
        number = exact_number(text)
        for test in self._tests:
            mode, margins = test.get("tolerancemode"), test.get("tolerance", "").split()
            if test.tag == "equal" and margins and mode in ("absolute", "relative"):
                unit = abs(number) / 100 if mode == "relative" else 1
                low = number - exact_number(margins[0]) * unit
                high = number + exact_number(margins[-1]) * unit
                return f"{write_number(low)}..{write_number(high)}"
            if test.tag == "equalrounded" and test.get("figures", "") in set("0123456789"):
                places = int(test.attrib["figures"])
                if test.get("roundingmode") != "decimalPlaces":
                    places -= (Decimal(number.numerator) / number.denominator).adjusted() + 1
                margin = Fraction(1, 2) / Fraction(10) ** places
                return f"{write_number(round(number, places))}:{write_number(margin)}"
        return text


def _scoring_tests(item: Element) -> Iterator[tuple[Element, float]]:
    """Each test whose passing sets or raises a score, with the points."""
    branches = [*item.iter("responseif"), *item.iter("responseelseif")]
    require_few(len(branches) // 5)
    for branch in branches:
        points = max(map(_points, branch.iterfind("setoutcomevalue")), default=0)
        if points > 0:
            yield from ((test, points) for test in _positive(branch[0]))


def _points(change: Element) -> float:
    name = change.get("identifier", "").upper()
    if "SCORE" not in name or "MAX" in name or change.find(".//subtract") is not None:
        return 0
    if any("MAX" in each.get("identifier", "").upper() for each in change.iter("variable")):
        return FULL_CREDIT
    return sum(rough_number(value.text) for value in change.iter("basevalue"))


def _positive(test: Element) -> Iterator[Element]:
    if test.tag in ("and", "or"):
        for child in test:
            yield from _positive(child)
    elif test.tag != "not":
        yield test
