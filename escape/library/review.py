"""The slow look at an uploaded file. It runs in a worker."""

from contextlib import suppress

from msgspec import Struct

from escape.authoring.check import check
from escape.authoring.faults import Fault
from escape.authoring.reader import read_room
from escape.errors import Refusal
from escape.rooms.model import Room
from escape.text_files import decode


class Review(Struct, frozen=True):
    """A file's faults or, if it has none, its room."""

    faults: tuple[Fault, ...] = ()
    room: Room | None = None
    source: str = ""
    unproven: str | None = None
    flowchart: bytes | None = None


def review(data: bytes) -> Review:
    """Read, check and draw a room file."""
    from escape.authoring.flowchart import picture  # so that only workers load Pillow

    draft = read_room(data)
    report = check(draft)
    if report.faults or draft.room is None:
        return Review(tuple(report.faults))
    flowchart = None
    with suppress(Refusal):  # too large to draw, but it plays just as well
        flowchart = picture(draft.room)
    return Review((), draft.room, decode(data), report.unproven, flowchart)
