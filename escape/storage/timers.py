"""Finding, and moving, the saved times that a step of the system's clock would falsify."""

import json
from collections.abc import Sequence

from escape.storage.database import Database


def open_parties(db: Database) -> list[int]:
    """The parties that are not over."""
    return db.column("SELECT id FROM parties WHERE wakes_at IS NOT NULL")


def open_challenges(db: Database) -> list[int]:
    """The challenges that are not over."""
    return db.column("SELECT id FROM challenges WHERE open")


def move_games(
    db: Database, events: Sequence[int], touched_since: float, seconds: float
) -> list[tuple[int, str]]:
    """Move the times of these events' games, and of others in play. Returns each id and mode."""
    return db.run(
        "UPDATE games SET started_at = started_at + ?1, touched_at = touched_at + ?1"
        " WHERE (ended_at IS NULL AND touched_at >= ?2) OR id IN ("
        "  SELECT id FROM games WHERE event AND event IN (SELECT value FROM json_each(?3)))"
        " RETURNING id, mode",
        (seconds, touched_since, json.dumps(events)),
    )
