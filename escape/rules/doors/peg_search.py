"""Exact search for the peg door. A set of rows is an int, with one bit for each row."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count, permutations

PegRow = tuple[int, ...]
Score = tuple[int, int]  # symbols in place, and symbols misplaced
REMEMBERED = 4096  # positions in each cache


def score(guess: PegRow, hidden: PegRow) -> Score:
    """How many of the guess's symbols are in place, and how many are misplaced."""
    in_place = sum(ours == theirs for ours, theirs in zip(guess, hidden, strict=True))
    return in_place, len(set(guess) & set(hidden)) - in_place


class PegSearch:
    """Every row of `length` different symbols from 1 to `symbols`, and how to tell them apart."""

    def __init__(self, length: int, symbols: int) -> None:
        self._rows = list(permutations(range(1, symbols + 1), length))
        self._everything = (1 << len(self._rows)) - 1
        at = [[0] * (symbols + 1) for _ in range(length)]
        anywhere = [0] * (symbols + 1)
        for index, row in enumerate(self._rows):
            for place, symbol in enumerate(row):
                at[place][symbol] |= 1 << index
                anywhere[symbol] |= 1 << index
        # For each guess, the rows that would give each score without opening the door.
        self._misses: dict[PegRow, dict[Score, int]] = {}
        for guess in self._rows:
            by_placed = self._tally(at[place][symbol] for place, symbol in enumerate(guess))
            by_shared = self._tally(anywhere[symbol] for symbol in guess)
            self._misses[guess] = {
                (placed, shared - placed): rows
                for placed in range(length)
                for shared in range(placed, length + 1)
                if (rows := by_placed[placed] & by_shared[shared])
            }
        self._most_scores = len(self._misses[self._rows[0]])
        self.plan = lru_cache(REMEMBERED)(self._plan)
        self._can_split = lru_cache(REMEMBERED)(self._try_every_guess)

    def _tally(self, sets: Iterable[int]) -> list[int]:
        """The rows that are in none of the sets, in exactly one, in exactly two and so on."""
        tally = [self._everything]
        for rows in sets:
            pairs = zip([*tally, 0], [0, *tally], strict=True)
            tally = [same & ~rows | fewer & rows for same, fewer in pairs]
        return tally

    def fitting(self, clues: Iterable[tuple[PegRow, Score]]) -> int:
        """The rows that would have given all these scores to these failed guesses."""
        cases = self._everything
        for guess, given in clues:
            cases &= self._misses[guess][given]
        return cases

    def listed(self, cases: int) -> list[PegRow]:
        """The rows in a set."""
        return [row for index, row in enumerate(self._rows) if cases >> index & 1]

    def most_left(self, cases: int, guess: PegRow) -> int:
        """How many rows a guess leaves at worst."""
        return max((cases & rows).bit_count() for rows in self._misses[guess].values())

    def _plan(self, cases: int) -> tuple[int, PegRow]:
        """The fewest guesses that are sure to open the door, and the first of them."""
        guesses = self._promising(cases)
        return next(
            (moves, guess)
            for moves in count(1)
            for guess in guesses
            if self._keeps_to(cases, guess, moves)
        )

    def _promising(self, cases: int) -> list[PegRow]:
        """The guesses worth trying: those that may be right come first, and then the sharpest."""
        if cases == self._everything:  # by symmetry, one opening is as good as another
            return self._rows[:1]
        fitting = set(self.listed(cases))
        return sorted(self._rows, key=lambda row: (row not in fitting, self.most_left(cases, row)))

    def _keeps_to(self, cases: int, guess: PegRow, moves: int) -> bool:
        parts = [cases & rows for rows in self._misses[guess].values()]
        parts.sort(key=int.bit_count, reverse=True)  # the largest is the likeliest to fail
        return parts[0] != cases and all(self._can_open(part, moves - 1) for part in parts)

    def _can_open(self, cases: int, moves: int) -> bool:
        size = cases.bit_count()
        if size <= moves:
            return True
        if moves < 2 or (moves == 2 and size > self._most_scores + 1):
            return False
        return self._can_split(cases, moves)

    def _try_every_guess(self, cases: int, moves: int) -> bool:
        if moves > 2:
            return any(self._keeps_to(cases, guess, moves) for guess in self._rows)
        # Most of the search ends here, where a guess must leave no two rows together.
        for misses in self._misses.values():
            for rows in misses.values():
                if (cases & rows).bit_count() > 1:
                    break
            else:
                return True
        return False


@lru_cache(8)
def search(length: int, symbols: int) -> PegSearch:
    """The search for one shape of lock, built when it is first wanted."""
    return PegSearch(length, symbols)
