"""The sheets of an .xlsx workbook. Importing this loads openpyxl, which is slow.

openpyxl has no public way to find a sheet's part of the archive or its drawings, so this uses
`_worksheet_path` and `get_dependents`. Check both before allowing a newer version.
"""

import warnings
from collections.abc import Iterator
from functools import cached_property
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents

from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.content.archives import open_archive, parse_xml
from escape.content.quizzes.model import LARGEST_QUIZ
from escape.content.quizzes.sheets.cells import (
    MOST_COLUMNS,
    Sheet,
    SheetCell,
    SheetRow,
    require_few_rows,
)
from escape.content.quizzes.sheets.values import cell_of

MOST_SHEETS = 100
MOST_PLACES = 4 << 20  # rows and cells walked past, empty or not; a sheet has 1 << 20 rows
MOST_TEXT = 2 * LARGEST_QUIZ  # characters; many cells can share one stored string

_DAMAGED = "The workbook is damaged. Open it in a spreadsheet and save it again as .xlsx or CSV."
_TOO_MANY_CELLS = (
    "The workbook has too many cells, counting empty ones with formatting. "
    "Copy the questions to a new workbook, or save them as CSV."
)
_PICTURE = "It has a picture, which a room cannot show."
_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing}"
_SHOWN = (f"{_DRAWING}pic", f"{_DRAWING}graphicFrame")

_Address = tuple[int, int]  # a row from 1, and a column from 0


def sheets_in(data: bytes) -> list[Sheet]:
    """Every worksheet, in order."""
    try:
        with open_archive(data) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about features that openpyxl would lose on saving
            return _Workbook(data, archive).sheets()
    except BadInput:
        raise
    except Exception as error:  # openpyxl has no one exception for a bad file
        raise BadInput(_DAMAGED) from error


class _Workbook:
    """Reads the sheets, keeping count against the limits that they share."""

    def __init__(self, data: bytes, archive: ZipFile) -> None:
        self._data, self._archive = data, archive
        self._places = self._filled_rows = self._characters = 0

    def sheets(self) -> list[Sheet]:
        sheets = self._open(results=False)
        if len(sheets) > MOST_SHEETS:
            raise BadInput(f"The workbook has over {MOST_SHEETS} sheets, which is the limit.")
        if len({sheet._worksheet_path for sheet in sheets}) < len(sheets):
            raise BadInput(_DAMAGED)
        return [self._sheet(index, sheet) for index, sheet in enumerate(sheets)]

    def _open(self, *, results: bool) -> list[Any]:
        source = BytesIO(self._data)
        return load_workbook(source, read_only=True, data_only=results, keep_links=False).worksheets

    @cached_property
    def _results(self) -> list[Any]:
        """openpyxl gives either formulas or their results, so this is a second reading."""
        return self._open(results=True)

    def _sheet(self, index: int, sheet: Any) -> Sheet:
        if sheet.sheet_state != "visible":
            return Sheet([], sheet.title, hidden=True)
        table: dict[int, list[SheetCell]] = {}
        formulas: set[_Address] = set()
        for number, cells in self._rows(sheet):
            formulas |= {(number, i) for i, cell in enumerate(cells) if cell.data_type == "f"}
            read = [*map(self._counted, cells)]
            if any(cell.text for cell in read):
                table[number] = read
                self._filled_rows += 1
                require_few_rows(self._filled_rows)
        for number, cells in self._rows(self._results[index]) if formulas else ():
            for column, cell in enumerate(cells):
                if (number, column) in formulas:
                    table[number][column] = self._result(table[number][column], cell)
        pictures = set(_picture_rows(self._archive, sheet._worksheet_path))
        rows = (SheetRow(n, cells, _PICTURE * (n in pictures)) for n, cells in table.items())
        return Sheet([row for row in rows if row.filled], sheet.title)

    def _rows(self, sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
        sheet.reset_dimensions()  # the stated size is often wrong, in either direction
        for number, cells in enumerate(sheet.iter_rows(), 1):
            # Past our last column, openpyxl only pads the row, which costs little.
            self._places += 1 + min(len(cells), MOST_COLUMNS) + len(cells) // MOST_COLUMNS
            if self._places > MOST_PLACES:
                raise BadInput(_TOO_MANY_CELLS)
            if cells:
                yield number, cells[:MOST_COLUMNS]

    def _counted(self, source: Any) -> SheetCell:
        cell = _cell(source)
        self._characters += len(source.value) if isinstance(source.value, str) else 0
        if self._characters > MOST_TEXT:
            raise BadInput(f"The workbook has over {MOST_TEXT >> 20} MB of text, the limit.")
        return cell

    def _result(self, formula: SheetCell, result: Any) -> SheetCell:
        if "IMAGE(" in formula.text.upper():
            return SheetCell(formula.text, _PICTURE)
        is_saved = result.value is not None or result.data_type == "str"  # or else empty text
        return self._counted(result) if is_saved else formula


def _cell(cell: Any) -> SheetCell:
    if cell.data_type == "f":
        formula = cell.value if isinstance(cell.value, str) else "=…"
        return SheetCell(
            formula,
            f"The formula {quote(formula)} has no saved result. Open the file in a spreadsheet "
            "and save it again or, if that is meant as text, put an apostrophe before it.",
        )
    is_styled = cell.value is not None and not isinstance(cell.value, str)
    return cell_of(cell.value, cell.number_format if is_styled else "")


def _picture_rows(archive: ZipFile, sheet_path: str) -> Iterator[int]:
    """The rows in which a picture or chart starts. Read-only openpyxl leaves these out."""
    folder, _, name = sheet_path.rpartition("/")
    names, links = set(archive.namelist()), f"{folder}/_rels/{name}.rels"
    if links not in names:
        return
    drawings = {x.target for x in get_dependents(archive, links) if x.Type.endswith("/drawing")}
    for path in drawings & names:
        for anchor in parse_xml(archive.read(path)):
            row = anchor.findtext(f"{_DRAWING}from/{_DRAWING}row")
            if row and any(part.tag in _SHOWN for part in anchor.iter()):
                yield int(row) + 1
