"""Saved parties."""

import json

from escape.rules.party import Party
from escape.storage import codec
from escape.storage.database import Database
from escape.storage.read_cache import Watched

STATE_ROWS = Watched("parties", "id")


def save(db: Database, party: Party) -> None:
    """Save a party, whose board is recorded already."""
    db.run(
        "INSERT INTO parties VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE"
        " SET room = ?4, touched_at = ?5, wakes_at = ?6, version = ?7, state = ?8",
        (
            *(party.id, party.server, party.channel, party.room, party.touched_at, party.wakes_at),
            *codec.dump(party),
        ),
    )
    db.run(
        "INSERT OR IGNORE INTO party_members SELECT value, ? FROM json_each(?)",
        (party.id, json.dumps([member.id for member in party.members])),
    )


def load(db: Database, party_id: int) -> Party | None:
    """A party, if it is still kept. Raises `Unreadable`."""
    rows = db.run("SELECT version, CAST(state AS BLOB) FROM parties WHERE id = ?", (party_id,))
    return codec.load(Party, *rows[0]) if rows else None


def shelve(db: Database, party_id: int) -> None:
    """Stop an unreadable party from waking."""
    db.run("UPDATE parties SET wakes_at = NULL WHERE id = ?", (party_id,))


def blank(db: Database, party_id: int) -> None:
    """Wipe an unreadable party, from which no one name can be taken out."""
    db.run("UPDATE parties SET state = x'' WHERE id = ?", (party_id,))


def of_player(db: Database, mode: str, user: int) -> list[tuple[int, int, int]]:
    """The id, server and channel of every party in a mode that a user has been in."""
    return db.run(
        "SELECT id, server, channel FROM party_members JOIN boards ON id = party"
        " WHERE player = ? AND kind = ?",
        (user, mode),
    )


def shared_games(db: Database, mode: str, user: int) -> list[int]:
    """The games in a mode that a user's parties played together."""
    return db.column(
        "SELECT id FROM party_members CROSS JOIN games ON event = party AND event"
        " WHERE player = ? AND mode = ? AND +owner IS NULL",
        (user, mode),
    )


def in_play(db: Database, mode: str, user: int) -> list[int]:
    """The parties under way in a mode that a user has been in."""
    return db.column(
        "SELECT id FROM party_members JOIN parties ON parties.id = party JOIN boards USING (id)"
        " WHERE player = ? AND kind = ? AND wakes_at IS NOT NULL AND room IS NOT NULL",
        (user, mode),
    )


def open_in(db: Database, channel: int, user: int) -> list[int]:
    """The open parties in a channel that a user has been in."""
    query = (
        "SELECT id FROM party_members JOIN parties ON id = party"
        " WHERE player = ? AND channel = ? AND wakes_at IS NOT NULL"
    )
    return db.column(query, (user, channel))


def waking(db: Database, mode: str, now: float) -> list[tuple[int, int]]:
    """The id and server of each party in a mode whose time has come, earliest first."""
    return db.run(
        "SELECT id, parties.server FROM parties CROSS JOIN boards USING (id)"
        " WHERE wakes_at <= ? AND kind = ? ORDER BY wakes_at",
        (now, mode),
    )


def open_and_touched(db: Database, start: float, end: float) -> list[int]:
    """The open parties last pressed between two times."""
    query = "SELECT id FROM parties WHERE touched_at BETWEEN ? AND ? AND wakes_at IS NOT NULL"
    return db.column(query, (start, end))
