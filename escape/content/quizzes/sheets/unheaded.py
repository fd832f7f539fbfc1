"""Finding a key or options among the columns of a header whose words we do not all know."""

import re
from collections import defaultdict
from itertools import product
from string import ascii_uppercase

from msgspec.structs import replace

from escape.content.quizzes.sampling import SAMPLE_ROWS
from escape.content.quizzes.sheets.cells import SheetCell, SheetRow
from escape.content.quizzes.sheets.evidence import ColumnEvidence, nearly_all, numbered
from escape.content.quizzes.sheets.header_row import HeaderRow
from escape.content.quizzes.sheets.headings import speaks_of_key
from escape.content.quizzes.sheets.keys import label_form
from escape.content.quizzes.sheets.layout import ColumnLayout, column_names
from escape.content.quizzes.sheets.lists import are_options

_LABEL_AT_END = re.compile(r"(?:[0-9]{1,2}|(?<![A-Z])[A-H]|(?<![^\W_])[a-h])\W*$")


def unknown_columns(layout: ColumnLayout, cells: ColumnEvidence) -> list[int]:
    """The filled columns that nothing accounts for."""
    taken = layout.understood | layout.roles.keys()
    return [column for column in cells.filled if column not in taken]


def with_unheaded_key(
    layout: ColumnLayout, header: HeaderRow, cells: ColumnEvidence
) -> ColumnLayout:
    """The layout with the column that names one of the options in each row, if there is one."""
    options = [*layout.options.values()]
    beside, unknown = [column + 1 for column in options], unknown_columns(layout, cells)
    if all(c in unknown for c in beside if cells.texts(c)) and cells.are_flags(beside):
        flags = {position: column + 1 for position, column in layout.options.items()}
        said = f"The right answers were taken from {column_names(header.row, flags.values())}."
        return replace(layout, flags=flags, inferred=(*layout.inferred, said))
    keys = [
        column
        for column in unknown_columns(layout, cells)
        if len(cells.homes(column, options)) > 1
        or (1 < cells.last_label(column, "letter") <= len(options) and _is_beside(column, options))
        or (speaks_of_key(header.row[column].text) and cells.varies_as_keys(column, len(options)))
    ]
    if len(keys) == 1 and len(cells.rows) > 2:
        said = f"The right answers were taken from {column_names(header.row, keys)}."
        return replace(layout, key=keys[0], inferred=(*layout.inferred, said))
    # A column of small numbers could as well be levels or points.
    keys += (c for c in unknown_columns(layout, cells) if 0 < cells.last_label(c, "position") <= 9)
    if keys := [column for column in keys if not cells.counts_rows(column)]:
        fault = (
            "No heading says which column is the key, although "
            f"{column_names(header.row, keys[:1])} may be."
        )
        return replace(layout, key=keys[0], fault=fault)
    return layout


def _is_beside(column: int, options: list[int]) -> bool:
    return column in (min(options) - 1, max(options) + 1)


def with_unheaded_options(
    layout: ColumnLayout, key: int, header: HeaderRow, cells: ColumnEvidence
) -> ColumnLayout:
    """The layout with the columns in which the key's text sits, or that its labels name."""
    unknown = unknown_columns(layout, cells)
    stems = {c: stem for c in unknown if (stem := _stem(header.row[c].text)) is not None}
    series = [c for c in stems if stems[c] == stems[min(stems)]]
    last = cells.last_label(key, "letter") or cells.last_label(key, "position")
    options: list[int] = []
    if homes := cells.homes(key, unknown):
        options = series if set(homes) <= set(series) else cells.widened(homes, unknown)
    elif 1 < last <= len(series) and len(cells.rows) > 2:
        options = series
    elif _names_each(key, unknown, cells):
        options = unknown
    if len(options) > 1:
        layout = replace(layout, options=numbered(options))
    elif options := [c for c in unknown if cells.lists_options(c, key)][:1]:
        layout = replace(layout, listed=options[0])
    elif named := [c for c in unknown if cells.lists_options(key, c)][:1]:
        said = (
            f"The options were taken from {column_names(header.row, [key])}, and the right "
            f"answers from {column_names(header.row, named)}."
        )
        return replace(layout, listed=key, key=named[0], inferred=(*layout.inferred, said))
    elif not header.is_glossary and are_options(cells.texts(key)):
        layout, options = replace(layout, listed=key, key=None), [key]
    else:
        return layout
    said = f"The options were taken from {column_names(header.row, options)}."
    return replace(layout, inferred=(*layout.inferred, said))


def with_lettered_keys(header: HeaderRow, rows: list[SheetRow]) -> list[SheetRow]:
    """The rows, with a letter for each key that repeats its option's heading, such as "alt2"."""
    series = defaultdict(list)
    for column in header.row.filled:
        if stem := _stem(heading := header.row[column].text):
            series[stem].append(heading.casefold())
    for key, headings in product(header.columns["key"][:2], series.values()):
        letters = dict(zip(headings, map(SheetCell, ascii_uppercase), strict=False))
        keys = [row[key] for row in rows[:SAMPLE_ROWS] if row[key].text]
        if nearly_all([x.text.casefold() in letters and not label_form(x) for x in keys]):
            return [_with_cell(row, key, letters.get(row[key].text.casefold())) for row in rows]
    return rows


def _with_cell(row: SheetRow, column: int, cell: SheetCell | None) -> SheetRow:
    if cell is None:
        return row
    return replace(row, cells=[*row.cells[:column], cell, *row.cells[column + 1 :]])


def _names_each(key: int, columns: list[int], cells: ColumnEvidence) -> bool:
    """Whether the keys run just as far as there are columns, and those are alike."""
    are_letters = cells.last_label(key, "letter") == len(columns) and len(cells.rows) > 3
    is_key = len(columns) > 2 and (are_letters or cells.varies_as_keys(key, len(columns)))
    return is_key and all(cells.looks_like(column, columns[0]) for column in columns)


def _stem(heading: str) -> str | None:
    """A heading without its number or letter, if it ends in one."""
    label = _LABEL_AT_END.search(heading[:100])
    return heading[: label.start()].casefold() if label else None
