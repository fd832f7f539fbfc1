"""What the doors that hide a number share: too high, too low, and halving what is left."""

import random
from abc import abstractmethod
from collections.abc import Sequence
from functools import cache, lru_cache

from escape.common.wording import count, keycaps
from escape.rules.doors.panel import Panel, PanelKey, rows_of
from escape.rules.doors.puzzle import Puzzle, State, Try
from escape.rules.secret_number import Closeness, compare


@cache
def _numerals(highest: int) -> Sequence[str]:
    return tuple(map(str, range(1, highest + 1)))


@lru_cache(maxsize=256)
def _panel(highest: int, possible: range) -> Panel:
    keys = [PanelKey(str(number), number, number in possible) for number in range(1, highest + 1)]
    return Panel(rows_of(keys, 5))


class Dial(Puzzle[int, int, int]):
    """A number from 1 to the face. The replies are `Closeness`s, whose CORRECT equals OPEN."""

    state_type = State[int, int, int]
    is_pictured = False

    @classmethod
    @abstractmethod
    def highest(cls, size: int) -> int:
        """The last number on a dial of this size."""

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[int, int]:
        """Draw the number."""
        return cls.highest(size), rng.randint(1, cls.highest(size))

    def details(self) -> dict[str, int]:
        """The range."""
        return {"highest": self.state.face}

    def labels(self) -> Sequence[str]:
        """The numbers."""
        return _numerals(self.state.face)

    def panel(self) -> Panel:
        """The numbers, of which only those still possible can be pressed."""
        return _panel(self.state.face, self._possible())

    def press(self, option: int) -> str:
        """Each press is one guess."""
        return self._turn_to(option)

    def _turn_to(self, number: int) -> str:
        self.make(number)
        return f"You turn the dial to {number}."

    def judge(self, move: int) -> int:
        """Compare a guess with the secret."""
        return int(compare(move, self.state.secret))

    def picture(self) -> str:
        """The last guess, and which way the secret lies from it."""
        if not self.state.tries:
            return "🎛️ ❔"
        last = self.state.tries[-1]
        return f"🎛️ {keycaps(last.move)} {'⬆️' if last.reply == Closeness.TOO_LOW else '⬇️'}"

    def name(self, move: int) -> str:
        """The number dialled."""
        return f"Dial {move}"

    def meaning(self, tried: Try[int]) -> str:
        """Which side the guess fell on."""
        return "Too low." if tried.reply == Closeness.TOO_LOW else "Too high."

    def _possible(self) -> range:
        low, high = 1, self.state.face
        for tried in self.state.tries:
            if tried.reply == Closeness.TOO_LOW:
                low = max(low, tried.move + 1)
            else:
                high = min(high, tried.move - 1)
        return range(low, high + 1)

    @classmethod
    def budget(cls, size: int) -> int:
        """Halving finds any of 2**n - 1 numbers in n guesses."""
        return cls.highest(size).bit_length()

    def moves_needed(self) -> int:
        """The halvings that are left."""
        return len(self._possible()).bit_length()

    def best_move(self) -> int:
        """The middle of what is possible."""
        possible = self._possible()
        return possible[(len(possible) - 1) // 2]

    def inputs(self, move: int) -> Sequence[int | str]:
        """Each guess is one press."""
        return (move,)

    def kind_of_slip(self) -> str:
        """Whether the number could have been right."""
        could_be = self.state.tries[-1].move in self.before_latest()._possible()
        return "lopsided" if could_be else "ruled_out"

    def nudge(self) -> str:
        """Point at halving."""
        if not self.state.tries:
            return "Which number would rule out the most, even if it is wrong?"
        return "Your clues fence the number in. Aim for the middle of what is left."

    def proven(self) -> str:
        """The range that is left."""
        possible = self._possible()
        if len(possible) == 1:
            return f"The number can only be {possible[0]}."
        return f"The number is from {possible[0]} to {possible[-1]}."

    def reason(self, move: int) -> str:
        """Why the middle."""
        possible = self._possible()
        if len(possible) == 1:
            return "Every other number is ruled out."
        left = count(max(move - possible[0], possible[-1] - move), "number")
        return f"It splits what is possible in half, so a miss leaves {left} at most."

    def solution(self) -> str:
        """The number."""
        return f"The number was {self.state.secret}."
