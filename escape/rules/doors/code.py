"""Three characters, each X or O."""

from functools import cache
from itertools import accumulate
from operator import xor

from escape.common.wording import count, series
from escape.rules.doors.deduction import Toggles
from escape.rules.doors.puzzle import Try

# A position has a bit set for each wrong character, and a reply counts those bits.
LENGTH = 3


@cache
def _spell(crosses: int) -> str:
    return "".join("X" if crosses >> place & 1 else "O" for place in range(LENGTH))


@cache
def _draw(crosses: int) -> str:
    return " ".join("❌" if letter == "X" else "⭕" for letter in _spell(crosses))


class CodeDoor(Toggles):
    """A door with a code of three characters, which three keys toggle between X and O."""

    kind = "code"
    title = "The code door"
    budgets = (5,)
    tries_recalled = 6
    starts = tuple(range(1, 2**LENGTH))
    options = ("Press key 1", "Press key 2", "Press key 3")
    deeds = ("You press key 1.", "You press key 2.", "You press key 3.")

    def _shown(self) -> int:
        crosses = 0
        for tried in self.state.tries:
            crosses ^= 1 << (tried.move - 1)
        return crosses

    def picture(self) -> str:
        """The characters as they are now set."""
        return _draw(self._shown())

    def in_words(self) -> str:
        """The same, in letters."""
        return f"It shows {' '.join(_spell(self._shown()))}."

    def meaning(self, tried: Try[int]) -> str:
        """How many characters are right."""
        right = LENGTH - tried.reply
        return f"{count(right, 'character is', 'characters are')} right."

    def log(self) -> list[str]:
        """Each pattern that was shown, since the keys alone would have to be replayed."""
        patterns = accumulate((1 << (tried.move - 1) for tried in self.state.tries), xor)
        return [
            f"{' '.join(_spell(crosses))} → {self.meaning(tried)}"
            for crosses, tried in zip(patterns, self.state.tries, strict=True)
        ]

    def kind_of_slip(self) -> str:
        """Whether the character was known to be right."""
        flipped = 1 << (self.state.tries[-1].move - 1)
        return (
            "weak" if any(wrong & flipped for wrong in self.before_latest().cases()) else "undone"
        )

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
