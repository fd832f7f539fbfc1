"""What a workbook stores, in the same terms whichever program saved it."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from escape.common.errors import BadInput
from escape.content.quizzes.model import LARGEST_QUIZ

MOST_SHEETS = 100
MOST_PLACES = 4 << 20  # rows and cells walked past, empty or not; a sheet has 1 << 20 rows
MOST_TEXT = 2 * LARGEST_QUIZ  # characters; many cells can share one stored string
RUN_COST = 40  # the characters that a change of font counts as
MOST_DRAWN = 20_000  # pictures and shapes
WIDEST_PICTURE = 200  # rows or columns

DAMAGED_BOOK = (
    "The workbook is damaged. Open it in a spreadsheet and save it again as .xlsx or CSV."
)
TOO_MANY_CELLS = (
    "The workbook has too many cells, counting empty ones with formatting. "
    "Copy the questions to a new workbook, or save them as CSV."
)
LOST_PICTURE = "picture"  # the name in a mark whose bytes cannot be found

Address = tuple[int, int]  # a row and a column, both from 0
Unread = Literal["comment", "text box", "equation", "chart", "drawing", "picture"]


class CellFont(Struct, frozen=True):
    """The parts of a font that can carry meaning."""

    script: Literal["", "raised", "lowered"] = ""
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    coloured: bool = False


class CellLook(Struct, frozen=True):
    """The formatting of a whole cell."""

    font: CellFont = CellFont()
    filled: bool = False
    number_format: str = "General"  # as Excel writes it


class TextRun(Struct, frozen=True):
    """A stretch of a cell's text."""

    text: str
    font: CellFont | None = None  # the cell's own, if none


class StoredCell(Struct, frozen=True):
    """A cell with something in it."""

    value: object  # text that has several fonts is a tuple of `TextRun`
    look: CellLook = CellLook()
    fault: str = ""


class PlacedPicture(Struct, frozen=True):
    """A picture's mark, and how much of the picture lies in each row and column."""

    mark: str
    rows: dict[int, float]
    columns: dict[int, float]


class StoredSheet(Struct):
    """A worksheet, as its reader fills it in."""

    name: str
    hidden: bool = False
    cells: dict[Address, StoredCell] = {}
    pictures: list[PlacedPicture] = []
    files: dict[str, bytes] = {}
    merges: list[tuple[Address, Address]] = []  # the first and last cell of each
    hidden_rows: set[int] = set()
    hidden_columns: set[int] = set()
    unread: list[tuple[Unread, Address | None]] = []

    def put_picture(self, mark: str, address: Address) -> None:
        """Add a picture that lies within one cell."""
        self.pictures.append(PlacedPicture(mark, {address[0]: 1}, {address[1]: 1}))


class BookLimits:
    """Keeps count against the limits that a workbook's sheets share."""

    def __init__(self) -> None:
        self._places = self._characters = self._drawn = 0

    def walk(self, places: int) -> None:
        self._places += places
        if self._places > MOST_PLACES:
            raise BadInput(TOO_MANY_CELLS)

    def hold(self, value: object, times: int = 1) -> None:
        if isinstance(value, str):
            self.hold_characters(len(value) * times)
        elif isinstance(value, tuple):
            self.hold_characters(sum(len(run.text) + RUN_COST for run in value) * times)

    def hold_characters(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MOST_TEXT:
            raise BadInput(f"The workbook has over {MOST_TEXT >> 20} MB of text, the limit.")

    def draw(self) -> None:
        self._drawn += 1
        if self._drawn > MOST_DRAWN:
            raise BadInput(f"The workbook has over {MOST_DRAWN:,} pictures and shapes, the limit.")


def require_few_sheets(sheets: int) -> None:
    """Refuse a workbook of more sheets than a quiz has."""
    if sheets > MOST_SHEETS:
        raise BadInput(f"The workbook has over {MOST_SHEETS} sheets, which is the limit.")


def is_ink(rgb: str) -> bool:
    """Whether a font's colour is a colour, and not black or a dark grey."""
    channels = bytes.fromhex(rgb[-6:])
    return max(channels) - min(channels) > 40 or max(channels) > 110


def is_tint(rgb: str) -> bool:
    """Whether a fill can be told from white."""
    return min(bytes.fromhex(rgb[-6:])) < 248


def spread(
    first: int, offset: float, length: float, size: Callable[[int], float]
) -> dict[int, float]:
    """How much of a picture lies in each row or column, from `offset` into the `first` of them."""
    shares = {}
    start, end = -offset, max(length, 1e-6)
    for index in range(first, first + WIDEST_PICTURE):
        if (inside := min(start + size(index), end) - max(start, 0)) > 0:
            shares[index] = round(inside / end, 4)
        start += size(index)
        if start >= end:
            break
    return shares or {first: 1}


def spread_between(
    start: tuple[int, float], end: tuple[int, float], size: Callable[[int], float]
) -> dict[int, float]:
    """The same, from an index and an offset at each end."""
    crossed = range(start[0], min(end[0], start[0] + WIDEST_PICTURE))
    return spread(*start, sum(map(size, crossed)) + end[1] - start[1], size)
