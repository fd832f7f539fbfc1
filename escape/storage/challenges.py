"""Saved challenges, their students, and which game is whose."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import astuple

from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.events import Phase
from escape.rules.games.record import LoggedMove
from escape.rules.rooms.origins import Story, write_origin
from escape.storage import codec
from escape.storage.database import Database
from escape.storage.inspection import read_only
from escape.storage.read_cache import Watched
from escape.storage.retention import delete_rows, drop_room_if_unused

STATE_ROWS = Watched("challenges", "id")
SEAT_ROWS = Watched("students", "challenge"), Watched("attempts", "challenge", ("superseded",))
OPEN_STORY_ROWS = Watched("challenges", "server", ("open", "story", "room", "origin"))

_STUDENT = "id, player, name, username, roster, team, extra, removed, late_until, also_opened"


class OpenStory(NamedTuple):
    """An open challenge that plays a story."""

    creator: int | None
    room: str
    origin: str


def save(db: Database, challenge: Challenge) -> None:
    """Save a challenge, whose board and room are recorded already."""
    db.run(
        "INSERT INTO challenges VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, 0)"
        " ON CONFLICT DO UPDATE"
        " SET creator = ?3, open = ?7, wakes_at = ?8, version = ?9, state = ?10",
        (
            *(challenge.id, challenge.server, challenge.creator, challenge.room),
            *(write_origin(challenge.origin), challenge.created_at),
            *(challenge.phase is not Phase.OVER, challenge.wakes_at),
            *(*codec.dump(challenge), isinstance(challenge.origin, Story)),
        ),
    )


def load(db: Database, challenge_id: int) -> Challenge | None:
    """A challenge, if it is still kept. Raises `Unreadable`."""
    query = "SELECT version, CAST(state AS BLOB) FROM challenges WHERE id = ?"
    rows = db.run(query, (challenge_id,))
    return codec.load(Challenge, *rows[0]) if rows else None


def shelve(db: Database, challenge_id: int) -> None:
    """Stop an unreadable challenge from waking, or from holding its room."""
    db.run("UPDATE challenges SET open = 0, wakes_at = NULL WHERE id = ?", (challenge_id,))


def blank(db: Database, challenge_id: int) -> None:
    """Wipe an unreadable challenge, from which its teacher alone cannot be taken out."""
    db.run("UPDATE challenges SET creator = NULL, state = x'' WHERE id = ?", (challenge_id,))


def delete(db: Database, challenge_id: int) -> None:
    """Delete a challenge with its students. Their games are doomed, and follow in slices."""
    delete_rows(db, "challenges", "id = ?", (challenge_id,))


def in_server(db: Database, server: int | None, creator: int | None) -> list[int]:
    """A server's challenges, or one teacher's among them: open ones first, then the newest."""
    return db.column(
        "SELECT id FROM challenges WHERE server = ?1 AND (?2 IS NULL OR creator = ?2)"
        " ORDER BY open DESC, created_at DESC",
        (server, creator),
    )


def created_by(db: Database, user: int) -> list[int]:
    """The challenges that a user created."""
    return db.column("SELECT id FROM challenges WHERE creator = ?", (user,))


def joined_by(db: Database, user: int) -> list[int]:
    """The challenges that a user joined."""
    return db.column("SELECT challenge FROM students WHERE player = ?", (user,))


def games_of(db: Database, user: int) -> list[int]:
    """Every attempt of a user, alone or in a team."""
    query = "SELECT game FROM students JOIN attempts USING (challenge, team) WHERE player = ?"
    return db.column(query, (user,))


def waking(db: Database, now: float) -> list[tuple[int, int]]:
    """The id and server of each challenge whose time has come for something, earliest first."""
    return db.run("SELECT id, server FROM challenges WHERE wakes_at <= ? ORDER BY wakes_at", (now,))


def open_stories(db: Database, server: int | None) -> list[OpenStory]:
    """A server's open challenges that play stories."""
    query = "SELECT creator, room, origin FROM challenges WHERE server = ? AND open AND story"
    return [OpenStory(*row) for row in db.run(query, (server,))]


