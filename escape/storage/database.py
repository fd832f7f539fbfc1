"""The one connection that writes.

It is used from the event loop, where a save costs less than a hop to a thread would. So nothing
here may wait for long: a locked database fails quickly instead, and after the first wait it
fails at once, so that a queue of presses does not wait once each.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from escape.common.errors import SetupError, StorageError
from escape.storage.faults import BUSY, cause_of
from escape.storage.inspection import inspect
from escape.storage.schema import migrate

log = logging.getLogger(__name__)

FILE_NAME = "escape.db"
OLDEST_SQLITE = (3, 35)  # for RETURNING
BUSY_MILLISECONDS = 50
INSPECTION_SECONDS = 0.1  # so that start-up does not grow with the file
LOG_BYTES_KEPT = 8 << 20  # twice what the write-ahead log needs unless a long read holds it up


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
        self._troubles: set[str] = set()  # what has gone wrong since the last save
        self._owes_scrub = True  # the last run may have stopped while owing one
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
        return sqlite3.connect(self.path, timeout=BUSY_MILLISECONDS / 1000, isolation_level=None)

    def _prepare(self) -> None:
        # secure_delete overwrites what is deleted, so that /privacy really removes it.
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "secure_delete=ON"):
            self._connection.execute(f"PRAGMA {pragma}")
        self._connection.execute("PRAGMA temp_store=MEMORY")
        self._connection.execute(f"PRAGMA journal_size_limit={LOG_BYTES_KEPT}")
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
            if (cause := cause_of(error)) is None:
                raise
            if cause not in self._troubles:
                log.error("Could not use %s, because %s: %s", self.path, cause, error)
                self._troubles.add(cause)
                self._set_patience()
            raise StorageError(cause) from error

    def _set_patience(self, *, may_wait: bool = True) -> None:
        wait = BUSY_MILLISECONDS if may_wait and BUSY not in self._troubles else 0
        self._connection.execute(f"PRAGMA busy_timeout={wait}")

    @property
    def changes(self) -> int:
        """The rows written so far."""
        return self._connection.total_changes

    @property
    def in_transaction(self) -> bool:
        """Whether what is read now might be rolled back."""
        return self._connection.in_transaction

    def define(self, name: str, function: Callable[[Any], None]) -> None:
        """Let triggers on this connection call a function."""
        self._connection.create_function(name, 1, function)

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
        if self._troubles:
            self._troubles.clear()
            self._set_patience()
        for callback in callbacks:
            callback()

    def on_commit(self, callback: Callable[[], object]) -> None:
        """Call back once the open transaction is saved: this is when memory may change."""
        assert self._connection.in_transaction
        self._on_commit.append(callback)

    def scrub(self) -> None:
        """Empty the write-ahead log, which holds copies of deleted rows.

        If that cannot be done now, as during a backup, it is left to `finish_scrub`.
        """
        self._owes_scrub = True
        self.finish_scrub()

    def finish_scrub(self) -> None:
        """Try again at any scrub that is owed, without waiting for readers."""
        if not self._owes_scrub:
            return
        self._set_patience(may_wait=False)
        with suppress(StorageError):
            self._owes_scrub = bool(self.value("PRAGMA wal_checkpoint(TRUNCATE)"))  # 1 if blocked
        self._set_patience()
