"""Deciding, without writing to it, whether a file is a database that we can use."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from escape.common.errors import SetupError
from escape.storage.schema import APPLICATION_ID, MIGRATIONS, version_of

DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def read_only(path: Path, *, unlocked: bool = False) -> sqlite3.Connection:
    """A connection that cannot change the file, even by folding its log into it.

    An unlocked one makes no file beside it either, but does not see what is in the log.
    """
    options = "mode=ro&immutable=1" if unlocked else "mode=ro"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{options}", uri=True)


def code_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code, or 0 for an error that Python raised itself."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def damaged(path: Path, detail: object) -> SetupError:
    """The complaint about a damaged file."""
    return SetupError(
        f"The database {path} is damaged ({detail}) and has been left untouched: "
        "restore a backup, or move it away to start empty."
    )


def inspect(path: Path, seconds: float, *, unlocked: bool = False) -> None:
    """Raise `SetupError` unless the file is ours, readable by this release, and sound.

    The search for damage gives up after `seconds`, having found none so far.
    """
    try:
        with closing(read_only(path, unlocked=unlocked)) as connection:
            _check_identity(connection, path)
            if unlocked and path.with_name(f"{path.name}-wal").exists():
                return  # a file that is being written could look damaged
            deadline = time.monotonic() + seconds
            connection.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        if code_of(error) == sqlite3.SQLITE_INTERRUPT:
            return
        if code_of(error) in DAMAGE_CODES:
            raise damaged(path, error) from error
        raise SetupError(f"The database {path} cannot be read: {error}.") from error
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def _check_identity(connection: sqlite3.Connection, path: Path) -> None:
    (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if (version := version_of(connection)) > len(MIGRATIONS):
        raise SetupError(
            f"The database {path} is from a newer release (format {version}, and this one reads "
            f"up to {len(MIGRATIONS)}) and has been left untouched: upgrade the bot."
        )
    if (tables or version) and application != APPLICATION_ID:
        raise SetupError(
            f"The database {path} belongs to another program and has been left untouched: "
            "choose another ESCAPE_DATA_DIR."
        )
