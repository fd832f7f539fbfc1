"""What outlives a game: players' results, and servers' scores."""

from escape.rules.doors.visit import Visit
from escape.rules.games.record import Record, Result
from escape.rules.games.state import Outcome
from escape.rules.ranking import Totals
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
    rows = db.run(
        "SELECT games, wins, stars, possible FROM result_totals WHERE player = ?", (player,)
    )
    return Totals(*rows[0]) if rows else Totals(0, 0, 0, 0)


def door_averages(db: Database, player: int, least: int) -> dict[str, float]:
    """A player's mean stars at each kind that they have met at least `least` times."""
    query = "SELECT kind, 1.0 * stars / doors FROM door_totals WHERE player = ? AND doors >= ?"
    return dict(db.run(query, (player, least)))


def dailies_won(db: Database, player: int) -> set[int]:
    """The days on which a player won the daily."""
    query = "SELECT day FROM results WHERE player = ? AND mode = 'daily' AND won"
    return {day for (day,) in db.run(query, (player,))}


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
