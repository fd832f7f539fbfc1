"""What stands between the questions: headings, instructions, passages and text of no use."""

import re

from escape.content.quizzes.pictures import has_picture, without_pictures
from escape.content.quizzes.written.entries import WrittenEntry
from escape.content.quizzes.written.lines import WrittenLine, joined
from escape.content.quizzes.written.sentences import asks, is_truth, section_named, tells
from escape.content.quizzes.written.words import any_of

_TITLE = re.compile(r"[^\W_][^=(){}<>;?_+*|]{0,100}[^\W_]")
_RANGE = re.compile(
    rf"\b{any_of('questions')} ([0-9]{{1,4}}) ?(?:[-–&]|{any_of('to', 'and')}) ?([0-9]{{1,4}})"
)
_SHORTEST_PASSAGE = 200  # characters


class QuizSurroundings:
    """Takes entries in order, and gives each question the heading and instruction above it."""

    def __init__(self) -> None:
        self.unused: list[WrittenLine] = []
        self.titles: list[WrittenLine] = []  # lines that only their shape made headings
        self._topic = ""
        self._instruction: list[WrittenLine] = []
        self._text = ""  # of the instruction
        self._is_given = False  # the instruction has gone to a question
        self._is_at_top = True  # no question has come since the last heading

    def questions_among(self, entries: list[WrittenEntry]) -> list[WrittenEntry]:
        questions = []
        is_habit = sum(entry.asks and _has_one_styled(entry) for entry in entries) > 1
        for index, entry in enumerate(entries):
            role = entry.label.role if entry.label else ""
            after = entries[index + 1] if index + 1 < len(entries) else None
            if role in ("heading", "topic"):
                self._head(entry.text)
            elif _is_question(entry, after) or (is_habit and _has_one_styled(entry)):
                self._surround(entry)
                questions.append(entry)
            else:
                if entry.label and (section := section_named(entry.label.line.text)):
                    self._head(section)
                lines = [*entry.stem, *entry.item_lines, *entry.hint, *entry.explanation]
                self._between(lines, is_labelled=role == "instruction", is_last=after is None)
        self._instruct([])
        return questions

    def _head(self, title: str) -> None:
        self._topic, self._is_at_top = without_pictures(title), True
        # Instructions at the very top hold for the first section too.
        if self._is_given:
            self._instruct([])

    def _instruct(self, lines: list[WrittenLine]) -> None:
        if not self._is_given:
            self.unused += self._instruction
        self._instruction, self._text, self._is_given = lines, joined(lines), False

    def _surround(self, entry: WrittenEntry) -> None:
        first, *rest = entry.stem or [WrittenLine(0, "")]
        is_asked_first = asks(first.text) and not any(asks(line.text) for line in rest)
        if (
            not entry.label
            and rest
            and rest[0].after_gap
            and _is_title(first)
            and not is_asked_first
        ):
            self.titles.append(first)
            self._head(first.text)
            entry.stem, entry.start = rest, rest[0].number
        numbers = _RANGE.search(self._text[:300])
        if not numbers or int(numbers[1]) <= (entry.number or int(numbers[1])) <= int(numbers[2]):
            entry.instruction, self._is_given = self._text, True
        entry.topic = entry.topic or self._topic
        self._is_at_top = False

    def _between(self, lines: list[WrittenLine], *, is_labelled: bool, is_last: bool) -> None:
        if is_last:
            self.unused += lines
            return
        if self._instruction and not self._is_given and not is_labelled:
            self._instruction += lines
            self._text = (
                f"{self._text}\n\n{joined(lines)}" if len(self._text) < 10_000 else self._text
            )
            return
        told = (at for at, line in enumerate(lines) if tells(line.text) or _RANGE.search(line.text))
        start = 0 if is_labelled else next(told, None)
        if start is None:
            long = (at for at, line in enumerate(lines) if len(line.text) >= _SHORTEST_PASSAGE)
            start = next(long, len(lines)) if self._is_at_top else len(lines)
            # A picture at the top, with no word of it, is more often a logo than a diagram.
            if any(has_picture(line.text) for line in lines[start:]):
                start = len(lines)
        above = lines[:start]
        stands_apart = len(above) == 1 or (above and above[-1].after_gap)
        # Under a question, `Source: a book` is about that question.
        if (
            stands_apart
            and _is_title(above[-1])
            and (self._is_at_top or ": " not in above[-1].text)
        ):
            self.titles.append(above.pop())
            self._head(self.titles[-1].text)
        self.unused += above
        if lines[start:]:
            self._instruct(lines[start:])


def _is_title(line: WrittenLine) -> bool:
    return line.form != "code" and bool(_TITLE.fullmatch(line.text)) and not has_picture(line.text)


def _has_one_styled(entry: WrittenEntry) -> bool:
    return len(entry.items) > 2 and sum(bool(option.looks) for option in entry.options) == 1


def _is_question(entry: WrittenEntry, after: WrittenEntry | None) -> bool:
    if entry.label and entry.label.role == "instruction":
        return entry.has_key or entry.is_lettered
    if entry.has_key or entry.is_lettered or (entry.label and entry.label.style):
        return True
    is_prompt = entry.asks or not entry.items
    if any(option.looks or option.mark for option in entry.options) and is_prompt:
        return True
    if len(entry.stem) > 1 and is_truth(entry.stem[-1].text):
        return True
    # `True or false`, above numbered statements, is their instruction.
    number = after.number if after else None
    is_over_list = number and ("?" not in entry.text or (number == 1 and len(entry.stem) > 2))
    has_star = any(option.unstarred for option in entry.options)
    is_form = "___" in entry.text and bool(re.match(r"[\w ]{1,20}: ?___", entry.stem[-1].text))
    return has_star or (entry.asks and not is_over_list and not is_form)
