"""Judging the answer to a question."""

import re
from collections.abc import Sequence
from fractions import Fraction

from escape.common.answers import number_in, read_number, word_key
from escape.common.errors import BadInput
from escape.common.wording import series
from escape.rules.rooms.model import Question

Answer = tuple[int, ...] | str  # indexes into the options, in order, or typed text

# A false match costs only a shuffle, and a miss would make the key wrong, so this errs wide.
_JOINER = r"(\s*[,&+/]\s*|,?\s+(and|or|nor|but not|y|et|ou|und|oder)\s+)"
_CROSS_REFERENCE = re.compile(
    r"\b(all|none|both|neither|either|any|each|one|two|three)\b.*\b(above|below|these|them|those"
    r"|options?|answers?|choices?|previous|preceding|foregoing|following|others?|listed)\b"
    r"|^(all|none|both|neither|either)( (are|is) \w+)?\W*$"
    r"|\b(options?|answers?|choices?) \(?[a-h1-9]\b"
    r"|\b(first|last) (two|three|option|answer|choice)"
    rf"|(?<![\w'’])[a-f][.)]?{_JOINER}\(?[a-f](?![\w'’])"
    rf"|^((both|neither|either|only) )?[1-6]({_JOINER}[1-6])+( only| (is|are) .*)\W*$"
    r"|^((both|neither|either|only) )?[1-6](, ?[1-6])*,? (and|n?or|&) [1-6]\W*$"
    r"|^(only [a-h]|[a-h] only)\W*$"
    r"|\b(anteriores|ci-dessus|précédentes|oben genannten|precedenti)\b",
    re.IGNORECASE,
)


def refers_to_others(option: str) -> bool:
    """Whether an option, such as "all of the above" or "A and B", depends on its place."""
    return bool(_CROSS_REFERENCE.search(option[:200]))


def is_right(question: Question, answer: Answer) -> bool:
    """Whether an answer is right. Text that cannot be an answer is `BadInput`."""
    if not isinstance(answer, str):
        return (
            set(answer) == set(question.right) if question.need_all else answer[0] in question.right
        )
    if not word_key(answer):
        raise BadInput(f"Nothing was entered. Wanted: {wanted(question).lower()}.")
    if question.tolerance is not None:
        number, tolerance = read_number(answer), Fraction(question.tolerance)
        return any(abs(number - Fraction(right)) <= tolerance for right in question.accepted)
    if word_key(answer) in map(word_key, question.accepted):
        return True
    numbers = [number_in(right) for right in question.accepted]
    if None not in numbers:
        return read_number(answer) in numbers
    return (number_or_none := number_in(answer)) is not None and number_or_none in numbers


def wanted(question: Question) -> str:
    """The kind of input that a typed question asks for."""
    if question.tolerance is not None and Fraction(question.tolerance):
        return f"A number, to within {question.tolerance}"
    if all(number_in(right) is not None for right in question.accepted):
        return "A number"
    return "A short answer, as text"


def listed(answers: Sequence[str], joiner: str) -> str:
    """Answers in a sentence. Several are quoted, since one may hold an "or" or a comma."""
    return series((f"“{one}”" for one in answers), joiner) if len(answers) > 1 else answers[0]


def in_words(question: Question, answer: Answer) -> str:
    """An answer as the player saw it."""
    if isinstance(answer, str):
        return answer
    return listed([question.options[index] for index in answer], "and")


def key_of(question: Question) -> str:
    """The right answer, in words."""
    if question.need_all:
        return in_words(question, question.right)
    key = listed([*(question.options[i] for i in question.right), *question.accepted], "or")
    has_tolerance = question.tolerance is not None and Fraction(question.tolerance)
    return f"{key} (± {question.tolerance})" if has_tolerance else key
