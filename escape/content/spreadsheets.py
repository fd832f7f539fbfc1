"""Tables whose text stays text in a spreadsheet, and their CSV files."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence

from escape.common.direction import contained

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

_EXACT_DIGITS = 15

_ILLEGAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# Split on the wrong separator, a file's quotes protect nothing, and any of these starts a cell.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=(?:[^\S\t\r\n]|")*+[=+\-@＝＋－＠])')
# Excel would round these, show them with an exponent, drop their zeros or make dates of them.
_MISREAD = re.compile(r"[0-9]{12,255}|0[0-9]{1,11}|[0-9]{1,4}[/-][0-9]{1,4}")


def legal(text: str) -> str:
    """Text without what no spreadsheet can hold."""
    return _ILLEGAL.sub("", text)


def storable(cell: Cell) -> Cell:
    """A cell that a spreadsheet can hold. A number that it would spoil becomes text."""
    if isinstance(cell, str):
        return contained(legal(cell))
    too_long = isinstance(cell, int) and abs(cell) >= 10**_EXACT_DIGITS
    return str(cell) if too_long or (isinstance(cell, float) and not math.isfinite(cell)) else cell


def would_change(text: str) -> bool:
    """Whether a spreadsheet would make something else of this text, if it were typed in."""
    return bool(_FORMULA.match(text) or _MISREAD.fullmatch(text))


def inert(text: str) -> str:
    """Text for a CSV file, with an apostrophe wherever a formula could start."""
    text = _INNER_FORMULA.sub("'", legal(text))
    return f"'{text}" if _FORMULA.match(text) else text


def csv_bytes(rows: Rows) -> bytes:
    """A file for a spreadsheet: UTF-8 with a mark, without which Excel garbles accents.

    CSV has no types, so text is made inert, and digits that Excel would change are written as
    `="007"`.
    """
    return csv_text([_for_csv(storable(cell)) for cell in row] for row in rows).encode("utf-8-sig")


def csv_text(rows: Rows) -> str:
    """Cells exactly as they are given. The caller makes users' text `inert`."""
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()


def _for_csv(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    if _MISREAD.fullmatch(cell):
        return f'="{cell}"'
    # A formula cannot quote more than 255 characters.
    return f"'{cell}" if len(cell) > 255 and cell.isdecimal() else inert(cell)
