"""How players stand: their totals, and ranks, which equal scores share."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

Entrant = TypeVar("Entrant")

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Totals(NamedTuple):
    """A player's results, added up."""

    games: int
    wins: int
    stars: int
    possible: int


class Turnout(NamedTuple):
    """A server's players of one daily, added up."""

    players: int
    escaped: int
    stars: int


class Standing(NamedTuple):
    """A row of a leaderboard. Equal stars share a rank."""

    rank: int
    player: int
    name: str
    stars: int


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
