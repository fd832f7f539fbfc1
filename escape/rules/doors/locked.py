"""Find the key."""

from escape.common.wording import series
from escape.rules.doors.deduction import Deduction
from escape.rules.doors.puzzle import OPEN, Try

PLACES = {1: "the mat", 2: "the flower pot", 3: "the fake rock"}
ICONS = {1: "🟫", 2: "🪴", 3: "🪨"}
EMPTY = 1


class LockedDoor(Deduction):
    """A door whose key is hidden in one of three places."""

    kind = "locked"
    title = "The locked door"
    budgets = (3,)
    is_pictured = False
    keys_across = 1  # no phone fits all three
    starts = tuple(PLACES)
    options = ("Under the mat", "Under the flower pot", "Under the fake rock")
    deeds = tuple(f"You look under {place}." for place in PLACES.values())

    @staticmethod
    def respond(position: int, option: int) -> tuple[int, int]:
        """The key stays where it was hidden."""
        return position, OPEN if option == position else EMPTY

    def is_ruled_out(self, option: int) -> bool:
        """Nothing is worth trying twice."""
        return option not in self.cases()

    def picture(self) -> str:
        """The hiding places, with a cross on each that was empty."""
        left = self.cases()
        return " ".join(icon if place in left else "❌" for place, icon in ICONS.items()) + " 🚪"

    def meaning(self, tried: Try[int]) -> str:
        """There is only one thing to learn."""
        return "No key. Look somewhere else."

    def nudge(self) -> str:
        """Point at what has been tried."""
        if self.state.tries:
            return "The key does not move. Where have you not looked?"
        return "Any place will do to begin with. Just never look in one twice."

    def proven(self) -> str:
        """Which places are left."""
        return f"The key is under {series((PLACES[p] for p in sorted(self.cases())), 'or')}."

    def reason(self, move: int) -> str:
        """Why this place."""
        return "A place that you have not searched either holds the key or is ruled out."

    def solution(self) -> str:
        """Where the key is."""
        return f"The key was under {PLACES[self.state.secret]}."
