"""Deleting what has been kept long enough, a little at a time so that clicks never wait."""

from escape.common.days import DAY, day_of
from escape.storage.database import Database

GAME_DAYS = 30  # after a game's last move
SERVER_DAYS = 30  # after the bot's removal
CHALLENGE_DAYS = 365  # after it is created; its games last as long
QUIZ_FILE_DAYS = 7  # after its upload
BATCH = 200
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


def sweep(db: Database, now: float) -> list[int]:
    """Delete one batch of expired data, and return the ids of the games in it."""
    removed_before = now - SERVER_DAYS * DAY
    removed = "server IN (SELECT id FROM servers WHERE left_at < ?1)"
    stale = "mode != 'challenge' AND started_at < ?1 AND touched_at < ?1"
    batch = f"id IN (SELECT id FROM games WHERE {{}} LIMIT {BATCH})".format
    gone = delete_rows(db, "games", batch(stale), (now - GAME_DAYS * DAY,))
    gone += delete_rows(db, "games", batch(removed), (removed_before,))
    old_parties = f"id IN (SELECT id FROM parties WHERE touched_at < ? LIMIT {BATCH})"
    delete_rows(db, "parties", old_parties, (now - GAME_DAYS * DAY,))
    old_challenges = "id IN (SELECT id FROM challenges WHERE created_at < ? LIMIT 5)"
    delete_rows(db, "challenges", old_challenges, (now - CHALLENGE_DAYS * DAY,))
    delete_rows(db, "dailies", "id < ?", (day_of(now) - 1,))  # yesterday's shapes today's
    old_files = "SELECT id FROM quiz_files WHERE created_at < ? LIMIT 5"
    db.run(f"DELETE FROM quiz_files WHERE id IN ({old_files})", (now - QUIZ_FILE_DAYS * DAY,))
    db.run("DELETE FROM spent_tries WHERE closes_at <= ?", (now,))
    if not gone:
        for table in SERVERS_OWN:
            delete_rows(db, table, removed, (removed_before,))
        db.run("DELETE FROM servers WHERE left_at < ?", (removed_before,))
    return gone
