"""What outlives a game: players' results, and servers' scores."""

from escape.rules.doors.visit import Visit
from escape.rules.games.record import Record, Result
from escape.rules.games.state import Outcome
from escape.rules.ranking import Standing, Totals
from escape.storage.database import Database


def add(db: Database, record: Record, result: Result) -> None:
    """Count a finished game toward a player's statistics, and its server's leaderboard."""
    game, player = record.game, result.player
    won = game.outcome is Outcome.WON
    db.run(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)",
        (player, record.id, result.mode, result.day, won, game.stars, game.possible_stars),
    )
    if (score := result.score) and record.server is not None:
        db.run(
            "INSERT INTO scores VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
            " ON CONFLICT DO UPDATE SET name = ?4, daily = max(daily, ?5), best = max(best, ?6)",
            (record.server, result.day, player, score.name, score.daily, score.best),
        )
    if record.owner != player:
        return  # a shared game says little about what any one player is good at
    for visit in _tried_doors(record):
        db.run(
            "INSERT INTO door_totals VALUES (?1, ?2, 1, ?3)"
            " ON CONFLICT DO UPDATE SET doors = doors + 1, stars = stars + ?3",
            (player, visit.door.kind, visit.stars),
        )


def totals(db: Database, player: int) -> Totals:
    """A player's results over all modes."""
    (row,) = db.run(
        "SELECT count(*), total(won), total(stars), total(possible) FROM results WHERE player = ?",
        (player,),
    )
    return Totals(*map(int, row))


def door_averages(db: Database, player: int, least: int) -> dict[str, float]:
    """A player's mean stars at each kind that they have met at least `least` times."""
    query = "SELECT kind, 1.0 * stars / doors FROM door_totals WHERE player = ? AND doors >= ?"
    return dict(db.run(query, (player, least)))


def days_won(db: Database, player: int, mode: str) -> set[int]:
    """The days on which a player won in a mode."""
    query = "SELECT day FROM results WHERE player = ? AND mode = ? AND won"
    return {day for (day,) in db.run(query, (player, mode))}


def standings(db: Database, server: int, since_day: int) -> list[Standing]:
    """A server's players, best first."""
    # With max(day) in the query, SQLite takes `name` from each player's latest row.
    rows = db.run(
        "SELECT rank() OVER (ORDER BY stars DESC), player, name, stars FROM ("
        "  SELECT player, name, max(day), sum(daily + best) AS stars"
        "  FROM scores WHERE server = ? AND day >= ? GROUP BY player"
        ") ORDER BY stars DESC, name COLLATE NOCASE, player",
        (server, since_day),
    )
    return [Standing(*row) for row in rows]


def take_back(db: Database, record: Record, player: int) -> None:
    """Uncount a game that had no score and is going on after all."""
    query = "DELETE FROM results WHERE player = ? AND game = ? RETURNING 1"
    if db.run(query, (player, record.id)) and record.owner == player:
        for visit in _tried_doors(record):
            db.run(
                "UPDATE door_totals SET doors = doors - 1, stars = stars - ?3"
                " WHERE player = ?1 AND kind = ?2",
                (player, visit.door.kind, visit.stars),
            )


def _tried_doors(record: Record) -> list[Visit]:
    visits = (*record.game.visits, *(latch.visit for latch in record.game.latches if latch.visit))
    return [visit for visit in visits if visit.door.state.tries]
