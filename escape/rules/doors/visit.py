"""How a player fares at a door, and whether a move was a slip. Visits are saved."""

from msgspec import Struct
from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.rules.doors.maze import Bearing, Maze
from escape.rules.doors.panel import Entry, Touch
from escape.rules.doors.prose import door_prose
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
    spared: int = 0  # moves that only made up for a slip, and so burnt no torch

    @property
    def stars_on_offer(self) -> int:
        """What opening the door is still worth."""
        return max(0, STARS_PER_DOOR - len(self.slips) - self.hints)

    @property
    def stars(self) -> int:
        """What the door has earned."""
        return self.stars_on_offer if self.door.is_unlocked() else 0

    @property
    def moves_burnt(self) -> int:
        """The moves that the torch pays for."""
        return len(self.door.state.tries) - self.spared

    @property
    def is_floundering(self) -> bool:
        """Whether the player is as far over the budget as a slip for each star would put them."""
        door = self.door
        return len(door.state.tries) >= door.budget(door.state.size) + STARS_PER_DOOR

    @property
    def verdict(self) -> str:
        """What there is to say of the latest move, at a door that is still shut."""
        door = self.door
        if len(door.state.tries) - 1 in self.slips[-1:]:
            return f"❌ A slip. {door.fault()}"
        bearing = door.bearing() if isinstance(door, Maze) else None
        if bearing is Bearing.RETURNING:
            return door_prose().free_move
        return door_prose().adrift if bearing is Bearing.ADRIFT else ""

    def victory(self, *, is_plain: bool) -> str:
        """What is said when the door opens. Praise is for those who needed no second go or help."""
        opening = door_prose().plain_opening if is_plain else self.door.opening()
        return opening if self.slips or self.hints else f"{opening} {self.door.credit()}".rstrip()


def attempt(visit: Visit, move: Entry) -> tuple[Visit, str, bool]:
    """The visit after an entry, what the player did, and if it was a move."""
    door = visit.door.copy()
    if isinstance(move, int):
        deed = door.attempt(move)
    elif isinstance(move, Touch):
        deed = door.touch(move)
    elif isinstance(door, TextPuzzle):
        deed = door.answer(move)
    else:
        raise BadInput("This door takes no typed answer. Choose one of its options.")
    if len(door.state.tries) == len(visit.door.state.tries):
        return replace(visit, door=door), deed, False
    return _judged(visit, door), deed, True


def _judged(visit: Visit, door: AnyPuzzle) -> Visit:
    """The visit after a move, marked as a slip if the budget is no longer sure to be enough."""
    allowance, tries = visit.allowance - 1, door.state.tries
    if door.is_unlocked():
        return replace(visit, door=door, allowance=allowance)
    needed, spared = door.moves_needed(), visit.spared
    if isinstance(door, Maze):
        bearing = door.bearing()
        is_slip, spared = bearing is Bearing.WRONG_TURN, spared + (bearing is Bearing.RETURNING)
    else:
        is_slip = needed > allowance
    # One mistake counts once: making it again is not another, and the budget starts afresh.
    is_new = is_slip and all(tries[earlier] != tries[-1] for earlier in visit.slips)
    slips = (*visit.slips, len(tries) - 1) if is_new else visit.slips
    return replace(visit, door=door, allowance=max(needed, allowance), slips=slips, spared=spared)
