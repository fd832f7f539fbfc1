"""Keeping a story's answers from people who are competing on them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from escape.common.actor import Actor
from escape.common.errors import Refusal, Unreadable
from escape.rules.rooms.model import Room
from escape.services.pipeline.mode import Mode, Use
from escape.storage.rooms import RoomStore


class Holds:
    """Asks every mode what it holds."""

    def __init__(self, modes: Mapping[str, Mode], rooms: RoomStore) -> None:
        self._modes, self._rooms = modes, rooms

    def require_free(
        self, room: Room, name: str | None, actor: Actor, use: Use, home: int | None = None
    ) -> None:
        """Refuse a story that is held where this person is, or in its game's `home` server."""
        if not room.is_story or use is Use.PRACTICE:
            return
        for server in {actor.server, home or actor.server}:
            for mode in self._modes.values():
                for hold in mode.holds(actor, server, use):
                    if (name and hold.name == name) or self.spoils(room, [hold.room]):
                        raise Refusal(hold.notice)

    def spoils(self, room: Room, others: Iterable[str]) -> bool:
        """Whether any of these rooms, by id, gives this one away."""
        for room_id in others:
            with suppress(Unreadable):
                if room.gives_away(self._rooms.load(room_id)):
                    return True
        return False
