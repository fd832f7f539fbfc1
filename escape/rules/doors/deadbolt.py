"""Two bolts that cannot be seen."""

from escape.rules.doors.deduction import Toggles
from escape.rules.doors.puzzle import Try

# A position has a bit set for each locked bolt, and a reply counts those bits.
LOCKED = {0b01: "only bolt 1", 0b10: "only bolt 2", 0b11: "both bolts"}
BOTH = 0b11


class DeadboltDoor(Toggles):
    """A door with two hidden bolts, both of which must be unlocked."""

    kind = "deadbolt"
    title = "The deadbolt door"
    budgets = (3,)
    is_pictured = False
    starts = tuple(LOCKED)
    options = ("Toggle bolt 1", "Toggle bolt 2")
    deeds = ("You toggle bolt 1.", "You toggle bolt 2.")

    def picture(self) -> str:
        """How many bolts hold, but not which."""
        tries = self.state.tries
        return f"🔩 🚪 🔩  {'🔒' * tries[-1].reply if tries else '❔'}"

    def meaning(self, tried: Try[int]) -> str:
        """How firmly the door holds."""
        if tried.reply == 1:
            return "It rattles: one bolt is unlocked."
        return "It is completely locked."

    def nudge(self) -> str:
        """Point at the last toggle."""
        if not self.state.tries:
            return "Toggle either bolt. The clue will tell you whether that helped."
        if self.cases() == {BOTH}:
            return "“Completely locked” tells you about both bolts at once."
        return "Did your last toggle lock that bolt, or unlock it?"

    def proven(self) -> str:
        """Which bolts are locked."""
        if not self.state.tries:
            return "At least one bolt is locked, but nothing shows which."
        (position,) = self.cases()
        return f"You need to unlock {LOCKED[position]}."

    def reason(self, move: int) -> str:
        """Why this bolt."""
        if self.state.tries:
            return "That bolt is certainly locked, so toggling it unlocks it."
        return "After one toggle, the clue gives away both bolts."

    def solution(self) -> str:
        """Which bolts were left locked."""
        return f"You still had to unlock {LOCKED[self._position()]}."
