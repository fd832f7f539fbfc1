"""The panel's pages about students."""

from collections import Counter
from itertools import groupby

from escape.common.wording import count, duration, shorten
from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.challenges.gradebook import Gradebook, Row, Status
from escape.rules.events import Phase
from escape.screens.challenges.panel import EXTRA_MINUTES, PanelAction, button, page_of, question
from escape.screens.controls import Button, Tone, Value, Verb, in_rows, page_buttons, paged
from escape.screens.model import Screen, lines, strong, text

PAGE = 20
LONGEST_PLACE = 32
_ORDER = {status: number for number, status in enumerate(Status)}


def _foot(listing: Value, page: int, pages: int) -> list[Button]:
    return [*page_buttons(Verb.TEACH, page, pages, listing), button("Panel", PanelAction.PANEL)]


def status_screen(book: Gradebook, page: int) -> Screen:
    """Who has not started, who is stuck and where, and everyone else after them."""
    tally = Counter(row.status for row in book.rows)
    shown, page, pages = paged(sorted(book.rows, key=lambda row: _ORDER[row.status]), page, PAGE)
    blocks = [
        lines([strong(f"{status.capitalize()}: {tally[status]}"), *(_line(book, r) for r in rows)])
        for status, rows in groupby(shown, key=lambda row: row.status)
    ]
    foot = _foot(Value(PanelAction.STATUS), page, pages)
    refresh = button("Refresh", PanelAction.STATUS, page, 0)  # the 0 sets its id apart from Back's
    return page_of(
        book.challenge, "Status", blocks or [text("Nobody has joined yet.")], [[refresh, *foot]]
    )


def _line(book: Gradebook, row: Row) -> str:
    student, progress = row.student, row.progress
    facts = [student.name or "Someone who deleted their data"]
    if book.challenge.in_teams and student.team:
        facts.append(f"team {student.team}")
    if progress and row.status in (Status.STUCK, Status.PLAYING):
        item = next((item for item in book.scheme.items if item.key == progress.where), None)
        where = shorten(f"{item.label}: {item.title}" if item else progress.where, LONGEST_PLACE)
        facts.append(f"{where} for {duration(book.seconds_here(progress))}")
        facts += [count(progress.slips_here, "slip")] if progress.slips_here else []
    elif progress:
        facts.append(count(row.points, "point"))
    if row.duplicate:
        facts.append(f"⚠️ duplicate {book.challenge.settings.roster}")
    return " · ".join(facts)


def students_screen(book: Gradebook, page: int) -> Screen:
    """A button for each student, with those who need a team first."""
    rows = sorted(
        (r for r in book.rows if r.student.user), key=lambda r: r.status is not Status.UNPLACED
    )
    shown, page, pages = paged(rows, page, PAGE)
    names = (
        button(
            r.student.name,
            PanelAction.STUDENT,
            r.student.id,
            tone=Tone.MAIN if r.status is Status.UNPLACED else Tone.QUIET,
        )
        for r in shown
    )
    advice = "Pick a student, to give them time or a retake, place them or remove them."
    blocks = [text(advice if rows else "Nobody has joined yet.")]
    return page_of(
        book.challenge,
        "Students",
        blocks,
        [*in_rows(names, [5] * 4), _foot(Value(PanelAction.STUDENTS), page, pages)],
    )


def student_screen(book: Gradebook, student: Student) -> Screen:
    """One student, and what can be done for them."""
    challenge, row = book.challenge, next(r for r in book.rows if r.student.id == student.id)
    facts = [f"{row.status.capitalize()} · {_line(book, row)}", f"User name: {student.username}"]
    facts += [f"{challenge.settings.roster.capitalize()}: {student.roster}"] * bool(student.roster)
    facts += [f"Extra time: {duration(student.extra)}"] * bool(student.extra)
    facts += [f"Retakes granted: {len(row.earlier_points)}"] * bool(row.earlier_points)
    actions = []
    if row.status is Status.UNPLACED:
        actions.append(button("Place in a team", PanelAction.TEAMS, student.id, 0, tone=Tone.MAIN))
    if challenge.phase is not Phase.OVER and not student.removed:
        actions.append(button(f"+{EXTRA_MINUTES} min", PanelAction.MORE_TIME, student.id))
        actions += [button("Grant a retake", PanelAction.ASK_RETAKE, student.id)] * bool(
            row.progress
        )
    removal = "Let back in" if student.removed else "Remove"
    actions.append(button(removal, PanelAction.REMOVE, student.id, not student.removed))
    foot = [button("Students", PanelAction.STUDENTS, 0), button("Panel", PanelAction.PANEL)]
    return page_of(challenge, student.name, [lines(facts)], [actions, foot])


def retake_question(challenge: Challenge, student: Student) -> Screen:
    """The question that comes before a retake."""
    warning = (
        f"{'Their whole team starts' if challenge.in_teams else 'They start'} again with new "
        "secrets, in the time that they have left. The new attempt counts, and the gradebook "
        "records the old one."
    )
    yes = button("Yes, grant it", PanelAction.RETAKE, student.id, tone=Tone.DANGER)
    return question(challenge, f"A retake for {student.name}?", warning, yes)


def teams_screen(book: Gradebook, student: Student, page: int) -> Screen:
    """The teams that a latecomer can go in, smallest first."""
    sizes = Counter(row.student.team for row in book.enrolled if row.student.team)
    new_team = 1 + max((row.student.team or 0 for row in book.rows), default=0)
    shown, page, pages = paged(sorted(sizes, key=lambda team: (sizes[team], team)), page, PAGE)
    teams = (
        button(f"Team {team} ({sizes[team]})", PanelAction.PLACE, student.id, team)
        for team in shown
    )
    foot = [
        button("A new team", PanelAction.PLACE, student.id, new_team),
        *_foot(Value(PanelAction.TEAMS, (student.id,)), page, pages),
    ]
    blocks = [text("They share the team's game and its points. Sizes are in brackets.")]
    return page_of(
        book.challenge, f"Place {student.name}", blocks, [*in_rows(teams, [5] * 4), foot]
    )
