"""The verdict on a typed answer.

The key as written is always right. Every other way to be right is closed where the question's own
words show that it could let a wrong answer in. Whether an answer is asked for again never depends
on its being right, so that asking gives nothing away.
"""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction

from escape.common.answers import number_in, plain_characters, read_number, word_key
from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.rules.marking import algebra, capitals, phrases
from escape.rules.marking.asking import Asking
from escape.rules.marking.notation import keyed, keyings
from escape.rules.marking.numeric import FREE, Bared, copied, is_the_number, key_numeral
from escape.rules.marking.quantities import (
    Numeral,
    asked_units,
    is_unit,
    numeral,
    split_unit,
    unit_key,
)
from escape.rules.marking.verdicts import Verdict
from escape.rules.rooms.model import Question

_DECIMAL_COMMA = re.compile(r"^([+-]?[0-9]+),(?![0-9]{3}$)(?=[0-9]+$)")


def identity(question: Question, typed: str) -> str:
    """A form shared by answers that differ in nothing that this question could care about."""
    return Key(question).identity(typed)


def judge(question: Question, typed: str, other_keys: Iterable[str] = ()) -> Verdict:
    """The verdict, given the room's other keys. `BadInput` asks for the answer again."""
    key = Key(question)
    if key.identity(typed) in map(key.identity, question.not_right):
        return Verdict.WRONG
    if key.is_as_written(typed):
        return Verdict.RIGHT
    if question.marking == "exact" and not key.tolerance:
        return Verdict.RIGHT if key.is_keyed_as(typed, str) else Verdict.WRONG
    verdict = key.loosely(typed)
    if verdict is not Verdict.ALMOST:
        return verdict
    if any(_is_worded_as(other, typed) for other in other_keys):
        return Verdict.WRONG
    return Verdict.RIGHT if question.marking == "lenient" else Verdict.ALMOST


def judge_plainly(question: Question, typed: str) -> Verdict:
    """The verdict by the first release's rules, for the challenges that began under them."""
    numbers = [number_in(right) for right in question.accepted]
    if question.tolerance is not None:
        number, tolerance = read_number(typed), Fraction(question.tolerance)
        is_right = any(abs(number - Fraction(right)) <= tolerance for right in question.accepted)
    elif word_key(typed) in map(word_key, question.accepted):
        is_right = True
    elif None not in numbers:
        is_right = read_number(typed) in numbers
    else:
        is_right = number_in(typed) is not None and number_in(typed) in numbers
    return Verdict.RIGHT if is_right else Verdict.WRONG


