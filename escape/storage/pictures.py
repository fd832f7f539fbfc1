"""Authors' pictures, by hash."""

import json
from collections.abc import Iterable, Mapping

from escape.rules.rooms.model import Room
from escape.storage.database import Database

_LISTED = "(SELECT value FROM json_each(?))"


def keep(db: Database, room: Room, new: Mapping[str, bytes]) -> None:
    """Keep the pictures of a saved room. Those that are not `new` are kept already."""
    for picture in {one.id for one in room.illustrations}:
        if data := new.get(picture):
            db.run("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (picture, len(data), data))
        db.run("INSERT OR IGNORE INTO room_pictures VALUES (?, ?)", (room.id, picture))


def load(db: Database, ids: Iterable[str]) -> dict[str, bytes]:
    """Those of these pictures that are kept."""
    return dict(
        db.run(f"SELECT id, data FROM pictures WHERE id IN {_LISTED}", (json.dumps([*ids]),))
    )


def sizes(db: Database, ids: Iterable[str]) -> dict[str, int]:
    """The bytes of those of these pictures that are kept."""
    return dict(
        db.run(f"SELECT id, size FROM pictures WHERE id IN {_LISTED}", (json.dumps([*ids]),))
    )


def sizes_in_server(db: Database, server: int | None) -> dict[str, int]:
    """The bytes of each picture in a server's rooms and challenges."""
    query = (
        "SELECT id, size FROM pictures WHERE id IN (SELECT picture FROM room_pictures WHERE room IN"
        " (SELECT room FROM uploads WHERE server = ?1"
        "  UNION SELECT room FROM challenges WHERE server = ?1))"
    )
    return dict(db.run(query, (server,)))
