import random
import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest

from escape.common.errors import SetupError, StorageError
from escape.rules.rooms.origins import read_origin
from escape.services.wiring import Services
from escape.storage.database import LOG_BYTES_KEPT, Database
from escape.storage.schema import MIGRATIONS, migrate, version_of
from escape.terminal.cli import main
from tests.support.rules import ANN, everywhere, game_of, person, press, words


def test_the_settings_that_durability_rests_on(db):
    names = ("journal_mode", "synchronous", "busy_timeout", "foreign_keys", "user_version")
    assert [db.value(f"PRAGMA {name}") for name in names] == ["wal", 1, 50, 1, len(MIGRATIONS)]


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def scribble(path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xa5" * 4096)


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (lambda path: path.write_text("not a database at all" * 20), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (lambda path: scribble(path, 0), "is damaged"),
        (lambda path: scribble(path, 4096 * 4), "is damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: run_sql(path, "PRAGMA application_id = 5"), "another program"),
    ],
)
def test_a_file_that_we_cannot_use_is_refused_by_name_and_untouched(services, harm, complaint):
    services.solo.begin(ANN, read_origin("classic"))
    services.db.close()
    path = services.db.path
    harm(path)
    before = path.read_bytes()
    with pytest.raises(SetupError, match=complaint) as refusal:
        Database(path.parent)
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match=r"ESCAPE_DATA_DIR .*file/data cannot be used"):
        Database(tmp_path / "file/data")


def test_a_migration_applies_only_the_missing_steps_or_none():
    steps = ["CREATE TABLE t (a); INSERT INTO t VALUES (1);", "ALTER TABLE t ADD b DEFAULT 2;"]
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        migrate(connection, steps[:1])
        with pytest.raises(sqlite3.OperationalError):
            migrate(connection, [*steps, "NONSENSE;"])
        assert (version_of(connection), *connection.execute("SELECT * FROM t")) == (1, (1,))
        migrate(connection, steps)
        assert (version_of(connection), *connection.execute("SELECT * FROM t")) == (2, (1, 2))


def test_a_full_disk_loses_nothing_and_the_same_press_works_later(services, db):
    screen = services.solo.begin(ANN, read_origin("guess 1000000"))
    db.run("PRAGMA max_page_count = 1")  # SQLite raises this to the present size
    made = 0
    with pytest.raises(
        StorageError, match="That move was not made, because the bot's disk is full"
    ):
        while made < 5000:
            screen = press(services, screen, "1")
            made += 1
    assert game_of(services, screen).moves == made
    assert len(services.referee.store.moves(screen.target)) == made
    db.run("PRAGMA max_page_count = 1000000")
    assert game_of(services, press(services, screen, "1")).moves == made + 1


@pytest.fixture
def backup(db, tmp_path, monkeypatch):
    monkeypatch.setenv("ESCAPE_DATA_DIR", str(db.path.parent))
    monkeypatch.chdir(tmp_path)
    return lambda name: main(["backup", name])


def test_a_backup_is_whole_and_later_buttons_do_not_fit_it(services, backup, tmp_path, clock):
    first = press(services, services.solo.begin(ANN, read_origin("guess 1000")), "1")
    with services.db.transaction():  # a save in progress is left out, and does not block it
        services.db.run("DELETE FROM games")
        assert backup("copy.db") == 0
        services.db.run("ROLLBACK")
        services.db.run("BEGIN")
    later = press(services, first, "2")

    (tmp_path / "restored").mkdir()
    shutil.copy(tmp_path / "copy.db", tmp_path / "restored/escape.db")
    with closing(Database(tmp_path / "restored")) as db:
        restored = Services(db, clock, random.Random(2))
        assert restored.referee.show(first.target, ANN) == first
        other = press(restored, first, "3")
        assert other.turn.split(".")[0] == later.turn.split(".")[0]
        assert words(press(restored, later, "4")) == words(other)


@pytest.mark.parametrize(
    ("name", "complaint"), [("data/escape.db", "already exists"), ("no/such.db", "No such file")]
)
def test_a_backup_never_overwrites_and_names_its_trouble(backup, capsys, name, complaint):
    assert backup(name) == 1
    assert complaint in capsys.readouterr().err


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(SetupError, match=r"needs 3\.35"):
        Database(tmp_path)


def test_only_the_first_press_waits_for_a_lock_and_play_resumes(services, db, errors):
    screen, waits = services.solo.begin(ANN, read_origin("guess 1000000")), []
    with closing(sqlite3.connect(db.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        for _ in range(100):
            waits.append(db.value("PRAGMA busy_timeout"))
            with pytest.raises(StorageError, match="database is busy"):
                press(services, screen, "1")
            services.tick(everywhere)
    assert waits == [50, *[0] * 99]
    assert "busy" in errors.pop()  # and it was the only one
    assert game_of(services, press(services, screen, "1")).moves == 1
    assert db.value("PRAGMA busy_timeout") == 50


def long_reader(db):
    reader = sqlite3.connect(db.path, isolation_level=None)
    reader.executescript("BEGIN; SELECT * FROM hash_key;")
    return closing(reader)


@pytest.mark.parametrize("restart", [False, True])
def test_a_deleted_name_leaves_the_disk_once_a_reader_lets_it(services, db, clock, restart):
    def is_on_disk():
        return any(b"Zebedee" in file.read_bytes() for file in db.path.parent.glob("escape.db*"))

    services.lobby.command(person(5, "Zebedee"), "coop", None, None, None)
    services.tick(everywhere)
    with long_reader(db) as reader, ExitStack() as later:
        services.privacy.delete(5)
        services.tick(everywhere)
        if restart:
            db.close()
            services = Services(later.enter_context(closing(Database(db.path.parent))), clock)
        assert is_on_disk()
        reader.execute("COMMIT")
        services.tick(everywhere)
        assert not is_on_disk()


def test_the_log_shrinks_again_after_a_long_reader(db):
    log = db.path.with_name("escape.db-wal")
    db.run("CREATE TABLE ballast (data)")
    with long_reader(db):
        db.run("INSERT INTO ballast VALUES (zeroblob(?))", (LOG_BYTES_KEPT + 100_000,))
        assert log.stat().st_size > LOG_BYTES_KEPT
    for _ in range(2):
        db.run("INSERT INTO ballast VALUES (1)")
    assert log.stat().st_size <= LOG_BYTES_KEPT
