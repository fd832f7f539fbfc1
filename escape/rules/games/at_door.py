"""A move at a door, and whether it was a slip."""

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.rules.doors.puzzle import AnyPuzzle, TextPuzzle
from escape.rules.games import story
from escape.rules.games.state import Game, Visit
from escape.rules.rooms.model import DoorScene


def try_door(game: Game, visit: Visit, move: int | str) -> Game:
    """The game after pressing an option or typing an answer."""
    door = visit.door.copy()
    if isinstance(move, int):
        deed = door.attempt(move)
    elif isinstance(door, TextPuzzle):
        deed = door.answer(move)
    else:
        raise BadInput("This door takes no typed answer. Choose one of its options.")
    if len(door.state.tries) == len(visit.door.state.tries):
        return game.with_visit(replace(visit, door=door), deed=deed, free_press=True)
    game = game.with_visit(_judged(visit, door), deed=deed, free_press=False, moves=game.moves + 1)
    if not door.is_unlocked():
        return game
    assert isinstance(game.here, DoorScene)
    return story.enter(game, game.here.then, (f"{deed} {door.success()}",))


def pass_door(game: Game, visit: Visit) -> Game:
    """The game after leaving a door shut."""
    game = game.with_visit(replace(visit, passed=True))
    assert isinstance(game.here, DoorScene)
    return story.enter(game, game.here.then, ("You leave it shut, and find a long way round.",))


def _judged(visit: Visit, door: AnyPuzzle) -> Visit:
    """The visit after a move, marked as a slip if the budget is no longer sure to be enough."""
    allowance = visit.allowance - 1
    if door.is_unlocked() or (needed := door.moves_needed()) <= allowance:
        return replace(visit, door=door, allowance=allowance)
    # The budget restarts from what is needed, so that one mistake counts once.
    slips = (*visit.slips, len(door.state.tries) - 1)
    return replace(visit, door=door, allowance=needed, slips=slips)
