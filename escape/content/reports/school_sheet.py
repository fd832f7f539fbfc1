"""A table that a teacher uploads, to have one column of it filled."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from escape.common.errors import BadInput

Change = str | float  # a heading or a grade

LARGEST_LIST = 2 << 20  # bytes
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 10_000, 1000, 200_000
NOT_A_LIST = "That is not a CSV file or an .xlsx workbook. Export your class as one of those."


class SchoolSheet(ABC):
    """Rows and columns are counted from 0."""

    grid: list[list[str]]
    title: str = ""  # if its file has other sheets

    def is_percent(self, row: int, column: int) -> bool:
        """Whether a cell would show 0.5 as 50%."""
        return False

    @abstractmethod
    def written(self, column: int, header: int, changes: Mapping[int, Change]) -> bytes:
        """The whole file, with one column's cells changed in some rows."""


def require_small(rows: int, columns: int, cells: int) -> None:
    """Refuse a table as soon as it is past a limit."""
    sizes = (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (cells, MOST_CELLS, "cells"),
    )
    for size, limit, unit in sizes:
        if size > limit:
            raise BadInput(
                f"The file has over {limit:,} {unit}, which is the limit. Export only this class, "
                "with fewer columns."
            )
