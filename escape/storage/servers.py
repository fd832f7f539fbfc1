"""Which servers have the bot, and since when the others have not."""

import json
from collections.abc import Iterable

from escape.storage.database import Database


def note_server(db: Database, server: int | None) -> None:
    """Record that the bot is in use in a server. None stands for a direct message."""
    if server is not None:
        db.run(
            "INSERT INTO servers (id) VALUES (?)"
            " ON CONFLICT DO UPDATE SET left_at = NULL WHERE left_at IS NOT NULL",
            (server,),
        )


def note_commands_only(db: Database, server: int) -> None:
    """Record that a server uses the app with no bot member, so that its absence means nothing."""
    db.run(
        "INSERT INTO servers (id, commands_only) VALUES (?, 1) ON CONFLICT DO UPDATE"
        " SET left_at = NULL, commands_only = 1 WHERE NOT commands_only",
        (server,),
    )


def note_present(db: Database, servers: Iterable[int], now: float) -> None:
    """Start the countdown for each server that has lost the bot, and stop it for each listed."""
    listed, is_listed = json.dumps(list(servers)), "id IN (SELECT value FROM json_each(?1))"
    db.run(
        "UPDATE servers SET left_at = NULL, commands_only = 0"
        f" WHERE (left_at IS NOT NULL OR commands_only) AND {is_listed}",
        (listed,),
    )
    db.run(
        "UPDATE servers SET left_at = ?2"
        f" WHERE left_at IS NULL AND NOT commands_only AND NOT {is_listed}",
        (listed, now),
    )
