"""Options that are typed under their question, in the same cell."""

import json
import re

from msgspec.structs import replace

from escape.content.quizzes.sheets.cells import LONGEST_CELL, SheetCell, SheetRow
from escape.content.quizzes.sheets.keys import label_form, names_an_option
from escape.content.quizzes.sheets.layout import ColumnLayout
from escape.content.quizzes.sheets.lists import labelled

_FIRST_OPTION = re.compile(r"(?:\s|<br ?/?>)(?=\(?[aA][.)] )|[|;] ?(?=\(?[aA][.)] |\(?[aA]\))")
_BEFORE_OPTIONS = re.compile(r"(?: /|\|)$")
_FIRST_NUMBERED = re.compile(r"[|;\n] ?(?=\(?1[.)] )")
_UNCLEAR = "Its answer seems to name an option, but its options could not be told apart."
_LINE_BREAK = re.compile(r"<br ?/?>")


def with_options_apart(
    layout: ColumnLayout, rows: list[SheetRow]
) -> tuple[ColumnLayout, list[SheetRow]]:
    """A table that lists its options in a new column, if half of its questions end in some."""
    if layout.offers_options or layout.question is None or layout.key is None:
        return layout, rows
    question = layout.question
    parted = [_parted(row[question].text, row[layout.key], layout.are_within) for row in rows]
    if layout.are_within:
        rows = [
            replace(row, fault=_UNCLEAR) if label_form(row[layout.key]) and not parts else row
            for row, parts in zip(rows, parted, strict=True)
        ]
    if sum(map(bool, parted)) * 2 < max(1, len(rows)):
        return layout, rows
    column = max(*layout.roles, *(len(row.cells) for row in rows)) + 1

    def apart(row: SheetRow, stem: str, options: list[str]) -> SheetRow:
        cells = [*(row[c] for c in range(column)), SheetCell(json.dumps(options))]
        cells[question] = replace(cells[question], text=stem)
        return replace(row, cells=cells)

    rows = [apart(row, *parts) if parts else row for row, parts in zip(rows, parted, strict=True)]
    return replace(layout, listed=column), rows


def _parted(text: str, key: SheetCell, is_said: bool) -> tuple[str, list[str]] | None:
    """A question and its options. Unless the key names just one, they may be parts of a task."""
    if len(text) > LONGEST_CELL:
        return None
    starts = [*_FIRST_OPTION.finditer(text)]
    # A number for a key may as well be the answer to a sum.
    if not starts and (is_said or label_form(key) == "letter"):
        starts = [*_FIRST_NUMBERED.finditer(text)]
        stem, *options = map(str.strip, text.split(" | "))
        if not starts and len(options) > 1 and names_an_option(key, options):
            return stem, options
    if len(starts) != 1:
        return None
    stem, rest = text[: starts[0].start()], _LINE_BREAK.sub("\n", text[starts[0].end() :])
    options = labelled(rest) or []
    is_placed = is_said and options and label_form(key) == "position"
    if any("\n" in option for option in options) or not (
        is_placed or names_an_option(key, options)
    ):
        return None
    return _BEFORE_OPTIONS.sub("", _LINE_BREAK.sub("\n", stem).strip()).strip(), options
