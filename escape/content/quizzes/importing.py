"""From a quiz file to a room file, with what the teacher should see before using it."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from escape.common.errors import BadInput
from escape.common.wording import capitalised, count, shorten
from escape.content.quizzes.builder import Recipe, drawn, room_file
from escape.content.quizzes.model import Reading
from escape.content.quizzes.pairs import each_pair
from escape.content.quizzes.read import read_quiz
from escape.content.text_files import decode
from escape.rules.rooms.model import Question
from escape.rules.rooms.questions import key_of, listed

_ROOM_LINE = re.compile(r"^[ \t]*(\[+scenes\b|format[ \t]*=[ \t]*[0-9]+[ \t]*(#|$))", re.MULTILINE)


class Imported(Struct, frozen=True):
    """A quiz file as read, the questions taken from it, and their room."""

    reading: Reading
    questions: list[Question]
    source: str

    @property
    def headline(self) -> str:
        """The format found, and how much of the file is used."""
        found, skipped = len(self.reading.questions), len(self.reading.skipped)
        words = f"Read as {self.reading.format}: {count(found, 'question')}"
        words += f", of which {len(self.questions)} are drawn" * (len(self.questions) < found)
        return f"{words}, and {skipped or 'none'} skipped."

    def preview(self) -> str:
        """The headline, then each question with its key."""
        return "\n\n".join([self.headline, *described(self.questions)])


def is_room_file(name: str, data: bytes) -> bool:
    """Whether a file is meant as a room, even a faulty one, and not as a quiz."""
    with suppress(BadInput):
        if _ROOM_LINE.search(decode(data)):
            return True
    return name.lower().endswith(".toml")


def import_quiz(data: bytes, recipe: Recipe) -> Imported:
    """Read a quiz file and build its room."""
    return import_reading(read_quiz(data), recipe)


def import_reading(reading: Reading, recipe: Recipe) -> Imported:
    """Build the room of a quiz file that has been read."""
    questions = drawn(reading.questions, recipe)
    return Imported(reading, questions, room_file(questions, recipe))


def title_from(file_name: str) -> str:
    """`week_3-quiz` gives `Week 3 quiz`."""
    return capitalised(" ".join(re.split(r"[\s_-]+", file_name)).strip())


def described(questions: list[Question], longest: int = sys.maxsize) -> Iterator[str]:
    """Each question with its key, and then its wrong options, each cut to `longest`."""
    for number, question in enumerate(questions, 1):
        how = " (all required)" if question.need_all else "" if question.options else " (typed)"
        wrong = [o for index, o in enumerate(question.options) if index not in question.right]
        parts = [f"Q{number}: {question.text}", f"✅ {key_of(question)}{how}"]
        parts += [f"❌ {listed(wrong, 'and')}"] if wrong else []
        yield "\n".join(shorten(part, longest) for part in parts)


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
        "in_order": question.arranged,
        "pictures": sum(map(bool, (*question.pictures, *question.option_pictures))),
    }
    entry = {"question": question.text, "options": list(question.options), "answers": answers}
    return entry | {key: value for key, value in extras.items() if value}
