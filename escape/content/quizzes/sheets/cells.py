"""A table's cells as text, whether they came from a workbook or a text file."""

import re

from msgspec import Struct

from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.content.quizzes.model import MOST_IN_A_FILE

MOST_ROWS = 4 * MOST_IN_A_FILE  # with anything in them; templates number their unused rows
MOST_COLUMNS = 100
LONGEST_CELL = 20_000
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
RETYPE = "Format the cell as text and type it again."

_SHORT_MONTHS = [month[:3] for month in MONTHS]
_MONTH = "|".join(_SHORT_MONTHS)
_SAVED_DATE = re.compile(rf"(?P<day>[0-9]{{1,2}})-(?P<month>{_MONTH})|({_MONTH})-[0-9]{{2}}")
_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)")


class SheetCell(Struct, frozen=True):
    """What a cell shows, and any reason not to trust that."""

    text: str = ""
    fault: str = ""  # a sentence, if the text is not what was typed
    date_parts: tuple[int, ...] = ()  # the numbers from which a spreadsheet made a date
    is_date: bool = False  # the wording is ours, since a workbook keeps only the day
    is_number: bool = False  # a workbook stores it as one, so a "." in it is a decimal point
    unrounded: str = ""  # the number in full, if the cell shows it rounded
    pictures: tuple[str, ...] = ()  # the marks of those that are in it, or start over it
    stands_out: bool = False  # all of it is bold, underlined, coloured or filled

    @property
    def is_error(self) -> bool:
        return bool(_ERROR.fullmatch(self.text))


EMPTY = SheetCell()


class SheetRow(Struct, frozen=True):
    """A row with something in it."""

    number: int
    cells: list[SheetCell]
    fault: str = ""  # a sentence, if the whole row must be left out
    spaced: frozenset[int] = frozenset()  # the columns that text gave with a space before them
    note: str = ""  # a clause, if the teacher should check how it was read

    def __getitem__(self, column: int | None) -> SheetCell:
        return self.cells[column] if column is not None and column < len(self.cells) else EMPTY

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.text]


class Sheet(Struct, frozen=True):
    """One table."""

    rows: list[SheetRow]
    name: str = ""
    separator: str = ""  # none in a workbook
    hidden: bool = False
    files: dict[str, bytes] = {}  # its pictures, by the names in their marks
    remarks: list[str] = []  # a sentence for each thing on it that was not read
    is_cards: bool = False  # it is known to hold a front and then a back in each row
    has_header: bool = False  # its format says that the first row is one


def date_fault(shown: str) -> str:
    """Why a date cannot stand for what was typed."""
    return (
        f"The spreadsheet made a date, {quote(shown)}, perhaps out of something like 1/2. {RETYPE}"
    )


def text_cell(text: str) -> SheetCell:
    """A cell of text. `2-Jan` is how Excel saves a `1/2` that it took for a date."""
    if not (text := text.strip()):
        return EMPTY
    if date := _SAVED_DATE.fullmatch(text):
        parts = (int(date["day"]), _SHORT_MONTHS.index(date["month"]) + 1) if date["day"] else ()
        return SheetCell(text, date_fault(text), parts)
    return SheetCell(text)


def require_few_rows(rows: int) -> None:
    """Refuse a table that is too long to be a quiz."""
    if rows > MOST_ROWS:
        raise BadInput(
            f"The file has over {MOST_ROWS:,} rows. The limit is {MOST_IN_A_FILE:,} questions."
        )
