"""Moodle's Aiken format: a question, lettered options and an ANSWER line, all plain text.

It is one of the ways in which people type questions, so only its recognition is here.
"""

import re

from escape.content.quizzes.model import Reading

_SAMPLE = 1 << 20  # characters that decide the format
# `a.sort()` is code, but `A.Paris` is an option.
_OPTION = re.compile(r"\(?([A-Za-z])(?:\)|\.(?!\S)|(?<=[A-Z])\.(?![A-Z]\.))")
_ANSWER = re.compile(
    r"(?:correct |right )?(?:answers?|ans)\b\s*+(?:[:：]|[=.-]?\s*+(?=[a-z]\W*+$))", re.IGNORECASE
)
_QUOTED_CELL = re.compile(r'(?<![^,;\t\n]) ?"(?:[^"]|"")*+"(?![^,;\t\n])')


def without_quoted_cells(text: str) -> str:
    """Text with what would be a table's quoted cells blanked, since those may hold anything."""
    return _QUOTED_CELL.sub('""', text)


def looks_like_aiken(text: str) -> bool:
    """Whether text has an ANSWER line after lettered options."""
    lines = [*filter(None, map(str.strip, without_quoted_cells(text[:_SAMPLE]).split("\n")))]
    tabbed = sum("\t" in line[4:] and not _ANSWER.match(line) for line in lines)
    if 2 * tabbed > len(lines) or any(all(mark in line for line in lines) for mark in ",;"):
        return False
    return bool(re.search(r"A-*+B[B-Z]{0,24}-?!", "".join(map(_kind, lines))))


def _kind(line: str) -> str:
    if option := _OPTION.match(line):
        return option[1].upper()
    # `Answer: {=B}` would be GIFT.
    return "!" if _ANSWER.match(line) and not line.endswith("}") else "-"


def read_aiken(text: str) -> Reading:
    """The questions of an Aiken file."""
    from escape.content.quizzes.written.read import read_typed  # slow to load

    reading = read_typed(text) or Reading("")
    reading.format = "Moodle Aiken"
    return reading
