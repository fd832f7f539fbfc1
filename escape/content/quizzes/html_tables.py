"""Keeping a table's cells in their columns, when it is written as lines of text."""

import re
from collections.abc import Mapping

_DIVIDER = " | "
_WIDEST = 30  # columns that a merged cell is followed across


class TableGrid:
    """Counts the columns that merged cells take up."""

    def __init__(self) -> None:
        self._row = 0
        self._written = 0  # the column of the last cell
        self._next = 0
        self._taken_until: dict[int, int] = {}  # for a column, the first row in which it is free

    def dividers(self, cell: Mapping[str, str], *, starts_row: bool) -> str:
        """What to write before a cell with these attributes."""
        if starts_row:
            self._row, self._written, self._next = self._row + 1, 0, 0
        column = self._next
        while self._taken_until.get(column, 0) > self._row:
            column += 1
        self._next = column + _span(cell.get("colspan", ""))
        for covered in range(column, min(self._next, _WIDEST)):
            self._taken_until[covered] = self._row + _span(cell.get("rowspan", ""))
        passed, self._written = column - self._written, column
        return _DIVIDER * passed


def _span(value: str) -> int:
    return min(int(value), _WIDEST) if re.fullmatch("[1-9][0-9]{0,3}", value) else 1
