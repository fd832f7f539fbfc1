"""From answers that each earn some credit, as a school's system lists them, to a room's key.

The questions made here have no text yet.
"""

import math
import re
from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from escape.common.answers import number_in, word_key, write_number
from escape.common.wording import quote
from escape.content.quizzes.playable import Unplayable
from escape.rules.rooms.model import Marking, Question

FULL_CREDIT = 100.0
MOST_ANSWERS = 100
ESSAY = "It is an essay question, which has no answer to check."
CALCULATED = "It is a calculated question, whose numbers change each time it is asked."
NO_KEY = "No answer is marked as right."
WRONG_FEEDBACK = "Feedback on wrong answers is not shown."
CONTAINED = "Any answer that contained the key was right. Here the key alone is."

_WILDCARD = re.compile(r"(?<!\\)\*")
_TIMES = re.compile(r"(?<=[\w)])(?<![^\W\d]{2}) ?\* ?(?=[\w(])(?![^\W\d]{2})")  # as in R*I
_ANYWHERE = re.compile(r"\*((?:[^*\\]|\\.)++)\*")

_Range = tuple[Fraction, Fraction]


class Credited(Struct, frozen=True):
    """An option, or an answer to type."""

    text: str
    credit: float = FULL_CREDIT  # per cent
    feedback: str = ""


def best(answers: list[Credited], notes: list[str]) -> list[Credited]:
    """The answers with the most credit, since a room gives no part marks."""
    require_few(len(answers))
    most = max((answer.credit for answer in answers), default=0)
    if most <= 0:
        raise Unplayable(NO_KEY)
    if most < FULL_CREDIT:
        notes.append(f"No answer has full credit, so the one with {most:g}% counts as right.")
    elif any(0 < answer.credit < FULL_CREDIT for answer in answers):
        notes.append("Answers with only part credit count as wrong.")
    if any(answer.feedback and answer.credit <= 0 for answer in answers):
        notes.append(WRONG_FEEDBACK)
    return [answer for answer in answers if answer.credit >= min(most, FULL_CREDIT)]


def require_few(answers: int) -> None:
    """Raise `Unplayable` for more answers than are worth reading."""
    if answers > MOST_ANSWERS:
        raise Unplayable(f"It has over {MOST_ANSWERS} answers.")


def joined(paragraphs: Iterable[str]) -> str:
    """Paragraphs as one text, without those that are empty or said already."""
    return "\n\n".join(dict.fromkeys(filter(None, paragraphs)))


def pick_one(answers: list[Credited], notes: list[str]) -> Question:
    """A question in which one option is picked."""
    right = best(answers, notes)
    if len(right) > 1:
        notes.append("Several options have full credit, and any one of them is right.")
    return _choice(answers, right, need_all=False)


def pick_all(answers: list[Credited], notes: list[str]) -> Question:
    """A question in which every option with credit must be picked."""
    require_few(len(answers))
    right = [answer for answer in answers if answer.credit > 0]
    if any(answer.feedback and answer.credit <= 0 for answer in answers):
        notes.append(WRONG_FEEDBACK)
    return _choice(answers, right, need_all=len(right) > 1)


def _choice(answers: list[Credited], right: list[Credited], need_all: bool) -> Question:
    return Question(
        "",
        options=tuple(answer.text for answer in answers),
        right=tuple(index for index, answer in enumerate(answers) if answer in right),
        need_all=need_all,
        explanation=joined(answer.feedback for answer in right),
    )


def in_order(items: Iterable[str]) -> Question:
    """A question whose items, given here in the right order, are to be put in it."""
    options = tuple(items)
    return Question("", options, right=tuple(range(len(options))), arranged=True)


def typed(
    answers: list[Credited], notes: list[str], *, exact: bool = False, wildcards: bool = False
) -> Question:
    """A question with words to type. With `wildcards`, a * is Moodle's, for any text."""
    right = best(answers, notes)
    accepted = [answer.text for answer in right]
    if wildcards:
        accepted = _without_wildcards(accepted, notes)
    key = str.strip if exact else word_key
    keys = set(map(key, accepted))
    for text in (answer.text for answer in answers if answer not in right):
        if text and key(text) in keys:
            raise Unplayable(
                f"{quote(text)} is not marked right, but differs from a right answer only in "
                "case, spacing or a full stop, which rooms ignore."
            )
    marking: Marking = "exact" if exact else "usual"
    return Question("", accepted=tuple(accepted), marking=marking, explanation=right[0].feedback)


def _without_wildcards(texts: list[str], notes: list[str]) -> list[str]:
    accepted = [text for text in texts if not _WILDCARD.search(_TIMES.sub("", text))]
    if accepted and len(accepted) < len(texts):
        notes.append("Answers with Moodle's * wildcard were left out, so fewer are accepted.")
    if not accepted:
        accepted = [found[1].strip() for text in texts if (found := _ANYWHERE.fullmatch(text))]
        notes.append(CONTAINED)
    if not accepted:
        raise Unplayable(
            "Its answer has a *, which in Moodle stands for any text. For a real star, write \\*."
        )
    return [text.replace("\\*", "*") for text in accepted]


def numeric(answers: list[Credited], notes: list[str]) -> Question:
    """A question with a number to type. Each answer is `number:tolerance` or `low..high`."""
    right = best(answers, notes)
    ranges: list[_Range] = []
    lesser: list[_Range] = []
    for answer in answers[: answers.index(right[-1]) + 1]:
        low, high = _range(answer.text)
        if answer not in right:
            lesser.append((low, high))
        elif any(start <= high and low <= end for start, end in lesser):
            # The first answer that fits decides the mark.
            raise Unplayable("An earlier answer with less credit overlaps its right answer.")
        else:
            ranges.append((low, high))
    if len({high - low for low, high in ranges}) > 1:
        ranges = _merged(ranges)
    tolerance, *others = {(high - low) / 2 for low, high in ranges}
    if others:
        raise Unplayable("Its right answers have different tolerances, and a room allows one.")
    return Question(
        "",
        accepted=tuple(write_number(low + tolerance) for low, _ in ranges),
        tolerance=write_number(tolerance),
        explanation=right[0].feedback,
    )


def _range(text: str) -> _Range:
    if ".." in text and "..." not in text:
        low, high = sorted(map(exact_number, text.split("..", 1)))
        return low, high
    middle, _, margin = text.partition(":")
    number, tolerance = exact_number(middle), exact_number(margin or "0")
    if tolerance < 0:
        raise Unplayable("Its tolerance is negative.")
    return number - tolerance, number + tolerance


def exact_number(text: str) -> Fraction:
    """The number in text. Raises `Unplayable`."""
    number = number_in(text)
    if number is None:
        raise Unplayable(f"{quote(text)} is not plainly a number. Write it like 1234.5.")
    return number


def rough_number(text: str | None) -> float:
    """A score or a weight, which is 0 if it cannot be read."""
    try:
        number = float((text or "").strip(" %").replace(",", "."))
    except ValueError:
        return 0
    return number if math.isfinite(number) else 0


def _merged(ranges: list[_Range]) -> list[_Range]:
    merged: list[_Range] = []
    for low, high in sorted(ranges):
        if merged and low <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return merged
