"""The quiz files that teachers have lately uploaded."""

from contextlib import suppress

from escape.common.errors import Unreadable
from escape.content.quizzes.kept import KeptQuiz
from escape.storage import codec
from escape.storage.database import Database
from escape.storage.servers import note_server

MOST_KEPT = 10  # in one server


def add(db: Database, server: int, kept: KeptQuiz, data: bytes, now: float) -> None:
    """Keep a file, in place of the server's oldest if it has its fill."""
    note_server(db, server)
    db.run(
        "DELETE FROM quiz_files WHERE id IN (SELECT id FROM quiz_files WHERE server = ?"
        " ORDER BY created_at DESC LIMIT -1 OFFSET ?)",
        (server, MOST_KEPT - 1),
    )
    db.run(
        "INSERT INTO quiz_files VALUES (?, ?, ?, ?, ?, ?, ?)",
        (kept.id, server, kept.author, kept.room, now, *codec.dump(kept)),
    )
    db.run("INSERT INTO quiz_file_data VALUES (?, ?)", (kept.id, data))


def save(db: Database, kept: KeptQuiz) -> None:
    """Save what has been said of a file."""
    query = "UPDATE quiz_files SET room_name = ?, version = ?, state = ? WHERE id = ?"
    db.run(query, (kept.room, *codec.dump(kept), kept.id))


def _find(db: Database, server: int | None, column: str, value: object) -> KeptQuiz | None:
    query = f"SELECT version, CAST(state AS BLOB) FROM quiz_files WHERE server = ? AND {column} = ?"
    for row in db.run(query, (server, value)):
        with suppress(Unreadable):  # its room is whole, and the file can be attached again
            return codec.load(KeptQuiz, *row)
    return None


def load(db: Database, server: int | None, file_id: int) -> KeptQuiz | None:
    """One of a server's files, if it is still kept."""
    return _find(db, server, "id", file_id)


def of_room(db: Database, server: int | None, name: str) -> KeptQuiz | None:
    """The file that a room was made from, if it is still kept."""
    return _find(db, server, "room_name", name)


def data_of(db: Database, file_id: int) -> bytes:
    """A kept file's bytes."""
    data: bytes = db.value("SELECT data FROM quiz_file_data WHERE id = ?", (file_id,))
    return data


def replace_data(db: Database, file_id: int, data: bytes) -> None:
    """Keep what has been typed in place of what was typed before."""
    db.run("UPDATE quiz_file_data SET data = ? WHERE id = ?", (data, file_id))


def forget_room(db: Database, server: int | None, name: str) -> None:
    """Let go of a room's file, now that another has replaced the room."""
    db.run("DELETE FROM quiz_files WHERE server = ? AND room_name = ?", (server, name))
