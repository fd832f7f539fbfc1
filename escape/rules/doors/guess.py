"""The secret number as a door, for `/guess`. Its size is its highest number."""

from collections.abc import Sequence

from escape.common.answers import read_int
from escape.rules.doors.dial import Dial
from escape.rules.doors.prose import DoorProse
from escape.rules.doors.puzzle import TextPuzzle
from escape.rules.secret_number import HIGHEST_LIMIT

MOST_BUTTONS = 20


class GuessDoor(Dial):
    """A secret number with a button for each guess."""

    kind = "guess"
    title = "The secret number"

    @classmethod
    def sizes(cls) -> range:
        """As many numbers as fit on buttons."""
        return range(2, MOST_BUTTONS + 1)

    @classmethod
    def highest(cls, size: int) -> int:
        """The size itself."""
        return size


class TypedGuessDoor(TextPuzzle[int, int, int], GuessDoor):
    """A secret number that has outgrown the buttons."""

    kind = "typed-guess"

    @classmethod
    def sizes(cls) -> range:
        """Every larger range."""
        return range(MOST_BUTTONS + 1, HIGHEST_LIMIT + 1)

    @classmethod
    def prose(cls) -> DoorProse:
        """The same as with buttons."""
        return GuessDoor.prose()

    def wanted(self) -> str:
        """A number in range."""
        return f"A whole number from 1 to {self.state.face}"

    def enter(self, text: str) -> str:
        """Dial the typed number."""
        return self._turn_to(read_int(text, 1, self.state.face))

    def inputs(self, move: int) -> Sequence[str]:
        """Each guess is typed."""
        return (str(move),)
