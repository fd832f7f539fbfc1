"""The one connection that writes.

It is used from the event loop, where a save costs less than a hop to a thread would. So nothing
here may wait for long: a locked database fails quickly instead.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from escape.common.errors import SetupError, StorageError
from escape.storage.inspection import DAMAGE_CODES, code_of, inspect
from escape.storage.schema import migrate

log = logging.getLogger(__name__)

FILE_NAME = "escape.db"
OLDEST_SQLITE = (3, 35)  # for RETURNING
BUSY_SECONDS = 0.05
INSPECTION_SECONDS = 0.1  # so that start-up does not grow with the file
CAUSES = {
    sqlite3.SQLITE_BUSY: "the bot's database is busy",
    sqlite3.SQLITE_LOCKED: "the bot's database is busy",
    sqlite3.SQLITE_FULL: "the bot's disk is full",
    sqlite3.SQLITE_IOERR: "the bot's disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "the bot cannot open its database",
    sqlite3.SQLITE_READONLY: "the bot may not write to its database",
    **dict.fromkeys(DAMAGE_CODES, "the bot's database is damaged"),
}


class Database:
    """The database in a data folder, which is ours alone until `close`."""

    def __init__(self, folder: Path) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise SetupError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or "
                "later: use a newer Python or system."
            )
        self.path = folder / FILE_NAME
        self._on_commit: list[Callable[[], object]] = []
        try:
            with ExitStack() as stack:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(FileLock(folder / "escape.lock", timeout=0))
                if self.path.exists():
                    inspect(self.path, INSPECTION_SECONDS)
                self._connection = stack.enter_context(closing(self._connect()))
                self._prepare()
                self._resources = stack.pop_all()
        except Timeout:
            raise SetupError(
                f"Another bot is already using {folder}: stop it, or set another ESCAPE_DATA_DIR."
            ) from None
        except OSError as error:
            raise SetupError(
                f"ESCAPE_DATA_DIR {folder} cannot be used: {error.strerror}."
            ) from error
        except sqlite3.Error as error:
            raise SetupError(f"The database {self.path} cannot be opened: {error}.") from error

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)

    def _prepare(self) -> None:
        # secure_delete overwrites what is deleted, so that /privacy really removes it.
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "secure_delete=ON"):
            self._connection.execute(f"PRAGMA {pragma}")
        migrate(self._connection)
        self._connection.execute("PRAGMA foreign_keys=ON")

    def close(self) -> None:
        """Finish writing, and let another bot have the folder."""
        self._resources.close()

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Run one statement and return its rows."""
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            if (cause := CAUSES.get(code_of(error))) is None:
                raise
            log.error("Could not use %s, because %s: %s", self.path, cause, error)
            raise StorageError(cause) from error

    @property
    def changes(self) -> int:
        """The rows written so far. While it stays the same, so does whatever has been read."""
        return self._connection.total_changes

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None when there is no row."""
        rows = self.run(sql, parameters)
        return rows[0][0] if rows else None

    def column(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """The first column of every row."""
        return [row[0] for row in self.run(sql, parameters)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Save everything in the block or nothing. An inner block joins the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        except BaseException:
            self._connection.rollback()
            raise
        finally:
            callbacks, self._on_commit = self._on_commit, []
        for callback in callbacks:
            callback()

    def on_commit(self, callback: Callable[[], object]) -> None:
        """Call back once the open transaction is saved: this is when memory may change."""
        assert self._connection.in_transaction
        self._on_commit.append(callback)

    def scrub(self) -> None:
        """Empty the write-ahead log, which holds copies of deleted rows, unless it is in use."""
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")
