"""What has been read from the database, kept until a row that it came from is written.

SQLite itself tells of each write, through temporary triggers, so no writer can forget to.
"""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from escape.storage.database import Database

Read = TypeVar("Read")

MOST_KEPT = 20_000
_numbers = count(1)


class Watched(NamedTuple):
    """Rows that a cache depends on."""

    table: str
    group: str  # the column that says which group of entries a row outdates
    columns: tuple[str, ...] = ()  # those whose updates matter, if not all


class ReadCache(Generic[Read]):
    """Entries in groups. Whoever takes one must not change it."""

    def __init__(self, db: Database, *watched: Watched) -> None:
        self._db = db
        self._groups: dict[int | None, dict[Hashable, Read]] = {}
        self._unsaved: dict[int | None, tuple[Hashable, Read]] = {}
        self._stored = 0
        name = f"outdate_{next(_numbers)}"
        db.define(name, self._outdate)
        for table, group, columns in watched:
            differs = " OR ".join(f"old.{column} IS NOT new.{column}" for column in columns)
            for event, row, when in (
                ("INSERT", "new", "1"),
                ("DELETE", "old", "1"),
                ("UPDATE", "old", differs or "1"),
            ):
                db.run(
                    f"CREATE TEMP TRIGGER {name}_{table}_{event} AFTER {event} ON main.{table}"
                    f" WHEN {when} BEGIN SELECT {name}({row}.{group}); END"
                )

    def _outdate(self, group: int | None) -> None:
        self._groups.pop(group, None)
        self._unsaved.pop(group, None)

    def get(self, group: int | None, key: Hashable, read: Callable[[], Read]) -> Read:
        """An entry, which is read if it is not kept."""
        if (kept := self._groups.get(group)) and key in kept:
            return kept[key]
        found = read()
        if not self._db.in_transaction:  # which may yet be rolled back
            self._keep(group, key, found)
        return found

    def peek(self, group: int | None, key: Hashable) -> Read | None:
        """An entry, if it is kept."""
        return self._groups.get(group, {}).get(key)

    def keep_written(self, group: int, key: Hashable, written: Read) -> None:
        """Keep what has just been written, if it is saved and its rows are not written again."""
        self._unsaved[group] = key, written
        self._db.on_commit(partial(self._saved, group))

    def _saved(self, group: int) -> None:
        if entry := self._unsaved.pop(group, None):
            self._keep(group, *entry)

    def _keep(self, group: int | None, key: Hashable, entry: Read) -> None:
        self._stored += 1
        if self._stored > MOST_KEPT:
            self._groups, self._unsaved, self._stored = {}, {}, 1
        self._groups.setdefault(group, {})[key] = entry
