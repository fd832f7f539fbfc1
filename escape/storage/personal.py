"""Everything that is stored about one user: reading it out, and deleting it."""

import json
from typing import Any

from escape.storage.database import Database
from escape.storage.retention import delete_rows

_TIME = "strftime('%Y-%m-%dT%H:%M:%SZ', {}, 'unixepoch')".format
_DAY = "date(day * 86400, 'unixepoch')"

_SHARED_GAMES = """
    SELECT games.id FROM party_members JOIN games
    ON owner IS NULL AND mode IN ('coop', 'split') AND origin = CAST(party AS TEXT)
    WHERE player = ?1
    UNION SELECT game FROM students JOIN attempts USING (challenge, team) WHERE player = ?1"""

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
        FROM games WHERE owner = ?1 OR id IN ({_SHARED_GAMES}) ORDER BY started_at""",
    "results": f"""
        SELECT json_object('mode', mode, 'day', {_DAY}, 'won', won, 'stars', stars, 'of', possible)
        FROM results WHERE player = ? ORDER BY day""",
    "rooms": """
        SELECT json_object(
            'server_id', CAST(server AS TEXT), 'name', name, 'published', published, 'file', source)
        FROM uploads WHERE author = ?""",
    "parties": """
        SELECT json_object(
            'server_id', CAST(server AS TEXT), 'channel_id', CAST(channel AS TEXT),
            'you', json_remove(member.value, '$.id', '$.game'))
        FROM party_members JOIN parties ON parties.id = party,
            json_each(CAST(state AS TEXT), '$.members') AS member
        WHERE player = ?1 AND json_extract(member.value, '$.id') = ?1""",
    "challenges_joined": """
        SELECT json_object(
            'challenge', json_extract(CAST(state AS TEXT), '$.settings.name'), 'name', name,
            'user_name', username, 'roster', roster, 'team', team, 'extra_seconds', extra,
            'removed', removed)
        FROM students JOIN challenges ON challenges.id = challenge WHERE player = ?""",
    "challenges_created": """
        SELECT json_extract(CAST(state AS TEXT), '$.settings') FROM challenges WHERE creator = ?""",
    "doors": """
        SELECT json_object('kind', kind, 'played', doors, 'stars', stars)
        FROM door_totals WHERE player = ?""",
    "leaderboards": f"""
        SELECT json_object(
            'server_id', CAST(server AS TEXT), 'day', {_DAY}, 'name', name,
            'daily_stars', daily, 'best_stars', best)
        FROM scores WHERE player = ? ORDER BY day""",
}


def read_user(db: Database, user: int) -> dict[str, list[Any]]:
    """A user's data, by section."""
    return {
        section: [json.loads(row) for (row,) in db.run(query, (user,))]
        for section, query in _SECTIONS.items()
    }


def delete_user(db: Database, user: int) -> list[int]:
    """Delete a user's data, and return the ids of the games that went."""
    db.run(
        "UPDATE moves SET player = NULL, value = ''"
        f" WHERE player = ?1 AND game IN ({_SHARED_GAMES})",
        (user,),
    )
    db.run(
        "UPDATE students SET player = NULL, name = '', username = '', roster = '' WHERE player = ?",
        (user,),
    )
    for table in ("results", "door_totals", "scores", "party_members"):
        db.run(f"DELETE FROM {table} WHERE player = ?", (user,))
    delete_rows(db, "uploads", "author = ?", (user,))
    return delete_rows(db, "games", "owner = ?", (user,))
