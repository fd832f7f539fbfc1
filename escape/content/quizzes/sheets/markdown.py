"""Tables as Markdown writes them."""

import re

from escape.common.errors import BadInput
from escape.common.wording import count, quote
from escape.content.quizzes.sheets.cells import (
    MOST_COLUMNS,
    Sheet,
    SheetCell,
    SheetRow,
    require_few_rows,
)
from escape.content.quizzes.sheets.text import MOST_CELLS

_RULE = re.compile(r"^(?=[^\n|]*+\|)[ |:]*+-[-: |]*+$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_BOLD = re.compile(r"\*\*([^*]++)\*\*")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def markdown_table(text: str) -> Sheet | None:
    """The rows of every table in `text`, if they are most of it. Each has its line's number."""
    if not _RULE.search(text):
        return None
    if text.count("|") + text.count("\n") > MOST_CELLS:
        raise BadInput(f"The file has over {MOST_CELLS:,} cells, which is the limit.")
    lines = [line.strip() for line in text.split("\n")]
    rows, others, is_inside = [], [], False
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        is_inside = "|" in line and (is_inside or bool(_RULE.match(below)))
        if not is_inside:
            if any(map(str.isalnum, line)) and not line.startswith("#"):
                others.append(line)
        elif not _RULE.match(line) and (row := _row(number, line)).filled:
            rows.append(row)
            require_few_rows(len(rows))
    if len(rows) <= max(1, len(others)):
        return None
    remarks = []
    if others:
        remarks.append(
            f"Text outside the table was not read: {count(len(others), 'line')}, starting with "
            f"{quote(others[0])}."
        )
    has_header = bool(_RULE.match(lines[rows[0].number]))
    return Sheet(rows, separator="|", remarks=remarks, has_header=has_header)


def _row(number: int, line: str) -> SheetRow:
    texts = _BAR.split(line.removeprefix("|"), MOST_COLUMNS)[:MOST_COLUMNS]
    if not texts[-1]:
        texts.pop()
    return SheetRow(number, [_cell(text.strip()) for text in texts])


def _cell(text: str) -> SheetCell:
    text = text.replace("\\|", "|")
    if "`" not in text:
        text = _BREAK.sub("\n", text).strip()
    if bold := _BOLD.fullmatch(text):
        return SheetCell(bold[1].strip(), stands_out=True)
    return SheetCell(text)
