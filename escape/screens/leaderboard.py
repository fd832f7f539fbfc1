"""`/leaderboard`: one server's best players."""

from escape.common.actor import Actor
from escape.common.days import day_of, monday_of
from escape.common.errors import Refusal
from escape.rules.ranking import place
from escape.screens.model import (
    Button,
    Screen,
    Span,
    Tone,
    Verb,
    code,
    lines,
    page_buttons,
    paged,
    strong,
    text,
)
from escape.storage import results
from escape.storage.database import Database

PAGE = 10
PERIODS = {"today": "Today", "week": "This week", "all": "All time"}
HOW_IT_COUNTS = "Each UTC day counts your /daily and your one best easy, normal or hard escape."


def leaderboard_screen(db: Database, actor: Actor, now: float, period: str, page: int) -> Screen:
    """One page of a period's ranking, with the caller's row on it or under it."""
    if actor.server is None:
        raise Refusal("Leaderboards belong to servers. Use /stats here, or ask in a server.")
    today = day_of(now)
    since = {"today": today, "week": monday_of(today), "all": 0}[period]
    standings = results.standings(db, actor.server, since)
    shown, page, pages = paged(standings, page, PAGE)
    own = next((row for row in standings if row.player == actor.id), None)

    blocks = [lines(_line(row, actor) for row in shown)] if shown else []
    if own is None:
        opening = "You are not on this board yet. " if standings else "Nobody has scored yet. "
        blocks.append(
            text(opening, "Play ", code("/daily"), " or a difficulty in this server to join it.")
        )
    elif own not in shown:
        blocks.append(text(_line(own, actor)))
    tabs = [
        Button(label, Verb.BOARD, key, Tone.MAIN if key == period else Tone.QUIET)
        for key, label in PERIODS.items()
    ]
    return Screen(
        f"Leaderboard: {PERIODS[period].lower()}",
        blocks,
        [tabs, page_buttons(Verb.BOARD, page, pages, f"{period} ")],
        footer=HOW_IT_COUNTS,
    )


def _line(row: results.Standing, actor: Actor) -> str | Span:
    line = f"{place(row.rank)} {row.name} · {row.stars} ⭐"
    return strong(f"{line} (you)") if row.player == actor.id else line
