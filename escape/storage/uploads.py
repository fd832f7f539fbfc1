"""The rooms that each server's authors have added."""

import json
from collections.abc import Mapping

from escape.rules.rooms.entry import Entry
from escape.storage.database import Database
from escape.storage.retention import delete_rows, drop_room_if_unused
from escape.storage.servers import note_server


def entries(db: Database, server: int | None) -> list[Entry]:
    """A server's rooms, drafts included, by name."""
    query = (
        "SELECT name, title, author, published, room FROM uploads WHERE server = ? ORDER BY name"
    )
    return [Entry(*row) for row in db.run(query, (server,))]


def source(db: Database, server: int | None, name: str) -> str:
    """The file that a room was read from."""
    return str(db.value("SELECT source FROM uploads WHERE server = ? AND name = ?", (server, name)))


def picture_names(db: Database, server: int | None, name: str) -> dict[str, str]:
    """The id of each of a room's pictures, by the name that its file gives it."""
    query = "SELECT picture_names FROM uploads WHERE server = ? AND name = ?"
    names: dict[str, str] = json.loads(db.value(query, (server, name)) or "{}")
    return names


def put(db: Database, server: int, entry: Entry, text: str, names: Mapping[str, str]) -> None:
    """Add a room, in place of any of that name."""
    note_server(db, server)
    old = db.value("SELECT room FROM uploads WHERE server = ? AND name = ?", (server, entry.name))
    db.run(
        "INSERT INTO uploads VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE"
        " SET title = ?3, author = ?4, published = ?5, room = ?6, source = ?7, picture_names = ?8",
        (
            *(server, entry.name, entry.title, entry.author, entry.published, entry.room_id),
            *(text, json.dumps(names)),
        ),
    )
    if old:
        drop_room_if_unused(db, old)


def set_published(db: Database, server: int | None, name: str, published: bool) -> None:
    """Open a room to its server, or make it a draft again."""
    query = "UPDATE uploads SET published = ? WHERE server = ? AND name = ?"
    db.run(query, (published, server, name))


def delete(db: Database, server: int | None, name: str) -> None:
    """Remove a room's name and file. Games under way keep the room itself."""
    delete_rows(db, "uploads", "server = ? AND name = ?", (server, name))
