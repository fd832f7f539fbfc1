"""Ranks, which equal scores share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

Entrant = TypeVar("Entrant")

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def ranked(
    entrants: Iterable[Entrant], score: Callable[[Entrant], Any]
) -> list[tuple[int, Entrant]]:
    """Each entrant with their rank, highest score first. Equals stay in the order given."""
    rows: list[tuple[int, Entrant]] = []
    for position, entrant in enumerate(sorted(entrants, key=score, reverse=True), 1):
        tied = bool(rows) and score(rows[-1][1]) == score(entrant)
        rows.append((rows[-1][0] if tied else position, entrant))
    return rows


def place(rank: int) -> str:
    """A rank, as a medal where it earns one."""
    return MEDALS.get(rank, f"#{rank}")
