"""`/stats`, in three tabs so that each fits a phone."""

from collections.abc import Mapping, Sequence, Set
from enum import StrEnum

from escape.common.days import longest_streak, streak
from escape.common.direction import contained
from escape.common.wording import count, duration, shorten
from escape.rules.doors.registry import KINDS, SPECIAL
from escape.rules.doors.visit import STARS_PER_DOOR
from escape.rules.games.feats import Best, StoryRecord
from escape.rules.ranking import Totals
from escape.rules.rooms.model import Ending
from escape.rules.rooms.origins import DIFFICULTIES
from escape.screens.controls import (
    Button,
    ControlRow,
    Option,
    Select,
    Tone,
    Value,
    Verb,
    page_buttons,
    paged,
)
from escape.screens.model import Block, Screen, code, command, lines, strong, text
from escape.screens.story import verdict_of

KINDS_SHOWN = 2
STORIES_ON_A_PAGE, ENDINGS_ON_A_PAGE = 5, 12
LONGEST_TITLE = 32  # so that each keeps to a line


class StatsAction(StrEnum):
    """These are in buttons already sent, so they never change."""

    RECORD = "record"
    BESTS = "bests"
    STORIES = "stories"
    STORY = "story"


TABS = {StatsAction.RECORD: "Record", StatsAction.BESTS: "Bests", StatsAction.STORIES: "Stories"}


def _tabs(current: StatsAction) -> list[Button]:
    return [
        Button(label, Verb.STATS, Value(tab), Tone.MAIN if tab is current else Tone.QUIET)
        for tab, label in TABS.items()
    ]


def record_screen(
    player: str, totals: Totals, dailies_won: Set[int], today: int, averages: Mapping[str, float]
) -> Screen:
    """A player's record over all servers and modes. `averages` are stars, by kind of door."""
    if not totals.games:
        invitation = text(
            "No finished games yet. Try ", command("/escape"), " or ", command("/daily"), "."
        )
        return Screen("Your record", [invitation], byline=player)
    now, best = streak(dailies_won, today), longest_streak(dailies_won)
    share = totals.wins / totals.games
    record = [f"🚪 {count(totals.games, 'game')}, {count(totals.wins, 'win')} ({share:.0%})"]
    if totals.possible:
        record.append(f"⭐ {totals.stars} of {count(totals.possible, 'star')}")
    record.append(f"🔥 Daily streak: {count(now, 'day')} (best {best})")
    blocks = [lines(record), *_kinds(averages)]
    return Screen("Your record", blocks, [_tabs(StatsAction.RECORD)], byline=player)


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


def bests_screen(player: str, bests: Sequence[Best]) -> Screen:
    """The most stars and the quickest escape, at each difficulty."""
    blocks = []
    for kind, heading, start in (
        ("chambers", "Chambers", "/explore"),
        ("doors", "Doors", "/escape"),
    ):
        own = {best.difficulty: best for best in bests if best.kind == kind}
        if own:
            rows = (_best_line(level, own.get(level)) for level in DIFFICULTIES)
            blocks.append(lines([strong(heading), *rows]))
        else:
            blocks.append(text(strong(heading), "\nNo escape yet. Try ", command(start), "."))
    return Screen(
        "Your personal bests",
        blocks,
        [_tabs(StatsAction.BESTS)],
        byline=player,
        footer="Your most stars and your quickest time, in escapes that you made alone.",
    )


def _best_line(difficulty: str, best: Best | None) -> str:
    if best is None:
        return f"{difficulty.capitalize()}: no escape yet"
    quickest = "" if best.seconds is None else f" · {duration(best.seconds)}"
    return f"{difficulty.capitalize()}: {best.stars} of {count(best.possible, 'star')}{quickest}"


def stories_screen(
    player: str, stories: Sequence[StoryRecord], page: int, *, has_more: bool
) -> Screen:
    """A page of the stories that a player has finished, the latest first."""
    blocks = [text(strong(_short(one.room.title)), f"\n{_summary(one)}") for one in stories]
    if not blocks:
        blocks = [text("You have not finished a story yet. Try ", code("/escape room:island"), ".")]
    rows: list[ControlRow] = [_tabs(StatsAction.STORIES)]
    if options := [
        Option(_short(one.room.title), Value(StatsAction.STORY, (one.id,)), one.name)
        for one in stories
        if len(one.room.endings) > 1
    ]:
        rows.append(Select("See a story's endings…", Verb.STATS, options))
    pages = page + 2 if has_more else page + 1  # the rest are not counted, as they may be many
    rows.append(page_buttons(Verb.STATS, page, pages, Value(StatsAction.STORIES)))
    title = f"Your stories: page {page + 1}" if pages > 1 else "Your stories"
    return Screen(title, blocks, rows, byline=player)


def _short(title: str) -> str:
    return contained(shorten(title, LONGEST_TITLE))


def _summary(story: StoryRecord) -> str:
    found, endings, facts = len(story.found), len(story.room.endings), []
    if endings > 1:
        facts.append(
            f"🏆 All {endings} endings" if found == endings else f"{found} of {endings} endings"
        )
    if story.possible:
        facts.append(f"Best: {story.stars} of {count(story.possible, 'star')}")
    return " · ".join(facts) or "Finished"


def story_screen(player: str, story: StoryRecord, page: int) -> Screen:
    """A story's endings. Of one that is not found, nothing is told but its number."""
    numbered = list(enumerate(story.room.endings.items(), 1))
    shown, page, pages = paged(numbered, page, ENDINGS_ON_A_PAGE)
    rows = [
        f"{number} · {_ending_name(ending) if name in story.found else '❔ Not found yet'}"
        for number, (name, ending) in shown
    ]
    turning = page_buttons(Verb.STATS, page, pages, Value(StatsAction.STORY, (story.id,)))
    return Screen(
        story.room.title,
        [text(strong(_summary(story))), lines(rows)],
        [_tabs(StatsAction.STORIES), turning],
        byline=player,
        footer=f"To play it again, use /escape room:{story.name}",
    )


def _ending_name(ending: Ending) -> str:
    return f"{'🏁' if ending.won else '🛑'} {_short(ending.title or verdict_of(ending))}"