class Key:
    """A typed question's key, with what its wording allows."""

    def __init__(self, question: Question) -> None:
        self._question, self._asking = question, Asking(question)
        self.all = (*question.accepted, *question.written)
        self.tolerance = Fraction(question.tolerance or 0)
        self.is_code = self._asking.is_code

    # What the wording allows.

    @property
    def numbers(self) -> list[Numeral]:
        """The keys, if each is a bare number."""
        found = [key_numeral(keyed(key)) for key in self._question.accepted]
        return [number for number in found if number] if all(found) else []

    @property
    def units(self) -> frozenset[str]:
        """The units that were asked for, and so may be added or left out."""
        return asked_units(self._asking.text)

    @property
    def may_drop_name(self) -> bool:
        """Whether `3` will do for `x = 3`."""
        return not (self.is_code or self._asking.mentions("equation"))

    def may_reorder(self, key: str) -> bool:
        """Whether a key is algebra whose order the question does not ask about."""
        form = algebra.in_any_order(key)
        if form is None or self.is_code or self._asking.mentions("order") or self._is_words(key):
            return False
        return form not in map(algebra.in_any_order, self._asking.expressions)

    def minds_punctuation(self, key: str) -> bool:
        """Whether the question is about it, or gives the key's words with other punctuation."""
        asking = self._asking
        return self.is_code or asking.mentions("punctuation") or asking.repunctuates(key)

    def minds_capitals(self, key: str) -> bool:
        """Whether the question is about them, or other capitals would make another answer."""
        return capitals.count_in(key, self._asking)

    def _is_words(self, key: str) -> bool:
        """Where the question is algebra, the hyphen in `abc-abd` is a minus sign."""
        is_difference = "-" in key and self._asking.mentions("algebra")
        return phrases.is_phrase(key) and not (is_difference and algebra.in_any_order(key))

    # How an answer compares.

    def identity(self, typed: str) -> str:
        """A form shared by answers that differ in nothing that could matter here."""
        text = plain_characters(typed) if self.is_code else keyed(typed)
        if self._question.marking == "exact" or any(map(self.minds_capitals, self.all)):
            return text
        if any(phrases.is_lookalike(key, typed) for key in self.all):
            return text.lower()
        return _DECIMAL_COMMA.sub(r"\1.", word_key(text))

    def is_as_written(self, typed: str) -> bool:
        """Whether an answer is a key, or differs only as answers always may."""
        if self._question.marking == "exact":
            return " ".join(typed.split()) in self.all
        return any(
            word_key(key) == word_key(typed) and not phrases.is_lookalike(key, typed)
            for key in self._with_its_capitals(typed)
        )

    def is_keyed_as(self, typed: str, fold: Callable[[str], str]) -> bool:
        """Whether an answer and a key are one thing, with and without the symbols for it."""
        for key in self._with_its_capitals(typed):
            if self._is_false_match(key, typed):
                continue
            # In code, `≤` is not `<=`. Only one side is flattened, so `x₂` and `x²` never meet.
            if self.is_code:
                sides = [(plain_characters(typed), key)]
            else:
                sides = [(keyed(typed), key), (keyed(key), typed)]
            if any(fold(one) in map(fold, keyings(other)) for one, other in sides):
                return True
        return False

    def loosely(self, typed: str) -> Verdict:
        """The verdict on an answer that is not a key as written."""
        if self.is_keyed_as(typed, word_key):
            return Verdict.RIGHT
        self._refuse_copy(typed)
        keys = self._with_its_capitals(typed)
        pairs = [
            self._bared(key, typed)
            for key in self._question.accepted
            if key in keys and not self._is_false_match(key, typed)
        ]
        if self.numbers and not any(numeral(pair.given) for pair in pairs):
            self._refuse_unit(typed)
            read_number(pairs[0].given if pairs else typed)  # which says what is wrong with it
        if is_the_number(pairs, self._asking, self.tolerance):
            return Verdict.RIGHT
        if self.is_code:
            return Verdict.WRONG
        if any(map(self._is_the_expression, pairs)):
            return Verdict.RIGHT
        return self._as_words(typed, [key for key in keys if self._is_words(key)])

    def _with_its_capitals(self, typed: str) -> list[str]:
        """The keys, without those whose capitals count and are not the answer's."""
        return [key for key in self.all if not capitals.differ(key, typed, self._asking)]

    def _is_false_match(self, key: str, typed: str) -> bool:
        """Whether it is `por que` for `porque`, or the question's own `λ` for `lambda`."""
        if phrases.is_lookalike(key, typed):
            return True
        shorter, longer = sorted((key, typed.strip()), key=len)
        is_symbol = len(shorter) == 1 and not shorter.isascii() and longer.isalpha()
        return is_symbol and self._asking.sets_against(key, typed)

    def _refuse_copy(self, typed: str) -> None:
        """Where the key is in the question too, copying is choosing, and is marked as usual."""
        given = word_key(keyed(typed))
        is_copy = algebra.has_operator(given) and given in self._asking.expressions
        if is_copy and not any(map(self._asking.quotes, self.all)):
            raise BadInput(copied(typed))

    def _refuse_unit(self, typed: str) -> None:
        """Name the fault in a number that has a unit, where the key has none."""
        digits, unit = split_unit(keyed(typed))
        if not (numeral(digits) and is_unit(unit)):
            return
        if not self.units:
            raise BadInput(f"Type the number alone, without {quote(unit)}. {FREE}")
        if unit_key(unit) not in self.units:
            raise BadInput(f"{quote(unit)} is not the unit that the question asks for. {FREE}")

    def _bared(self, key: str, typed: str) -> Bared:
        key, typed, agree = keyed(key), keyed(typed).removesuffix("."), True
        if self.may_drop_name:
            (name, key), (given_name, rest) = algebra.unnamed(key), algebra.unnamed(typed)
            if name or not given_name or given_name == algebra.unknown_in(self._asking.text):
                typed, agree = rest, not name or given_name in ("", name)
        (digits, unit), (given_digits, given_unit) = split_unit(key), split_unit(typed)
        named = {unit_key(one) for one in (unit, given_unit) if one}
        if named and numeral(digits):
            if named <= self.units:
                return Bared(digits, given_digits, agree)
            if given_unit and is_unit(unit):
                return Bared(digits, given_digits, agree and len(named) == 1)
        return Bared(key, typed, agree)

    def _is_the_expression(self, pair: Bared) -> bool:
        key, given = pair.key, pair.given
        if not pair.labels_agree:
            return False
        if word_key(key) == word_key(given):
            return True
        return algebra.in_any_order(key) == algebra.in_any_order(given) and self.may_reorder(key)

    def _as_words(self, typed: str, keys: list[str]) -> Verdict:
        keys = [key for key in keys if not self._asking.sets_against(key, typed)]
        loose = [key for key in keys if not self.minds_punctuation(key)]
        # Where a key listed its alternatives, an answer may list some of them too.
        listed = re.split(r"[,;/|]", typed) if self._question.written else [typed]
        for parts in ([typed], listed):
            if all(any(_is_worded_as(key, part) for key in loose) for part in parts):
                return Verdict.RIGHT
        is_near = any(phrases.is_near(key, typed) for key in keys)
        return Verdict.ALMOST if is_near and not self._asking.quotes(typed) else Verdict.WRONG


def _is_worded_as(key: str, typed: str) -> bool:
    is_alike = phrases.readings(key) & phrases.readings(typed)
    return bool(is_alike) and not phrases.is_lookalike(key, typed)
