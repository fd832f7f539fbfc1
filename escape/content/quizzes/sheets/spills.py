"""Rows with more cells than their table has columns, from a separator inside some text."""

from collections import Counter

from msgspec.structs import replace

from escape.common.wording import quote
from escape.content.quizzes.sampling import SAMPLE_ROWS
from escape.content.quizzes.sheets.cells import EMPTY, SheetCell, SheetRow
from escape.content.quizzes.sheets.cuts import joined, rejoined, unless_cut
from escape.content.quizzes.sheets.evidence import nearly_all
from escape.content.quizzes.sheets.keys import label_form
from escape.content.quizzes.sheets.layout import SheetTable
from escape.content.quizzes.sheets.text import OPEN_QUOTE


def is_typing_mark(cell: SheetCell) -> bool:
    """Blooket marks a question to type in a column with no heading."""
    return cell.text.casefold() == "typing"


def mended(table: SheetTable, rows: list[SheetRow]) -> list[SheetRow]:
    """Rows whose last cell is joined up again or, if it is unclear what was cut, given a fault."""
    widths = Counter(len(row.cells) for row in rows)
    usual = min(widths, key=lambda width: (-widths[width], width), default=0)
    last = max(table.layout.roles, default=0)
    if table.header:
        last = max(last, *table.header.filled, 0)
    elif not table.layout.is_bare_pairs:
        last = max(last, usual - 1)
    width = max(last + 1, len(table.header.cells) if table.header else 0)
    options = table.layout.options.values()
    has_short_rows = any(0 < sum(bool(row[c].text) for c in options) < len(options) for row in rows)

    def mend(row: SheetRow) -> SheetRow:
        if row.fault == OPEN_QUOTE or not _has_spilled(table, row, last, usual):
            row = _with_key_in_place(table, row, width)
            return unless_cut(table, row, has_short_rows=has_short_rows)
        if not row.fault and (whole := _with_last_cell_whole(table, row, last)):
            return whole
        return rejoined(table, row, width) or replace(row, fault=row.fault or _too_wide(table))

    return [*map(mend, rows)]


def _with_key_in_place(table: SheetTable, row: SheetRow, width: int) -> SheetRow:
    """A row with fewer options may have no empty cells for the rest, so its key comes early."""
    layout, last = table.layout, len(row.cells) - 1
    options = [row[column].text for column in layout.options.values() if column < last]
    is_early = last in layout.options.values() and layout.key == width - 1 > last
    if row.fault or not (table.sheet.separator and is_early) or len(options) < 2:
        return row
    key = row[last]
    is_letter = label_form(key) == "letter" and min(map(len, options)) > 1
    are_letters = nearly_all([label_form(x[layout.key]) == "letter" for x in _keyed(table)])
    if not (key.text in options or (is_letter and are_letters)) or not key.text:
        return row
    cells = [*row.cells[:last], *[EMPTY] * (width - 1 - last), key]
    note = "there are too few cells, so the last was read as the key."
    return replace(row, cells=cells, note=note)


def _keyed(table: SheetTable) -> list[SheetRow]:
    return [row for row in table.rows[:SAMPLE_ROWS] if row[table.layout.key].text]


def _has_spilled(table: SheetTable, row: SheetRow, last: int, usual_width: int) -> bool:
    layout, separator = table.layout, table.sheet.separator
    is_over = any(cell.text and not is_typing_mark(cell) for cell in row.cells[last + 1 :])
    if table.header is None or layout.is_bare_pairs:
        return is_over if separator or layout.is_bare_pairs else False
    if separator == "," and last == layout.key and row[last + 1].text.isdigit():
        return True  # 1,3 or 2,5
    if not separator or len(row.cells) <= max(len(table.header.cells), last + 1):
        return False
    return is_over or (len(row.cells) > usual_width and last != layout.key)


def _with_last_cell_whole(table: SheetTable, row: SheetRow, last: int) -> SheetRow | None:
    rest = [column for column in row.filled if column > last]
    if table.sheet.separator in ("", "\t") or not rest:
        return None
    # People type a space after a comma, and a program puts none between cells.
    is_punctuation = rest == sorted(row.spaced - {0}) and bool(row[last].text)
    if is_punctuation or _key_is_in_place(table, row, last):
        return joined(row, set(range(last + 1, rest[-1] + 1)), table.sheet.separator)
    return None


def _too_wide(table: SheetTable) -> str:
    if (separator := table.sheet.separator) in ("", "\t"):
        return "It has more cells than the other rows, so its answer is unclear."
    return (
        "It has too many cells, so its answer is unclear. Put quotation marks around any "
        f"text with {quote(separator)} in it."
    )


def _key_is_in_place(table: SheetTable, row: SheetRow, last: int) -> bool:
    """Whether the key follows the options and names one, and nothing after it could instead."""
    layout = table.layout
    if layout.key is None or not layout.options or not max(layout.options.values()) < layout.key:
        return False
    earlier = {cell.text for cell in row.cells[: layout.key]}
    key, later = row[layout.key], row.cells[layout.key + 1 :]
    is_key = bool(key.text) and (label_form(key) is not None or key.text in earlier)
    earlier.add(key.text)
    has_rival = any(label_form(cell) or (cell.text and cell.text in earlier) for cell in later)
    return is_key and not has_rival and last > layout.key
