"""Reading questions as people type them."""

import re
from functools import partial
from operator import ne

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.common.wording import count, shorten
from escape.content.quizzes.html_text import speaks_of_emphasis
from escape.content.quizzes.model import Reading
from escape.content.quizzes.pictures import without_pictures
from escape.content.quizzes.playable import LARGEST_QUESTION
from escape.content.quizzes.written.entries import WrittenEntry
from escape.content.quizzes.written.gathering import Gathered, gather
from escape.content.quizzes.written.lines import WrittenLine, joined
from escape.content.quizzes.written.markdown import lines_of
from escape.content.quizzes.written.pointed_at import has_underlining, with_marks
from escape.content.quizzes.written.questions import FileHabits, question_of
from escape.content.quizzes.written.remarks import possible_key, warnings_about
from escape.content.quizzes.written.sentences import is_truth
from escape.rules.rooms.model import Question
from escape.rules.rooms.prose import question_size

TYPED = "typed questions"
_LONG, _SAMPLE = 10_000, 300  # lines
_LIKELY = re.compile(r"^\W{0,4}(?:[Bb][.)]|[xX]\]|Answer)")
_ROOM_TO_SPARE = 10  # for the way that a size is counted


class NoKeys(BadInput):
    """Questions, none of which says what its answer is."""

    def __init__(self, questions: int, *, has_options: bool, passed_over: str = "") -> None:
        super().__init__(
            f"Found {count(questions, 'question')}, but no answer key{passed_over}. "
            "Put a * before each right "
            "option, or a line such as “Answer: B” or “Answer: Paris” under each question, or a "
            "numbered list headed “Answers” at the end."
        )
        self.has_options = has_options


def read_typed(text: str) -> Reading | None:
    """The questions in plain text or Markdown, if it is a quiz. Raises `NoKeys`."""
    reading = Reading(TYPED)
    return reading if read_written(lines_of(text), reading) else None


def read_written(lines: list[WrittenLine], reading: Reading, unit: str = "line") -> bool:
    """Add the questions among some lines, and say whether they are a quiz. Raises `NoKeys`."""
    if len(lines) > _LONG and not _has_quiz_in_samples(lines):
        return False
    found = gather(lines)
    entries = found.entries
    if not _is_quiz(found, len(lines)):
        return False
    if not any(entry.has_key or entry.fault for entry in entries):
        has_options = any(entry.is_lettered for entry in entries)
        raise NoKeys(len(entries), has_options=has_options, passed_over=possible_key(found, unit))
    habits = FileHabits(entries)
    cut: dict[str, list[int]] = {"instruction": [], "explanation": [], "underlining": []}
    for entry in entries:
        reading.add(f"{unit} {entry.start}", entry.text, partial(_fitted, entry, habits, cut))
    reading.warnings += warnings_about(found, cut, unit)
    return True


def _has_quiz_in_samples(lines: list[WrittenLine]) -> bool:
    """Reading all of a long text takes seconds, so its likeliest parts are tried first."""
    signs = (at for at, line in enumerate(lines) if _LIKELY.search(line.text[:200]))
    starts = {0, len(lines) // 2, len(lines) - _SAMPLE, max(next(signs, 0) - _SAMPLE // 2, 0)}
    return any(_is_quiz(gather(lines[at : at + _SAMPLE]), _SAMPLE) for at in sorted(starts))


def _is_quiz(found: Gathered, lines: int) -> bool:
    """Whether these are questions, and not notes, a letter or a list of things to do."""
    entries = found.entries
    for entry in entries:
        is_worded = bool(entry.label and entry.label.style == "Q")
        is_keyed = entry.has_key and not entry.is_key_bare
        if (entry.is_lettered and (entry.asks or is_keyed)) or (entry.fault and entry.asks):
            return True
        if entry.marked and all(is_truth(option.text) for option in entry.options):
            return True
        if is_keyed and (entry.asks or is_worded or any(key.is_plain for key in entry.keys)):
            return True
    picked = sum(len(entry.marked) == 1 for entry in entries)
    if (
        picked > 2
        or any(entry.pairs for entry in entries)
        or sum(e.is_lettered for e in entries) > 1
    ):
        return True
    asking = [one for one in entries if one.asks or one.is_key_bare or _is_starred(one)]
    size = sum(min(len(one.stem), 2) + len(one.options) + one.is_key_bare for one in asking)
    return 2 * len(asking) >= len(entries) and 2 * size > lines


def _is_starred(entry: WrittenEntry) -> bool:
    return len(entry.marked) == 1 and not any(item.first.box for item in entry.items)


def _fitted(entry: WrittenEntry, habits: FileHabits, cut: dict[str, list[int]]) -> Question:
    """The question, with as much of its instruction and explanation as fits in a message."""
    question = question_of(entry, habits)
    may_fit = len(without_pictures(entry.text)) <= LARGEST_QUESTION
    if may_fit and _speaks_of_emphasis(entry):
        question = _with_emphasis(question, entry)
    elif may_fit and has_underlining(entry.stem):
        cut["underlining"].append(entry.start)
    instructed = replace(question, instruction=entry.instruction)
    if entry.instruction and _size(replace(instructed, explanation="")) > LARGEST_QUESTION:
        cut["instruction"].append(entry.start)
    else:
        question = instructed
    while question.explanation and (excess := _size(question) - LARGEST_QUESTION) > 0:
        cut["explanation"].append(entry.start)
        explanation = without_pictures(question.explanation)
        size = len(explanation) - excess - _ROOM_TO_SPARE
        question = replace(question, explanation=shorten(explanation, size) if size > 1 else "")
    return question


def _speaks_of_emphasis(entry: WrittenEntry) -> bool:
    lines = [*entry.stem, *(line for option in entry.options for line in option.lines)]
    is_formatted = any(line.spans for line in lines)
    return is_formatted and speaks_of_emphasis(f"{entry.instruction}\n{entry.text}")


def _with_emphasis(question: Question, entry: WrittenEntry) -> Question:
    """The question with its emphasis shown, except where that would give away the key."""
    if question.text == entry.text:
        question = replace(question, text=with_marks(entry.stem))
    typed = tuple(joined(option.lines) for option in entry.options)
    shown = tuple(with_marks(option.lines) for option in entry.options)
    if typed and question.options == typed and all(map(ne, typed, shown)):
        return replace(question, options=shown)
    return question


def _size(question: Question) -> int:
    return question_size(
        replace(
            question,
            text=without_pictures(question.text),
            instruction=without_pictures(question.instruction),
            explanation=without_pictures(question.explanation),
            options=tuple(map(without_pictures, question.options)),
        )
    )
