"""Reasoning from clues to an answer, one part at a time."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from escape.rules.doors.split.clues import Answers, allowed_by_all


class ClueStep(NamedTuple):
    """Some clues, by index, settle one part of the answer, given the steps before."""

    part: int
    grounds: tuple[int, ...]


def reason_out(
    everything: Answers, clues: Sequence[Answers], parts: Sequence[Answers], at_once: int
) -> list[ClueStep] | None:
    """Steps that settle the answer, taking the easiest each time.

    Each of `parts` holds the answers that are right in that part. None if somebody who weighs
    only `at_once` clues together would get stuck.
    """
    groups = [
        (grounds, allowed_by_all(everything, (clues[index] for index in grounds)))
        for size in range(1, at_once + 1)
        for grounds in combinations(range(len(clues)), size)
    ]
    left, steps = everything, []
    while left.bit_count() > 1:
        mistakes = [(part, wrong) for part, right in enumerate(parts) if (wrong := left & ~right)]
        open_steps = (
            ClueStep(part, grounds)
            for grounds, allows in groups
            for part, wrong in mistakes
            if not allows & wrong
        )
        if (step := next(open_steps, None)) is None:
            return None
        steps.append(step)
        left &= parts[step.part]
    return steps
