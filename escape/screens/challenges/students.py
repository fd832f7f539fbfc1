"""The panel's pages about students."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from escape.common.wording import count, duration, series, shorten
from escape.rules.challenges.challenge import LONGEST_ROSTER, Challenge, Student
from escape.rules.challenges.gradebook import Gradebook, Row, Status
from escape.rules.challenges.teams import new_team
from escape.rules.events import Phase
from escape.screens.challenges.panel import EXTRA_MINUTES, PanelAction, button, page_of, question
from escape.screens.controls import Button, Tone, Value, Verb, in_rows, page_buttons, paged
from escape.screens.model import Field, Form, Screen, date, lines, strong, text

PAGE = 20
LONGEST_PLACE, LONGEST_LIST = 32, 900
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
        item = book.scheme.by_key.get(progress.where)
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


def student_screen(book: Gradebook, student: Student, notice: str | None = None) -> Screen:
    """One student, and what can be done for them."""
    challenge, row = book.challenge, next(r for r in book.rows if r.student.id == student.id)
    facts = [f"{row.status.capitalize()} · {_line(book, row)}", f"User name: {student.username}"]
    if student.roster:
        facts.append(f"{challenge.settings.roster.capitalize()}: {student.roster}")
    if student.extra:
        facts.append(f"Extra time: {duration(student.extra)}")
    facts += book.notes(row)
    blocks, actions = [lines([*filter(None, [notice]), *facts])], []
    is_late = student.may_work_late(book.now)
    if is_late:
        blocks.append(text("Late work is due ", date(student.late_until or 0), "."))
    if challenge.in_teams and challenge.phase is not Phase.OVER and not row.progress:
        tone = Tone.MAIN if row.status is Status.UNPLACED else Tone.QUIET
        actions.append(button("Place in a team", PanelAction.TEAMS, student.id, 0, tone=tone))
    if (challenge.phase is not Phase.OVER or is_late) and not student.removed:
        once = challenge.extensions + 1
        actions.append(button(f"+{EXTRA_MINUTES} min", PanelAction.MORE_TIME, student.id, once))
        if row.progress:
            actions.append(button("Grant a retake", PanelAction.ASK_RETAKE, student.id))
    if challenge.settings.roster:
        actions.append(
            button(f"Change {challenge.settings.roster}", PanelAction.ROSTER, student.id)
        )
    removal = "Let back in" if student.removed else "Remove"
    actions.append(button(removal, PanelAction.REMOVE, student.id, not student.removed))
    foot = [button("Students", PanelAction.STUDENTS, 0), button("Panel", PanelAction.PANEL)]
    return page_of(challenge, student.name, blocks, [actions, foot])


def retake_question(challenge: Challenge, student: Student, game: int) -> Screen:
    """The question that comes before a retake."""
    warning = (
        f"{'Their whole team starts' if challenge.in_teams else 'They start'} again with new "
        "secrets, in the time that they have left. The new attempt counts, and the gradebook "
        "records the old one."
    )
    yes = button("Yes, grant it", PanelAction.RETAKE, student.id, game, tone=Tone.DANGER)
    return question(challenge, f"A retake for {student.name}?", warning, yes)


def teams_screen(book: Gradebook, student: Student, page: int) -> Screen:
    """The teams that a student can go in, smallest first."""
    sizes = Counter(row.student.team for row in book.enrolled if row.student.team)
    shown, page, pages = paged(sorted(sizes, key=lambda team: (sizes[team], team)), page, PAGE)
    teams = (
        button(f"Team {team} ({sizes[team]})", PanelAction.PLACE, student.id, team)
        for team in shown
    )
    foot = [
        button(
            "A new team",
            PanelAction.PLACE,
            student.id,
            new_team([row.student for row in book.rows]),
        ),
        *_foot(Value(PanelAction.TEAMS, (student.id,)), page, pages),
    ]
    blocks = [text("They share the team's game and its points. Sizes are in brackets.")]
    return page_of(
        book.challenge, f"Place {student.name}", blocks, [*in_rows(teams, [5] * 4), foot]
    )


def roster_form(challenge: Challenge, student: Student) -> Form:
    """Asks the teacher for a student's roster entry."""
    label = challenge.settings.roster.capitalize()
    field = Field("roster", label, value=student.roster, required=True, longest=LONGEST_ROSTER)
    return Form(student.name, [field])


def reopened_screen(book: Gradebook, late: Sequence[Student], until: float) -> Screen:
    """Who may now work late."""
    ids = {student.id for student in late}
    names = shorten(series(student.name for student in late), LONGEST_LIST)
    blocks = [
        text(
            f"{names} can work until ", date(until), ". Ask them to press the button on the card."
        ),
        text("They carry on where they stopped, and the gradebook will say that it was late."),
    ]
    if done := [
        r.student.name for r in book.rows if r.student.id in ids and r.status is Status.FINISHED
    ]:
        finished = shorten(series(done), LONGEST_LIST)
        blocks.append(text(f"Finished already: {finished}. For a new try, grant a retake."))
    foot = [button("Students", PanelAction.STUDENTS, 0), button("Panel", PanelAction.PANEL)]
    return page_of(book.challenge, "Reopened", blocks, [foot])
