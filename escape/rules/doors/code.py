"""Three characters, each X or O."""

from itertools import accumulate
from operator import xor

from escape.common.wording import count, series
from escape.rules.doors.deduction import Deduction
from escape.rules.doors.puzzle import OPEN, Try

# A position has a bit set for each wrong character, and a reply counts those bits.
LENGTH = 3


def _spell(crosses: int) -> str:
    return "".join("X" if crosses >> place & 1 else "O" for place in range(LENGTH))


def _draw(crosses: int) -> str:
    return " ".join("❌" if letter == "X" else "⭕" for letter in _spell(crosses))


class CodeDoor(Deduction):
    """A door with a code of three characters, which three keys toggle between X and O."""

    kind = "code"
    title = "The code door"
    budgets = (5,)
    starts = tuple(range(1, 2**LENGTH))
    options = ("Press key 1", "Press key 2", "Press key 3")
    deeds = ("You press key 1.", "You press key 2.", "You press key 3.")
    descriptions = (
        "Three characters glow on the {material} door. Each key toggles its own between X and O. "
        "Find the code, and it opens.",
        "The {material} door wants a code of three characters, each X or O. A key flips its "
        "character, and the door tells you how many are right.",
    )
    successes = (
        "All three characters flash, and the door slides aside. Code cracked!",
        "The keys sink into the door with a pleased little chime. Well reasoned!",
        "That is the code! The door folds itself out of your way.",
    )

    @staticmethod
    def respond(position: int, option: int) -> tuple[int, int]:
        """Flip one character, and tell how many are wrong."""
        position ^= 1 << (option - 1)
        return position, position.bit_count() or OPEN

    def _shown(self) -> int:
        crosses = 0
        for tried in self.state.tries:
            crosses ^= 1 << (tried.move - 1)
        return crosses

    def picture(self) -> str:
        """The characters as they are now set."""
        return _draw(self._shown())

    def meaning(self, tried: Try[int]) -> str:
        """How many characters are right."""
        right = LENGTH - tried.reply
        return f"{count(right, 'character is', 'characters are')} right."

    def log(self) -> list[str]:
        """Each pattern that was shown, since the keys alone would have to be replayed."""
        patterns = accumulate((1 << (tried.move - 1) for tried in self.state.tries), xor)
        return [
            f"{_draw(crosses)} → {self.meaning(tried)}"
            for crosses, tried in zip(patterns, self.state.tries, strict=True)
        ]

    def nudge(self) -> str:
        """Point at how the count moves."""
        if len(self.state.tries) < 2:
            return "Try one key after another, and watch whether the count goes up or down."
        return "If the count rose, your last key is now right. If it fell, it was right before."

    def proven(self) -> str:
        """Which codes fit the clues."""
        if not self.state.tries:
            return f"The code can be anything but {_spell(0)}."
        codes = sorted(_spell(self._shown() ^ wrong) for wrong in self.cases())
        return f"The door shows {_spell(self._shown())}, and the code is {series(codes, 'or')}."

    def reason(self, move: int) -> str:
        """Why this key."""
        if all(wrong >> (move - 1) & 1 for wrong in self.cases()):
            return "That character is certainly wrong now, so flipping it puts it right."
        return "That character is still in doubt, and the next count helps to settle it."

    def solution(self) -> str:
        """The code."""
        return f"The code was {_spell(self.state.secret)}."
