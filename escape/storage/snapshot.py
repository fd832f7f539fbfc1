"""The database as a worker reads it."""

from contextlib import ExitStack, closing
from pathlib import Path

from escape.storage.database import Database
from escape.storage.inspection import read_only


class Snapshot(Database):
    """A read-only view as of one moment. Close it soon: until then the log cannot be emptied."""

    def __init__(self, path: Path) -> None:
        self.path, self._resources = path, ExitStack()
        self._connection = self._resources.enter_context(closing(read_only(path)))
        self.run("BEGIN")
