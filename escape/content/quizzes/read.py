"""Recognising a quiz file's format by its content, and reading it."""

import re

from escape.common.errors import BadInput
from escape.content.quizzes.aiken import looks_like_aiken, read_aiken
from escape.content.quizzes.foreign import refuse_other_files, refuse_other_text
from escape.content.quizzes.gift.read import looks_like_gift, read_gift
from escape.content.quizzes.model import LARGEST_QUIZ, Reading
from escape.content.quizzes.sheets.read import headed_table, header_advice, pair_table, read_sheets
from escape.content.text_files import decode, require_size

_REASONS_SHOWN = 3
# Braces alone prove nothing, since a flashcard may show a set or some code.
_MOODLE_LINE = re.compile(
    r"^\s*(::|//|\$CATEGORY|[=~]\S|[A-Z][.)]\s|(?i:answer)\s*:\s*[A-Za-z]\s*$)"
    r"|\{\s*([=~]|#\s*[-=0-9]|(T|F|TRUE|FALSE)\s*[#}]|$)"
)


def read_quiz(data: bytes) -> Reading:
    """The questions in a file of any known format. `BadInput` if none can be played."""
    require_size("The file", len(data), LARGEST_QUIZ)
    refuse_other_files(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from escape.content.quizzes.sheets.workbook import sheets_in  # slow to import

        reading = read_sheets(sheets_in(data))
    else:
        reading = _read_text(decode(data))
    if reading.questions:
        return reading
    if not reading.skipped:
        raise BadInput(f"The file was read as {reading.format}, but it has no questions in it.")
    reasons = [f"Skipped {skipped}" for skipped in reading.skipped[:_REASONS_SHOWN]]
    if more := len(reading.skipped[_REASONS_SHOWN:]):
        reasons.append(f"And {more:,} more.")
    headline = f"The file was read as {reading.format}, but none of its questions can be played."
    raise BadInput("\n".join([headline, *reasons]))


def _read_text(text: str) -> Reading:
    if not text.strip():
        raise BadInput("The file is empty.")
    refuse_other_text(text)
    if table := headed_table(text):
        return read_sheets([table])
    if not _is_mostly_moodle(text) and (table := pair_table(text)):
        return read_sheets([table])
    if looks_like_aiken(text):
        return read_aiken(text)
    if looks_like_gift(text):
        return read_gift(text)
    if table := pair_table(text):
        return read_sheets([table])
    raise BadInput(
        "This is not a quiz in a known format: Kahoot, Quizizz, Blooket, Gimkit, Quizlet, GIFT, "
        f"Aiken or a plain sheet. {header_advice(text)}"
    )


def _is_mostly_moodle(text: str) -> bool:
    lines = [line for line in text.lstrip()[:30_000].split("\n") if line.strip()]
    return sum(bool(_MOODLE_LINE.search(line)) for line in lines) * 2 >= len(lines)
