"""An .xlsx workbook in which only the changed cells are rewritten.

Saving through openpyxl would lose its charts, and the stored result of every formula.
"""

import re
import warnings
from collections.abc import Mapping
from io import BytesIO
from typing import Any
from xml.dom.minidom import Document, Element
from zipfile import ZipFile

from defusedxml.minidom import parse
from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string, get_column_letter

from escape.common.errors import BadInput
from escape.content.archives import DAMAGED, open_archive
from escape.content.reports.school_sheet import NOT_A_LIST, Change, SchoolSheet, require_small
from escape.content.workbooks import repacked, stored_text

_BOOK = "xl/workbook.xml"
_LITERAL = re.compile(r'"[^"]*"|\\.')


def excel_sheets(data: bytes) -> list[SchoolSheet]:
    """The visible sheets, starting with the one that was open. Raises `BadInput`."""
    archive = open_archive(data)
    if _BOOK not in archive.namelist():
        raise BadInput(NOT_A_LIST)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about features that openpyxl would lose on saving
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets: list[SchoolSheet] = []
            cells = 0
            for source in sorted(visible, key=lambda sheet: sheet is not book.active):
                sheet = ExcelSheet(archive, source, cells)
                sheet.title = source.title if len(visible) > 1 else ""
                cells += sum(map(len, sheet.grid))
                sheets.append(sheet)
            return sheets
    except BadInput:
        raise
    except Exception as error:  # openpyxl has no one exception for a bad file
        raise BadInput(DAMAGED) from error


class ExcelSheet(SchoolSheet):
    """One sheet of a workbook."""

    def __init__(self, archive: ZipFile, source: Any, cells: int) -> None:
        self._archive, self._part = archive, source._worksheet_path
        self._percents: set[tuple[int, int]] = set()  # the cells that show 0.5 as 50%
        self.grid = []
        source.reset_dimensions()  # which some programs state wrongly
        for number, row in enumerate(source.iter_rows()):
            cells += len(row)
            require_small(number + 1, len(row), cells)
            self.grid.append([_text(cell.value) for cell in row])
            for column, cell in enumerate(row):
                if "%" in _LITERAL.sub("", cell.number_format or ""):
                    self._percents.add((number, column))

    def is_percent(self, row: int, column: int) -> bool:
        return (row, column) in self._percents

    def _parsed(self, part: str) -> Document:
        return parse(BytesIO(self._archive.read(part)))

    def written(self, column: int, header: int, changes: Mapping[int, Change]) -> bytes:
        sheet = self._parsed(self._part)
        number = 0
        for row in sheet.getElementsByTagNameNS("*", "row"):
            if row.parentNode and row.parentNode.localName == "sheetData":
                number = int(row.getAttribute("r") or number + 1)
                if number - 1 in changes:
                    _put(sheet, _cell_in(sheet, row, number, column), changes[number - 1])
        if header in changes:
            for extent in sheet.getElementsByTagNameNS("*", "dimension"):
                last = get_column_letter(max(column + 1, *map(len, self.grid)))
                extent.setAttribute("ref", f"A1:{last}{len(self.grid)}")
        book = self._parsed(_BOOK)
        for calculation in book.getElementsByTagNameNS("*", "calcPr"):
            calculation.setAttribute("fullCalcOnLoad", "1")  # so that totals take in the grades
        parts = {self._part: sheet.toxml("UTF-8"), _BOOK: book.toxml("UTF-8")}
        return repacked(self._archive, parts)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _element(sheet: Document, beside: Element, name: str) -> Element:
    """A new element in the namespace of another."""
    tag = f"{beside.prefix}:{name}" if beside.prefix else name
    return sheet.createElementNS(beside.namespaceURI, tag)


def _cell_in(sheet: Document, row: Element, number: int, column: int) -> Element:
    """The cell at a column, which is made if it is not there. Cells need not state their place."""
    place, before = 0, None
    for cell in row.getElementsByTagNameNS("*", "c"):
        letters = cell.getAttribute("r").rstrip("0123456789")
        place = column_index_from_string(letters) if letters else place + 1
        if place == column + 1:
            return cell
        if place > column + 1:
            before = cell
            break
    made = _element(sheet, row, "c")
    made.setAttribute("r", f"{get_column_letter(column + 1)}{number}")
    row.insertBefore(made, before)
    if row.hasAttribute("spans"):
        row.removeAttribute("spans")
    return made


def _put(sheet: Document, cell: Element, change: Change) -> None:
    if cell.getElementsByTagNameNS("*", "f"):
        raise BadInput(
            f"Cell {cell.getAttribute('r')} holds a formula, which a grade would destroy. Name "
            "another column with the column option."
        )
    for child in list(cell.childNodes):
        cell.removeChild(child)
    if isinstance(change, str):
        cell.setAttribute("t", "inlineStr")
        holder = cell.appendChild(_element(sheet, cell, "is"))
        text = holder.appendChild(_element(sheet, cell, "t"))
        text.appendChild(sheet.createTextNode(stored_text(change)))
    else:
        cell.setAttribute("t", "n")
        cell.appendChild(_element(sheet, cell, "v")).appendChild(sheet.createTextNode(str(change)))
