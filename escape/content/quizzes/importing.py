"""From a quiz file to a room file, with what the teacher should see before using it."""

import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.common.wording import capitalised, count, shorten
from escape.content.pictures.intake import PictureIntake, require_few
from escape.content.quizzes.builder import Recipe, drawn, room_file
from escape.content.quizzes.model import Column, Doubt, Reading, Skipped
from escape.content.quizzes.pairs import each_pair, in_parts
from escape.content.quizzes.read import read_quiz
from escape.content.roomfile.limits import LONGEST_ALT
from escape.content.roomfile.writing import file_name
from escape.content.text_files import decode
from escape.rules.illustration import Illustration
from escape.rules.rooms.model import Question

_ROOM_LINE = re.compile(r"^[ \t]*(\[+scenes\b|format[ \t]*=[ \t]*[0-9]+[ \t]*(#|$))", re.MULTILINE)


class QuizSummary(Struct, frozen=True, omit_defaults=True):
    """What a preview says of a quiz file, beside its questions. It is saved with the file."""

    headline: str
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    columns: tuple[Column, ...] = ()
    has_header: bool = False
    is_flashcards: bool = False
    unillustrated: tuple[Question, ...] = ()  # left out until they get their pictures, or not


class Imported(Struct, frozen=True):
    """A quiz file's room, with its pictures by id."""

    summary: QuizSummary
    source: str
    pictures: dict[str, bytes]

    @property
    def picture_names(self) -> dict[str, str]:
        """Each picture's id, by the name that the room file gives it."""
        return {file_name(picture): picture for picture in self.pictures}


def is_room_file(name: str, data: bytes) -> bool:
    """Whether a file is meant as a room, even a faulty one, and not as a quiz."""
    with suppress(BadInput):
        if _ROOM_LINE.search(decode(data)):
            return True
    return name.lower().endswith(".toml")


def import_quiz(data: bytes, recipe: Recipe) -> Imported:
    """Read a quiz file and build its room."""
    return import_reading(read_quiz(data, recipe.read_as), recipe)


def import_reading(reading: Reading, recipe: Recipe) -> Imported:
    """Build the room of a quiz file that has been read."""
    whole = [part for question in reading.questions for part in in_parts(question)]
    chosen, intake, skipped = drawn(whole, recipe), PictureIntake(), list(reading.skipped)
    require_few(len({picture.id for one in chosen for picture in one.illustrations}))
    questions = []
    for question in chosen:
        try:
            questions.append(_with_prepared(question, reading, intake))
        except BadInput as problem:
            bare = None if question.option_pictures else replace(question, pictures=())
            skipped.append(Skipped("a picture", question.text, str(problem), bare))
    if not questions:
        raise BadInput(f"No question is left to play. Skipped {skipped[-1]}")
    found = len(whole) - (len(chosen) - len(questions))
    headline = f"Read as {reading.format}: {count(found, 'question')}"
    if len(questions) < found:
        headline += f", of which {len(questions)} are drawn"
    waiting = (one.unillustrated for one in skipped)
    summary = QuizSummary(
        f"{headline}, and {len(skipped) or 'none'} skipped.",
        tuple(remarks(replace(reading, skipped=skipped))),
        tuple(reading.doubts),
        tuple(reading.columns),
        reading.has_header,
        reading.is_flashcards or reading.has_long_backs,
        tuple([one for one in waiting if one and not (one.illustrations or one.option_pictures)]),
    )
    return Imported(summary, room_file(questions, recipe), intake.pictures)


def _with_prepared(question: Question, reading: Reading, intake: PictureIntake) -> Question:
    def prepared(picture: Illustration) -> Illustration:
        alt = shorten(picture.alt, LONGEST_ALT)
        return Illustration(intake.take(reading.pictures[picture.id]), alt)

    return replace(
        question,
        pictures=tuple(map(prepared, question.pictures)),
        option_pictures=tuple([one and prepared(one) for one in question.option_pictures]),
    )


def title_from(stem: str) -> str:
    """`week_3-quiz` gives `Week 3 quiz`."""
    return capitalised(" ".join(re.split(r"[\s_-]+", stem)).strip())


def remarks(reading: Reading) -> list[str]:
    """What was skipped and why, and any warnings."""
    return [*(f"Skipped {skipped}" for skipped in reading.skipped), *reading.warnings]


def as_json(questions: list[Question]) -> list[dict[str, object]]:
    """Questions in the form that `escape import --json` prints."""
    return [_entry(pair) for question in questions for pair in each_pair(question)]


def _entry(question: Question) -> dict[str, object]:
    answers = [question.options[index] for index in question.right] or list(question.accepted)
    extras = {
        "instruction": question.instruction,
        "topic": question.topic,
        "marking": "" if question.marking == "usual" else question.marking,
        "as_written": list(question.written),
        "in_order": question.arranged,
        "pictures": len(question.illustrations),
    }
    entry = {"question": question.text, "options": list(question.options), "answers": answers}
    return entry | {key: value for key, value in extras.items() if value}
