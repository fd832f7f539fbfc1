"""Moodle's GIFT format."""

import re
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from escape.content.quizzes.aiken import looks_like_aiken, without_quoted_cells
from escape.content.quizzes.gift.question import GiftQuestion
from escape.content.quizzes.gift.syntax import ANSWERS_START, blocks, hide_escapes
from escape.content.quizzes.model import Reading
from escape.content.quizzes.playable import Unplayable
from escape.rules.rooms.model import Question

_SAMPLE = 1 << 20  # characters that decide the format
_COMMENT = re.compile(r"^[ \t]*+//.*\n?", re.MULTILINE)
_ONLY_IN_GIFT = re.compile(r"^ *+(\$CATEGORY:[^\t\n]*+$|::[^:\n]++::(?![,;]|\t[^{]*+$))", re.M)
# Other braces count only as a question's last word: an essay, or an answer with no mark.
_ANSWERS = re.compile(
    rf"{ANSWERS_START.pattern}(?:(?<=\}})|[^{{}}]*+\}}?)|(?<=[.?:]) ?\{{[^{{}}\n]*+\}}(?= *+$)",
    re.MULTILINE,
)
_HEADER = re.compile(
    r"(^|[,;\t]) *+(questions?|question text|terms?|front) *+[,;\t]", re.IGNORECASE
)
# Braces straight after a separator may be a cell, unless a sentence has just ended.
_ENDS_IN_ANSWERS = re.compile(r"(?<![^.?:][,;\t])\0$")
_TAB_BETWEEN_CELLS = re.compile(r"(?<!::)(?<=\S) *+\t\s*+[^\s\0]")


def looks_like_gift(text: str) -> bool:
    """Whether text is GIFT, and not a table or an Aiken file that has some braces."""
    sample = _COMMENT.sub("", hide_escapes(text[:_SAMPLE]))
    outline, found = _ANSWERS.subn("\0", without_quoted_cells(sample))
    rows = [row for row in outline.split("\n") if row.strip()]
    if any(_HEADER.search(row) and "\0" not in row for row in rows[:3]):
        return False
    if any(_ONLY_IN_GIFT.match(row) for row in rows):
        return True
    if not found or 2 * sum(bool(_TAB_BETWEEN_CELLS.search(row)) for row in rows) > len(rows):
        return False
    if all(_ENDS_IN_ANSWERS.search(row.rstrip(" \t.")) for row in rows):
        return True
    is_one_paragraph = len(rows) > 1 and not re.search(r"\n[ \t]*+\n", outline.strip())
    is_table = any(all(mark in row for row in rows[-20:]) for mark in ",;\t")
    return not (is_one_paragraph and is_table) and not looks_like_aiken(text)


def read_gift(text: str) -> Reading:
    """The questions of a GIFT file."""
    reading = Reading("Moodle GIFT")
    for line, block in blocks(text):
        question, where, kept = GiftQuestion(block), f"line {line}", len(reading.questions)
        readers: list[Callable[[], Question]]
        try:
            readers = question.readers()
        except Unplayable as reason:
            readers = [partial(_refuse, reason)]
        for read in readers:
            reading.add(where, question.label, read)
        if len(reading.questions) > kept:
            reading.warnings += [f"{where}: {note}" for note in dict.fromkeys(question.notes)]
    return reading


def _refuse(reason: Unplayable) -> NoReturn:
    raise reason
