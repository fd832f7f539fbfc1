import sqlite3
from contextlib import closing

from escape.storage.schema import MIGRATIONS, migrate


def test_an_upgrade_spares_servers_that_may_never_have_had_the_bot():
    step = next(n for n, sql in enumerate(MIGRATIONS) if "commands_only" in sql)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrate(db, MIGRATIONS[:step])
        db.executemany("INSERT INTO servers (id, left_at) VALUES (?, 9000)", [(1,), (2,), (3,)])
        db.executemany(
            "INSERT INTO games (id, mode, server, room, started_at, touched_at, turn, nonce,"
            " version, state, origin) VALUES (?1, 'solo', ?1, '', 0, ?2, 0, 0, 1, '', '')",
            [(1, 100), (2, 8900), (3, 20000)],  # idle long before; marked on use; used since
        )
        migrate(db)
        assert db.execute("SELECT id FROM servers WHERE left_at").fetchall() == [(1,)]
