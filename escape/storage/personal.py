"""Everything that is stored about one user: reading it out, and deleting it."""

import json
from typing import Any

from escape.storage.database import Database
from escape.storage.retention import delete_games

_TIME = "strftime('%Y-%m-%dT%H:%M:%SZ', {}, 'unixepoch')".format

# Each query gives one JSON object a row. None reads a game's state, where the secrets are.
# Ids are cast to text, because many JSON readers round numbers of that length.
_SECTIONS = {
    "games": f"""
        SELECT json_object(
            'mode', mode, 'started_from', origin, 'server_id', CAST(server AS TEXT),
            'started', {_TIME("started_at")}, 'ended', {_TIME("ended_at")},
            'moves', (
                SELECT json_group_array(json_object(
                    'at', {_TIME("at")}, 'scene', scene, 'action', action, 'value', value))
                FROM moves WHERE game = games.id AND player = ?1))
        FROM games WHERE owner = ?1 ORDER BY started_at""",
}


def read_user(db: Database, user: int) -> dict[str, list[Any]]:
    """A user's data, by section."""
    return {
        section: [json.loads(row) for (row,) in db.run(query, (user,))]
        for section, query in _SECTIONS.items()
    }


def delete_user(db: Database, user: int) -> list[int]:
    """Delete a user's data, and return the ids of the games that went."""
    return delete_games(db, "SELECT id FROM games WHERE owner = ?", (user,))
