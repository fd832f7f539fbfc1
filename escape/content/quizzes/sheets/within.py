"""Options that are typed under their question, in the same cell."""

import json
import re

from msgspec.structs import replace

from escape.content.quizzes.sheets.cells import LONGEST_CELL, SheetCell, SheetRow
from escape.content.quizzes.sheets.keys import names_an_option
from escape.content.quizzes.sheets.layout import ColumnLayout
from escape.content.quizzes.sheets.lists import labelled

_FIRST_OPTION = re.compile(r"(?:\s|<br ?/?>)(?=\(?[aA][.)] )")
_LINE_BREAK = re.compile(r"<br ?/?>")


def with_options_apart(
    layout: ColumnLayout, rows: list[SheetRow]
) -> tuple[ColumnLayout, list[SheetRow]]:
    """A table that lists its options in a new column, if half of its questions end in some."""
    if layout.offers_options or layout.question is None or layout.key is None:
        return layout, rows
    question = layout.question
    parted = [_parted(row[question].text, row[layout.key]) for row in rows]
    if sum(map(bool, parted)) * 2 < max(1, len(rows)):
        return layout, rows
    column = max(*layout.roles, *(len(row.cells) for row in rows)) + 1

    def apart(row: SheetRow, stem: str, options: list[str]) -> SheetRow:
        cells = [*(row[c] for c in range(column)), SheetCell(json.dumps(options))]
        cells[question] = replace(cells[question], text=stem)
        return replace(row, cells=cells)

    rows = [apart(row, *parts) if parts else row for row, parts in zip(rows, parted, strict=True)]
    return replace(layout, listed=column), rows


def _parted(text: str, key: SheetCell) -> tuple[str, list[str]] | None:
    """A question and its options. Unless the key names just one, they may be parts of a task."""
    starts = [] if len(text) > LONGEST_CELL else [*_FIRST_OPTION.finditer(text)]
    if len(starts) != 1:
        return None
    stem, rest = text[: starts[0].start()], _LINE_BREAK.sub("\n", text[starts[0].end() :])
    options = labelled(rest) or []
    if any("\n" in option for option in options) or not names_an_option(key, options):
        return None
    return _LINE_BREAK.sub("\n", stem).strip(), options
