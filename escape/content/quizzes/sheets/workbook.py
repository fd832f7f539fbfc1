"""The sheets of an .xlsx workbook. Importing this loads openpyxl, which is slow.

openpyxl's public, read-only sheets leave out fonts within a cell, merged and hidden cells, and
either the formulas or their results. So this extends its reader and its parser, and uses some of a
workbook's private fields. Check them before allowing a newer version.
"""

import warnings
from collections.abc import Iterator
from functools import cache, partial
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS

from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.content.archives import parse_xml
from escape.content.quizzes.sheets.cells import MOST_COLUMNS, require_few_rows
from escape.content.quizzes.sheets.stored import (
    DAMAGED_BOOK,
    WIDEST_PICTURE,
    BookLimits,
    StoredCell,
    StoredSheet,
    require_few_sheets,
)
from escape.content.quizzes.sheets.xlsx_drawings import WorkbookDrawings
from escape.content.quizzes.sheets.xlsx_styles import MAIN, look_of, text_of

_POINT = 12_700  # in the units of a drawing
_CHARACTER = 66_675  # the same, for the digit by which columns are measured
_USUAL_HEIGHT, _USUAL_WIDTH = 15, 9.14
_ON = ("1", "true")


def xlsx_sheets(data: bytes, archive: ZipFile, limits: BookLimits) -> list[StoredSheet]:
    """Every worksheet, in order."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about features that openpyxl would lose on saving
            return [*_XlsxReader(data, archive, limits).sheets()]
    except BadInput:
        raise
    except Exception as error:  # openpyxl has no one exception for a bad file
        raise BadInput(DAMAGED_BOOK) from error


class _CellParser(WorkSheetParser):
    """Gives each cell's formula beside its result, and its text with its fonts."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        string: Element | None = element.find(f"{MAIN}is")
        if string is not None:
            element.remove(string)
        cell: dict[str, Any] = super().parse_cell(element)
        if string is not None and cell["value"] is None:
            cell["value"] = text_of(string)
        cell["formula"] = element.findtext(f"{MAIN}f")
        cell["metadata"] = element.get("vm", "")
        return cell


class _XlsxReader(ExcelReader):
    def __init__(self, data: bytes, archive: ZipFile, limits: BookLimits) -> None:
        super().__init__(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        self._limits = limits
        self._drawings = WorkbookDrawings(archive, limits)
        self._strings: list[Any] = []
        self._has_chart_sheet = False
        self.read()
        self._book: Any = self.wb
        self._look = cache(partial(look_of, self._book))

    def read_strings(self) -> None:
        manifest: Any = self.package
        if part := manifest.find(SHARED_STRINGS):
            root = parse_xml(self.archive.read(part.PartName[1:]))
            self._strings = [*map(text_of, root.iterfind(f"{MAIN}si"))]

    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        self._has_chart_sheet = True

    def sheets(self) -> Iterator[StoredSheet]:
        sources = self._book.worksheets
        require_few_sheets(len(sources))
        if len({source._worksheet_path for source in sources}) < len(sources):
            raise BadInput(DAMAGED_BOOK)
        for source in sources:
            sheet = StoredSheet(source.title, hidden=source.sheet_state != "visible")
            if not sheet.hidden:
                self._fill(sheet, source._worksheet_path)
            if self._has_chart_sheet and sheet.cells:
                sheet.unread.append(("chart", None))
                self._has_chart_sheet = False
            yield sheet

    def _fill(self, sheet: StoredSheet, path: str) -> None:
        book, written = self._book, set()
        with self.archive.open(path) as source:
            parser: Any = _CellParser(
                source,
                self._strings,
                data_only=True,
                epoch=book.epoch,
                date_formats=book._date_formats,
                timedelta_formats=book._timedelta_formats,
            )
            for number, cells in parser.parse():
                self._limits.walk(1 + len(cells))
                for cell in cells:
                    self._add(sheet, cell)
                    if cell["value"]:
                        written.add(number)
                require_few_rows(len(written))
        for merge in parser.merged_cells.mergeCell if parser.merged_cells else ():
            first, last = (merge.min_row, merge.min_col), (merge.max_row, merge.max_col)
            sheet.merges.append(((first[0] - 1, first[1] - 1), (last[0] - 1, last[1] - 1)))
        self._lay_out(sheet, path, parser)

    def _add(self, sheet: StoredSheet, cell: dict[str, Any]) -> None:
        value, formula, fault = cell["value"], cell["formula"], ""
        if value is None and formula is None:
            return
        address = (cell["row"] - 1, cell["column"] - 1)
        self._limits.hold(formula)
        if (formula or cell["metadata"]) and (
            mark := self._drawings.in_cell(sheet, formula or "", cell["metadata"])
        ):
            self._limits.draw()
            sheet.put_picture(mark, address)
            return
        if value is None and cell["data_type"] != "str":  # or else its result is empty text
            value = f"={formula or '…'}"
            fault = (
                f"The formula {quote(value)} has no saved result. Open the file in a spreadsheet "
                "and save it again or, if that is meant as text, put an apostrophe before it."
            )
        if value not in (None, ""):
            self._limits.hold(value)
            sheet.cells[address] = StoredCell(value, self._look(cell["style_id"] or 0), fault)

    def _lay_out(self, sheet: StoredSheet, path: str, parser: Any) -> None:
        usual = getattr(parser, "sheet_format", None)
        height = getattr(usual, "defaultRowHeight", None) or _USUAL_HEIGHT
        width = getattr(usual, "defaultColWidth", None) or _USUAL_WIDTH
        heights, widths = {}, {}
        for number, row in parser.row_dimensions.items():
            heights[int(number) - 1] = float(row.get("ht") or height)
            if row.get("hidden") in _ON:
                sheet.hidden_rows.add(int(number) - 1)
        for columns in parser.column_dimensions.values():
            last = min(int(columns.get("max", columns["min"])), MOST_COLUMNS + WIDEST_PICTURE)
            for column in range(int(columns["min"]) - 1, last):
                widths[column] = float(columns.get("width") or width)
                if columns.get("hidden") in _ON:
                    sheet.hidden_columns.add(column)
        heights |= dict.fromkeys(sheet.hidden_rows, 0.0)
        widths |= dict.fromkeys(sheet.hidden_columns, 0.0)
        self._drawings.add_floating(
            sheet,
            path,
            lambda row: heights.get(row, height) * _POINT,
            lambda column: widths.get(column, width) * _CHARACTER,
        )
