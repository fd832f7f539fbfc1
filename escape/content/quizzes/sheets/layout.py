"""Which of a table's columns holds what."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from escape.common.wording import quote, series, shorten
from escape.content.quizzes.model import Column, ColumnRole
from escape.content.quizzes.sheets.cells import Sheet, SheetRow

Tool = Literal["Kahoot", "Blooket", "Quizizz", "Gimkit", "Quizlet", ""]
KeyForm = Literal["position", "letter", "text"]
# How strongly a header suggests that keys count from 0: it says "1-4", it says nothing, a program
# wrote it, it says "index", or it says "0-3".
ZeroHint = Literal["denied", "", "program", "index", "stated"]

_SAMPLES = 3
_LONGEST_NAME = 40


class ColumnLayout(Struct, frozen=True):
    """Columns by their job. Options are known by their position, counted from 1."""

    question: int | None
    key: int | None
    tool: Tool = ""
    key_form: KeyForm | None = None  # where the tool or the header says
    zero_hint: ZeroHint = ""
    options: dict[int, int] = {}  # from a position to its column
    listed: int | None = None  # all the options in one cell
    are_within: bool = False  # the question's heading says that the options are in its cell
    flags: dict[int, int] = {}  # each option's points, or whether it is right
    option_pictures: dict[int, int] = {}
    right: tuple[int, ...] = ()  # more keys
    also: tuple[int, ...] = ()  # more answers to accept, of which a cell may list several
    wrong: tuple[int, ...] = ()
    lists_wrong: bool = False  # the one column of wrong options may have several in a cell
    pictures: tuple[int, ...] = ()
    sounds: tuple[int, ...] = ()
    instructions: tuple[int, ...] = ()
    alt: int | None = None
    kind: int | None = None
    hint: int | None = None
    explanation: int | None = None
    topic: int | None = None
    marking: int | None = None
    exact: int | None = None  # yes or no
    understood: frozenset[int] = frozenset()  # whether used or not, these hold no options
    unremarkable: frozenset[int] = frozenset()  # row numbers, and a tool's time limits
    is_glossary: bool = False  # headed with words that could as well be a flashcard
    is_bare_pairs: bool = False  # two columns with no header, so that a third is a slip
    language: str = ""
    inferred: tuple[str, ...] = ()  # a sentence for each thing that no heading said
    fault: str = ""  # why no row can be read

    @property
    def offers_options(self) -> bool:
        return bool(self.options or self.wrong) or self.listed is not None

    @property
    def roles(self) -> dict[int, ColumnRole]:
        """Each column that is used, under the nearest of the roles that a teacher can give."""
        columns: dict[ColumnRole, tuple[int | None, ...]] = {
            "ignore": (self.kind,),
            "question": (self.question, *self.instructions),
            "answer": (self.key, *self.right, *self.flags.values()),
            "option": (self.listed, *self.options.values()),
            "wrong": self.wrong,
            "also": self.also,
            "hint": (self.hint,),
            "explanation": (self.explanation,),
            "topic": (self.topic,),
            "picture": (*self.pictures, *self.sounds, *self.option_pictures.values(), self.alt),
            "marking": (self.marking, self.exact),
        }
        return {c: role for role, group in columns.items() for c in group if c is not None}


class SheetTable(Struct, frozen=True):
    """The rows under one header, or those of a sheet that has none."""

    sheet: Sheet
    layout: ColumnLayout
    header: SheetRow | None
    rows: list[SheetRow]

    def columns(self) -> list[Column]:
        """The columns as they were understood, for the teacher to correct."""
        rows = [self.header, *self.rows] if self.header else self.rows
        roles = self.layout.roles
        samples: dict[int, list[str]] = {column: [] for column in roles}
        for row in rows:
            for column in row.filled:
                found = samples.setdefault(column, [])
                if row is not rows[0] and len(found) < _SAMPLES:
                    found.append(row[column].text)
        return [
            Column(rows[0][at].text, tuple(samples.get(at, ())), roles.get(at, "ignore"))
            for at in range(max(samples, default=-1) + 1 if rows else 0)
        ]


def _column_name(header: SheetRow | None, column: int) -> str:
    """A column as a sentence names it: by a heading of its own, or else by its letter."""
    text = " ".join(header[column].text.split()) if header else ""
    if header and text and header.cells.count(header[column]) == 1:
        return quote(shorten(text, _LONGEST_NAME))
    high, low = divmod(column, 26)
    return f"{chr(ord('A') + high - 1) if high else ''}{chr(ord('A') + low)}"


def column_names(header: SheetRow | None, columns: Iterable[int]) -> str:
    """Such as `column C`, or `columns “Level” and “Source”`."""
    names = [_column_name(header, column) for column in columns]
    return f"{'column' if len(names) == 1 else 'columns'} {series(names)}"
