"""In a forgiving game, a losing ending leads back to the latest choice that can still win."""

from typing import assert_never

from msgspec.structs import replace

from escape.rules.games.state import Checkpoint, Game, Outcome
from escape.rules.rooms.explore import Explorer
from escape.rules.rooms.model import (
    Ask,
    Chamber,
    Chance,
    DoorScene,
    Ending,
    Fork,
    Menu,
    Quiz,
    Scene,
)
from escape.rules.rooms.steps import start_facts

LONGEST_TRAIL = 30
STATES_SEARCHED = 1000  # for each checkpoint, so that the search fits within a click
TIME_TURNS_BACK = "⏪ That way was a dead end. Time turns back to where you still had a chance."


def _decides(scene: Scene) -> bool:
    match scene:
        case Menu() | Ask():
            return True
        case Quiz():
            return bool(scene.wrong)
        case Fork() | Chance() | DoorScene() | Chamber() | Ending():
            return False
        case _:
            assert_never(scene)


def remember(before: Game, after: Game) -> Game:
    """The game after a move, with a checkpoint if that move settled which way the story goes."""
    if not _decides(before.here) or before.paused or after.stops == before.stops:
        return after
    here = Checkpoint(before.scene, before.facts)
    trail = [earlier for earlier in after.trail if earlier != here]
    return replace(after, trail=(*trail, here)[-LONGEST_TRAIL:])


def forgive(game: Game) -> Game:
    """A lost game, turned back. It pauses first, so that the player can read what went wrong."""
    if game.outcome is not Outcome.LOST:
        return game
    explorer, trail = Explorer(game.room), list(game.trail)
    game = replace(game, outcome=None, paused=True, lead=(*game.lead, TIME_TURNS_BACK))
    while trail:
        point = trail.pop()
        if explorer.can_win(point.scene, point.facts, STATES_SEARCHED) is not False:
            back = {"scene": point.scene, "facts": point.facts, "trail": tuple(trail)}
            return replace(game, returning=True, **back)
    # Random branches are not turned back, so starting over gets a new draw.
    return replace(game, scene=game.room.start, facts=start_facts(game.room), trail=())
