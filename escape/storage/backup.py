"""A consistent copy of the database, made while the bot runs."""

import math
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from escape.common.errors import SetupError
from escape.storage.database import FILE_NAME
from escape.storage.inspection import inspect, read_only


def back_up(folder: Path, target: Path) -> None:
    """Check the whole database in `folder`, and copy it to a new file."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise SetupError(f"There is no database at {source}: check ESCAPE_DATA_DIR.")
    if target.exists():
        raise SetupError(f"{target} already exists: choose a new name for the backup.")
    inspect(source, math.inf)
    try:
        # The copy gets its name only once it is whole.
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            partial = Path(scratch, FILE_NAME)
            partial.touch(mode=0o600)
            with closing(read_only(source)) as live, closing(sqlite3.connect(partial)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
            partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"The backup could not be written to {target}: {cause}.") from error
