"""Moodle's GIFT format."""

import re
from functools import partial

from escape.content.quizzes.aiken import looks_like_aiken, without_quoted_cells
from escape.content.quizzes.bank import Bank, topic_of
from escape.content.quizzes.gift.question import read_block
from escape.content.quizzes.gift.syntax import (
    ANSWERS_START,
    CATEGORY,
    blocks,
    hide_escapes,
    reveal,
)
from escape.content.quizzes.model import Reading
from escape.content.quizzes.moodle.cloze import CLOZE_START

_SAMPLE = 1 << 20  # characters that decide the format
_COMMENT = re.compile(r"^[ \t]*+//.*\n?", re.MULTILINE)
_TEX_LETTER = re.compile(r"(?:\\[a-z]{1,20}|\^|(?<!_)_)\{[TFtf]\}")  # as in `\vec{F}` and `A^{T}`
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
_CLOZE_GAP = re.compile(rf"{CLOZE_START.pattern}[^}}]*+\}}?")
_IN_A_TABLE = re.compile(rf'{_TAB_BETWEEN_CELLS.pattern}|[,;]"?\0"?$|^"?\0"?[,;]\S')


def looks_like_gift(text: str) -> bool:
    """Whether text is GIFT, and not a table or an Aiken file that has some braces."""
    sample = _TEX_LETTER.sub("", _COMMENT.sub("", hide_escapes(text[:_SAMPLE])))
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


def looks_like_cloze(text: str) -> bool:
    """Whether text has Moodle's Cloze gaps in it, and is not a table that quotes some."""
    sample = text[:_SAMPLE]
    if not CLOZE_START.search(sample):
        return False
    outline = _CLOZE_GAP.sub("\0", sample)
    rows = [row for row in outline.split("\n") if row.strip()]
    if any(_HEADER.search(row) and "\0" not in row for row in rows[:3]):
        return False
    are_cells = 2 * sum(bool(_IN_A_TABLE.search(row)) for row in rows) > len(rows)
    return not are_cells and not looks_like_aiken(text)


def read_gift(text: str) -> Reading:
    """The questions of a GIFT file, or of a text with Cloze gaps."""
    is_cloze = CLOZE_START.search(text) and not ANSWERS_START.search(text)
    bank = Bank("Moodle Cloze" if is_cloze else "Moodle GIFT")
    for line, block in blocks(text):
        if block.startswith(CATEGORY):
            bank.begin_topic(topic_of(reveal(block.removeprefix(CATEGORY))))
        else:
            bank.add(f"line {line}", partial(read_block, block))
    return bank.finished()
