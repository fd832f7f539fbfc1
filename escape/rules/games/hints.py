"""Hints: three steps at a door or a lock, and the author's one at a question.

Each stays up once bought, and a door's follow the player's moves.
"""

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.rules.chambers import hinting
from escape.rules.chambers.state import Act, Latch
from escape.rules.doors.puzzle import AnyPuzzle
from escape.rules.doors.vault import VaultDoor
from escape.rules.doors.visit import Visit
from escape.rules.games.state import Game
from escape.rules.rooms.model import Chamber

STEPS = ("a nudge", "what you know", "a good move")
RIDDLE_STEPS = ("a nudge", "the method", "the answer")
WHERE_TO_LOOK = "where to look"  # which is free


def good_move(door: AnyPuzzle) -> str:
    """The solver's move and its reason."""
    move = door.best_move()
    return f"A good move: {door.name(move)}. {door.reason(move)}"


def next_hint(game: Game) -> str | None:
    """What the next hint would be, or None if there is none to be had."""
    if (search := game.search) and isinstance(scene := game.here, Chamber):
        return hint_at_lock(game, *hinting.target(scene.plan, search))
    nudges = game.terms.nudges
    if nudges is not None and game.hints >= nudges:
        return None
    if visit := game.visit:
        if nudges is not None and isinstance(visit.door, VaultDoor):
            return None  # it scores nothing, so a hint there could not show a true cost
        return STEPS[visit.hints] if visit.hints < (len(STEPS) if nudges is None else 1) else None
    if (
        (asked := game.asking)
        and not (asked.hints or asked.right)
        and asked.question(game.room).hint
    ):
        return STEPS[0]
    return None


def hint_at_lock(game: Game, latch: Latch, errands: list[Act]) -> str | None:
    """`next_hint` in a chamber, given the lock that a hint would be about."""
    if hinting.unseen(errands) is not None:
        return WHERE_TO_LOOK
    step, nudges = hinting.next_step(latch, errands), game.terms.nudges
    if step is None or (nudges is not None and (latch.hints or game.hints >= nudges)):
        return None
    return (STEPS if latch.visit else RIDDLE_STEPS)[step - 1]


def take_hint(game: Game) -> Game:
    """The game with one more hint bought."""
    if next_hint(game) is None:
        raise BadInput("There are no more hints to be had here.")
    if (search := game.search) and isinstance(scene := game.here, Chamber):
        return game.with_search(hinting.take_hint(scene.plan, search))
    if asked := game.asking:
        return game.with_asked(replace(asked, hints=1, free_hints=int(not asked.stars_on_offer)))
    assert game.visit
    return game.with_visit(replace(game.visit, hints=game.visit.hints + 1))


def hints_bought(visit: Visit) -> list[str]:
    """The hints to show now. The nudge gives way to the stronger ones."""
    door = visit.door
    if visit.hints <= 1:
        return [door.nudge()] if visit.hints else []
    return [door.proven()] if visit.hints == 2 else [door.proven(), good_move(door)]
