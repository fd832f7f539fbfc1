"""The keys of GIFT's short-answer and numerical questions."""

import re
from fractions import Fraction

from escape.common.answers import number_in, word_key, write_number
from escape.common.wording import quote
from escape.content.quizzes.gift.answers import GiftAnswer
from escape.content.quizzes.gift.syntax import reveal
from escape.content.quizzes.playable import Unplayable

Range = tuple[Fraction, Fraction]

_WILDCARD = re.compile(r"(?<!\\)\*")


def short_answers(
    answers: list[GiftAnswer], right: list[GiftAnswer], notes: list[str]
) -> tuple[str, ...]:
    """The texts to accept."""
    texts = [reveal(answer.text) for answer in right]
    accepted = tuple(text.replace("\\*", "*") for text in texts if not _WILDCARD.search(text))
    if not accepted:
        raise Unplayable(
            "Its answer has a *, which in Moodle stands for any text. For a real star, write \\*."
        )
    if len(accepted) < len(texts):
        notes.append("Answers with Moodle's * wildcard were left out, so fewer are accepted.")
    keys = set(map(word_key, accepted))
    for text in (reveal(answer.text) for answer in answers if answer not in right):
        if text and word_key(text) in keys:
            raise Unplayable(
                f"{quote(text)} is not marked right, but differs from a right answer only in "
                "case, spacing or a full stop, which rooms ignore."
            )
    return accepted


def numbers(answers: list[GiftAnswer], right: list[GiftAnswer]) -> tuple[tuple[str, ...], str]:
    """The numbers to accept, and their one tolerance."""
    ranges: list[Range] = []
    lesser: list[Range] = []
    for answer in answers[: answers.index(right[-1]) + 1]:
        low, high = _range(reveal(answer.text))
        if answer not in right:
            lesser.append((low, high))
        elif any(start <= high and low <= end for start, end in lesser):
            # Moodle marks by the first answer that fits.
            raise Unplayable("An earlier answer with less credit overlaps its right answer.")
        else:
            ranges.append((low, high))
    if len({high - low for low, high in ranges}) > 1:
        ranges = _merged(ranges)
    tolerance, *others = {(high - low) / 2 for low, high in ranges}
    if others:
        raise Unplayable("Its right answers have different tolerances, and a room allows one.")
    return tuple(write_number(low + tolerance) for low, _ in ranges), write_number(tolerance)


def _range(text: str) -> Range:
    if ".." in text and "..." not in text:
        low, high = sorted(map(_number, text.split("..", 1)))
        return low, high
    middle, _, margin = text.partition(":")
    number, tolerance = _number(middle), _number(margin or "0")
    if tolerance < 0:
        raise Unplayable("Its tolerance is negative.")
    return number - tolerance, number + tolerance


def _number(text: str) -> Fraction:
    number = number_in(text)
    if number is None:
        raise Unplayable(f"{quote(text)} is not plainly a number. Write it like 1234.5.")
    return number


def _merged(ranges: list[Range]) -> list[Range]:
    merged: list[Range] = []
    for low, high in sorted(ranges):
        if merged and low <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return merged
