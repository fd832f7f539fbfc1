"""Tables as CSV and XLSX files in which text stays text. The first row is the header."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from escape.common.direction import contained
from escape.common.wording import shorten

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

LONGEST_CELL = 32_767  # Excel's limits
LONGEST_SHEET_NAME = 31
_EXACT_DIGITS = 15
NARROWEST_COLUMN, WIDEST_COLUMN = 8, 60

_ILLEGAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# Excel would round these, show them with an exponent, drop their zeros or make dates of them.
_MISREAD = re.compile(r"[0-9]{12,255}|0[0-9]{1,11}|[0-9]{1,4}[/-][0-9]{1,4}")
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\\s]+")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def _storable(cell: Cell) -> Cell:
    """A cell without what no spreadsheet can hold. A number that it would spoil becomes text."""
    if isinstance(cell, str):
        return contained(_ILLEGAL.sub("", cell))
    too_long = isinstance(cell, int) and abs(cell) >= 10**_EXACT_DIGITS
    return str(cell) if too_long or (isinstance(cell, float) and not math.isfinite(cell)) else cell


def csv_bytes(rows: Rows) -> bytes:
    """UTF-8 with a mark, without which Excel garbles accents.

    CSV has no types, so text like a formula gets a leading apostrophe, and digits that Excel would
    change are written as `="007"`.
    """
    file = io.StringIO()
    csv.writer(file).writerows([_for_csv(_storable(cell)) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _for_csv(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    if _MISREAD.fullmatch(cell):
        return f'="{cell}"'
    # A formula cannot quote more than 255 characters.
    return f"'{cell}" if _FORMULA.match(cell) or (len(cell) > 255 and cell.isdecimal()) else cell


def xlsx_bytes(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook with a sheet for each name. Names are changed only as far as Excel demands."""
    book = Workbook()
    if sheets:
        book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        _fill(book.create_sheet(_sheet_name(name, book.sheetnames)), rows)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _sheet_name(wanted: str, others: list[str]) -> str:
    plain = _NOT_IN_SHEET_NAMES.sub(" ", _ILLEGAL.sub("", wanted)).strip(" '") or "Sheet"
    taken = {"history", *(other.lower() for other in others)}  # Excel keeps History for itself
    endings = ("", *(f" {number}" for number in range(2, len(taken) + 2)))
    names = (plain[: LONGEST_SHEET_NAME - len(end)].rstrip(" '") + end for end in endings)
    return next(name for name in names if name.lower() not in taken)


def _fill(sheet: Worksheet, rows: Rows) -> None:
    bold, wrapped = Font(bold=True), Alignment(vertical="top", wrap_text=True)
    widths: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(map(_storable, row), 1):
            if value is None or value == "":
                continue
            cell = sheet.cell(number, column)
            if isinstance(value, str):
                # Excel reads _x0041_ as a character's code unless its first _ is itself a code.
                cell.value = shorten(_LIKE_AN_ESCAPE.sub("_x005F_", value), LONGEST_CELL)
                cell.data_type = "s"  # or openpyxl takes =1+1 for a formula, and #N/A for an error
                # With this, the cell is still text after somebody edits it.
                cell.quotePrefix = bool(_FORMULA.match(value) or _MISREAD.fullmatch(value))
            else:
                cell.value = value
            cell.alignment = wrapped
            if number == 1:
                cell.font = bold
            widest = max(map(len, str(value).split("\n")))
            widths[column] = max(widths.get(column, NARROWEST_COLUMN), widest + 2)
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width, WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
