"""Reading the games that ended before bests and endings were kept, a slice at a time."""

from escape.common.errors import Unreadable
from escape.services.pipeline.referee import Referee
from escape.storage import results

MOST_GAMES = 20
MOST_QUESTIONS = 500  # since a long quiz takes as long to read as many other games


def recount_some(referee: Referee) -> bool:
    """Do one slice. False if there was nothing left to do."""
    db, questions = referee.db, 0
    if not (waiting := results.to_recount(db, MOST_GAMES)):
        return False
    with db.transaction():
        for player, game_id in waiting:
            try:
                record = referee.store.load(game_id)
            except Unreadable:
                record = None
            if record is None:
                results.strike_off(db, player, game_id)
                continue
            mode = referee.modes[record.mode]
            results.recount(db, record, player)
            referee.feats.add(record, player, mode.origin(record), alone=mode.sets_bests)
            if (questions := questions + len(record.game.asked)) >= MOST_QUESTIONS:
                break
    return True
