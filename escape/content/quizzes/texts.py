"""Telling apart the formats that are plain text: tables, GIFT, Aiken and typed questions."""

import re

from escape.common.errors import BadInput
from escape.content.quizzes.aiken import looks_like_aiken, read_aiken
from escape.content.quizzes.gift.read import looks_like_gift, read_gift
from escape.content.quizzes.model import ReadAs, Reading
from escape.content.quizzes.sheets.read import headed_table, header_advice, pair_table, read_sheets

# Braces alone prove nothing, since a flashcard may show a set or some code.
_MOODLE_LINE = re.compile(
    r"^\s*(::|//|\$CATEGORY|[=~]\S|[A-Z][.)]\s|(?i:answer)\s*:\s*[A-Za-z]\s*$)"
    r"|\{\s*([=~]|#\s*[-=0-9]|(T|F|TRUE|FALSE)\s*[#}]|$)"
)


def read_text(text: str, read_as: ReadAs) -> Reading:
    """The questions in some text."""
    if not text.strip():
        raise BadInput("The file is empty.")
    if table := headed_table(text):
        return read_sheets([table], read_as)
    if not _is_mostly_moodle(text) and (table := pair_table(text)):
        return read_sheets([table], read_as)
    if looks_like_aiken(text):
        return read_aiken(text)
    if looks_like_gift(text):
        return read_gift(text)
    if table := pair_table(text):
        return read_sheets([table], read_as)
    raise BadInput(
        "This is not a quiz in a known format: Kahoot, Quizizz, Blooket, Gimkit, Quizlet, GIFT, "
        f"Aiken or a plain sheet. {header_advice(text)}"
    )


def _is_mostly_moodle(text: str) -> bool:
    lines = [line for line in text.lstrip()[:30_000].split("\n") if line.strip()]
    return sum(bool(_MOODLE_LINE.search(line)) for line in lines) * 2 >= len(lines)
