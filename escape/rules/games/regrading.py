"""Bringing a game into line with a teacher's rulings."""

from msgspec.structs import replace

from escape.rules.games import passing
from escape.rules.games.state import Asked, Game
from escape.rules.marking.rulings import NO_RULING, Ruling
from escape.rules.marking.verdicts import Verdict
from escape.rules.rooms.model import Question


def under(game: Game, rulings: dict[str, Ruling]) -> Game:
    """The game as these rulings leave it, noting each question that they have newly turned."""
    is_out = game.outcome in passing.AT_THE_EXIT
    # A game that has just been read from its save has none at hand, whatever it was ruled.
    if rulings == game.rulings and not is_out and (rulings or not game.is_ruled):
        return game
    game = replace(game, rulings=rulings, is_ruled=bool(rulings))
    ruled = tuple([as_ruled(game, a) if a.ruled or a.key in rulings else a for a in game.asked])
    pairs = zip(game.asked, ruled, strict=True)
    turned = [new.key for old, new in pairs if old is not new and old.tally != new.tally]
    game = replace(game, asked=ruled, regraded=tuple(dict.fromkeys((*game.regraded, *turned))))
    return replace(game, outcome=passing.outcome(game)) if is_out else game


def as_ruled(game: Game, asked: Asked) -> Asked:
    """A question's tries, with the verdicts that stand."""
    by_key = standing = asked.by_key
    if ruling := game.rulings.get(asked.key):
        standing = ruling.applied(asked.question(game.room), asked.tries, by_key)
    return replace(
        asked,
        verdicts=by_key,
        ruled=() if standing == by_key else standing,
        right=Verdict.RIGHT in standing,
    )


def amended(game: Game, asked: Asked) -> Question:
    """A question, with the key that stands."""
    return game.rulings.get(asked.key, NO_RULING).amended(asked.question(game.room))


def is_void(game: Game, asked: Asked) -> bool:
    """Whether the teacher has taken a question out of the marks."""
    return game.rulings.get(asked.key, NO_RULING).is_void
