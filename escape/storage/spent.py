"""Tries that stay spent after their player's data is deleted, known only by a keyed hash."""

import hmac

from escape.storage.database import Database


def tag(db: Database, event: str, user: int) -> bytes:
    """The keyed hash that stands for a user at one event."""
    # The event is hashed in too, so that one person's tags cannot be matched with each other.
    return hmac.digest(db.value("SELECT key FROM hash_key"), f"{event} {user}".encode(), "sha256")


def mark_spent(db: Database, event: str, user: int, closes_at: float | None) -> None:
    """Remember that a user has had their try."""
    db.run(
        "INSERT OR IGNORE INTO spent_tries VALUES (?, ?, ?)",
        (event, tag(db, event, user), closes_at),
    )


def is_spent(db: Database, event: str, user: int) -> bool:
    """Whether a user had a try at this event before deleting their data."""
    query = "SELECT 1 FROM spent_tries WHERE event = ? AND tag = ?"
    return bool(db.value(query, (event, tag(db, event, user))))


def clear(db: Database, event: str) -> None:
    """Forget who had a try at an event that has closed."""
    db.run("DELETE FROM spent_tries WHERE event = ?", (event,))
