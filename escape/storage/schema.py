"""The database's version, and the steps that bring an older one up to it."""

import sqlite3
from collections.abc import Sequence
from importlib.resources import files

APPLICATION_ID = 0x45534350  # "ESCP", which tells our files from other SQLite files

# Step N takes version N - 1 to version N. A step never changes once it is released.
MIGRATIONS = tuple(
    step.read_text(encoding="utf-8")
    for step in sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda f: f.name)
    if step.name.endswith(".sql")
)


def version_of(connection: sqlite3.Connection) -> int:
    """The number of steps that a database has been through."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, steps: Sequence[str] = MIGRATIONS) -> None:
    """Apply the missing steps in one transaction, so that a failure leaves the old version."""
    missing = steps[version_of(connection) :]
    if not missing:
        return
    stamps = f"PRAGMA user_version = {len(steps)}; PRAGMA application_id = {APPLICATION_ID};"
    try:
        connection.executescript("\n".join(["BEGIN IMMEDIATE;", *missing, stamps, "COMMIT;"]))
    finally:
        connection.rollback()
