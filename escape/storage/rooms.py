"""Rooms by content hash."""

from collections import deque
from weakref import WeakValueDictionary

from escape.common.errors import Unreadable
from escape.rules.rooms.model import Room
from escape.storage import codec
from escape.storage.database import Database

KEPT_IN_MEMORY = 32


class RoomStore:
    """Saves each room once, and keeps one copy in memory however many games are in it."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._in_use: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._lately: deque[Room] = deque(maxlen=KEPT_IN_MEMORY)  # read, perhaps for no game

    def add(self, room: Room) -> Room:
        """Save a room, and return the shared copy of it."""
        # Writing over an equal room changes nothing, unless the saved one was damaged.
        self._db.run(
            "INSERT INTO rooms VALUES (?1, ?2, ?3)"
            " ON CONFLICT DO UPDATE SET version = ?2, content = ?3 WHERE content != ?3",
            (room.id, *codec.dump(room)),
        )
        return self._in_use.setdefault(room.id, room)

    def load(self, room_id: str) -> Room:
        """The room with this hash."""
        if room := self._in_use.get(room_id):
            return room
        rows = self._db.run(
            "SELECT version, CAST(content AS BLOB) FROM rooms WHERE id = ?", (room_id,)
        )
        if not rows:
            raise Unreadable(f"room {room_id} is missing")
        room = self._in_use[room_id] = codec.load(Room, *rows[0])
        room.__dict__["id"] = room_id  # which saves working it out, and is what games refer to
        self._lately.append(room)
        return room
