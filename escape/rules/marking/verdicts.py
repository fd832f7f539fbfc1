"""What answers come to. These are saved, so they are part of the storage format."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

Answer = tuple[int, ...] | str  # indexes into the options, or typed text


class Verdict(StrEnum):
    """What one answer comes to."""

    RIGHT = "right"
    ALMOST = "almost"  # it earns a free retry
    WRONG = "wrong"
    PASSED = "passed"  # no answer, at a question that comes back


class Tally(NamedTuple):
    """What a player's answers to one question come to."""

    is_right: bool = False
    slips: int = 0  # before the right one
    passes: int = 0

    @property
    def misses(self) -> int:
        return self.slips + self.passes

    @property
    def is_right_first_time(self) -> bool:
        return self.is_right and not self.misses


@lru_cache(maxsize=256)
def tally(verdicts: tuple[Verdict, ...]) -> Tally:
    """Count up to the first right answer. A ruling may have made one right that was not last."""
    slips = passes = 0
    for verdict in verdicts:
        if verdict is Verdict.RIGHT:
            return Tally(True, slips, passes)
        slips += verdict is Verdict.WRONG
        passes += verdict is Verdict.PASSED
    return Tally(False, slips, passes)
