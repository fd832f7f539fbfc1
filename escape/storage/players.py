"""What is remembered of a player between games."""

from collections.abc import Iterable

from escape.storage.database import Database

GAMES_REMEMBERED = 3


def lately_met(db: Database, user: int) -> list[list[str]]:
    """The riddles, stories and secrets of a player's latest chambers, the last game first."""
    saved = db.value("SELECT lately_met FROM players WHERE player = ?", (user,)) or ""
    return [game.split() for game in saved.splitlines()]


def note_met(db: Database, user: int, names: Iterable[str]) -> None:
    """Add a game to those."""
    games = [names, *lately_met(db, user)][:GAMES_REMEMBERED]
    db.run(
        "INSERT INTO players (player, lately_met) VALUES (?1, ?2)"
        " ON CONFLICT DO UPDATE SET lately_met = ?2",
        (user, "\n".join(map(" ".join, games))),
    )


def without_pictures(db: Database) -> set[int]:
    """The players who have asked for words only."""
    return set(db.column("SELECT player FROM players WHERE words_only"))


def set_words_only(db: Database, user: int, words_only: bool) -> None:
    """Record that choice."""
    db.run(
        "INSERT INTO players (player, words_only) VALUES (?1, ?2)"
        " ON CONFLICT DO UPDATE SET words_only = ?2",
        (user, words_only),
    )
