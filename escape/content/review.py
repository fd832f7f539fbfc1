"""The slow look at an uploaded file. It runs in a worker."""

from contextlib import suppress

from msgspec import Struct

from escape.common.errors import Refusal
from escape.content.proof.check import check
from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.importing import Imported, import_quiz, is_room_file
from escape.content.roomfile.faults import Fault
from escape.content.roomfile.room import read_room
from escape.content.text_files import decode
from escape.rules.rooms.model import Room


class Review(Struct, frozen=True):
    """A file's faults or, if it has none, its room."""

    faults: tuple[Fault, ...] = ()
    room: Room | None = None
    source: str = ""
    unproven: str | None = None
    flowchart: bytes | None = None
    quiz: Imported | None = None  # when the room was built from one


def review(name: str, data: bytes, recipe: Recipe) -> Review:
    """Read, check and draw a room file, or the room that a quiz file makes."""
    from escape.content.flowchart.export import picture  # so that only workers load Pillow

    quiz = None if is_room_file(name, data) else import_quiz(data, recipe)
    if quiz:
        data = quiz.source.encode()
    elif recipe.draw:
        raise Refusal("That file is a room, and draw is for quiz files. Leave draw out.")
    draft = read_room(data)
    report = check(draft)
    if report.faults or draft.room is None:
        return Review(tuple(report.faults))
    flowchart = None
    with suppress(Refusal):  # too large to draw, but it plays just as well
        flowchart = picture(draft.room)
    return Review((), draft.room, decode(data), report.unproven, flowchart, quiz)
