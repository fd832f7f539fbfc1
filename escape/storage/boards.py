"""Where each public board is, and whether it is behind."""

from typing import NamedTuple

from escape.storage.database import Database
from escape.storage.servers import note_server


class Spot(NamedTuple):
    """A board's message, if it has been posted."""

    mode: str
    channel: int
    message: int | None


def put(db: Database, board: int, mode: str, server: int, channel: int) -> None:
    """Record a board that is yet to be posted, or a change of its mode."""
    note_server(db, server)
    db.run(
        "INSERT INTO boards VALUES (?1, ?2, ?3, ?4, NULL, 1) ON CONFLICT DO UPDATE SET kind = ?2",
        (board, mode, server, channel),
    )


def spot_of(db: Database, board: int) -> Spot | None:
    """Where a board is, unless it has been deleted."""
    rows = db.run("SELECT kind, channel, message FROM boards WHERE id = ?", (board,))
    return Spot(*rows[0]) if rows else None


def set_message(db: Database, board: int, message: int) -> None:
    """Record a board's newest copy."""
    db.run("UPDATE boards SET message = ? WHERE id = ?", (message, board))


def move(db: Database, board: int, channel: int) -> None:
    """Record that a board is to be posted afresh in a channel."""
    db.run("UPDATE boards SET channel = ?, message = NULL WHERE id = ?", (channel, board))


def set_stale(db: Database, board: int, stale: bool) -> None:
    """Record whether a board still needs drawing."""
    db.run("UPDATE boards SET stale = ?1 WHERE id = ?2 AND stale != ?1", (stale, board))


def all_stale(db: Database) -> list[int]:
    """The boards that were behind when the bot last stopped."""
    return db.column("SELECT id FROM boards WHERE stale")
