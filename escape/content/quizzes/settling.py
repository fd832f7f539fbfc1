"""Settling what typed keys mean, once a whole file has been read."""

import re
from collections import Counter

from msgspec.structs import replace

from escape.common.answers import word_key
from escape.common.wording import count, quote, series, shorten
from escape.content.quizzes import grouping
from escape.content.quizzes.alternatives import Alternatives, alternatives
from escape.content.quizzes.model import Doubt, ReadAs, Reading
from escape.content.quizzes.written.words import any_of
from escape.content.roomfile.limits import MOST_WORDS
from escape.rules.marking.cues import is_about_code, mentions
from escape.rules.rooms.model import Question

LONGEST_EXAMPLE = 60
_SENTENCE = 6  # words
_NAMED = 5  # questions


def settle(reading: Reading, read_as: ReadAs) -> None:
    """Take alternatives apart and ungroup digits, asking where the file leaves it open."""
    if read_as.instruction:
        reading.questions = [
            replace(question, instruction=question.instruction or read_as.instruction)
            for question in reading.questions
        ]
    _settle_alternatives(reading, read_as)
    _settle_digits(reading, read_as)
    _warn_of_open_questions(reading)


def _warn_of_open_questions(reading: Reading) -> None:
    """A model answer is one wording of many, and marking knows only that one."""
    explaining = re.compile(rf"(?:^|[.:] |\n)¿?{any_of('explaining')}")
    found = [
        quote(shorten(one.text, LONGEST_EXAMPLE))
        for one in reading.questions
        if one.accepted
        and all(len(key.split()) >= _SENTENCE for key in one.accepted)
        and explaining.search(one.text)
    ]
    if found:
        more = [f"{len(found) - _NAMED:,} more"] if len(found) > _NAMED else []
        reading.warnings.append(
            "A student who explains in their own words will be marked wrong, since the key is "
            f"one whole sentence. Give options to, or drop, {series([*found[:_NAMED], *more])}."
        )


def _is_settled(question: Question) -> bool:
    """Whether nothing in a key is open to reading: it is picked, a number, or code."""
    return bool(question.options or question.tolerance) or is_about_code(question.text)


def _with_keys(question: Question, keys: dict[str, list[str]]) -> Question:
    """A question with some of its keys replaced. As written, they are still right."""
    changed = [key for key in question.accepted if keys.get(key, [key]) != [key]]
    answers: dict[str, str] = {}
    for answer in (one for key in question.accepted for one in keys.get(key, [key])):
        answers.setdefault(answer if question.marking == "exact" else word_key(answer), answer)
    if not changed or len(answers) > MOST_WORDS:
        return question
    written = {word_key(key): key for key in (*question.written, *changed)}
    return replace(question, accepted=tuple(answers.values()), written=tuple(written.values()))


def _settle_alternatives(reading: Reading, read_as: ReadAs) -> None:
    keys = (key for one in reading.questions if not _is_settled(one) for key in one.accepted)
    in_file = {key: alternatives(key, is_flashcard=reading.is_flashcards) for key in keys}
    in_file = _keeping_what_tells_apart(in_file)
    boldly = read_as.alternatives == "split"
    doubtful: dict[str, list[str]] = {}
    for index, asked in enumerate(reading.questions):
        found = _for_question(asked, in_file)
        doubtful |= {key: one.possible for key, one in found.items() if one.sure != one.possible}
        if read_as.alternatives != "whole":
            chosen = {key: one.possible if boldly else one.sure for key, one in found.items()}
            reading.questions[index] = _with_keys(asked, chosen)
    if doubtful:
        first = next(iter(doubtful))
        example = shorten(first, LONGEST_EXAMPLE)
        pieces = series(map(quote, doubtful[first][:3]), "or")
        question = f"Is {quote(example)} one answer, or a choice of answers?"
        if len(doubtful) > 1:
            question += f" The same goes for {count(len(doubtful) - 1, 'other key')}."
        choices = {
            "": "One answer, to be typed whole",
            "split": f"A choice: {pieces}",
            "whole": "Take no key in this file apart",
        }
        reading.doubts.append(Doubt("alternatives", question, choices, read_as.alternatives))


def _for_question(question: Question, in_file: dict[str, Alternatives]) -> dict[str, Alternatives]:
    """Its keys' alternatives. Its wording can make a list, or a pipe, of what looked like some."""
    if question.options or question.tolerance:
        return {}
    if is_about_code(question.text):
        return {
            key: Alternatives([key], alternatives(key, is_flashcard=False).sure)
            for key in question.accepted
            if " | " in key
        }
    found = {key: in_file[key] for key in question.accepted}
    if mentions(question.text, "several"):
        lists = [key for key in found if ";" in key or " / " in key]
        found |= {key: Alternatives([key], found[key].possible) for key in lists}
    return found


def _keeping_what_tells_apart(found: dict[str, Alternatives]) -> dict[str, Alternatives]:
    """Beside `to be (temporary)`, the note in `to be (permanent)` is the point."""
    noted = {key: one for key, one in found.items() if key.endswith(")") and len(one.sure) == 1}
    times = Counter(word_key(one.sure[0]) for one in noted.values())
    alike = [key for key, one in noted.items() if times[word_key(one.sure[0])] > 1]
    return found | {key: Alternatives([key], found[key].possible) for key in alike}


def _settle_digits(reading: Reading, read_as: ReadAs) -> None:
    numbers = {
        key: number
        for question in reading.questions
        if not _is_settled(question)
        for key in question.accepted
        if key not in reading.plain_numbers and (number := grouping.unsettled(key))
    }
    if not numbers:
        return
    from_the_file = grouping.decimal_mark_of(reading)
    mark: str = read_as.decimal_mark or from_the_file
    if not from_the_file:
        example = next(iter(numbers.values()))
        # Until the teacher says, both could be wrong, so only the key as written is right.
        question = f"Which number is {example[0]}?"
        if not mark:
            question += " Until you say, it must be typed just like that."
        choices = {
            decimal: f"{grouping.settled(example[0], decimal)}, with {name} as the decimal mark"
            for decimal, name in ((".", "a point"), (",", "a comma"))
        }
        reading.doubts.append(Doubt("decimal_mark", question, choices, mark))
    if mark:
        keys = {key: [grouping.settled(key, mark)] for key in numbers}
        reading.questions = [
            q if _is_settled(q) else _with_keys(q, keys) for q in reading.questions
        ]
    else:
        reading.questions = [_as_written(question, set(numbers)) for question in reading.questions]


def _as_written(question: Question, unsettled: set[str]) -> Question:
    is_open = not _is_settled(question) and unsettled.intersection(question.accepted)
    return replace(question, marking="exact") if is_open else question
