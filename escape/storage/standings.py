"""Leaderboards, read a page at a time from totals that triggers keep in step with the scores."""

from typing import NamedTuple

from escape.common.days import monday_of
from escape.rules.ranking import Standing
from escape.storage.database import Database

DAYS_KEPT = 14  # after a day or a week begins
BATCH = 1000

_BOARD = "standings WHERE server = ? AND days = ? AND since = ?"


class Period(NamedTuple):
    """A day, a week, or with 0 days all time."""

    days: int
    since: int


def periods(today: int) -> dict[str, Period]:
    """The periods that have a leaderboard, by the names in their buttons."""
    return {"today": Period(1, today), "week": Period(7, monday_of(today)), "all": Period(0, 0)}


def size(db: Database, server: int, period: Period) -> int:
    """How many players have scored."""
    return int(db.value(f"SELECT count(*) FROM {_BOARD}", (server, *period)))


def rows(db: Database, server: int, period: Period, places: range) -> list[Standing]:
    """The players in some places, counted from 0 for the best."""
    found: list[Standing] = []
    query = (
        f"SELECT player, name, stars FROM {_BOARD}"
        " ORDER BY stars DESC, name COLLATE NOCASE, player LIMIT ? OFFSET ?"
    )
    for player, name, stars in db.run(query, (server, *period, len(places), places.start)):
        if not found:
            rank = _rank(db, server, period, stars)
        elif stars < found[-1].stars:
            rank = places[len(found)] + 1
        found.append(Standing(rank, player, name, stars))
    return found


def row_of(db: Database, server: int, period: Period, player: int) -> Standing | None:
    """One player's row, if they have scored."""
    query = f"SELECT name, stars FROM {_BOARD} AND player = ?"
    for name, stars in db.run(query, (server, *period, player)):
        return Standing(_rank(db, server, period, stars), player, name, stars)
    return None


def _rank(db: Database, server: int, period: Period, stars: int) -> int:
    query = f"SELECT count(*) + 1 FROM {_BOARD} AND stars > ?"
    return int(db.value(query, (server, *period, stars)))


def drop_past(db: Database, today: int) -> None:
    """Delete a batch of the rows of days and weeks that are long over."""
    key = "server, days, since, player"
    past = f"SELECT {key} FROM standings WHERE days AND since < ? LIMIT {BATCH}"
    db.run(f"DELETE FROM standings WHERE ({key}) IN ({past})", (today - DAYS_KEPT,))
