"""Each day's room."""

from escape.rules.ranking import Turnout
from escape.storage.database import Database


def room_of(db: Database, day: int) -> str | None:
    """The id of a day's room, once it has been dealt."""
    room: str | None = db.value("SELECT room FROM dailies WHERE id = ?", (day,))
    return room


def put(db: Database, day: int, room: str) -> None:
    """Record a day's room, which is saved already."""
    db.run("INSERT OR REPLACE INTO dailies VALUES (?, ?)", (day, room))


def first_chamber_day(db: Database, today: int) -> int:
    """The day from which the daily is a chamber: after an upgrade, the first midnight."""
    if db.value("SELECT from_day FROM daily_chambers") is None:
        db.run("UPDATE daily_chambers SET from_day = ?", (today + 1,))
    return int(db.value("SELECT from_day FROM daily_chambers"))


def turnout(db: Database, server: int | None, day: int) -> Turnout:
    """How a server did at a day's daily."""
    (row,) = db.run(
        "SELECT count(*), total(won), total(stars) FROM scores"
        " CROSS JOIN results USING (player, day) WHERE server = ? AND day = ? AND mode = 'daily'",
        (server, day),
    )
    return Turnout(*map(int, row))
