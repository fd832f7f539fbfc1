"""Changes to a room in a library, made to its file and then checked. They run in a worker."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.content.pictures.intake import PictureIntake
from escape.content.quizzes.playable import Unplayable, playable
from escape.content.review import Review, review_source
from escape.content.roomfile.editing import RoomSource
from escape.content.roomfile.room import FORMAT, read_room
from escape.content.roomfile.typesetting import as_written
from escape.content.roomfile.writing import file_name
from escape.rules.illustration import Illustration
from escape.rules.rooms.model import Marking, Question, Quiz, Room

NEW_PICTURE = "new"  # the id, in a mend's question, of the picture that comes with it
ROOMY_SCENE = 12  # questions


class Rewrite(Struct, frozen=True):
    """A question in place of the one at an index of `Room.questions`, or else nothing there."""

    index: int
    question: Question | None


class Addition(Struct, frozen=True):
    """One more question."""

    question: Question


class Remarking(Struct, frozen=True):
    """The marking of the questions that do not have their own."""

    marking: Marking


Mend = Rewrite | Addition | Remarking


def mended(
    source: str, picture_names: dict[str, str], mends: Sequence[Mend], picture: bytes | None
) -> Review:
    """The review of a room file after these changes."""
    room, file = read_room(source.encode(), picture_names).require_room(), RoomSource(source)
    intake = PictureIntake()
    new_id = intake.take(picture) if picture is not None else ""
    for mend in mends:
        _make(mend, room, file, new_id)
    ids = {*picture_names.values(), *intake.pictures}
    found = review_source(str(file).encode(), {file_name(i): i for i in ids} | picture_names)
    return replace(found, pictures=intake.pictures)


def _make(mend: Mend, room: Room, file: RoomSource, new_id: str) -> None:
    match mend:
        case Remarking():
            file.set("marking", mend.marking)
        case Addition():
            question = _ready(mend.question, file, new_id)
            marking = file.marking if question.marking == "usual" else question.marking
            file.add(_roomiest(room), replace(question, marking=marking))
        case Rewrite():
            scene, index = room.question_places[mend.index]
            if mend.question:
                old = as_written(room, room.questions[mend.index])
                file.change(scene, index, old, _ready(mend.question, file, new_id))
            elif len(room.questions) == 1:
                raise BadInput("That is its only question. Add another first, or delete the room.")
            else:
                file.drop(scene, index)
        case _:
            assert_never(mend)


def _ready(question: Question, file: RoomSource, new_id: str) -> Question:
    def named(picture: Illustration) -> Illustration:
        return replace(picture, id=new_id) if picture.id == NEW_PICTURE else picture

    if question.illustrations:
        file.set("format", FORMAT)
    question = replace(
        question,
        pictures=tuple(map(named, question.pictures)),
        option_pictures=tuple([one and named(one) for one in question.option_pictures]),
    )
    try:
        return playable(question)
    except Unplayable as problem:
        raise BadInput(
            f"That question cannot be played, so nothing has changed. {problem}"
        ) from None


def _roomiest(room: Room) -> str:
    """The last scene of questions or, once that is long, the shortest."""
    lengths = {n: len(s.questions) for n, s in room.scenes.items() if isinstance(s, Quiz)}
    if not lengths:
        raise BadInput("This room has no questions to add to. Edit its file instead.")
    last = [*lengths][-1]
    return last if lengths[last] < ROOMY_SCENE else min(lengths, key=lengths.__getitem__)
