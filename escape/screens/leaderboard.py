"""`/leaderboard`: one server's best players."""

from collections.abc import Sequence

from escape.common.direction import undirected
from escape.rules.ranking import Standing, place
from escape.screens.controls import Button, Tone, Value, Verb, page_buttons
from escape.screens.model import Screen, Span, code, lines, strong, text

PAGE = 10
PERIODS = {"today": "Today", "week": "This week", "all": "All time"}
HOW_IT_COUNTS = "Each UTC day counts your /daily and your one best easy, normal or hard escape."


def leaderboard_screen(
    shown: Sequence[Standing], own: Standing | None, period: str, page: int, pages: int
) -> Screen:
    """One page of a period's ranking, with the caller's row on it or under it."""
    blocks = [lines(_line(row, own) for row in shown)] if shown else []
    if own is None:
        opening = "You are not on this board yet. " if shown else "Nobody has scored yet. "
        blocks.append(
            text(opening, "Play ", code("/daily"), " or a difficulty in this server to join it.")
        )
    elif own not in shown:
        blocks.append(text(_line(own, own)))
    tabs = [
        Button(label, Verb.BOARD, Value(key), Tone.MAIN if key == period else Tone.QUIET)
        for key, label in PERIODS.items()
    ]
    return Screen(
        f"Leaderboard: {PERIODS[period].lower()}",
        blocks,
        [tabs, page_buttons(Verb.BOARD, page, pages, Value(period))],
        footer=HOW_IT_COUNTS,
    )


def _line(row: Standing, own: Standing | None) -> str | Span:
    line = f"{place(row.rank)} {undirected(row.name)} · {row.stars} ⭐"
    return strong(f"{line} (you)") if row == own else line
