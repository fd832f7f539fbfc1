"""The pass mark: how much of the subject an escape needs."""

from escape.rules.games.state import Game, Outcome
from escape.rules.marking.rulings import NO_RULING
from escape.rules.marking.verdicts import Tally
from escape.rules.rooms.model import Ending, Question

USUAL_PASS_MARK = 60
AT_THE_EXIT = (Outcome.WON, Outcome.LET_OUT)


def credit(question: Question, tried: Tally, share: int) -> int:
    """A question's percent towards the mark. With two options, a second try cannot miss."""
    if tried.is_right_first_time:
        return 100
    is_second = tried.is_right and tried.misses == 1 and len(question.options) != 2
    return max(share, 50 if is_second else 0)


def pass_mark(game: Game) -> int:
    """The percent that this game needs, which may be none."""
    return (game.room.pass_mark if game.terms.pass_mark is None else game.terms.pass_mark) or 0


def reached(game: Game) -> int:
    """The percent that its questions have come to, each at its first meeting."""
    first_met = {asked.key: asked for asked in reversed(game.asked)}
    credits = [
        credit(asked.question(game.room), asked.tally, asked.share)
        for key, asked in first_met.items()
        if not game.rulings.get(key, NO_RULING).is_void
    ]
    # Rounded down, so that a figure shown is never a pass when the work was not.
    return sum(credits) // len(credits) if credits else 100


def outcome(game: Game) -> Outcome:
    """What a winning ending comes to."""
    is_enough = not (mark := pass_mark(game)) or reached(game) >= mark
    return Outcome.WON if is_enough else Outcome.LET_OUT


def last_lead(game: Game) -> tuple[str, ...]:
    """The way to the end, without the ending's congratulations if they were not earned."""
    if game.outcome is Outcome.LET_OUT and isinstance(game.here, Ending) and game.here.text:
        return game.lead[:-1]
    return game.lead
