"""The commands that Discord last accepted, so that a start can do without a failed sync."""

import json
from collections.abc import Mapping

from escape.storage.database import Database


def save(db: Database, digest: str, ids: Mapping[str, int]) -> None:
    """Record a sync: a digest of what was sent, and each command's id by its name."""
    with db.transaction():
        db.run("DELETE FROM synced_commands")
        db.run("INSERT INTO synced_commands VALUES (?, ?)", (digest, json.dumps(ids)))


def ids_of(db: Database, digest: str) -> dict[str, int]:
    """The ids from the last sync, if it sent just these commands."""
    ids: dict[str, int] = json.loads(
        db.value("SELECT ids FROM synced_commands WHERE digest = ?", (digest,)) or "{}"
    )
    return ids