def late_stories(db: Database, user: int, now: float) -> list[OpenStory]:
    """The stories, in any server, that a user has been given time to do late."""
    query = (
        "SELECT creator, room, origin FROM students JOIN challenges ON challenges.id = challenge"
        " WHERE player = ? AND late_until > ? AND story"
    )
    return [OpenStory(*row) for row in db.run(query, (user, now))]


def joined_stories(db: Database, user: int) -> list[OpenStory]:
    """The open challenges, in any server, that play stories and have this user in their class."""
    query = (
        "SELECT creator, room, origin FROM students JOIN challenges ON challenges.id = challenge"
        " WHERE player = ? AND NOT removed AND open AND story"
    )
    return [OpenStory(*row) for row in db.run(query, (user,))]


def others_begun(db: Database, challenge: Challenge, user: int) -> list[tuple[int, str, bool]]:
    """The other stories that a user has opened in this one's server, or for its teacher.

    Each is a challenge's id, its room, and whether the user's game there is unfinished.
    """
    return db.run(
        "SELECT challenges.id, challenges.room, max(ended_at IS NULL) FROM students"
        " JOIN challenges ON challenges.id = students.challenge"
        " JOIN attempts USING (challenge, team) JOIN games ON games.id = game"
        " WHERE player = ? AND story AND challenges.id != ?"
        " AND (challenges.server = ? OR creator = ?)"
        " GROUP BY challenges.id ORDER BY min(started_at)",
        (user, challenge.id, challenge.server, challenge.creator),
    )


def earlier_rosters(db: Database, server: int, user: int) -> list[tuple[int, str]]:
    """A user's latest few roster entries in a server, each with its challenge."""
    return db.run(
        "SELECT challenge, roster FROM students JOIN challenges ON challenges.id = challenge"
        " WHERE player = ? AND server = ? AND roster != '' ORDER BY students.id DESC LIMIT 10",
        (user, server),
    )


def playing(db: Database, server: int | None, story: Story) -> list[int]:
    """A server's open challenges that play a room of its library."""
    query = "SELECT id FROM challenges WHERE server = ? AND open AND origin = ?"
    return db.column(query, (server, write_origin(story)))


def change_room(db: Database, challenge: Challenge, room: str) -> list[int]:
    """Put a challenge and its games in another saved room. Returns the games' ids."""
    old, challenge.room = challenge.room, room
    db.run(
        "UPDATE challenges SET room = ?, origin = ?, story = ? WHERE id = ?",
        (room, write_origin(challenge.origin), isinstance(challenge.origin, Story), challenge.id),
    )
    query = "UPDATE games SET room = ? WHERE event = ? AND event RETURNING id"
    games: list[int] = db.column(query, (room, challenge.id))
    drop_room_if_unused(db, old)
    return games


def rooms_met(db: Database, server: int, teacher: int) -> list[str]:
    """The stories in a server that are published, set as challenges, or played by others."""
    return db.column(
        "SELECT room FROM challenges WHERE server = ?1 AND story"
        " UNION SELECT room FROM uploads WHERE server = ?1 AND (published OR EXISTS ("
        "  SELECT 1 FROM games WHERE room = uploads.room AND server = ?1 AND owner IS NOT ?2))",
        (server, teacher),
    )


def add_student(db: Database, challenge: int, user: int, name: str, username: str) -> Student:
    """Enrol someone."""
    (row,) = db.run(
        "INSERT INTO students (player, name, username, roster, extra, removed, challenge)"
        f" VALUES (?, ?, ?, '', 0, 0, ?) RETURNING {_STUDENT}",
        (user, name, username, challenge),
    )
    return Student(*row)


def save_student(db: Database, student: Student) -> None:
    """Save changes to a student."""
    db.run(
        "UPDATE students SET player = ?2, name = ?3, username = ?4, roster = ?5, team = ?6,"
        " extra = ?7, removed = ?8, late_until = ?9, also_opened = ?10 WHERE id = ?1",
        astuple(student),
    )


def withdraw(db: Database, user: int) -> None:
    """Leave only a nameless row wherever a user was a student."""
    db.run(
        "UPDATE students SET player = NULL, name = '', username = '', roster = '',"
        " late_until = NULL, also_opened = '' WHERE player = ?",
        (user,),
    )


