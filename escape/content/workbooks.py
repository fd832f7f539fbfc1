"""Tables as .xlsx workbooks in which text stays text. The first row is the header.

openpyxl makes the package and its styles, but the rows are written here: even in its write-only
mode it takes 20 seconds over a large class's move log.
"""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell.cell import Cell as SheetCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from escape.common.wording import shorten
from escape.content.spreadsheets import Cell, legal, storable, would_change

LONGEST_CELL = 32_767  # Excel's limits
LONGEST_SHEET_NAME = 31
NARROWEST_COLUMN, WIDEST_COLUMN = 8, 60

_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\\s]+")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_NO_ROWS = re.compile(r"<sheetData ?/>|<sheetData></sheetData>")
_EXTENT = re.compile(r'(?<=<dimension ref=")[^"]*')


class CellStyle(NamedTuple):
    """How a cell looks."""

    fill: str = ""  # RRGGBB
    number_format: str = "General"
    bold: bool = False
    centred: bool = False


class Styled(NamedTuple):
    """A cell with a look of its own."""

    value: Cell
    style: CellStyle


SheetRows = Iterable[Sequence[Cell | Styled]]

_PLAIN, _HEADING = CellStyle(), CellStyle(bold=True)


def xlsx_bytes(sheets: Mapping[str, SheetRows]) -> bytes:
    """A workbook with a sheet for each name. Names are changed only as far as Excel demands."""
    book = Workbook()
    if sheets:
        book.remove(book.worksheets[0])
    writers = [
        _SheetWriter(book.create_sheet(_sheet_name(name, book.sheetnames)), rows)
        for name, rows in sheets.items()
    ]
    empty = io.BytesIO()
    book.save(empty)
    archive = ZipFile(empty)
    parts = {writer.part: writer.filled(archive.read(writer.part)) for writer in writers}
    return repacked(archive, parts)


def repacked(archive: ZipFile, changed: Mapping[str, bytes]) -> bytes:
    """A copy of a workbook's archive, with some of its parts replaced."""
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, changed[name] if name in changed else archive.read(name))
    return file.getvalue()


def stored_text(text: str) -> str:
    """Excel reads _x0041_ as a character's code, unless its first _ is itself a code."""
    return shorten(_LIKE_AN_ESCAPE.sub("_x005F_", legal(text)), LONGEST_CELL)


def _sheet_name(wanted: str, others: list[str]) -> str:
    plain = _NOT_IN_SHEET_NAMES.sub(" ", legal(wanted)).strip(" '") or "Sheet"
    taken = {"history", *(other.lower() for other in others)}  # Excel keeps History for itself
    endings = ("", *(f" {number}" for number in range(2, len(taken) + 2)))
    names = (plain[: LONGEST_SHEET_NAME - len(end)].rstrip(" '") + end for end in endings)
    return next(name for name in names if name.lower() not in taken)


class _SheetWriter:
    """Gives an empty sheet its widths and styles, and holds its rows until it has been saved."""

    def __init__(self, sheet: Worksheet, rows: SheetRows) -> None:
        self._sheet = sheet
        self._widths: dict[int, int] = {}
        self._style_id, self._body = cache(self._add_style), cache(self._cell_body)
        self._rows = [self._row(number, row) for number, row in enumerate(rows, 1)]
        for column, width in self._widths.items():
            fitted = min(max(width + 2, NARROWEST_COLUMN), WIDEST_COLUMN)
            sheet.column_dimensions[get_column_letter(column)].width = fitted
        sheet.freeze_panes = "A2"

    @property
    def part(self) -> str:
        return self._sheet.path.lstrip("/")

    def filled(self, empty: bytes) -> bytes:
        last = f"{get_column_letter(max(self._widths, default=1))}{len(self._rows) or 1}"
        before, after = _NO_ROWS.split(_EXTENT.sub(f"A1:{last}", empty.decode()))
        return "".join([before, "<sheetData>", *self._rows, "</sheetData>", after]).encode()

    def _row(self, number: int, row: Sequence[Cell | Styled]) -> str:
        usual, cells = _HEADING if number == 1 else _PLAIN, []
        for column, cell in enumerate(row, 1):
            if cell is None or cell == "":
                continue
            body, width = self._body(*cell) if isinstance(cell, Styled) else self._body(cell, usual)
            cells.append(f'<c r="{get_column_letter(column)}{number}"{body}</c>')
            if width > self._widths.get(column, 0):
                self._widths[column] = width
        return f'<row r="{number}">{"".join(cells)}</row>'

    def _cell_body(self, cell: Cell, style: CellStyle) -> tuple[str, int]:
        """A cell's XML after its address, and its width in characters."""
        value = storable(cell)
        if value is None:
            return f' s="{self._style_id(style, False)}">', 0
        if not isinstance(value, str):
            return f' s="{self._style_id(style, False)}"><v>{value}</v>', len(str(value))
        text = f'<is><t xml:space="preserve">{escape(stored_text(value))}</t></is>'
        body = f' s="{self._style_id(style, would_change(value))}" t="inlineStr">{text}'
        return body, max(map(len, value.split("\n")))

    def _add_style(self, style: CellStyle, stays_text: bool) -> int:
        cell = SheetCell(self._sheet, row=1, column=1)
        cell.alignment = Alignment("center" if style.centred else None, "top", wrap_text=True)
        cell.number_format = style.number_format
        cell.quotePrefix = stays_text  # even after somebody edits it
        if style.bold:
            cell.font = Font(bold=True)
        if style.fill:
            cell.fill = PatternFill("solid", style.fill)
        return cell.style_id
