"""What is in a chamber, and what depends on what. Competitors share it, each with their own codes.

It is saved with its room. A dealt plan names things, items and dressings and holds none of their
words. A written one has a script, and the same codes for everybody.
"""

from msgspec import Struct

from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.script import Script

TWIST = -1  # in place of a clue's part


class CodeLock(Struct, frozen=True, omit_defaults=True, tag="code", gc=False):
    """Opened by a riddle's code."""

    riddle: str
    dressing: str
    twist: str = ""


class DoorLock(Struct, frozen=True, tag="door", gc=False):
    """Opened by solving one of the doors."""

    kind: str
    size: int


class ItemLock(Struct, frozen=True, omit_defaults=True, tag="item", gc=False):
    """Opened by an item."""

    item: str
    scores: bool = False  # most are only a second look, and are not counted as locks


class RelayLock(Struct, frozen=True, tag="relay", gc=False):
    """Opened by two players, who each see half of it."""

    kind: str


class WrittenLock(Struct, frozen=True, tag="written", gc=False):
    """Opened by a code that its author chose."""

    kind: CodeKind
    answers: tuple[str, ...]  # the codes that it accepts or, for an order, its buttons in order


Lock = CodeLock | DoorLock | ItemLock | RelayLock | WrittenLock


class ClueRef(Struct, frozen=True, array_like=True, gc=False):
    """One of the clues to the lock on a thing. In a written plan, the thing is its holder."""

    thing: int
    part: int


class Thing(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something to look at. What it holds is found at a look or, if it is shut, as it opens."""

    name: str
    slot: int
    lock: Lock | None = None
    clues: tuple[ClueRef, ...] = ()
    items: tuple[str, ...] = ()
    behind: int | None = None  # it appears when this thing opens


class Combination(Struct, frozen=True, array_like=True, gc=False):
    """Two items that make a third."""

    parts: tuple[str, ...]
    made: str


class ChamberPlan(Struct, frozen=True, omit_defaults=True):
    """Things are known by their index, and shown with the number after it."""

    setting: str
    place: str
    story: str
    things: tuple[Thing, ...]
    locks: tuple[int, ...]  # the things whose locks score: easiest first, and the way out last
    combinations: tuple[Combination, ...] = ()
    is_sequel: bool = False  # the story has begun in an earlier chamber
    script: Script | None = None

    def locks_for(self, clue: ClueRef) -> tuple[int, ...]:
        """The things whose locks need a clue."""
        return self.script.clues[clue.part].locks if self.script else (clue.thing,)

    @property
    def exit(self) -> int:
        """The way out."""
        return self.locks[-1]

    @property
    def memorable(self) -> list[str]:
        """What a player would notice meeting again: its story, place, secret and riddles."""
        if self.script:
            return []
        secrets = (thing.name for thing in self.things if thing.behind is not None)
        return [self.story, self.place, *secrets, *self.riddles]

    @property
    def riddles(self) -> list[str]:
        """The kinds of riddle in it."""
        return [thing.lock.riddle for thing in self.things if isinstance(thing.lock, CodeLock)]
