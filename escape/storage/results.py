"""What outlives a game: players' results, and servers' scores."""

from escape.rules.doors.visit import Visit
from escape.rules.games.record import Record, Result
from escape.rules.games.state import Game, Outcome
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
    for visit in _tried_doors(game.without_repeats):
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
    recount(db, record, player)
    if db.run(query, (player, record.id)) and record.owner == player:
        _uncount_doors(db, player, _tried_doors(record.game.without_repeats))


def to_recount(db: Database, most: int) -> list[tuple[int, int]]:
    """The oldest results from before there were bests and endings, as a player and a game."""
    return db.run("SELECT player, game FROM old_results ORDER BY id LIMIT ?", (most,))


def strike_off(db: Database, player: int, game: int) -> bool:
    """Take a result off that list, and say whether it was there."""
    query = "DELETE FROM old_results WHERE player = ? AND game = ? RETURNING 1"
    return bool(db.run(query, (player, game)))


def recount(db: Database, record: Record, player: int) -> None:
    """If a result is on that list, take out what going round a loop added to it."""
    game = record.game
    if not (strike_off(db, player, record.id) and game.room.may_repeat):
        return
    query = "DELETE FROM results WHERE player = ? AND game = ? AND possible > ? RETURNING *"
    for *kept, _, _ in db.run(query, (player, record.id, game.possible_stars)):
        row = (*kept, game.stars, game.possible_stars)
        db.run("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        if record.owner == player:
            firsts = set(map(id, _tried_doors(game.without_repeats)))
            _uncount_doors(db, player, [v for v in _tried_doors(game) if id(v) not in firsts])


def _uncount_doors(db: Database, player: int, visits: list[Visit]) -> None:
    for visit in visits:
        db.run(
            "UPDATE door_totals SET doors = doors - 1, stars = stars - ?3"
            " WHERE player = ?1 AND kind = ?2",
            (player, visit.door.kind, visit.stars),
        )


def _tried_doors(game: Game) -> list[Visit]:
    visits = (*game.visits, *(latch.visit for latch in game.latches if latch.visit))
    return [visit for visit in visits if visit.door.state.tries]
