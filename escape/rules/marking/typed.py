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
from escape.rules.marking import algebra, phrases
from escape.rules.marking.cues import is_about_code, mentions
from escape.rules.marking.notation import keyed, keyings
from escape.rules.marking.quantities import (
    Notation,
    Numeral,
    asked_units,
    is_unit,
    numeral,
    split_unit,
    unit_key,
)
from escape.rules.marking.verdicts import Verdict
from escape.rules.rooms.model import Question

FREE = "That cost you nothing."
_FORMS = {
    Notation.DECIMAL: "without a fraction or an exponent",
    Notation.SCIENTIFIC: "with an exponent, like 1.5e3",
    Notation.FRACTION: "as one fraction, like 5/2",
    Notation.MIXED: "as a mixed number, like 2 1/2",
}
_DOT_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
_DECIMAL_COMMA = re.compile(r"^([+-]?[0-9]+),(?![0-9]{3}$)(?=[0-9]+$)")
_ROUND_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},000")


def identity(question: Question, typed: str) -> str:
    """A form shared by answers that differ in nothing that this question could care about."""
    if question.marking == "exact":
        return keyed(typed)
    return _DECIMAL_COMMA.sub(r"\1.", word_key(keyed(typed)))


def judge(question: Question, typed: str, other_keys: Iterable[str] = ()) -> Verdict:
    """The verdict, given the room's other keys. `BadInput` asks for the answer again."""
    key = Key(question)
    if identity(question, typed) in (identity(question, one) for one in question.not_right):
        return Verdict.WRONG
    if key.is_as_written(typed):
        return Verdict.RIGHT
    if question.marking == "exact" and not key.tolerance:
        return Verdict.RIGHT if _share_a_keying(typed, key.all, str) else Verdict.WRONG
    verdict = key.loosely(typed)
    if verdict is not Verdict.ALMOST:
        return verdict
    if any(phrases.readings(typed) & phrases.readings(other) for other in other_keys):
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


def _share_a_keying(typed: str, keys: Iterable[str], fold: Callable[[str], str]) -> bool:
    """Only one side is flattened, so that `x₂` and `x²` never meet halfway."""
    for key in keys:
        for one, other in ((key, typed), (typed, key)):
            if fold(keyed(one)) in map(fold, keyings(other)):
                return True
    return False


