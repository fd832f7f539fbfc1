"""One response of a QTI 1.2 item, with its options and its key."""

from xml.etree.ElementTree import Element

from msgspec.structs import replace

from escape.content.quizzes import credit
from escape.content.quizzes.credit import FULL_CREDIT, Credited
from escape.content.quizzes.entries import BankEntry
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.qti.materials import material, source_of
from escape.content.quizzes.qti.scoring import ScoringRule, number_keys
from escape.rules.rooms.model import Question

UNKNOWN_OPTION = "Its key names an option that it does not have."
PATTERN = "Its answer is a pattern, which a room cannot mark."
_BOUNDS = {"vargt", "vargte", "varlt", "varlte"}
_EITHER_OR = {  # Blackboard's options, which it puts into words only on the screen
    f"{yes.lower()}_{no.lower()}.{truth}": word
    for yes, no in (("Yes", "No"), ("Agree", "Disagree"), ("Right", "Wrong"), ("True", "False"))
    for truth, word in (("true", yes), ("false", no))
}


class ItemResponse:
    """A response element, with those of its item's rules that are about it."""

    def __init__(
        self, element: Element, name: str, rules: list[ScoringRule], entry: BankEntry
    ) -> None:
        self.element, self.name, self._entry = element, name, entry
        self.labels = list(element.iter("response_label"))
        credit.require_few(len(self.labels))
        self.rules = rules
        self.cardinality = element.get("rcardinality", "single").lower()
        is_picked = element.tag in ("response_lid", "response_grp")
        self.has_options = is_picked and bool(self.labels) and element.find("render_fib") is None

    def narrow(self) -> None:
        """Forget the comparisons that are about the item's other responses."""
        names = {self.name}
        if not self.has_options:  # Brightspace names the box, and not the response
            names.update(label.get("ident", "") for label in self.labels)
        narrowed = (
            replace(rule, comparisons=[one for one in rule.comparisons if one.response in names])
            for rule in self.rules
        )
        self.rules = [rule for rule in narrowed if rule.comparisons]

    def texts(self) -> list[str]:
        """Its options."""
        sources = [source_of(label) or (label.text or "").strip() for label in self.labels]

        def show(index: int) -> str:
            label = self.labels[index]
            return material(self._entry, label) if len(label) else sources[index]

        return [_EITHER_OR.get(text, text) for text in self._entry.options(sources, show)]

    def credits(self) -> dict[int, float]:
        """For the index of each option that scores, its share of the most that any does."""
        most = max((rule.points for rule in self.rules), default=0)
        earned: dict[int, float] = {}
        for rule in self.rules:
            for index in self._picked(rule):
                earned[index] = max(earned.get(index, 0), rule.points / most * FULL_CREDIT)
        return earned

    def _picked(self, rule: ScoringRule) -> list[int]:
        return [self._index(one.value) for one in rule.comparisons]

    def _index(self, name: str) -> int:
        names = [label.get("ident", "").strip() for label in self.labels]
        if name not in names:
            name, names = name.lower(), [each.lower() for each in names]
        if names.count(name) != 1:
            raise Unplayable(UNKNOWN_OPTION)
        return names.index(name)

    def choice(self, picks_all: bool = False) -> Question:
        """It as a question in which one option or several are picked."""
        earned = self.credits()
        joins = {one.joined_by for rule in self.rules for one in rule.comparisons}
        needs_several = "and" in joins and len(earned) > 1
        picks_all = picks_all or needs_several or self.cardinality == "multiple"
        if picks_all and len(earned) > 1:
            earned = dict.fromkeys(self._all_required(joins), FULL_CREDIT)
        options = [
            Credited(text, earned.get(index, 0))
            for index, text in enumerate(self.texts())
            if text or index in earned  # an editor's spare boxes are exported too
        ]
        return (credit.pick_all if picks_all else credit.pick_one)(options, self._entry.notes)

    def _all_required(self, joins: set[str]) -> set[int]:
        picked = [frozenset(self._picked(rule)) for rule in self.rules]
        every = set[int]().union(*picked)
        if all(rule.adds for rule in self.rules) or max(map(len, picked)) == 1:
            fullest = {frozenset(every)}
        else:
            most = max(rule.points for rule in self.rules)
            scored = zip(picked, self.rules, strict=True)
            fullest = {some for some, rule in scored if rule.points == most}
        if len(fullest) > 1 or ("or" in joins and "and" not in joins):
            raise Unplayable("More than one set of its options gets full marks.")
        return set(fullest.pop())

    def order(self) -> Question:
        """It as a question whose options are put in order."""
        comparisons = [one for rule in self.rules for one in rule.comparisons]
        if not comparisons:
            raise Unplayable(credit.NO_KEY)
        names = {label.get("ident") for label in self.labels}
        if all(one.response in names and one.value.isdecimal() for one in comparisons):
            placed = sorted(comparisons, key=lambda one: credit.rough_number(one.value))
            right = [self._index(one.response) for one in placed]  # as Brightspace has it
        else:
            fullest = max(self.rules, key=lambda rule: (rule.points, len(rule.comparisons)))
            if len(fullest.comparisons) == len(self.labels):
                comparisons = fullest.comparisons
            right = [
                self._index(one.value) for one in sorted(comparisons, key=lambda one: one.index)
            ]
        return Question("", tuple(self.texts()), tuple(right), arranged=True)

    def listed_words(self) -> Question:
        """Canvas lists a blank's accepted answers as options, and scores only the first."""
        methods = {label.get("scoring_algorithm") for label in self.labels}
        if "TextRegex" in methods:
            raise Unplayable(PATTERN)
        if not self.rules:
            raise Unplayable(credit.NO_KEY)
        if "TextContainsAnswer" in methods:
            self._entry.notes.append(credit.CONTAINED)
        return credit.typed(list(map(Credited, self.texts())), self._entry.notes)

    def typed(self, is_number: bool = False) -> Question:
        """It as a question with words or a number to type."""
        comparisons = [one for rule in self.rules for one in rule.comparisons]
        if not comparisons:
            raise Unplayable(credit.NO_KEY)
        kinds = {one.kind for one in comparisons}
        if "pattern" in kinds:
            raise Unplayable(PATTERN)
        box = self.element.find("render_fib")
        is_number |= box is not None and box.get("fibtype", "").lower() in ("decimal", "integer")
        is_number |= self.element.tag == "response_num" or bool(kinds & _BOUNDS)
        if kinds & {"varsubstring", "varsubset"}:
            self._entry.notes.append(credit.CONTAINED)
        most = max(rule.points for rule in self.rules)
        answers = [
            Credited(text, rule.points / most * FULL_CREDIT)
            for rule in sorted(self.rules, key=lambda rule: -rule.points)
            for text in (number_keys(rule.comparisons) if is_number else _words(rule))
        ]
        if is_number:
            return credit.numeric(answers, self._entry.notes)
        is_exact = all(one.is_exact for one in comparisons)
        return credit.typed(answers, self._entry.notes, exact=is_exact)


def _words(rule: ScoringRule) -> list[str]:
    parts = [one for one in rule.comparisons if one.kind != "varequal" and one.joined_by == "and"]
    if len(parts) > 1:
        raise Unplayable("Its answer must contain several things, which a room cannot mark.")
    return [one.value for one in rule.comparisons]
