"""Where each public board is, and whether it is behind."""

from typing import NamedTuple

from escape.storage.database import Database
from escape.storage.servers import note_server


class Place(NamedTuple):
    """A board's message, if it has been posted."""

    kind: str
    channel: int
    message: int | None


def add(db: Database, board: int, kind: str, server: int, channel: int) -> None:
    """Record a board that is yet to be posted."""
    note_server(db, server)
    db.run("INSERT INTO boards VALUES (?, ?, ?, ?, NULL, 1)", (board, kind, server, channel))


def place_of(db: Database, board: int) -> Place | None:
    """Where a board is, unless it has been deleted."""
    rows = db.run("SELECT kind, channel, message FROM boards WHERE id = ?", (board,))
    return Place(*rows[0]) if rows else None


def set_message(db: Database, board: int, message: int) -> None:
    """Record a board's newest copy."""
    db.run("UPDATE boards SET message = ? WHERE id = ?", (message, board))


def set_stale(db: Database, board: int, stale: bool) -> None:
    """Record whether a board still needs drawing."""
    db.run("UPDATE boards SET stale = ?1 WHERE id = ?2 AND stale != ?1", (stale, board))


def all_stale(db: Database) -> list[int]:
    """The boards that were behind when the bot last stopped."""
    return db.column("SELECT id FROM boards WHERE stale")
