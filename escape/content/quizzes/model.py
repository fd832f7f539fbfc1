"""What reading a quiz file gives, whatever its format."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from escape.common.errors import BadInput
from escape.common.wording import quote, series
from escape.content.quizzes.pictures import illustrated, without_pictures
from escape.content.quizzes.playable import Unplayable, playable
from escape.rules.rooms.model import Question

LARGEST_QUIZ = 10 << 20  # bytes
MOST_IN_A_FILE = 5000  # questions, playable or not

ColumnRole = Literal[
    "question",
    "answer",  # the key: an answer to type, or an option's text, letter or position
    "option",  # one of several, of which the key names the right one
    "wrong",  # a wrong option, beside a key that is the right one's text
    "also",  # another right answer
    "hint",
    "explanation",
    "topic",
    "picture",
    "marking",
    "ignore",
]


class ReadAs(Struct, frozen=True, omit_defaults=True):
    """What the teacher has said about a file. The rest is worked out from the file itself."""

    locale: str = ""  # the uploader's, such as "pl" or "pt-BR"; it is only a hint
    encoding: str = ""
    columns: tuple[ColumnRole, ...] = ()  # of a sheet, from its first column on
    header: bool | None = None  # whether the first row of that sheet is a header
    decimal_mark: Literal["", ".", ","] = ""
    alternatives: Literal["", "split", "whole"] = ""  # for keys that could be one or several
    reverse: bool = False  # flashcards: show the back, and ask for the front
    multiple_choice: bool = False  # flashcards: offer other cards' backs as wrong options
    instruction: str = ""  # for the questions that have none
    keep_unillustrated: bool = False  # questions whose pictures are not in the file


AS_FOUND = ReadAs()


class Doubt(Struct, frozen=True):
    """Something that the file does not settle, which the preview asks the teacher."""

    setting: Literal["encoding", "decimal_mark", "alternatives"]  # the field of `ReadAs`
    question: str
    choices: dict[str, str]  # each value, with what it would mean in this file
    assumed: str  # the value that this reading used


class Column(Struct, frozen=True):
    """A sheet's column as it was understood, for the teacher to correct."""

    heading: str  # its first cell, whether or not that is a header
    samples: tuple[str, ...]  # up to three of the cells below
    role: ColumnRole


class UnclearSheet(BadInput):
    """A table that gives no questions until the teacher says which column is which."""

    def __init__(self, message: str, columns: list[Column], *, has_header: bool) -> None:
        super().__init__(message)
        self.columns, self.has_header = columns, has_header


class PicturesMissing(BadInput):
    """A file that has questions only if they are kept without their pictures."""


class Skipped(Struct, frozen=True):
    """A question that was left out."""

    where: str  # such as "row 9", "line 12" or "sheet Quiz, row 4"
    text: str
    reason: str
    unillustrated: Question | None = None  # the question, if all that it lacks is its picture

    def __str__(self) -> str:
        return f"{self.where}{f', {quote(self.text)}' if self.text else ''}: {self.reason}"


class Reading(Struct):
    """A file's questions in its own order, and all that the teacher should know about them."""

    format: str  # such as "Kahoot spreadsheet"
    questions: list[Question] = []
    skipped: list[Skipped] = []
    warnings: list[str] = []  # about what was kept or not used; each names its place
    doubts: list[Doubt] = []
    files: dict[str, bytes] = {}  # by the name in a picture's mark; set before its question
    pictures: dict[str, bytes] = {}  # those that are used, by their illustrations' ids
    columns: list[Column] = []  # of the first table, if the file is one
    has_header: bool = False
    is_flashcards: bool = False
    language: str = ""  # of a sheet's headers, such as "de"
    separator: str = ""  # between the cells of a table in text
    plain_numbers: set[str] = set()  # keys that the file stores as numbers, so 1.250 is not 1250

    def add(self, where: str, text: str, read: Callable[[], Question]) -> None:
        """Keep the question that `read` gives or, if it is `Unplayable`, list the reason."""
        if len(self.questions) + len(self.skipped) >= MOST_IN_A_FILE:
            raise BadInput(f"The file has over {MOST_IN_A_FILE:,} questions, which is the limit.")
        text = without_pictures(text)
        try:
            found = illustrated(read(), self.files)
            question = playable(found.question)
        except Unplayable as reason:
            self.skipped.append(Skipped(where, text, str(reason)))
            return
        self.pictures |= found.pictures
        if found.missing:
            absent = f"Its picture, {series(map(quote, found.missing))}, is not in the file."
            self.skipped.append(Skipped(where, text, absent, question))
            return
        self.questions.append(question)
        if found.dropped:
            self.warnings.append(f"In {where}, a picture in {series(found.dropped)} is not shown.")

    def keep_unillustrated(self) -> None:
        """Keep the questions that lack only their pictures, after the others."""
        for skipped in self.skipped:
            if skipped.unillustrated:
                self.questions.append(skipped.unillustrated)
                self.warnings.append(f"The question in {skipped.where} is without its picture.")
        self.skipped = [skipped for skipped in self.skipped if not skipped.unillustrated]
