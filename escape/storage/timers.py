"""Finding, and moving, the saved times that a step of the system's clock would falsify."""

import json
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from escape.common.errors import Unreadable
from escape.rules.challenges.progress import Progress
from escape.storage import codec
from escape.storage.database import Database


def open_parties(db: Database) -> list[int]:
    """The parties that are not over."""
    return db.column("SELECT id FROM parties WHERE wakes_at IS NOT NULL")


def open_challenges(db: Database) -> list[int]:
    """The challenges that are not over."""
    return db.column("SELECT id FROM challenges WHERE open")


def challenges_with_a_timer(db: Database) -> list[int]:
    """The challenges that have something to wait for, such as the end of late work."""
    return db.column("SELECT id FROM challenges WHERE wakes_at IS NOT NULL")


def move_late_work(db: Database, challenge: int, ends: Sequence[float], seconds: float) -> None:
    """Move the deadline of each student who has one of these."""
    db.run(
        "UPDATE students SET late_until = late_until + ? WHERE challenge = ?"
        f" AND late_until IN (?{', ?' * (len(ends) - 1)})",
        (seconds, challenge, *ends),
    )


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


def move_progress(db: Database, game: int, seconds: float) -> None:
    """Move the times of a game's attempt, if it is one. Marks that it still holds stay in it."""
    query = "SELECT version, CAST(progress AS BLOB) FROM attempts WHERE game = ?"
    for row in db.run(query, (game,)):
        with suppress(Unreadable):
            old = codec.load(Progress, *row)
            new = replace(
                old,
                started_at=old.started_at + seconds,
                moved_at=old.moved_at + seconds,
                arrived_at=old.arrived_at + seconds,
            )
            update = "UPDATE attempts SET version = ?, progress = ? WHERE game = ?"
            db.run(update, (*codec.dump(new), game))
