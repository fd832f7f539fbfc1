"""How a player fares at a door, and whether a move was a slip. Visits are saved."""

from msgspec import Struct
from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.rules.doors.puzzle import AnyPuzzle, TextPuzzle

STARS_PER_DOOR = 3


class Visit(Struct, frozen=True, omit_defaults=True):
    """A door, and how the player has fared at it."""

    scene: str
    door: AnyPuzzle  # never tried in place: each move works on a copy
    allowance: int  # what is left of the budget
    slips: tuple[int, ...] = ()  # indexes into the door's tries
    hints: int = 0
    passed: bool = False

    @property
    def stars_on_offer(self) -> int:
        """What opening the door is still worth."""
        return max(0, STARS_PER_DOOR - len(self.slips) - self.hints)

    @property
    def stars(self) -> int:
        """What the door has earned."""
        return self.stars_on_offer if self.door.is_unlocked() else 0


def attempt(visit: Visit, move: int | str) -> tuple[Visit, str, bool]:
    """The visit after an option or a typed answer, what the player did, and if it was a move."""
    door = visit.door.copy()
    if isinstance(move, int):
        deed = door.attempt(move)
    elif isinstance(door, TextPuzzle):
        deed = door.answer(move)
    else:
        raise BadInput("This door takes no typed answer. Choose one of its options.")
    if len(door.state.tries) == len(visit.door.state.tries):
        return replace(visit, door=door), deed, False
    return _judged(visit, door), deed, True


def _judged(visit: Visit, door: AnyPuzzle) -> Visit:
    """The visit after a move, marked as a slip if the budget is no longer sure to be enough."""
    allowance = visit.allowance - 1
    if door.is_unlocked() or (needed := door.moves_needed()) <= allowance:
        return replace(visit, door=door, allowance=allowance)
    # The budget restarts from what is needed, so that one mistake counts once.
    slips = (*visit.slips, len(door.state.tries) - 1)
    return replace(visit, door=door, allowance=needed, slips=slips)
