"""What is stored about a user whatever the mode: reading it out, and deleting it."""

import json
from typing import Any

from escape.storage.database import Database
from escape.storage.retention import delete_rows

_TIME = "strftime('%Y-%m-%dT%H:%M:%SZ', {}, 'unixepoch')".format
_DAY = "date(day * 86400, 'unixepoch')"

# Each query gives one JSON object a row. None reads a game's state, where the secrets are.
# Ids are cast to text, because many JSON readers round numbers of that length.
_GAMES = f"""
        SELECT json_object(
            'mode', mode, 'started_from', iif(origin = '', CAST(max(event, day) AS TEXT), origin),
            'server_id', CAST(server AS TEXT),
            'started', {_TIME("started_at")}, 'ended', {_TIME("ended_at")},
            'moves', (
                SELECT json_group_array(json_object(
                    'at', {_TIME("at")}, 'scene', scene, 'action', action, 'value', value))
                FROM moves WHERE game = games.id AND player = ?1))
        FROM games WHERE owner = ?1 OR id IN (SELECT value FROM json_each(?2))
        ORDER BY started_at"""
_SECTIONS = {
    "results": f"""
        SELECT json_object('mode', mode, 'day', {_DAY}, 'won', won, 'stars', stars, 'of', possible)
        FROM results WHERE player = ? ORDER BY day""",
    "rooms": """
        SELECT json_object(
            'server_id', CAST(server AS TEXT), 'name', name, 'published', published, 'file', source,
            'pictures', json(picture_names))
        FROM uploads WHERE author = ?""",
    "quiz_files": f"""
        SELECT json_object(
            'server_id', CAST(server AS TEXT), 'room', room_name,
            'uploaded', {_TIME("created_at")}, 'bytes', length(data))
        FROM quiz_files JOIN quiz_file_data USING (id) WHERE author = ?""",
    "settings": """
        SELECT json_object('words_only', words_only, 'lately_met', lately_met)
        FROM players WHERE player = ?""",
    "doors": """
        SELECT json_object('kind', kind, 'played', doors, 'stars', stars)
        FROM door_totals WHERE player = ?""",
    "bests": """
        SELECT json_object(
            'kind', kind, 'difficulty', difficulty, 'stars', stars, 'of', possible,
            'quickest_seconds', round(seconds))
        FROM bests WHERE player = ?""",
    "stories": f"""
        SELECT json_object(
            'room', coalesce(shipped, name), 'server_id', CAST(server AS TEXT),
            'last_finished', {_TIME("ended_at")}, 'best_stars', stars, 'of', possible,
            'endings_found', (SELECT json_group_array(key) FROM json_each(endings)))
        FROM story_records JOIN stories ON stories.id = story
            LEFT JOIN uploads ON uploads.id = upload
        WHERE player = ? ORDER BY ended_at""",
    "leaderboards": f"""
        SELECT json_object(
            'server_id', CAST(server AS TEXT), 'day', {_DAY}, 'name', name,
            'daily_stars', daily, 'best_stars', best)
        FROM scores WHERE player = ? ORDER BY day""",
}
_PLAYERS_OWN = (
    *("results", "old_results", "door_totals", "bests", "story_records"),
    *("scores", "standings", "party_members", "players"),
)


def read_user(db: Database, user: int, shared_games: list[int]) -> dict[str, list[Any]]:
    """A user's data, by section."""
    rows = {"games": db.column(_GAMES, (user, json.dumps(shared_games)))}
    rows |= {section: db.column(query, (user,)) for section, query in _SECTIONS.items()}
    return {section: [json.loads(row) for row in found] for section, found in rows.items()}


def delete_user(db: Database, user: int, shared_games: list[int]) -> list[int]:
    """Delete a user's data, and return the ids of the games that went."""
    db.run(
        "UPDATE moves SET player = NULL, value = ''"
        " WHERE player = ? AND game IN (SELECT value FROM json_each(?))",
        (user, json.dumps(shared_games)),
    )
    for table in _PLAYERS_OWN:
        db.run(f"DELETE FROM {table} WHERE player = ?", (user,))
    db.run("DELETE FROM quiz_files WHERE author = ?", (user,))
    delete_rows(db, "uploads", "author = ?", (user,))
    return delete_rows(db, "games", "owner = ?", (user,))
