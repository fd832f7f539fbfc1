"""Judging the answer to a question."""

from fractions import Fraction

from escape.answers import number_in, read_number, word_key
from escape.errors import BadInput
from escape.rooms.model import Question

Answer = tuple[int, ...] | str  # indexes into the options, in order, or typed text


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


def in_words(question: Question, answer: Answer) -> str:
    """An answer as the player saw it."""
    if isinstance(answer, str):
        return answer
    return " + ".join(question.options[index] for index in answer)


def key_of(question: Question) -> str:
    """The right answer, in words."""
    if question.need_all:
        return in_words(question, question.right)
    key = " or ".join([*(question.options[index] for index in question.right), *question.accepted])
    has_tolerance = question.tolerance is not None and Fraction(question.tolerance)
    return f"{key} (± {question.tolerance})" if has_tolerance else key
