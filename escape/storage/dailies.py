"""Each day's room."""

from escape.storage.database import Database


def room_of(db: Database, day: int) -> str | None:
    """The id of a day's room, once it has been dealt."""
    room: str | None = db.value("SELECT room FROM dailies WHERE id = ?", (day,))
    return room


def put(db: Database, day: int, room: str) -> None:
    """Record a day's room, which is saved already."""
    db.run("INSERT OR REPLACE INTO dailies VALUES (?, ?)", (day, room))
