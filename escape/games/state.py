"""One play of a room. Games are saved, so these shapes are part of the storage format."""

from enum import Enum, StrEnum

from msgspec import Struct

from escape.doors.puzzle import AnyPuzzle
from escape.rooms.model import Room

STARS_PER_DOOR = 3


class Call(Enum):
    """The moves that are not answers."""

    HINT = "hint"
    GIVE_UP = "give up"


Move = int | str | Call  # an option, typed text, or a call


class Outcome(StrEnum):
    """How a game ended."""

    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"


class Visit(Struct, frozen=True, omit_defaults=True):
    """A door, and how the player has fared at it."""

    scene: str
    door: AnyPuzzle  # never tried in place: each move works on a copy
    allowance: int  # what is left of the budget
    slips: tuple[int, ...] = ()  # indexes into the door's tries
    hints: int = 0

    @property
    def stars_on_offer(self) -> int:
        """What opening the door is still worth."""
        return max(0, STARS_PER_DOOR - len(self.slips) - self.hints)

    @property
    def stars(self) -> int:
        """What the door has earned."""
        return self.stars_on_offer if self.door.is_unlocked() else 0


class Game(Struct, frozen=True):
    """Where a player stands in a room."""

    room: Room
    seed: int  # from which each door's secret is drawn on reaching it
    scene: str
    visits: tuple[Visit, ...] = ()
    lead: tuple[str, ...] = ()  # what happened on the way to this scene
    deed: str = ""  # what the latest press in this scene did
    free_press: bool = False  # that press was no move, and so has no clue
    moves: int = 0
    torch: int | None = None
    outcome: Outcome | None = None

    @property
    def visit(self) -> Visit | None:
        """The locked door in front of the player, if there is one."""
        if self.visits and not self.visits[-1].door.is_unlocked():
            return self.visits[-1]
        return None

    @property
    def opened(self) -> int:
        """The doors opened so far."""
        return sum(visit.door.is_unlocked() for visit in self.visits)

    @property
    def stars(self) -> int:
        """The stars earned so far."""
        return sum(visit.stars for visit in self.visits)

    @property
    def possible_stars(self) -> int:
        """The stars that faultless play would have earned."""
        return STARS_PER_DOOR * len(self.room.doors)

    @property
    def slips(self) -> int:
        """The slips made so far."""
        return sum(len(visit.slips) for visit in self.visits)

    @property
    def hints(self) -> int:
        """The hints taken so far."""
        return sum(visit.hints for visit in self.visits)
