"""Saved parties."""

import json

from escape.rules.party import Party
from escape.storage import codec
from escape.storage.database import Database


def save(db: Database, party: Party) -> None:
    """Save a party, whose board is recorded already."""
    db.run(
        "INSERT INTO parties VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE"
        " SET room = ?4, touched_at = ?5, due_at = ?6, version = ?7, state = ?8",
        (
            *(party.id, party.server, party.channel, party.room, party.touched_at, party.due_at),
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
    """Stop an unreadable party from coming due."""
    db.run("UPDATE parties SET due_at = NULL WHERE id = ?", (party_id,))


def of_player(db: Database, user: int) -> list[int]:
    """Every party that a user has been in."""
    return db.column("SELECT party FROM party_members WHERE player = ?", (user,))


def open_in(db: Database, channel: int, user: int) -> list[int]:
    """The open parties in a channel that a user has been in."""
    query = (
        "SELECT id FROM party_members JOIN parties ON id = party"
        " WHERE player = ? AND channel = ? AND due_at IS NOT NULL"
    )
    return db.column(query, (user, channel))


def due(db: Database, now: float) -> list[int]:
    """The parties whose time has come for something."""
    return db.column("SELECT id FROM parties WHERE due_at <= ?", (now,))


def open_and_touched(db: Database, start: float, end: float) -> list[int]:
    """The open parties last pressed between two times."""
    query = "SELECT id FROM parties WHERE touched_at BETWEEN ? AND ? AND due_at IS NOT NULL"
    return db.column(query, (start, end))
