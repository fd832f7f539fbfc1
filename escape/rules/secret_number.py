"""Guess the secret number: the rule that the dial doors also follow."""

import random
from enum import IntEnum

DEFAULT_HIGHEST = 10
HIGHEST_LIMIT = 1_000_000


class Closeness(IntEnum):
    """How a guess stands to the secret."""

    CORRECT = 0
    TOO_LOW = 1
    TOO_HIGH = 2


def compare(guess: int, secret: int) -> Closeness:
    """Judge one guess."""
    if guess == secret:
        return Closeness.CORRECT
    return Closeness.TOO_LOW if guess < secret else Closeness.TOO_HIGH


def require_int(value: object, low: int, high: int, what: str) -> None:
    """Raise ValueError unless `value` is an int in range. True and 1.0 do not pass for 1."""
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{what} must be a whole number from {low} to {high}, not {value!r}.")


class SecretNumberGame:
    """Hides a number from 1 to `highest` and judges guesses at it."""

    def __init__(self, highest: int = DEFAULT_HIGHEST, rng: random.Random | None = None) -> None:
        """Hide a number, drawn from `rng` if one is given."""
        require_int(highest, 2, HIGHEST_LIMIT, "The highest number")
        self._highest = highest
        self._secret = (rng or random).randint(1, highest)
        self._verdict: Closeness | None = None
        self._guesses = 0

    def submitAGuess(self, guess: int) -> None:
        """Make a guess. One outside the range is a ValueError, and is not counted."""
        require_int(guess, 1, self._highest, "A guess")
        self._verdict = compare(guess, self._secret)
        self._guesses += 1

    def guessIsTooHigh(self) -> bool:
        """Whether the latest guess was above the secret."""
        return self._verdict is Closeness.TOO_HIGH

    def guessIsTooLow(self) -> bool:
        """Whether the latest guess was below the secret."""
        return self._verdict is Closeness.TOO_LOW

    def guessIsCorrect(self) -> bool:
        """Whether the latest guess was the secret."""
        return self._verdict is Closeness.CORRECT

    def getNumberOfGuesses(self) -> int:
        """How many guesses have been made."""
        return self._guesses
