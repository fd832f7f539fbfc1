"""The three hints at a door. Each stays up once bought, and follows the player's moves."""

from escape.doors.puzzle import AnyPuzzle
from escape.games.state import Game, Visit

STEPS = ("a nudge", "what you know", "a good move")


def good_move(door: AnyPuzzle) -> str:
    """The solver's move and its reason."""
    move = door.best_move()
    return f"A good move: {door.name(move)}. {door.reason(move)}"


def next_hint(game: Game) -> str | None:
    """What the next hint would be, or None if there is none to be had."""
    visit = game.visit
    if visit is None or visit.hints >= len(STEPS):
        return None
    return STEPS[visit.hints]


def hints_bought(visit: Visit) -> list[str]:
    """The hints to show now. The nudge gives way to the stronger ones."""
    door = visit.door
    if visit.hints <= 1:
        return [door.nudge()] if visit.hints else []
    return [door.proven()] if visit.hints == 2 else [door.proven(), good_move(door)]
