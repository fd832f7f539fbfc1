import sqlite3
from contextlib import suppress

import pytest

from escape.storage import read_cache
from escape.storage.read_cache import ReadCache, Watched


class Shelves:
    def __init__(self, db):
        db.run("CREATE TABLE books (shelf, title, dust)")
        db.run("INSERT INTO books VALUES (1, 'Atlas', 0), (2, 'Odes', 0)")
        self.db, self.reads = db, 0
        self.cache = ReadCache(db, Watched("books", "shelf", ("title",)))

    def titles(self, shelf):
        def read():
            self.reads += 1
            return self.db.column("SELECT title FROM books WHERE shelf = ?", (shelf,))

        return self.cache.get(shelf, None, read)


@pytest.mark.parametrize(
    ("write", "titles", "reads"),
    [
        ("INSERT INTO books VALUES (1, 'Maps', 0)", ["Atlas", "Maps"], 3),
        ("UPDATE books SET title = 'Maps' WHERE shelf = 1", ["Maps"], 3),
        ("DELETE FROM books WHERE shelf = 1", [], 3),
        ("UPDATE books SET dust = 1, title = title", ["Atlas"], 2),
    ],
)
def test_only_a_write_that_matters_has_its_own_group_read_again(db, write, titles, reads):
    shelves = Shelves(db)
    shelves.titles(1), shelves.titles(2)
    db.run(write)
    assert (shelves.titles(1), shelves.titles(2), shelves.reads) == (titles, ["Odes"], reads)


def test_what_was_rolled_back_is_not_kept(db):
    shelves = Shelves(db)
    shelves.titles(1)

    def fail():
        with db.transaction():
            db.run("UPDATE books SET title = 'Maps'")
            raise KeyError(*shelves.titles(1))

    with pytest.raises(KeyError, match="Maps"):
        fail()
    assert shelves.titles(1) == ["Atlas"]


def test_a_full_cache_starts_again(db, monkeypatch):
    monkeypatch.setattr(read_cache, "MOST_KEPT", 2)
    shelves = Shelves(db)
    for shelf in (1, 2, 1, 3, 1):
        shelves.titles(shelf)
    assert shelves.reads == 4


@pytest.mark.parametrize(
    ("afterwards", "kept"),
    [("SELECT 1", ["Maps"]), ("UPDATE books SET title = 'Lays'", None), ("nonsense", None)],
)
def test_what_was_written_is_kept_only_if_it_is_what_was_saved(db, afterwards, kept):
    cache = Shelves(db).cache
    with suppress(sqlite3.OperationalError), db.transaction():
        db.run("UPDATE books SET title = 'Maps' WHERE shelf = 1")
        cache.keep_written(1, None, ["Maps"])
        db.run(afterwards)
    assert cache.peek(1, None) == kept
