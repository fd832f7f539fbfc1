"""The sheets of an .xls workbook: calamine's values, with the formatting from its own records."""

import struct

from escape.common.errors import BadInput
from escape.content.quizzes.sheets.biff import Biff, BiffGlobals, FontChanges, records
from escape.content.quizzes.sheets.calamine_process import SheetValues, calamine_values
from escape.content.quizzes.sheets.cells import require_few_rows
from escape.content.quizzes.sheets.stored import (
    DAMAGED_BOOK,
    RUN_COST,
    Address,
    BookLimits,
    StoredCell,
    StoredSheet,
    require_few_sheets,
)
from escape.content.quizzes.sheets.xls_drawings import add_drawings, stored_pictures

_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_CELLS = {
    *(Biff.FORMULA, Biff.NUMBERS, Biff.RICH_LABEL, Biff.SHARED_LABEL, Biff.NUMBER, Biff.LABEL),
    *(Biff.BOOLEAN_OR_ERROR, Biff.SHORT_NUMBER),
}
_COLUMNS = 256
_USUAL_HEIGHT, _USUAL_WIDTH = 255, 2340
_CHART_SHEET = 2


def xls_sheets(data: bytes, stream: bytes, limits: BookLimits) -> list[StoredSheet] | None:
    """Every sheet in order, or None if the workbook has a password."""
    try:
        shared = BiffGlobals(stream)
        if shared.has_password:
            return None
        require_few_sheets(len(shared.sheets))
        scans = [_SheetScan(shared, stream, start, limits) for start, _, _ in shared.sheets]
        if (named := calamine_values(data)) is None:
            raise BadInput(DAMAGED_BOOK)
        pictures, sheets = stored_pictures(bytes(shared.pictures)), []
        for scan, (name, values), (_, hiding, kind) in zip(
            scans, named, shared.sheets, strict=True
        ):
            sheet = scan.finished({} if kind == _CHART_SHEET else values, pictures)
            sheet.name, sheet.hidden = name, bool(hiding & 3)
            sheets.append(sheet)
    except BadInput:
        raise
    except (struct.error, IndexError, ValueError) as error:
        raise BadInput(DAMAGED_BOOK) from error
    return sheets


class _SheetScan:
    """One sheet's records. They are held to the limits before calamine sees the file."""

    def __init__(self, shared: BiffGlobals, stream: bytes, start: int, limits: BookLimits) -> None:
        self._shared, self._limits = shared, limits
        self._sheet = StoredSheet("")
        self._styles: dict[Address, int] = {}
        self._changes: dict[Address, FontChanges] = {}
        self._errors: SheetValues = {}  # calamine gives these as empty cells
        self._heights: dict[int, int] = {}
        self._widths: dict[int, int] = {}
        self._objects: list[tuple[int, bytes]] = []
        self._drawing = bytearray()
        for kind, parts in records(stream, start):
            limits.walk(len(parts))
            if kind in _CELLS:
                self._note_cell(kind, parts[0])
            else:
                self._note_layout(kind, parts)
        rows = {row for row, _ in self._styles}
        require_few_rows(len(rows))
        # calamine makes room for every cell up to the last row and column.
        last_column = max((column for _, column in self._styles), default=0)
        limits.walk((max(rows, default=0) + 1) * (last_column + 1))

    def finished(self, values: SheetValues, pictures: list[bytes]) -> StoredSheet:
        for address, value in (values | self._errors).items():
            if isinstance(value, str) and (changes := self._changes.get(address)):
                value = self._shared.runs(value, changes)
            look = self._shared.look(self._styles.get(address, 0))
            self._sheet.cells[address] = StoredCell(value, look)
        sizes = (
            lambda row: self._heights.get(row, _USUAL_HEIGHT),
            lambda column: self._widths.get(column, _USUAL_WIDTH),
        )
        add_drawings(self._sheet, self._objects, pictures, sizes, self._limits)
        return self._sheet

    def _note_cell(self, kind: int, body: bytes) -> None:
        row, column, style = struct.unpack_from("<3H", body)
        address = (row, column)
        self._styles[address] = style
        if kind == Biff.NUMBERS:
            for step, (style,) in enumerate(struct.iter_unpack("<H4x", body[4:-2])):
                self._styles[row, column + step] = style
            self._limits.walk(len(body) // 6)
        elif kind == Biff.SHARED_LABEL:
            length, changes = self._shared.strings[struct.unpack_from("<I", body, 6)[0]]
            self._limits.hold_characters(length + RUN_COST * len(changes))
            self._changes[address] = changes
        elif kind == Biff.RICH_LABEL and not self._shared.is_recent:
            (length,) = struct.unpack_from("<H", body, 6)
            self._changes[address] = [*struct.iter_unpack("BB", body[9 + length :])]
        elif kind == Biff.BOOLEAN_OR_ERROR and body[7]:
            self._errors[address] = _ERRORS.get(body[6], "#N/A")
        elif kind == Biff.FORMULA and body[6] == 2 and body[12:14] == b"\xff\xff":
            self._errors[address] = _ERRORS.get(body[8], "#N/A")

    def _note_layout(self, kind: int, parts: list[bytes]) -> None:
        body, sheet = parts[0], self._sheet
        if kind == Biff.ROW:
            row, height, flags = struct.unpack_from("<H4xH4xH", body)
            self._heights[row] = height & 0x7FFF
            if flags & 0x20:
                sheet.hidden_rows.add(row)
        elif kind == Biff.COLUMNS:
            first, last, width, flags = struct.unpack_from("<3H2xH", body)
            columns = range(first, min(last + 1, _COLUMNS))
            self._limits.walk(len(columns))
            self._widths |= dict.fromkeys(columns, width)
            sheet.hidden_columns.update(columns if flags & 1 else ())
        elif kind == Biff.MERGES:
            for top, bottom, left, right in struct.iter_unpack("<4H", body[2:]):
                sheet.merges.append(((top, left), (bottom, right)))
        elif kind == Biff.NOTE:
            sheet.unread.append(("comment", struct.unpack_from("<HH", body)))
        elif kind == Biff.DRAWING:
            self._drawing += b"".join(parts)
        elif kind == Biff.OBJECT:
            self._objects.append((struct.unpack_from("<H", body, 4)[0], bytes(self._drawing)))
            # On a sheet with many shapes, the next one's records continue this one.
            self._drawing = bytearray(b"".join(parts[1:]))
