"""Push or pull."""

from escape.rules.doors.deduction import Deduction
from escape.rules.doors.puzzle import OPEN, Try

PUSH, PULL = 1, 2
STUCK = 1


class BasicDoor(Deduction):
    """A door that opens either by pushing or by pulling."""

    kind = "basic"
    title = "The plain door"
    budgets = (2,)
    is_pictured = False
    starts = (PUSH, PULL)
    options = ("Push", "Pull")
    deeds = ("You push the door.", "You pull the door.")

    @staticmethod
    def respond(position: int, option: int) -> tuple[int, int]:
        """Only the right way opens it."""
        return position, OPEN if option == position else STUCK

    def is_ruled_out(self, option: int) -> bool:
        """Nothing is worth trying twice."""
        return option not in self.cases()

    def picture(self) -> str:
        """The two ways, with a cross on one that failed."""
        left = self.cases()
        return f"{'🫸' if PUSH in left else '❌'} 🚪 {'🪢' if PULL in left else '❌'}"

    def meaning(self, tried: Try[int]) -> str:
        """There is only one thing to learn."""
        return "Try the other way."

    def nudge(self) -> str:
        """Point at what has been tried."""
        if self.state.tries:
            return "The door will not change its mind. Which way have you not tried?"
        return "Nothing shows which way it opens, so a first guess cannot be a mistake."

    def proven(self) -> str:
        """Which ways are left."""
        if not self.state.tries:
            return "It could open either way."
        return f"It does not open when you {self.name(self.state.tries[0].move).lower()}."

    def reason(self, move: int) -> str:
        """Why this way."""
        return "It is the only way left." if self.state.tries else "Either way is as good."

    def solution(self) -> str:
        """The way that it opens."""
        return f"You had to {self.name(self.state.secret).lower()}."
