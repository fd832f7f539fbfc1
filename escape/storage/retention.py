"""Deleting what has been kept long enough, a little at a time so that clicks never wait."""

from escape.days import DAY
from escape.storage.database import Database

GAME_DAYS = 30  # after a game's last move
SERVER_DAYS = 30  # after the bot's removal
BATCH = 200


def delete_games(db: Database, which: str, parameters: tuple[object, ...]) -> list[int]:
    """Delete the games that a query lists, and rooms that only they used. Return their ids."""
    rows = db.run(f"DELETE FROM games WHERE id IN ({which}) RETURNING id, room", parameters)
    for room in {room for _, room in rows}:
        drop_room_if_unused(db, room)
    return [game for game, _ in rows]


def drop_room_if_unused(db: Database, room: str) -> None:
    """Delete a room that nothing refers to."""
    db.run(
        "DELETE FROM rooms WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE room = ?1)",
        (room,),
    )


def sweep(db: Database, now: float) -> list[int]:
    """Delete one batch of expired data, and return the ids of the games in it."""
    removed_before = now - SERVER_DAYS * DAY
    gone = delete_games(
        db,
        "SELECT id FROM games WHERE started_at < ?1 AND touched_at < ?1 LIMIT ?2",
        (now - GAME_DAYS * DAY, BATCH),
    )
    gone += delete_games(
        db,
        "SELECT id FROM games WHERE server IN (SELECT id FROM servers WHERE left_at < ?) LIMIT ?",
        (removed_before, BATCH),
    )
    db.run("DELETE FROM spent_tries WHERE closes_at <= ?", (now,))
    if not gone:
        db.run("DELETE FROM servers WHERE left_at < ?", (removed_before,))
    return gone
