"""Which servers have the bot, and since when the others have not."""

import json
from collections.abc import Iterable

from escape.storage.database import Database


def note_server(db: Database, server: int | None) -> None:
    """Record that the bot is in use in a server. None stands for a direct message."""
    if server is not None:
        db.run(
            "INSERT INTO servers VALUES (?, NULL)"
            " ON CONFLICT DO UPDATE SET left_at = NULL WHERE left_at IS NOT NULL",
            (server,),
        )


def note_present(db: Database, servers: Iterable[int], now: float) -> None:
    """Start the countdown for each server that is not listed, and stop it for each that is."""
    db.run(
        "UPDATE servers SET left_at = iif(left_at IS NULL, ?, NULL)"
        " WHERE (left_at IS NULL) != (id IN (SELECT value FROM json_each(?)))",
        (now, json.dumps(list(servers))),
    )
