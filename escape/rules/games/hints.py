"""Hints: three steps at a door, and the author's one at a question.

Each stays up once bought, and a door's follow the player's moves.
"""

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.rules.doors.puzzle import AnyPuzzle
from escape.rules.doors.vault import VaultDoor
from escape.rules.games.state import Game, Visit

STEPS = ("a nudge", "what you know", "a good move")


def good_move(door: AnyPuzzle) -> str:
    """The solver's move and its reason."""
    move = door.best_move()
    return f"A good move: {door.name(move)}. {door.reason(move)}"


def next_hint(game: Game) -> str | None:
    """What the next hint would be, or None if there is none to be had."""
    nudges = game.terms.nudges
    if nudges is not None and game.hints >= nudges:
        return None
    if visit := game.visit:
        if nudges is not None and isinstance(visit.door, VaultDoor):
            return None  # it scores nothing, so a hint there could not show a true cost
        return STEPS[visit.hints] if visit.hints < (len(STEPS) if nudges is None else 1) else None
    if (asked := game.asking) and not asked.hints and asked.question(game.room).hint:
        return STEPS[0]
    return None


def take_hint(game: Game) -> Game:
    """The game with one more hint bought."""
    if next_hint(game) is None:
        raise BadInput("There are no more hints to be had here.")
    if game.asking:
        return game.with_asked(replace(game.asking, hints=1))
    assert game.visit
    return game.with_visit(replace(game.visit, hints=game.visit.hints + 1))


def hints_bought(visit: Visit) -> list[str]:
    """The hints to show now. The nudge gives way to the stronger ones."""
    door = visit.door
    if visit.hints <= 1:
        return [door.nudge()] if visit.hints else []
    return [door.proven()] if visit.hints == 2 else [door.proven(), good_move(door)]
