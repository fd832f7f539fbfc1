"""`/stats`."""

from collections.abc import Mapping, Set

from escape.common.days import longest_streak, streak
from escape.common.wording import count
from escape.rules.doors.registry import KINDS, SPECIAL
from escape.rules.doors.visit import STARS_PER_DOOR
from escape.rules.ranking import Totals
from escape.screens.model import Block, Screen, command, strong, text

KINDS_SHOWN = 2


def stats_screen(
    player: str, totals: Totals, dailies_won: Set[int], today: int, averages: Mapping[str, float]
) -> Screen:
    """A player's record over all servers and modes. `averages` are stars, by kind of door."""
    if not totals.games:
        invitation = text(
            "No finished games yet. Try ", command("/escape"), " or ", command("/daily"), "."
        )
        return Screen("Your escapes", [invitation], byline=player)
    now, best = streak(dailies_won, today), longest_streak(dailies_won)
    record = text(
        f"🚪 {count(totals.games, 'game')}, {count(totals.wins, 'win')}"
        f" ({totals.wins / totals.games:.0%})\n"
        f"⭐ {totals.stars} of {count(totals.possible, 'star')}\n"
        f"🔥 Daily streak: {count(now, 'day')} (best {best})"
    )
    return Screen("Your escapes", [record, *_kinds(averages)], byline=player)


def _kinds(averages: Mapping[str, float]) -> list[Block]:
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
