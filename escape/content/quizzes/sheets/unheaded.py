"""Finding a key or options among the columns of a header whose words we do not all know."""

import re

from msgspec.structs import replace

from escape.content.quizzes.sheets.evidence import ColumnEvidence, numbered
from escape.content.quizzes.sheets.header_row import HeaderRow
from escape.content.quizzes.sheets.layout import ColumnLayout, column_names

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
    keys = [
        column
        for column in unknown_columns(layout, cells)
        if len(cells.homes(column, options)) > 1
        or (1 < cells.last_label(column, "letter") <= len(options) and _is_beside(column, options))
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
    if len(options) > 1:
        layout = replace(layout, options=numbered(options))
    elif options := [c for c in unknown if cells.lists_options(c, key)][:1]:
        layout = replace(layout, listed=options[0])
    else:
        return layout
    said = f"The options were taken from {column_names(header.row, options)}."
    return replace(layout, inferred=(*layout.inferred, said))


def _stem(heading: str) -> str | None:
    """A heading without its number or letter, if it ends in one."""
    label = _LABEL_AT_END.search(heading[:100])
    return heading[: label.start()].casefold() if label else None
