"""The sheets of an .xlsx workbook. Importing this loads openpyxl, which is slow."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents
from openpyxl.xml.functions import iterparse

from escape.errors import BadInput
from escape.quizzes.foreign import refuse_other_archives
from escape.quizzes.model import LARGEST_UNPACKED
from escape.quizzes.sheet_cells import MOST_COLUMNS, Cell, Row, Sheet, require_few_rows
from escape.quizzes.sheet_values import cell_of
from escape.wording import quote

MOST_PARTS = 5000
MOST_TAGS = 1_500_000  # time goes on tags, not bytes; 5,000 full rows have about 500,000
MOST_SHEETS = 100
MOST_ROW_NUMBERS = 3 << 20  # in all sheets, empty rows included; one sheet has 1 << 20

_DAMAGED = "The workbook is damaged. Open it in a spreadsheet and save it again as .xlsx or CSV."
_PICTURE = "It has a picture, which a room cannot show."
_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing}"

_Place = tuple[int, int]  # a row from 1, and a column from 0


def sheets_in(data: bytes) -> list[Sheet]:
    """Every worksheet, in order."""
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about features that openpyxl would lose on saving
            refuse_other_archives(archive.namelist())
            _require_small(archive)
            return list(_sheets(data, archive))
    except BadInput:
        raise
    except Exception as error:  # openpyxl has no one exception for a bad file
        raise BadInput(_DAMAGED) from error


def _require_small(archive: ZipFile) -> None:
    parts = archive.infolist()
    if len(parts) > MOST_PARTS:
        raise BadInput(f"The workbook has over {MOST_PARTS:,} parts, which is the limit.")
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise BadInput(
            f"The workbook unpacks to over {LARGEST_UNPACKED >> 20} MB, which is the limit."
        )
    tags = 0
    for part in parts:
        if part.flag_bits & 1:
            raise BadInput("The file is protected by a password. Save a copy without one.")
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadInput(_DAMAGED)
        # In pieces, so that a part that lies about its size fails before it fills memory.
        with archive.open(part) as stream:
            while piece := stream.read(1 << 20):
                tags += piece.count(b"<")
                if tags > MOST_TAGS:
                    raise BadInput(
                        "The workbook has too many cells, counting empty ones with formatting. "
                        "Copy the questions to a new workbook, or save them as CSV."
                    )


def _sheets(data: bytes, archive: ZipFile) -> Iterator[Sheet]:
    with closing(_open(data, results=False)) as book:
        if len(book.worksheets) > MOST_SHEETS:
            raise BadInput(f"The workbook has over {MOST_SHEETS} sheets, which is the limit.")
        results = None
        rows = row_numbers = 0
        for index, sheet in enumerate(book.worksheets):
            if sheet.sheet_state != "visible":
                yield Sheet([], sheet.title, hidden=True)
                continue
            table: dict[int, list[Cell]] = {}
            formulas: set[_Place] = set()
            number = 0
            for number, cells in _rows(sheet):
                formulas |= {(number, i) for i, cell in enumerate(cells) if cell.data_type == "f"}
                read = [*map(_cell, cells)]
                if any(cell.text for cell in read):
                    table[number] = read
                    require_few_rows(rows := rows + 1)
            if (row_numbers := row_numbers + number) > MOST_ROW_NUMBERS:
                raise BadInput("The workbook has too many rows, counting empty ones.")
            if formulas:
                results = results or _open(data, results=True)
                _fill_in_results(table, formulas, results.worksheets[index])
            pictures = set(_picture_rows(archive, sheet._worksheet_path))
            found = (Row(n, cells, _PICTURE * (n in pictures)) for n, cells in table.items())
            yield Sheet([row for row in found if row.filled], sheet.title)


def _open(data: bytes, *, results: bool) -> Any:
    return load_workbook(BytesIO(data), read_only=True, data_only=results, keep_links=False)


def _rows(sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    sheet.reset_dimensions()  # the stated size is often wrong, in either direction
    previous = None
    rows = islice(sheet.iter_rows(max_col=MOST_COLUMNS), 1 << 20)
    for number, cells in enumerate(rows, 1):
        if cells is previous:  # openpyxl gives one and the same tuple for all missing rows
            continue
        previous = cells
        used = [
            i for i, cell in enumerate(cells) if cell.value is not None or cell.data_type != "n"
        ]
        yield number, cells[: used[-1] + 1] if used else ()


def _cell(cell: Any) -> Cell:
    if cell.data_type == "f":
        formula = cell.value if isinstance(cell.value, str) else "=…"
        return Cell(
            formula,
            f"The formula {quote(formula)} has no saved result. Open the file in a spreadsheet "
            "and save it again or, if that is meant as text, put an apostrophe before it.",
        )
    is_styled = cell.value is not None and not isinstance(cell.value, str)
    return cell_of(cell.value, cell.number_format if is_styled else "")


def _fill_in_results(table: dict[int, list[Cell]], formulas: set[_Place], sheet: Any) -> None:
    for number, cells in _rows(sheet):
        for column, cell in enumerate(cells):
            if (number, column) not in formulas:
                continue
            formula = table[number][column].text
            if "IMAGE(" in formula.upper():
                table[number][column] = Cell(formula, _PICTURE)
            elif cell.value is not None or cell.data_type == "str":  # "str" alone is empty text
                table[number][column] = _cell(cell)


def _picture_rows(archive: ZipFile, sheet_path: str) -> Iterator[int]:
    """The rows in which a picture or chart starts. Read-only openpyxl leaves these out."""
    folder, _, name = sheet_path.rpartition("/")
    names, links = set(archive.namelist()), f"{folder}/_rels/{name}.rels"
    if links not in names:
        return
    drawings = {x.target for x in get_dependents(archive, links) if x.Type.endswith("/drawing")}
    for path in drawings & names:
        with archive.open(path) as stream:
            for _, anchor in iterparse(stream):
                row = anchor.findtext(f"{_DRAWING}from/{_DRAWING}row")
                kinds = ("pic", "graphicFrame")
                if row and any(anchor.find(f".//{_DRAWING}{kind}") is not None for kind in kinds):
                    yield int(row) + 1
