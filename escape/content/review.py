"""The slow look at an uploaded or edited file. It runs in a worker."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from escape.common.errors import BadInput, Refusal
from escape.common.wording import quote
from escape.content.archives import is_archive, open_archive
from escape.content.bundles import Bundle, unpack
from escape.content.pictures.intake import PictureIntake, require_few
from escape.content.proof.check import check
from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.importing import QuizSummary, import_quiz, is_room_file
from escape.content.quizzes.model import PicturesMissing, UnclearSheet
from escape.content.roomfile.faults import Draft, Fault
from escape.content.roomfile.room import read_room
from escape.content.text_files import decode
from escape.rules.rooms.model import Room


class Review(Struct, frozen=True):
    """A file's faults or, if it has none, its room."""

    faults: tuple[Fault, ...] = ()
    room: Room | None = None
    source: str = ""
    unproven: str | None = None
    picture_names: dict[str, str] = {}  # each id, by the name in the source
    pictures: dict[str, bytes] = {}  # by id: those that are new
    undrawn: tuple[str, ...] = ()  # a sentence for each formula that cannot be drawn
    quiz: QuizSummary | None = None  # of a quiz file; with no room, it waits for its teacher


def room_bundle(name: str, data: bytes) -> Bundle | None:
    """A room file with any pictures, or None if this is a quiz file."""
    if not is_archive(data):
        return Bundle(name, data, {}) if is_room_file(name, data) else None
    with open_archive(data) as archive:
        has_room = any(part.lower().endswith(".toml") for part in archive.namelist())
        return unpack(archive) if has_room else None


def review(name: str, data: bytes, recipe: Recipe) -> Review:
    """Read and check a room file, or the room that a quiz file makes."""
    if bundle := room_bundle(name, data):
        if recipe.draw:
            raise Refusal("That file is a room, and draw is for quiz files. Leave draw out.")
        return _review_room(bundle)
    try:
        quiz = import_quiz(data, recipe)
    except UnclearSheet as unclear:
        doubts, columns = tuple(unclear.doubts), tuple(unclear.columns)
        return Review(quiz=QuizSummary(str(unclear), (), doubts, columns, unclear.has_header))
    except PicturesMissing as missing:
        return Review(quiz=QuizSummary(str(missing)))
    found = review_source(quiz.source.encode(), quiz.picture_names)
    return replace(found, pictures=quiz.pictures, quiz=quiz.summary)


def _review_room(bundle: Bundle) -> Review:
    # A first reading finds the pictures that are used, so that no others are decoded.
    draft = read_room(bundle.document, {name: name for name in bundle.pictures})
    if draft.faults or draft.room is None:
        return Review(tuple(check(draft).faults))
    used, intake, names = {one.id for one in draft.room.illustrations}, PictureIntake(), {}
    require_few(len(used))
    for name in sorted(used):
        try:
            names[name] = intake.take(bundle.pictures[name])
        except BadInput as problem:
            raise BadInput(f"The picture {quote(name)} cannot be used. {problem}") from None
    return replace(review_source(bundle.document, names), pictures=intake.pictures)


def review_source(source: bytes, picture_names: Mapping[str, str]) -> Review:
    """Read and check a room file whose pictures are prepared already."""
    draft = read_room(source, picture_names)
    report = check(draft)
    if report.faults or draft.room is None:
        return Review(tuple(report.faults))
    used = {one.id for one in draft.room.illustrations}
    return Review(
        room=draft.room,
        source=decode(source),
        unproven=report.unproven,
        picture_names={name: one for name, one in picture_names.items() if one in used},
        undrawn=tuple(undrawn_in(draft)),
    )


def flowchart_of(room: Room) -> bytes:
    """A room's flowchart, as a PNG."""
    from escape.content.flowchart.export import picture  # so that only workers load Pillow

    try:
        return picture(room)
    except Refusal:
        raise Refusal(
            "This room is too large to draw, though it plays just as well. For a chart in Mermaid, "
            "download it and use escape check --flowchart in a terminal."
        ) from None


def undrawn_in(draft: Draft) -> list[str]:
    """A sentence for each formula of a room that cannot be drawn."""
    if not draft.maths:
        return []
    from escape.content.maths.drawing import undrawable  # slow to import

    failed = dict.fromkeys(tex for text in draft.maths for tex in undrawable(text))
    return [f"This maths cannot be drawn, and is shown as text: {tex}" for tex in failed]
