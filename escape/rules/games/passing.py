"""The pass mark: how much of the subject an escape needs."""

from escape.rules.games.state import Game, Outcome
from escape.rules.marking.rulings import NO_RULING
from escape.rules.marking.verdicts import Tally
from escape.rules.rooms.model import Chamber, DoorScene, Ending, Question, Quiz, Scene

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


def is_shut_in(game: Game) -> bool:
    """Whether only the way out is left, and the answers are not enough to escape by it."""
    if not isinstance(scene := game.here, Quiz | DoorScene):
        return False
    following = game.room.scenes[scene.then]
    return isinstance(following, Ending) and following.won and outcome(game) is Outcome.LET_OUT


def _opens_on(scene: Scene, ending: str) -> bool:
    if isinstance(scene, Quiz):
        return bool(scene.place) and scene.then == ending
    return isinstance(scene, DoorScene | Chamber) and scene.then == ending


def last_lead(game: Game) -> tuple[str, ...]:
    """The way to the end, without the open door and the congratulations if they were not earned."""
    if game.outcome is not Outcome.LET_OUT or not isinstance(game.here, Ending):
        return game.lead
    if any(_opens_on(scene, game.scene) for scene in game.room.scenes.values()):
        return ()
    return game.lead[:-1] if game.here.text else game.lead
