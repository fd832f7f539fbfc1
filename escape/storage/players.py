"""What is remembered of a player between games."""

from collections.abc import Iterable

from escape.storage.database import Database


def last_riddles(db: Database, user: int) -> list[str]:
    """The kinds of riddle in a player's latest game of chambers."""
    return str(db.value("SELECT last_riddles FROM players WHERE player = ?", (user,)) or "").split()


def set_last_riddles(db: Database, user: int, riddles: Iterable[str]) -> None:
    """Record those."""
    db.run(
        "INSERT INTO players (player, last_riddles) VALUES (?1, ?2)"
        " ON CONFLICT DO UPDATE SET last_riddles = ?2",
        (user, " ".join(riddles)),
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
