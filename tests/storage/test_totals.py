import random
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from escape.common.days import DAY, day_of
from escape.rules.games.record import Result, Score
from escape.rules.games.state import Outcome
from escape.rules.ranking import Standing
from escape.services.wiring import Services
from escape.storage import results, servers, standings
from escape.storage.database import Database
from escape.storage.schema import MIGRATIONS, migrate
from tests.support.rules import NOON

SERVERS, PLAYERS, NAMES = (1, 2), range(1, 9), ("ann", "Ann", "Ben", "cy")
# With max(day) in the query, SQLite takes `name` from each player's latest row.
RECOUNT = """
    SELECT rank() OVER (ORDER BY stars DESC), player, name, stars FROM (
        SELECT player, name, max(day), sum(daily + best) AS stars
        FROM scores WHERE server = ? AND day >= ? GROUP BY player
    ) ORDER BY stars DESC, name COLLATE NOCASE, player"""


def assert_totals_equal_a_recount(db, today):
    for server in SERVERS:
        for period in standings.periods(today).values():
            expected = [Standing(*row) for row in db.run(RECOUNT, (server, period.since))]
            pages = (standings.rows(db, server, period, range(n, n + 3)) for n in (0, 3, 6))
            assert [row for page in pages for row in page] == expected
            assert standings.size(db, server, period) == len(expected)
            own = (standings.row_of(db, server, period, player) for player in PLAYERS)
            assert set(filter(None, own)) == set(expected)
    query = "SELECT player, count(*), sum(won), sum(stars), sum(possible) FROM results GROUP BY 1"
    assert db.run("SELECT * FROM result_totals") == db.run(query)


@pytest.mark.parametrize("seed", range(2))
def test_totals_equal_a_recount_after_any_mix(services, db, clock, seed):
    rng, played = random.Random(seed), []
    for number in range(150):
        clock.now += DAY * (rng.random() < 0.2)
        chance, player, server = rng.random(), rng.choice(PLAYERS), rng.choice(SERVERS)
        if chance < 0.04:
            services.privacy.delete(player)
        elif chance < 0.06:
            db.run("UPDATE servers SET left_at = 0 WHERE id = ?", (server,))
            while services.tidy():
                pass
        elif chance < 0.12 and played:
            results.take_back(db, *rng.choice(played))
        else:
            game = SimpleNamespace(
                outcome=rng.choice([*Outcome]), stars=rng.randrange(9), possible_stars=9
            )
            record = SimpleNamespace(id=number, server=server, owner=None, game=game)
            score = Score(rng.choice(NAMES), rng.randrange(3), rng.randrange(3))
            day = day_of(clock.now) - (rng.random() < 0.2)  # a daily may end after midnight
            servers.note_server(db, server)
            results.add(db, record, Result(player, "solo", day, score))
            played.append((record, player))
        if number % 5 == 0:
            assert_totals_equal_a_recount(db, day_of(clock.now))
    clock.now += (standings.DAYS_KEPT + 1) * DAY
    while services.tidy():
        pass
    assert db.column("SELECT DISTINCT days FROM standings") == [0]


def test_released_scores_get_the_same_figures(tmp_path):
    rng, today = random.Random(1), day_of(NOON)
    before = next(n for n, step in enumerate(MIGRATIONS) if "TABLE standings" in step)
    with closing(sqlite3.connect(tmp_path / "escape.db", isolation_level=None)) as old:
        migrate(old, MIGRATIONS[:before])
        old.executescript("BEGIN; INSERT INTO servers VALUES (1, NULL), (2, NULL);")
        for game in range(300):
            player, day, stars = rng.choice(PLAYERS), today - rng.randrange(30), rng.randrange(4)
            score = (rng.choice(SERVERS), day, player, rng.choice(NAMES), stars)
            old.execute("INSERT OR IGNORE INTO scores VALUES (?, ?, ?, ?, ?, 1)", score)
            result = (player, game, day, stars > 1, stars)
            old.execute("INSERT INTO results VALUES (?, ?, 'daily', ?, ?, ?, 3)", result)
        old.execute("COMMIT")
    with closing(Database(tmp_path)) as db:
        assert standings.size(db, 1, standings.periods(today)["week"]) > 5
        assert_totals_equal_a_recount(db, today)
        Services(db).privacy.delete(1)
        assert_totals_equal_a_recount(db, today)
