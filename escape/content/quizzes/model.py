"""What reading a quiz file gives, whatever its format."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.common.wording import quote, series
from escape.content.quizzes.pictures import illustrated, without_pictures
from escape.content.quizzes.playable import Unplayable, playable
from escape.rules.rooms.model import Question

NONE_FOUND = "No questions were found"  # how the refusal of an unknown layout begins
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


def require_few_questions(questions: int) -> None:
    """Refuse a file that is past the limit."""
    if questions > MOST_IN_A_FILE:
        raise BadInput(f"The file has over {MOST_IN_A_FILE:,} questions, which is the limit.")


class ReadAs(Struct, frozen=True, omit_defaults=True):
    """What the teacher has said about a file. The rest is worked out from the file itself."""

    locale: str = ""  # the uploader's, such as "pl" or "pt-BR"; it is only a hint
    encoding: str = ""
    columns: tuple[ColumnRole, ...] = ()  # of a sheet, from its first column on
    header: bool | None = None  # whether the first row of that sheet is a header
    decimal_mark: Literal["", ".", ","] = ""
    alternatives: Literal["", "split", "whole"] = ""  # for keys that could be one or several
    count_from: Literal["", "0", "1"] = ""  # a sheet's numbered keys, where it does not show which
    reverse: bool = False  # flashcards: show the back, and ask for the front
    multiple_choice: bool = False  # flashcards: offer other cards' backs as wrong options
    instruction: str = ""  # for the questions that have none
    keep_unillustrated: bool = False  # questions whose pictures are not in the file


AS_FOUND = ReadAs()


class Doubt(Struct, frozen=True):
    """Something that the file does not settle, which the preview asks the teacher."""

    setting: Literal["encoding", "decimal_mark", "alternatives", "count_from"]  # of `ReadAs`
    question: str
    choices: dict[str, str]  # each value, with what it would mean in this file
    assumed: str  # the value that this reading used


class Column(Struct, frozen=True):
    """A sheet's column as it was understood, for the teacher to correct."""

    heading: str  # its first cell, whether or not that is a header
    samples: tuple[str, ...]  # up to three of the cells below
    role: ColumnRole


class UnclearSheet(BadInput):
    """A table that gives no questions until the teacher says how to read it."""

    def __init__(self, message: str, reading: "Reading") -> None:
        super().__init__(message)
        self.columns, self.has_header = reading.columns, reading.has_header
        self.doubts = [doubt for doubt in reading.doubts if not doubt.assumed]


class PicturesMissing(BadInput):
    """A file that has questions only if they are kept without their pictures."""


class Skipped(Struct, frozen=True):
    """A question that was left out."""

    where: str  # such as "row 9", "line 12" or "sheet Quiz, row 4"
    text: str
    reason: str
    unillustrated: Question | None = None  # the question, if all that it lacks is its picture
    marked: Question | None = None  # and then the same, still with its pictures' marks
    place: int = 0  # among the questions that were kept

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
    has_long_backs: bool = False  # some cards were skipped that another way of asking would keep
    language: str = ""  # of a sheet's headers, such as "de"
    separator: str = ""  # between the cells of a table in text
    plain_numbers: set[str] = set()  # keys that the file stores as numbers, so 1.250 is not 1250

    def add(self, where: str, text: str, read: Callable[[], Question]) -> None:
        """Keep the question that `read` gives or, if it is `Unplayable`, list the reason."""
        require_few_questions(len(self.questions) + len(self.skipped) + 1)
        text = without_pictures(text)
        try:
            found = illustrated(marked := read(), self.files.get)
            question = playable(found.question)
        except Unplayable as reason:
            self.skipped.append(Skipped(where, text, str(reason)))
            return
        self.pictures |= found.pictures
        if found.missing:
            absent = (
                f"Its picture, {series(map(quote, found.missing))}, is only named or linked to."
            )
            self.skipped.append(Skipped(where, text, absent, question, marked, len(self.questions)))
            return
        self.questions.append(question)
        if found.dropped:
            self.warnings.append(f"In {where}, a picture in {series(found.dropped)} is not shown.")

    def supply(self, find: Callable[[str], bytes | None]) -> None:
        """Take in the questions whose pictures can be found beside the file."""

        def supplied(skipped: Skipped) -> Question | None:
            assert skipped.marked
            found = illustrated(skipped.marked, lambda name: self.files.get(name) or find(name))
            self.pictures |= found.pictures
            return None if found.missing else playable(found.question)

        self._take_in(supplied)

    def keep_unillustrated(self) -> None:
        """Take in the questions that lack only their pictures."""
        if places := [skipped.where for skipped in self.skipped if skipped.unillustrated]:
            self.warnings.append(f"Kept without a picture: {series(places)}.")
        self._take_in(lambda skipped: skipped.unillustrated)

    def _take_in(self, question_of: Callable[[Skipped], Question | None]) -> None:
        left, taken = [], 0
        for skipped in self.skipped:
            if skipped.marked and (question := question_of(skipped)):
                self.questions.insert(skipped.place + taken, question)
                taken += 1
            else:
                left.append(replace(skipped, place=skipped.place + taken))
        self.skipped = left
