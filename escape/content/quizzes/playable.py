"""What a question from any format must be, for a room to hold it."""

import re
import unicodedata
from fractions import Fraction

from msgspec.structs import replace

from escape.common.answers import LONGEST_ANSWER, number_in, word_key, write_number
from escape.common.wording import quote, shorten
from escape.content.roomfile.limits import (
    LARGEST_EXPONENT,
    LONGEST_TITLE,
    MOST_ARRANGED,
    MOST_DIGITS,
    MOST_OPTIONS,
    MOST_WORDS,
)
from escape.rules.rooms.model import Question
from escape.rules.rooms.prose import LARGEST_SCENE, question_size
from escape.rules.rooms.questions import refers_to_others, wanted
from escape.rules.rooms.steps import LONGEST_WANTED

LARGEST_QUESTION = LARGEST_SCENE - 300  # the rest is for the story around it
TRUE_FALSE = ("True", "False")
ONLY_FOR_A_MARKER = "It has notes for a marker, and no one answer to type."
TOO_LONG_TO_TYPE = f"Its answer is too long to type: the limit is {LONGEST_ANSWER} characters."
TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-9;:?]{0,40}[A-Za-z]|\(B)")
_UNPRINTABLE = re.compile(
    rf"{TERMINAL_CODE.pattern}|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]"
)


class Unplayable(Exception):
    """A question that must be left out. The message is a sentence that says why."""


def _clean(text: str) -> str:
    """Text as it reads, whether it was pasted from a web page or saved on a Mac."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).replace("\u00a0", " ").strip()


def playable(question: Question) -> Question:
    """The question, tidied. Raises `Unplayable`."""
    question = replace(
        question,
        text=_clean(question.text),
        hint=_clean(question.hint),
        explanation=_clean(question.explanation),
        instruction=_clean(question.instruction),
        topic=shorten(" ".join(_clean(question.topic).split()), LONGEST_TITLE),
    )
    if not question.text:
        raise Unplayable("It has no question text. Perhaps it is only a picture.")
    if question.arranged:
        question = _arranged(question)
    else:
        question = _with_options(question) if question.options else _typed(question)
    if question_size(question) > LARGEST_QUESTION:
        raise Unplayable("With its options and explanation, it is too long for a Discord message.")
    return question


def _arranged(question: Question) -> Question:
    """Options that say the same become one, since a match may be right for several prompts."""
    options, prompts = [*map(_clean, question.options)], tuple(map(_clean, question.prompts))
    if "" in (*options, *prompts):
        raise Unplayable("One of its items is empty.")
    distinct = tuple(dict.fromkeys(options))
    if len(set(prompts)) < len(prompts) or (not prompts and len(distinct) < len(options)):
        raise Unplayable("It has an item twice, so more than one arrangement would be right.")
    if len(distinct) < len(options) and question.option_pictures:
        raise Unplayable("Two of its pictures have the same words beside them.")
    right = tuple(distinct.index(options[index]) for index in question.right)
    if len(right) != len(prompts or distinct) or not (prompts or len(set(right)) == len(right)):
        raise Unplayable("Its key does not give each item a place.")
    if not 2 <= len(distinct) <= MOST_OPTIONS or len(right) < 2:
        raise Unplayable(f"It needs 2 to {MOST_OPTIONS} different items.")
    if not prompts and len(right) > MOST_ARRANGED:
        raise Unplayable(f"It has over {MOST_ARRANGED} items to put in order, which is the limit.")
    return replace(question, options=distinct, prompts=prompts, right=right, need_all=False)


def _with_options(question: Question) -> Question:
    options = [_clean(option) for option in question.options]
    right = {options[index] for index in question.right}
    wrong = {option for index, option in enumerate(options) if index not in question.right}
    if not right:
        raise Unplayable("No answer is marked as right.")
    if "" in options:
        raise Unplayable("One of its options is empty. Perhaps it is a picture.")
    if both := right & wrong:
        raise Unplayable(f"The option {quote(min(both))} is there twice, as right and as wrong.")
    keep_order = question.keep_order or any(map(refers_to_others, options))
    keep_order |= bool(question.option_pictures)  # so that one picture serves the whole class
    distinct = tuple(dict.fromkeys(options))
    if len(distinct) < len(options) and keep_order:
        raise Unplayable("It has an option twice, and others that refer to them by position.")
    if not 2 <= len(distinct) <= MOST_OPTIONS:
        raise Unplayable(f"It needs 2 to {MOST_OPTIONS} different options, not {len(distinct)}.")
    indexes = tuple(index for index, option in enumerate(distinct) if option in right)
    if sorted(map(str.capitalize, distinct)) == sorted(TRUE_FALSE):
        distinct, keep_order = tuple(map(str.capitalize, distinct)), True
    return replace(question, options=distinct, right=indexes, keep_order=keep_order)


def _typed(question: Question) -> Question:
    answers = (" ".join(_clean(answer).split()) for answer in question.accepted)
    distinct: dict[str, str] = {}
    for answer in filter(word_key, answers):
        distinct.setdefault(answer if question.marking == "exact" else word_key(answer), answer)
    accepted = tuple(distinct.values())
    if not accepted:
        raise Unplayable("It has no answer.")
    if len(accepted) > MOST_WORDS:
        raise Unplayable(f"It accepts over {MOST_WORDS} answers.")
    if max(map(len, accepted)) > LONGEST_ANSWER:
        raise Unplayable(TOO_LONG_TO_TYPE)
    if question.tolerance is None:
        return replace(question, accepted=accepted, need_all=False, keep_order=False)
    question = replace(
        question, accepted=tuple(map(_decimal, accepted)), tolerance=_decimal(question.tolerance)
    )
    if len(wanted(question)) > LONGEST_WANTED or Fraction(question.tolerance or 0) < 0:
        raise Unplayable("Its tolerance is negative, or has too many digits to show.")
    return question


def _decimal(text: str) -> str:
    number = number_in(text)
    written = "" if number is None else write_number(number)
    digits, _, exponent = written.partition("e")
    too_long = (
        sum(map(str.isdigit, digits)) > MOST_DIGITS
        or abs(int(exponent or 0)) > LARGEST_EXPONENT - MOST_DIGITS
    )
    if not written or "/" in written or too_long:
        raise Unplayable(f"{quote(text)} is not a decimal number of a usable size.")
    return written
