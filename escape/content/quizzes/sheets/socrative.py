"""Socrative's template, whose header takes two rows and whose keys take a column each."""

import re
from itertools import pairwise

from msgspec.structs import replace

from escape.content.quizzes.sheets.cells import Sheet, SheetCell, SheetRow
from escape.content.quizzes.sheets.headings import heading_of, speaks_of_key

_STEP = re.compile(r"[0-9]\. ")
_ROWS_ABOVE = 10


def with_plain_header(sheet: Sheet) -> Sheet:
    """The sheet with one header and one column of keys, if it is that template."""
    top = sheet.rows[:_ROWS_ABOVE]
    for at, (upper, lower) in enumerate(pairwise(top)):
        steps = {c: upper[c].text[3:] for c in upper.filled if _STEP.match(upper[c].text)}
        options = [c for c in lower.filled if heading_of(lower[c].text).role == "option"]
        is_asked = any(heading_of(step).role == "question" for step in steps.values())
        if not is_asked or len(options) < 2 or (key := options[-1] + 1) not in steps:
            continue
        if speaks_of_key(re.sub(r"[()]", " ", steps[key])):
            names = [lower[c].text or steps.get(c, "") for c in range(key)]
            header = SheetRow(lower.number, [*map(SheetCell, [*names, "Correct letter"])])
            rows = [_with_one_key(row, key) for row in sheet.rows[at + 2 :]]
            return replace(sheet, rows=[*sheet.rows[:at], header, *rows])
    return sheet


def _with_one_key(row: SheetRow, key: int) -> SheetRow:
    letters = [cell.text for cell in row.cells[key:] if cell.text]
    if not letters or any(len(letter) > 1 for letter in letters):
        return row
    return replace(row, cells=[*row.cells[:key], SheetCell(", ".join(letters))])