def students(db: Database, challenge: int) -> list[Student]:
    """Everybody who joined, in that order."""
    query = f"SELECT {_STUDENT} FROM students WHERE challenge = ? ORDER BY id"
    return [Student(*row) for row in db.run(query, (challenge,))]


def student(db: Database, challenge: int, user: int) -> Student | None:
    """A user's place in a challenge."""
    query = f"SELECT {_STUDENT} FROM students WHERE challenge = ? AND player = ?"
    return next((Student(*row) for row in db.run(query, (challenge, user))), None)


def team_names(db: Database, challenge: int, team: int | None) -> dict[int, str]:
    """The names of a team's students, by their rows' ids."""
    query = (
        "SELECT id, name FROM students WHERE challenge = ? AND team = ? AND player AND NOT removed"
    )
    return dict(db.run(query, (challenge, team)))


def class_size(db: Database, challenge: int) -> int:
    """How many have joined and not withdrawn."""
    return int(db.value("SELECT count(player) FROM students WHERE challenge = ?", (challenge,)))


def supersede(db: Database, game: int) -> None:
    """Set an attempt aside for a retake."""
    db.run("UPDATE attempts SET superseded = 1 WHERE game = ?", (game,))


def current_game(db: Database, challenge: int, team: int | None) -> int | None:
    """The game that a team is playing, or has played."""
    query = "SELECT game FROM attempts WHERE challenge = ? AND team = ? AND NOT superseded"
    game: int | None = db.value(query, (challenge, team))
    return game


def set_closing(db: Database, challenge: int, closing: bool) -> None:
    """Record whether a challenge may have games still to stop."""
    db.run("UPDATE challenges SET closing = ? WHERE id = ?", (closing, challenge))


def next_closing(db: Database) -> tuple[int, str] | None:
    """The id and room of such a challenge."""
    return next(iter(db.run("SELECT id, room FROM challenges WHERE closing LIMIT 1")), None)


def games_to_stop(db: Database, challenge: int, now: float, most: int) -> list[int]:
    """Some of its open games, but none of a team whose time for late work is still running."""
    return db.column(
        "SELECT id FROM games WHERE event = ?1 AND event AND ended_at IS NULL AND id NOT IN ("
        " SELECT game FROM students JOIN attempts USING (challenge, team)"
        " WHERE challenge = ?1 AND late_until > ?2) LIMIT ?3",
        (challenge, now, most),
    )


def end_late_work(db: Database, challenge: int, now: float, team: int | None = None) -> None:
    """Cut short the time for late work of a team, or of everybody."""
    db.run(
        "UPDATE students SET late_until = ?2"
        " WHERE challenge = ?1 AND late_until > ?2 AND (?3 IS NULL OR team = ?3)",
        (challenge, now, team),
    )


def has_begun(db: Database, challenge: int, team: int | None) -> bool:
    """Whether a team has made any attempt."""
    query = "SELECT 1 FROM attempts WHERE challenge = ? AND team = ?"
    return bool(db.value(query, (challenge, team)))


def games_in(db: Database, challenge: int) -> list[int]:
    """A challenge's games, whether or not their marks can be read."""
    return db.column("SELECT id FROM games WHERE event = ? AND event", (challenge,))


def move_log(path: Path, challenge: int) -> list[tuple[int, LoggedMove]]:
    """Every move with its game, through a connection of its own, for use in a worker."""
    with closing(read_only(path)) as connection:
        rows = connection.execute(
            "SELECT game, player, at, scene, action, value, slip FROM attempts"
            " JOIN moves USING (game) WHERE challenge = ? ORDER BY attempts.id, turn",
            (challenge,),
        )
        return [(game, LoggedMove(*move)) for game, *move in rows]


def players_of(db: Database, game: int) -> list[int]:
    """The users whose game this is."""
    return db.column(
        "SELECT player FROM attempts JOIN students USING (challenge, team)"
        " WHERE game = ? AND player IS NOT NULL AND NOT removed",
        (game,),
    )
