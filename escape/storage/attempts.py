"""What each attempt at a challenge has come to: its marks, one to a row, and their totals."""

import json
import logging
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from escape.common.errors import Unreadable
from escape.rules.challenges.progress import Attempt, Progress
from escape.rules.games.marks import Mark
from escape.storage import codec
from escape.storage.database import Database
from escape.storage.read_cache import Watched

log = logging.getLogger(__name__)

# A mark is never written without its attempt's progress.
PROGRESS_ROWS = Watched("attempts", "game")


class Reader(Protocol):
    """The bot's database, or a worker's own connection to it."""

    def run(self, sql: str, parameters: Sequence[object] = ...) -> list[Any]: ...


def add(db: Database, challenge: int, game: int, team: int) -> None:
    """Record that a team has begun a game, whose progress is saved next."""
    query = "INSERT INTO attempts VALUES (NULL, ?, ?, ?, 0, 0, x'', 1)"
    db.run(query, (challenge, game, team))


def save(db: Database, game: int, progress: Progress, changed: Mapping[str, Mark]) -> None:
    """Record what a game has come to, and those of its marks that have changed."""
    version, saved = codec.dump(replace(progress, marks={}) if progress.marks else progress)
    db.run("UPDATE attempts SET version = ?, progress = ? WHERE game = ?", (version, saved, game))
    for key, mark in changed.items():
        db.run("INSERT OR REPLACE INTO marks VALUES (?, ?, ?)", (game, key, codec.dump_part(mark)))


def _read(db: Reader, where: str, *parameters: object) -> list[Attempt]:
    columns = "game, team, superseded, version, CAST(progress AS BLOB)"
    found = []
    for game, team, superseded, *saved in db.run(
        f"SELECT {columns} FROM attempts WHERE {where}", parameters
    ):
        try:
            found.append(Attempt(game, team, bool(superseded), codec.load(Progress, *saved)))
        except Unreadable as problem:  # one student's must not take the gradebook with it
            log.error("The marks of game %x are unreadable: %s", game, problem)
    return found


def _fill(attempts: list[Attempt], rows: list[Any]) -> list[Attempt]:
    """The dictionaries are these attempts' own, and have only just been read."""
    marks = {attempt.game: attempt.progress.marks for attempt in attempts}
    for game, key, saved in rows:
        try:
            marks.get(game, {})[key] = codec.load_mark(saved)
        except Unreadable as problem:
            log.error("A mark of game %x is unreadable: %s", game, problem)
    return attempts


def in_challenge(db: Reader, challenge: int, items: Collection[str] | None = ()) -> list[Attempt]:
    """Every attempt, oldest first, with its marks for these items, or with None for all."""
    attempts = _read(db, "challenge = ? ORDER BY id", challenge)
    query = "SELECT game, item, CAST(mark AS BLOB) FROM attempts JOIN marks USING (game)"
    query += " WHERE challenge = ?"
    if items is None:
        return _fill(attempts, db.run(query, (challenge,)))
    query += " AND item IN (SELECT value FROM json_each(?))"
    return _fill(attempts, db.run(query, (challenge, json.dumps([*items])))) if items else attempts


def progress_of(db: Database, game: int, items: Collection[str] | None = ()) -> Progress | None:
    """What a game had come to at its last move, with its marks as for `in_challenge`."""
    found = _read(db, "game = ?", game)
    query = "SELECT game, item, CAST(mark AS BLOB) FROM marks WHERE game = ?"
    if items is None:
        _fill(found, db.run(query, (game,)))
    elif items:
        _fill(found, db.run(f"{query} AND item IN (?{', ?' * (len(items) - 1)})", (game, *items)))
    return found[0].progress if found else None


def next_to_total(db: Database) -> tuple[int, int] | None:
    """The challenge and game of an attempt from the first release, which is then done with."""
    rows = db.run(
        "UPDATE attempts SET totalled = 1 WHERE id = (SELECT id FROM attempts"
        " INDEXED BY attempts_to_total WHERE NOT totalled LIMIT 1) RETURNING challenge, game"
    )
    return rows[0] if rows else None


def has_any_to_total(db: Database) -> bool:
    """Whether `next_to_total` would find one. It takes no lock."""
    return bool(
        db.value("SELECT 1 FROM attempts INDEXED BY attempts_to_total WHERE NOT totalled LIMIT 1")
    )
