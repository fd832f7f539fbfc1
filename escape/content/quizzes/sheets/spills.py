"""Rows with more cells than their table has columns, from a separator inside some text."""

from collections import Counter

from msgspec.structs import replace

from escape.common.wording import quote
from escape.content.quizzes.sheets.cells import SheetCell, SheetRow
from escape.content.quizzes.sheets.keys import label_form
from escape.content.quizzes.sheets.layout import SheetTable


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
    return [
        _joined(table, row, last)
        if not row.fault and _has_spilled(table, row, last, usual)
        else _unless_cut(table, row)
        for row in rows
    ]


def _unless_cut(table: SheetTable, row: SheetRow) -> SheetRow:
    """A row of the usual width may still have an option cut in two, which moves its key."""
    layout = table.layout
    options = [column for column in layout.options.values() if row[column].text]
    tails = [column for column in options[1:] if column in row.spaced]
    if row.fault or table.sheet.separator != "," or not tails or not label_form(row[layout.key]):
        return row
    # Whole options start with a capital, and the rest of a cut one with a space and no capital.
    heads = [column for column in options if column not in tails]
    is_cut = all(row[column].text[0].islower() for column in tails) and all(
        row[column].text[0].isupper() for column in heads
    )
    if not is_cut or len(heads) < 2 or layout.key in row.spaced:
        return row
    fault = (
        "A comma seems to have cut an option in two, so its answer is unclear. Put quotation "
        "marks around any text with a comma in it."
    )
    return replace(row, fault=fault)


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


def _joined(table: SheetTable, row: SheetRow, last: int) -> SheetRow:
    separator = table.sheet.separator
    if separator in ("", "\t"):
        return replace(
            row, fault="It has more cells than the other rows, so its answer is unclear."
        )
    rest = [column for column in row.filled if column > last]
    # People type a space after a comma, and a program puts none between cells.
    is_punctuation = rest == sorted(row.spaced - {0}) and bool(row[last].text)
    if rest and (is_punctuation or _key_is_in_place(table, row, last)):
        text = row[last].text + "".join(
            f"{separator}{' ' if column in row.spaced else ''}{row[column].text}" for column in rest
        )
        return replace(row, cells=[*row.cells[:last], SheetCell(text)])
    fault = (
        "It has too many cells, so its answer is unclear. Put quotation marks around any "
        f"text with {quote(separator)} in it."
    )
    return replace(row, fault=fault)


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
