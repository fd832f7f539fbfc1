"""Deleting what has been kept long enough, a little at a time so that clicks never wait."""

from escape.common.days import DAY, day_of
from escape.storage.database import Database

GAME_DAYS = 30  # after a game's last move
SERVER_DAYS = 30  # after the bot's removal
CHALLENGE_DAYS = 365  # after it is created; its games last as long
QUIZ_FILE_DAYS = 7  # after its upload
BATCH = 200
ROWS_IN_A_SLICE = 3000  # a game takes its moves and marks with it
SERVERS_OWN = ("games", "uploads", "parties", "challenges")
ROOM_USERS = (*SERVERS_OWN, "dailies")  # the tables that refer to rooms


def delete_rows(db: Database, table: str, where: str, parameters: tuple[object, ...]) -> list[int]:
    """Delete rows of one of `ROOM_USERS`, and rooms that only they used. Return their ids."""
    rows = db.run(f"DELETE FROM {table} WHERE {where} RETURNING id, room", parameters)
    for room in {room for _, room in rows}:
        drop_room_if_unused(db, room)
    return [row_id for row_id, _ in rows]


def drop_room_if_unused(db: Database, room: str) -> None:
    """Delete a room that nothing refers to."""
    db.run(
        "DELETE FROM rooms WHERE id = ?1"
        + "".join(f" AND NOT EXISTS (SELECT 1 FROM {t} WHERE room = ?1)" for t in ROOM_USERS),
        (room,),
    )


def _delete_games(db: Database, chosen: str, parameters: tuple[object, ...]) -> list[int]:
    """Delete games from the start of a query's ids, until a slice's worth of rows has gone."""
    gone, limit = [], db.changes + ROWS_IN_A_SLICE
    for game in db.column(f"{chosen} LIMIT {BATCH}", parameters):
        if db.changes < limit:
            gone += delete_rows(db, "games", "id = ?", (game,))
    return gone


def has_doomed_games(db: Database) -> bool:
    """Whether a deleted challenge has left games behind."""
    return bool(db.value("SELECT 1 FROM doomed_games LIMIT 1"))


def delete_doomed_games(db: Database) -> list[int]:
    """Delete a slice of those, and return their ids."""
    return _delete_games(db, "SELECT id FROM doomed_games", ())


def sweep(db: Database, now: float) -> list[int]:
    """Delete one slice of expired data, and return the ids of the games in it."""
    removed_before, long_ago = (now - SERVER_DAYS * DAY,), (now - GAME_DAYS * DAY,)
    removed = "server IN (SELECT id FROM servers WHERE left_at < ?1)"
    stale = "mode != 'challenge' AND started_at < ?1 AND touched_at < ?1"
    gone = _delete_games(db, f"SELECT id FROM games WHERE {stale}", long_ago)
    gone = gone or _delete_games(db, f"SELECT id FROM games WHERE {removed}", removed_before)
    if gone:
        return gone
    for table, where, parameters, most in (
        ("parties", "touched_at < ?1", long_ago, BATCH),
        ("challenges", "created_at < ?1", (now - CHALLENGE_DAYS * DAY,), 1),
        ("challenges", removed, removed_before, 1),
        ("uploads", removed, removed_before, 1),
        ("parties", removed, removed_before, BATCH),
    ):
        if delete_rows(
            db, table, f"id IN (SELECT id FROM {table} WHERE {where} LIMIT {most})", parameters
        ):
            return []
    delete_rows(db, "dailies", "id < ?", (day_of(now) - 1,))  # yesterday's shapes today's
    old_file = "SELECT id FROM quiz_files WHERE created_at < ? LIMIT 1"
    db.run(f"DELETE FROM quiz_files WHERE id IN ({old_file})", (now - QUIZ_FILE_DAYS * DAY,))
    db.run("DELETE FROM spent_tries WHERE closes_at <= ?", (now,))
    db.run("DELETE FROM servers WHERE left_at < ?", removed_before)
    return []
