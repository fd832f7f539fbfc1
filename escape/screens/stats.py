"""`/stats`."""

from escape.common.actor import Actor
from escape.common.days import day_of, longest_streak, streak
from escape.common.wording import count
from escape.rules.doors.registry import KINDS, SPECIAL
from escape.rules.games.state import STARS_PER_DOOR
from escape.screens.model import Block, Screen, code, strong, text
from escape.services.daily import Daily
from escape.storage import results
from escape.storage.database import Database

LEAST_MEETINGS = 2  # one door is too few to judge a player by
KINDS_SHOWN = 2


def stats_screen(db: Database, actor: Actor, now: float) -> Screen:
    """A player's record over all servers and modes."""
    totals = results.totals(db, actor.id)
    if not totals.games:
        invitation = text(
            "No finished games yet. Try ", code("/escape"), " or ", code("/daily"), "."
        )
        return Screen("Your escapes", [invitation], byline=actor.name)
    days = results.days_won(db, actor.id, Daily.name)
    record = text(
        f"🚪 {count(totals.games, 'game')}, {count(totals.wins, 'win')}"
        f" ({totals.wins / totals.games:.0%})\n"
        f"⭐ {totals.stars} of {count(totals.possible, 'star')}\n"
        f"🔥 Daily streak: {count(streak(days, day_of(now)), 'day')} (best {longest_streak(days)})"
    )
    return Screen("Your escapes", [record, *_kinds(db, actor.id)], byline=actor.name)


def _kinds(db: Database, player: int) -> list[Block]:
    averages = results.door_averages(db, player, LEAST_MEETINGS)
    ranked = sorted(
        (
            (stars, KINDS[kind].title)
            for kind, stars in averages.items()
            if KINDS[kind] not in SPECIAL
        ),
        reverse=True,
    )
    if len(ranked) < 2:
        return [text("Play a few more games to see your strong and weak doors.")]
    shown = min(KINDS_SHOWN, len(ranked) // 2)
    weak = [entry for entry in reversed(ranked[-shown:]) if entry[0] < STARS_PER_DOOR]
    return [
        text(strong(heading), *(f"\n{title}: {stars:.1f} stars a door" for stars, title in entries))
        for heading, entries in (("Strongest", ranked[:shown]), ("Worth practising", weak))
        if entries
    ]
