"""Giving one game another's progress in SQL, since playing 250,000 answers would take too long.

Nothing is assumed but a table called `games`. The rest is found by following foreign keys.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from escape.storage.database import Database

GAMES = "games"
Cells = dict[str, Any]


class Link(NamedTuple):
    """The rows of a table that hold some value in one column."""

    table: str
    column: str


def tables(db: Database) -> list[str]:
    return db.column("SELECT name FROM sqlite_schema WHERE type = 'table'")


class Copier:
    """Copies what playing changed, so that each game keeps its own owner, team and ids."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._columns = {
            table: db.column("SELECT name FROM pragma_table_info(?)", (table,))
            for table in tables(db)
        }
        self._children: dict[str, list[Link]] = {table: [] for table in self._columns}
        for table in self._columns:
            keys = db.run('SELECT "table", "from" FROM pragma_foreign_key_list(?)', (table,))
            for parent, column in keys:
                self._children[parent].append(Link(table, column))

    def _key(self, table: str) -> list[str]:
        return self._db.column("SELECT name FROM pragma_table_info(?) WHERE pk", (table,))

    def _is_single(self, link: Link) -> bool:
        """Whether a table has at most one row for each value."""
        unique = self._db.column(
            "SELECT group_concat(part.name) FROM pragma_index_list(?) AS list,"
            ' pragma_index_info(list.name) AS part WHERE list."unique" GROUP BY list.name',
            (link.table,),
        )
        return self._key(link.table) == [link.column] or link.column in unique

    def _walk(self, link: Link, value: object) -> Iterator[tuple[Link, object, Cells | None]]:
        """Each table under a row, with its own row where it has just the one."""
        query = f"SELECT * FROM {link.table} WHERE {link.column} = ?"
        if not (self._is_single(link) and (rows := self._db.run(query, (value,)))):
            yield link, value, None
            return
        row = dict(zip(self._columns[link.table], rows[0], strict=True))
        yield link, value, row
        for child in self._children[link.table]:
            yield from self._walk(child, row[self._key(link.table)[0]])

    def snapshot(self, game: int) -> dict[Link, tuple[object, Cells | None]]:
        """Where a game's rows are, and what its single ones hold."""
        root = Link(GAMES, self._key(GAMES)[0])
        return {link: (value, row) for link, value, row in self._walk(root, game)}

    def copy(
        self,
        fresh: dict[Link, tuple[object, Cells | None]],
        games: tuple[int, int],
        users: tuple[int, int],
    ) -> None:
        """Bring the second game level with the first, whose snapshot before play was `fresh`."""
        played, other = map(self.snapshot, games)
        for link, (own, row) in other.items():
            (source, after), (_, before) = played[link], fresh[link]
            if row is None or after is None or before is None:
                self._copy_rows(link, source, own, users)
            elif changed := {name: cell for name, cell in after.items() if cell != before[name]}:
                settings = ", ".join(f'"{name}" = ?' for name in changed)
                self._db.run(
                    f"UPDATE {link.table} SET {settings} WHERE {link.column} = ?",
                    (*changed.values(), own),
                )

    def _copy_rows(self, link: Link, source: object, own: object, users: tuple[int, int]) -> None:
        key, cells = self._key(link.table), []
        for name in self._columns[link.table]:
            if name == link.column:
                cells.append("?2")
            elif [name] == key:
                cells.append("NULL")  # for SQLite to number
            else:
                cells.append(f'iif("{name}" = ?3, ?4, "{name}")')
        self._db.run(f"DELETE FROM {link.table} WHERE {link.column} = ?", (own,))
        self._db.run(
            f"INSERT INTO {link.table} SELECT {', '.join(cells)} FROM {link.table}"
            f" WHERE {link.column} = ?1 AND ?3 != ?4",
            (source, own, *users),
        )
