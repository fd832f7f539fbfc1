"""What each student has left to practise, and their rounds."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from escape.storage.database import Database

_OPEN_ROUND = (
    "SELECT game FROM practice_rounds AS rounds JOIN games ON games.id = game"
    " WHERE rounds.challenge = {} AND rounds.player = ?1 AND ended_at IS NULL"
).format
_SAT = (
    "FROM students INDEXED BY students_by_player"
    " JOIN challenges ON challenges.id = students.challenge"
    " LEFT JOIN practice_lessons USING (player, challenge)"
    " WHERE player = ?1 AND (?2 IS NULL OR server = ?2) AND story AND NOT removed AND EXISTS ("
    "  SELECT 1 FROM attempts WHERE challenge = students.challenge AND team = students.team)"
)


class Ledger(NamedTuple):
    """A student's practice of one lesson, by items' keys."""

    cleared: list[str]
    owed: list[str] | None  # None until it is worked out, and again once the challenge changes


def ledger(db: Database, user: int, challenge: int) -> Ledger:
    """Where a student stands with a lesson."""
    query = "SELECT cleared, owed FROM practice_lessons WHERE player = ? AND challenge = ?"
    for cleared, owed in db.run(query, (user, challenge)):
        return Ledger(json.loads(cleared), None if owed is None else json.loads(owed))
    return Ledger([], None)


def save_owed(db: Database, user: int, challenge: int, owed: Sequence[str]) -> None:
    """Record what is left to practise."""
    db.run(
        "INSERT INTO practice_lessons (player, challenge, owed) VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET owed = ?3",
        (user, challenge, json.dumps(owed)),
    )


def clear(db: Database, user: int, challenge: int, key: str) -> None:
    """Record that a question has been got right, for good."""
    cleared, owed = ledger(db, user, challenge)
    left = None if owed is None else json.dumps([other for other in owed if other != key])
    db.run(
        "UPDATE practice_lessons SET cleared = ?, owed = ? WHERE player = ? AND challenge = ?",
        (json.dumps([*cleared, key]), left, user, challenge),
    )


def lessons_to_try(db: Database, user: int, server: int | None, first: int) -> list[int]:
    """The closed challenges that a student may have something left in, in a server or in all.

    After `first` come those with a round under way, and then the newest.
    """
    return db.column(
        f"SELECT challenges.id {_SAT} AND NOT open AND owed IS NOT '[]'"
        f" ORDER BY challenges.id = ?3 DESC, EXISTS ({_OPEN_ROUND('challenges.id')}) DESC,"
        " created_at DESC, students.id DESC",
        (user, server, first),
    )


def has_open_lesson(db: Database, user: int, server: int | None) -> bool:
    """Whether a student has an attempt in a challenge that is still open, or is open again."""
    return bool(db.value(f"SELECT 1 {_SAT} AND open LIMIT 1", (user, server)))


def counted_game(db: Database, user: int, challenge: int) -> int | None:
    """The attempt that a student is marked on, which is their own or their team's latest."""
    game: int | None = db.value(
        "SELECT game FROM students JOIN attempts USING (challenge, team)"
        " WHERE player = ? AND challenge = ? AND NOT removed ORDER BY attempts.id DESC LIMIT 1",
        (user, challenge),
    )
    return game


def add_round(db: Database, game: int, user: int, challenge: int) -> None:
    """Record which lesson a game practises."""
    db.run("INSERT INTO practice_rounds VALUES (?, ?, ?)", (game, user, challenge))


def open_round(db: Database, user: int, challenge: int) -> int | None:
    """The game that a student has under way on a lesson."""
    game: int | None = db.value(_OPEN_ROUND("?2"), (user, challenge))
    return game


def lesson_of(db: Database, game: int) -> int | None:
    """The challenge that a game practises, unless that has been deleted."""
    challenge: int | None = db.value(
        "SELECT challenge FROM practice_rounds WHERE game = ?", (game,)
    )
    return challenge


def lessons_of(db: Database, user: int) -> list[int]:
    """The challenges for which a student has a ledger."""
    return db.column("SELECT challenge FROM practice_lessons WHERE player = ?", (user,))


def forget(db: Database, user: int) -> None:
    """Delete a student's ledgers. Their rounds go with their games."""
    db.run("DELETE FROM practice_lessons WHERE player = ?", (user,))
