"""The panel's pages for before the start: its settings, and choosing teams."""

from collections.abc import Callable
from enum import StrEnum

from escape.common.wording import count, series, shorten
from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.challenges.gradebook import Gradebook
from escape.rules.challenges.homework import local
from escape.screens.challenges.card import timing
from escape.screens.challenges.panel import PanelAction, button, page_of
from escape.screens.controls import (
    Button,
    ControlRow,
    Option,
    Select,
    Tone,
    Value,
    Verb,
    in_rows,
    paged,
)
from escape.screens.model import Field, Form, Screen, lines, strong, text

ROSTERS = ("", "full name", "student number")
NAMES_ON_A_PAGE, TEAMS_SHOWN, LONGEST_TEAM = 20, 12, 120


class LessonSetting(StrEnum):
    """The settings that have a control. These are in buttons already sent, so they never change."""

    MINUTES = "minutes"
    HINTS = "hints"
    TEAM_SIZE = "team_size"
    PASS_MARK = "pass_mark"
    ROSTER = "roster"
    NAMED_BOARD = "named_board"


OFFERED = {
    LessonSetting.MINUTES: (5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 75, 90, 120),
    LessonSetting.HINTS: (0, 1, 2, 3, 5, 10, 50),
    LessonSetting.TEAM_SIZE: tuple(range(1, 11)),
    LessonSetting.PASS_MARK: (0, 40, 50, 60, 70, 80, 90, 100),
    LessonSetting.ROSTER: tuple(range(len(ROSTERS))),
    LessonSetting.NAMED_BOARD: (0, 1),
}


def _select(choice: LessonSetting, now: int, worded: Callable[[int], str]) -> Select:
    options = [Option(worded(n), Value(PanelAction.SET, (n,), choice)) for n in OFFERED[choice]]
    return Select(worded(now), Verb.TEACH, options)


def settings_screen(book: Gradebook) -> Screen:
    """The commonest settings, each showing how it stands."""
    challenge, settings = book.challenge, book.challenge.settings
    rows: list[ControlRow] = [
        _select(
            LessonSetting.HINTS,
            settings.hints,
            lambda n: f"{count(n, 'hint')} each" if n else "No hints",
        ),
        _select(
            LessonSetting.TEAM_SIZE,
            settings.team_size,
            lambda n: f"Teams of {n}" if n > 1 else "No teams",
        ),
    ]
    if not challenge.is_homework:
        rows.insert(
            0, _select(LessonSetting.MINUTES, settings.minutes, lambda n: count(n, "minute"))
        )
    if book.room.questions:
        rows.append(
            _select(
                LessonSetting.PASS_MARK,
                book.scheme.pass_mark,
                lambda n: f"Pass mark: {n}%" if n else "No pass mark",
            )
        )
    following = (
        (ROSTERS.index(settings.roster) + 1) % len(ROSTERS) if settings.roster in ROSTERS else 0
    )
    buttons = [
        Button(
            f"Ask for: {settings.roster or 'nothing'}",
            Verb.TEACH,
            Value(PanelAction.SET, (following,), LessonSetting.ROSTER),
            Tone.QUIET,
        ),
        Button(
            f"Board: {'named' if settings.named_board else 'anonymous'}",
            Verb.TEACH,
            Value(PanelAction.SET, (int(not settings.named_board),), LessonSetting.NAMED_BOARD),
            Tone.QUIET,
        ),
        button("Name and due date", PanelAction.TIMES),
        button("Panel", PanelAction.PANEL, tone=Tone.MAIN),
    ]
    blocks = [timing(book), text("Each change is saved at once. Those who have joined stay in.")]
    return page_of(challenge, "Settings", blocks, [*rows, buttons])


def times_form(challenge: Challenge) -> Form:
    """A challenge's name, and the dates that make it homework."""
    settings = challenge.settings
    zone = settings.zone or ("UTC" if challenge.is_homework else "")
    due, opens = (local(at, zone) if at else "" for at in (settings.due_at, settings.opens_at))
    return Form(
        "Name and due date",
        [
            Field("name", "Name", value=settings.name, required=True, longest=60),
            Field(
                "due",
                "Due",
                value=due,
                advice="Like Monday 4pm or 2027-03-05 17:00. Leave it empty for a live lesson.",
            ),
            Field(
                "opens", "Opens", value=opens, advice="Leave it empty to open when you press Start."
            ),
            Field("zone", "Time zone", value=zone, placeholder="Europe/London"),
        ],
    )


def picking_screen(book: Gradebook, team: int, page: int) -> Screen:
    """The teams so far, and a button for each student who is in none."""
    members: dict[int, list[Student]] = {team: []}
    for row in book.enrolled:
        members.setdefault(row.student.team or 0, []).append(row.student)
    unplaced = members.pop(0, [])
    shown, page, pages = paged(unplaced, page, NAMES_ON_A_PAGE)
    listed = []
    for number in sorted(members)[-TEAMS_SHOWN:]:
        names = shorten(series(student.name for student in members[number]), LONGEST_TEAM)
        listed.append(
            strong(f"Team {number}: {names} 👈") if number == team else f"Team {number}: {names}"
        )
    advice = f"Press names to fill team {team}. Whoever is left is placed at random at the start."
    buttons = (button(one.name, PanelAction.PICK, one.id, team, tone=Tone.MAIN) for one in shown)
    foot = [
        button("Next team", PanelAction.PICK_TEAMS, max(members) + bool(members[max(members)]), 0),
        button("Start again", PanelAction.CLEAR_TEAMS),
        button("Panel", PanelAction.PANEL),
    ]
    if pages > 1:
        foot.insert(0, button("More names", PanelAction.PICK_TEAMS, team, (page + 1) % pages, 0))
    blocks = [lines(listed), text(advice if unplaced else "Everybody who has joined has a team.")]
    return page_of(book.challenge, "Teams", blocks, [*in_rows(buttons, [5] * 4), foot])
