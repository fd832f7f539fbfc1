"""The rooms that each server's authors have added."""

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


def put(db: Database, server: int, entry: Entry, text: str) -> None:
    """Add a room, in place of any of that name."""
    note_server(db, server)
    old = db.value("SELECT room FROM uploads WHERE server = ? AND name = ?", (server, entry.name))
    db.run(
        "INSERT OR REPLACE INTO uploads VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (server, entry.name, entry.title, entry.author, entry.published, entry.room_id, text),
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
