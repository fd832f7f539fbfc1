"""How many bytes a server's rooms and challenges take up."""

from typing import NamedTuple

from escape.storage.database import Database

MOVE_BYTES = 200  # a usual move with its mark and its question, too many to read through
FRESH_SECONDS = 60
BATCH = 5

_UPLOADED = "SELECT room FROM uploads WHERE server = ?1"
_SET = "SELECT room FROM challenges WHERE server = ?1"
# SQLite knows a blob's length without reading it.
_IN_ROOMS = """
    (SELECT total(length(content)) FROM rooms WHERE id IN ({0}))
    + (SELECT total(size) FROM pictures WHERE id IN (
        SELECT picture FROM room_pictures WHERE room IN ({0})))""".format
_USAGE = f"""SELECT
    {_IN_ROOMS(_UPLOADED)},
    {_IN_ROOMS(f"{_UPLOADED} UNION {_SET}")},
    (SELECT total(length(CAST(source AS BLOB))) FROM uploads WHERE server = ?1)
    + (SELECT total(length(data)) FROM quiz_files JOIN quiz_file_data USING (id) WHERE server = ?1),
    (SELECT total(length(state)) + total(bytes)
        FROM challenges LEFT JOIN challenge_sizes USING (id) WHERE server = ?1)"""

_IS_SETTLED = "(NOT open AND wakes_at IS NULL)"
_MEASURE = f"""
    INSERT OR REPLACE INTO challenge_sizes SELECT id,
        (SELECT total(length(state) + turn * {MOVE_BYTES}) FROM games
            WHERE event = challenges.id AND event)
        + (SELECT total(length(progress)) FROM attempts WHERE challenge = challenges.id),
        ?1, {_IS_SETTLED}
    FROM challenges WHERE id IN (
        SELECT id FROM challenges LEFT JOIN challenge_sizes USING (id)
        WHERE measured_at IS NULL
            OR (NOT (settled AND {_IS_SETTLED}) AND abs(?1 - measured_at) >= {FRESH_SECONDS})
        ORDER BY measured_at LIMIT {BATCH})"""


class Usage(NamedTuple):
    """Bytes, by what must be deleted to free them."""

    rooms: int  # with their files and pictures, and the quiz files that they came from
    challenges: int  # with their games, and any rooms that only they still have


def of_server(db: Database, server: int | None) -> Usage:
    """What a server keeps. Its challenges' games count as they were last measured."""
    uploaded, all_rooms, files, challenges = map(int, db.run(_USAGE, (server,))[0])
    return Usage(uploaded + files, all_rooms - uploaded + challenges)


def measure_challenges(db: Database, now: float) -> None:
    """Measure a few of the challenges that may have grown."""
    db.run(_MEASURE, (now,))
