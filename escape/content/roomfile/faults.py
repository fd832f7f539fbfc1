"""What is wrong with a room file, and where."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from escape.common.errors import Refusal
from escape.rules.rooms.model import Room


class Fault(Struct, frozen=True):
    """One thing for the author to mend. The message says how, where it can."""

    line: int
    scene: str | None
    message: str

    def __str__(self) -> str:
        where = f", scene {self.scene}" if self.scene else ""
        return f"line {self.line}{where}: {self.message}"


class FaultyRoom(Refusal):
    """A file that cannot be played as it is."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: fault.line)
        super().__init__("\n".join(map(str, self.faults)))


class Draft(Struct, frozen=True):
    """As much of a room as its file let us read."""

    room: Room | None  # None when too little could be read to explore it
    faults: tuple[Fault, ...] = ()
    # Keys are (scene, None) for a scene, and (scene, index) for one of its ways, questions or
    # result lines.
    lines: Mapping[tuple[str, int | None], int] = {}
    maths: tuple[str, ...] = ()  # the texts that have TeX in them, as written

    def fault(self, scene: str, index: int | None, message: str) -> Fault:
        """A fault at a scene, or at one of its parts."""
        line = self.lines.get((scene, index)) or self.lines.get((scene, None), 1)
        return Fault(line, scene, message)

    def require_room(self) -> Room:
        """The room, if its file read without fault. Raises `FaultyRoom`."""
        if self.faults or self.room is None:
            raise FaultyRoom(self.faults)
        return self.room