class Key:
    """A typed question's key, with what its wording allows."""

    def __init__(self, question: Question) -> None:
        self._question, self.all = question, (*question.accepted, *question.written)
        self._wording = f"{question.instruction}\n{question.text}"
        self.tolerance = Fraction(question.tolerance or 0)
        self.is_code = is_about_code(self._wording)
        self.may_drop_name = not (self.is_code or mentions(self._wording, "equation"))
        self.units = asked_units(self._wording)

    def is_as_written(self, typed: str) -> bool:
        """Whether an answer is a key, or differs only as answers always may."""
        if self._question.marking == "exact":
            return " ".join(typed.split()) in self.all
        return word_key(typed) in map(word_key, self.all)

    def loosely(self, typed: str) -> Verdict:
        """The verdict on an answer that is not a key as written."""
        self._refuse_copy(typed)
        if _share_a_keying(typed, self.all, word_key):
            return Verdict.RIGHT
        pairs = [pair for key in self._question.accepted if (pair := self._bared(key, typed))]
        if self._is_the_number(typed, pairs):
            return Verdict.RIGHT
        if self.is_code:
            return Verdict.WRONG
        if any(self._is_the_expression(key, given) for key, given in pairs):
            return Verdict.RIGHT
        return self._as_words(typed)

    def _refuse_copy(self, typed: str) -> None:
        """Where the key is in the question too, copying is choosing, and is marked as usual."""
        if any(self._is_quoted(key) for key in self.all):
            return
        given = word_key(keyed(typed))
        is_expression = algebra.has_operator(given) and given in self._expressions
        is_reworded = (
            self._is_quoted(typed)
            and not numeral(algebra.unnamed(keyed(typed))[1])
            and (
                _share_a_keying(typed, self.all, word_key)
                or any(phrases.is_near(key, typed) for key in self.all)
            )
        )
        if is_expression or is_reworded:
            raise _copied(typed)

    @property
    def _expressions(self) -> frozenset[str]:
        return algebra.expressions_in(self._wording)

    def _is_quoted(self, text: str) -> bool:
        """Whether the question has this in it, as a whole expression or as whole words."""
        if not phrases.is_phrase(text):
            return word_key(text) in word_key(self._wording) and (
                word_key(keyed(text)) in self._expressions or not algebra.in_any_order(text)
            )
        words = re.escape(plain_characters(text).casefold().removesuffix("."))
        wording = plain_characters(self._wording).casefold()
        return bool(re.search(rf"(?<!\w)(?<!\w['-]){words}(?!\w|['-]\w)", wording))

    def _bared(self, key: str, typed: str) -> tuple[str, str] | None:
        """A key and an answer without their variable's name and their unit, if those agree."""
        key, typed = keyed(key), keyed(typed).removesuffix(".")
        if self.may_drop_name:
            (name, key), (given_name, typed) = algebra.unnamed(key), algebra.unnamed(typed)
            if given_name not in ("", name or algebra.unknown_in(self._wording)):
                return None
        (digits, unit), (given_digits, given_unit) = split_unit(key), split_unit(typed)
        named = {unit_key(one) for one in (unit, given_unit) if one}
        is_same = unit and given_unit and len(named) == 1 and is_unit(unit)
        if named and (is_same or named <= self.units) and numeral(digits):
            return digits, given_digits
        return key, typed

    @property
    def numbers(self) -> list[Numeral]:
        """The keys, if each is a bare number."""
        found = [_key_numeral(keyed(key)) for key in self._question.accepted]
        return [number for number in found if number] if all(found) else []

    def _is_the_number(self, typed: str, pairs: list[tuple[str, str]]) -> bool:
        numeric = [(number, given) for key, given in pairs if (number := _key_numeral(key))]
        found = [(key, number, text) for key, text in numeric if (number := numeral(text))]
        if not found and (self.numbers or any(_is_digits(text) for _, text in numeric)):
            read_number(numeric[0][1] if numeric else typed)  # which says what is wrong with it
        complaints = [self._complaint(*one) for one in found]
        if found and all(complaints):
            raise BadInput(complaints[0])
        return any(
            abs(given.value - key.value) <= self.tolerance
            and (key.is_reduced or not self._is_about_form or _same_digits(text, pairs))
            for (key, given, text), complaint in zip(found, complaints, strict=True)
            if not complaint
        )

    @property
    def _is_about_form(self) -> bool:
        return mentions(self._wording, "number_form")

    def _complaint(self, key: Numeral, given: Numeral, text: str) -> str:
        """Why a number must be typed another way, whatever its value."""
        if _DOT_GROUPED.fullmatch(text) and key.value.denominator == 1 and abs(key.value) > 999:
            return f"Type {quote(text)} without a mark between thousands. {FREE}"
        is_fraction = key.written in (Notation.FRACTION, Notation.MIXED)
        has_sum = any("/" in one for one in self._expressions)
        if (
            key.is_reduced
            and not given.is_reduced
            and (is_fraction or has_sum or self._is_about_form)
        ):
            return f"{quote(text)} can be simplified. Give it in its lowest terms. {FREE}"
        is_whole = any(
            n.value.denominator == 1 and n.written is Notation.DECIMAL for n in (key, given)
        )
        if given.written is not key.written and self._is_about_form and not is_whole:
            return f"Give your answer {_FORMS[key.written]}. {FREE}"
        is_unlike = given.written is not key.written or given.value != key.value
        is_close = abs(given.value - key.value) <= self.tolerance
        if is_unlike and is_close and word_key(text) in self._expressions:
            return str(_copied(text))
        return ""

    def may_reorder(self, key: str) -> bool:
        """Whether a key is algebra whose order the question does not ask about."""
        form = algebra.in_any_order(key)
        if form is None or self.is_code or mentions(self._wording, "order"):
            return False
        return not phrases.is_phrase(key) and form not in map(
            algebra.in_any_order, self._expressions
        )

    def _is_the_expression(self, key: str, given: str) -> bool:
        if word_key(key) == word_key(given):
            return True
        return self.may_reorder(key) and algebra.in_any_order(key) == algebra.in_any_order(given)

    def minds_punctuation(self, key: str) -> bool:
        """Whether the question is about it, or gives the key's words with other punctuation."""
        if self.is_code or mentions(self._wording, "punctuation"):
            return True
        bare = re.sub(r"[\W_]", "", self._wording.casefold())
        is_sentence = len(key.split()) > 1
        return (
            is_sentence
            and phrases.letters_of(key) in bare
            and not self._is_quoted(key.strip("¿¡?!"))
        )

    def _as_words(self, typed: str) -> Verdict:
        keys = [key for key in self.all if not self.minds_punctuation(key)]
        if any(phrases.readings(key) & phrases.readings(typed) for key in keys):
            return Verdict.RIGHT
        is_near = any(phrases.is_near(key, typed) for key in self.all)
        return Verdict.ALMOST if is_near and not self._is_quoted(typed) else Verdict.WRONG


def _copied(typed: str) -> BadInput:
    return BadInput(f"{quote(typed)} is in the question. Give your own answer to it. {FREE}")


def _key_numeral(key: str) -> Numeral | None:
    """Nobody writes a key of one as `1,000`."""
    return numeral(key.replace(",", "") if _ROUND_THOUSANDS.fullmatch(key) else key)


def _is_digits(text: str) -> bool:
    return bool(re.fullmatch(r"[+-]?[0-9][0-9.,/ ']*", text))


def _same_digits(text: str, pairs: list[tuple[str, str]]) -> bool:
    return any(word_key(key) == word_key(text) for key, _ in pairs)
