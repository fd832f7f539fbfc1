"""Keeping a story's answers from people who are competing on them."""

from collections.abc import Iterable, Mapping

from escape.common.actor import Actor
from escape.common.errors import Refusal, Unreadable
from escape.rules.rooms.model import Room
from escape.services.pipeline.mode import Hold, Mode, Use
from escape.storage.rooms import RoomStore

PAIRS_REMEMBERED = 50_000
CASES_REMEMBERED = 1000
# Two classes may sit the same quiz, and practice is held back question by question.
_NEVER_HELD = (Use.EXAM, Use.PRACTICE)


class Holds:
    """Asks every mode what it holds."""

    def __init__(self, modes: Mapping[str, Mode], rooms: RoomStore) -> None:
        self._modes, self._rooms = modes, rooms
        self._overlaps: dict[str, dict[str, bool]] = {}
        self._pairs = 0
        # Stories that were free under just these holds, which seldom change between presses.
        self._free: set[tuple[str, str | None, tuple[Hold, ...]]] = set()

    def require_free(
        self, room: Room, name: str | None, actor: Actor, use: Use, home: int | None = None
    ) -> None:
        """Refuse a story that is held where this person is, or in its game's `home` server."""
        if not room.is_story or use in _NEVER_HELD:
            return
        holds = tuple(self.against(actor, use, home))
        if not holds or (case := (room.id, name, holds)) in self._free:
            return
        for held, held_name, notice in holds:
            if (name and held_name == name) or self._overlap(room.id, held, room):
                raise Refusal(notice)
        known = self._overlaps.get(room.id, {})
        if all(hold.room in known for hold in holds):  # or one is damaged, and may be mended
            if len(self._free) >= CASES_REMEMBERED:
                self._free.clear()
            self._free.add(case)

    def against(self, actor: Actor, use: Use, home: int | None) -> list[Hold]:
        """What is held where this person is, or in the `home` server of what they want."""
        here, found = actor.server or actor.visiting, list[Hold]()
        for server in {here, home or here}:
            for mode in self._modes.values():
                found += mode.holds(actor, server, use)
        return found

    def spoils(self, room: Room, others: Iterable[str]) -> bool:
        """Whether any of these rooms, by id, gives this one away."""
        return any(self._overlap(room.id, other, room) for other in others)

    def overlap(self, one: str, other: str) -> bool:
        """Whether two saved rooms give each other away."""
        return self._overlap(one, other, None)

    def _overlap(self, one: str, other: str, room: Room | None) -> bool:
        """A room never changes, so the answer is kept."""
        if (known := self._overlaps.get(one, {}).get(other)) is not None:
            return known
        try:
            known = (room or self._rooms.load(one)).gives_away(self._rooms.load(other))
        except Unreadable:
            return False
        self._pairs += 1
        if self._pairs > PAIRS_REMEMBERED:
            self._overlaps, self._pairs = {}, 1
        return self._overlaps.setdefault(one, {}).setdefault(other, known)
