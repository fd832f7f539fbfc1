"""The panel's pages about students."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from msgspec.structs import replace

from escape.common.wording import count, duration, shorten
from escape.rules.challenges.challenge import LONGEST_ROSTER, Challenge, Student
from escape.rules.challenges.course import FULL_NAME
from escape.rules.challenges.gradebook import Gradebook, Row, Status, totals_of
from escape.rules.challenges.progress import Progress
from escape.rules.challenges.teams import new_team
from escape.rules.events import Phase
from escape.rules.rooms.model import Chamber, DoorScene, Quiz
from escape.screens.challenges.panel import (
    DAY_MINUTES,
    EXTRA_MINUTES,
    PanelAction,
    button,
    page_of,
    question,
)
from escape.screens.controls import Button, Tone, Value, Verb, in_rows, page_buttons, paged
from escape.screens.model import Field, Form, Screen, date, lines, strong, text
from escape.screens.phone import text_height

PAGE = 20
NAME_ROWS = (4, 4, 4, 4)  # a phone shows two names abreast
STATUS_HEIGHT = 360  # pixels of a page that its lines can have
LONGEST_PLACE, LONGEST_LABEL = 32, 17
LONG_LATENESS = 12 * 60 * 60  # seconds, beside which a few minutes more are of no use
ONLY_JOINED = "Only those who have pressed the card's button are listed."
_ORDER = {status: number for number, status in enumerate(Status)}


def foot_of(listing: Value, page: int, pages: int) -> list[Button]:
    """The last row of a list."""
    return [*page_buttons(Verb.TEACH, page, pages, listing), button("Panel", PanelAction.PANEL)]


def called(challenge: Challenge, student: Student) -> str:
    """A student as their teacher knows them. They type their own roster entry, so both show."""
    if not student.roster or student.roster == student.name:
        return student.name or "Someone who deleted their data"
    if challenge.settings.roster == FULL_NAME:
        return f"{student.roster} ({student.name})"
    return f"{student.name} ({student.roster})"


def name_button(challenge: Challenge, row: Row, action: PanelAction) -> Button:
    """A student's button, short enough for two to share a line."""
    student, label = row.student, called(challenge, row.student)
    if student.roster and len(label) > LONGEST_LABEL:
        is_name = challenge.settings.roster == FULL_NAME
        label = student.roster if is_name else f"{student.roster} {student.name}"
    tone = Tone.MAIN if row.status is Status.UNPLACED else Tone.QUIET
    return button(shorten(label, LONGEST_LABEL), action, student.id, tone=tone)


def in_order(book: Gradebook) -> list[Row]:
    """The rows by the names that are shown."""
    return sorted(book.rows, key=lambda row: called(book.challenge, row.student).casefold())


def status_screen(book: Gradebook, page: int) -> Screen:
    """Who has not started, who is stuck and where, and everyone else after them."""
    tally = Counter(row.status for row in book.rows)
    pages = list(islice(_status_pages(book), page + 2))  # enough to tell if another follows
    page = min(page, len(pages) - 1)
    blocks = [
        lines([strong(f"{status.capitalize()}: {tally[status]}"), *(line for _, line in group)])
        for status, group in groupby(pages[page], key=lambda entry: entry[0])
    ]
    foot = foot_of(Value(PanelAction.STATUS), page, len(pages))
    refresh = button("Refresh", PanelAction.STATUS, page, 0)  # the 0 sets its id apart from Back's
    screen = page_of(
        book.challenge, "Status", blocks or [text("Nobody has joined yet.")], [[refresh, *foot]]
    )
    return replace(screen, footer=ONLY_JOINED if blocks else "")


def _status_pages(book: Gradebook) -> Iterator[Sequence[tuple[Status, str]]]:
    """As many lines to a page as a phone can show."""
    entries: list[tuple[Status, str]] = []
    used = 0.0
    for row in sorted(in_order(book), key=lambda row: _ORDER[row.status]):
        line = " · ".join([called(book.challenge, row.student), *_standing(book, row)])
        if row.progress and row.status is Status.STUCK:
            line += f"\n↳ {_whereabouts(book, row.progress)}"
        heading, own = text_height([text(row.status)]), text_height([text(line)])
        is_new = not entries or entries[-1][0] is not row.status
        used += own + heading if is_new else own
        if entries and used > STATUS_HEIGHT:
            yield entries
            entries, used = [], own + heading
        entries.append((row.status, line))
    yield entries


def _standing(book: Gradebook, row: Row) -> Iterator[str]:
    if book.challenge.in_teams and row.student.team:
        yield f"team {row.student.team}"
    if row.progress:
        yield count(row.points, "point")
    if book.room.questions and row.status in (Status.STUCK, Status.PLAYING):
        total = book.scheme.counted_questions
        yield f"{min(totals_of(row.progress).questions, total)} of {total} seen"
    if row.student.may_work_late(book.now):
        yield "may work late"
    if row.duplicate:
        yield f"⚠️ duplicate {book.challenge.settings.roster}"


def _whereabouts(book: Gradebook, progress: Progress) -> str:
    said = f"{_place(book, progress)} for {duration(book.seconds_here(progress))}"
    return f"{said} · {count(progress.slips_here, 'slip')}" if progress.slips_here else said


def _place(book: Gradebook, progress: Progress) -> str:
    """Where a game is, and never by a scene's name, which only an author would know."""
    if item := book.scheme.by_key.get(progress.where):
        return shorten(f"{item.label}: {item.title}", LONGEST_PLACE)
    scene = book.room.scenes.get(progress.where.partition("#")[0])
    if isinstance(scene, Quiz) and scene.place:
        has_seen_all = totals_of(progress).questions >= book.scheme.counted_questions
        return "At the last locks" if has_seen_all else "Searching the room"
    if isinstance(scene, Chamber):
        return "Searching the room"
    if isinstance(scene, DoorScene):
        return "At a locked door"
    return shorten(scene.title, LONGEST_PLACE) if scene and scene.title else "In the story"


def students_screen(book: Gradebook, page: int) -> Screen:
    """A button for each student, with those who need a team first."""
    rows = sorted(
        (r for r in in_order(book) if r.student.user), key=lambda r: r.status is not Status.UNPLACED
    )
    shown, page, pages = paged(rows, page, sum(NAME_ROWS))
    names = (name_button(book.challenge, row, PanelAction.STUDENT) for row in shown)
    advice = "Pick a student, to give them time, late work or a retake, or to remove them."
    blocks = [text(advice if rows else "Nobody has joined yet.")]
    return page_of(
        book.challenge,
        "Students",
        blocks,
        [*in_rows(names, NAME_ROWS), foot_of(Value(PanelAction.STUDENTS), page, pages)],
    )


def student_screen(book: Gradebook, student: Student, notice: str | None = None) -> Screen:
    """One student, and what can be done for them."""
    challenge, row = book.challenge, next(r for r in book.rows if r.student.id == student.id)
    facts = [" · ".join([row.status.capitalize(), *_standing(book, row)])]
    if row.progress and row.status in (Status.STUCK, Status.PLAYING):
        facts.append(_whereabouts(book, row.progress))
    if student.username:
        facts.append(f"User name: {student.username}")
    if student.roster:
        facts.append(f"{challenge.settings.roster.capitalize()}: {student.roster}")
    if student.extra:
        facts.append(f"Extra time: {duration(student.extra)}")
    facts += book.notes(row)
    blocks = [lines([*filter(None, [notice]), *facts])]
    if student.may_work_late(book.now):
        blocks.append(text("Late work is due ", date(student.late_until or 0), "."))
    foot = [button("Students", PanelAction.STUDENTS, 0), button("Panel", PanelAction.PANEL)]
    return page_of(challenge, student.name, blocks, [_actions(book, row), foot])


def _actions(book: Gradebook, row: Row) -> list[Button]:
    challenge, student, actions = book.challenge, row.student, []
    is_late = student.may_work_late(book.now)
    if challenge.in_teams and challenge.phase is not Phase.OVER and not row.progress:
        tone = Tone.MAIN if row.status is Status.UNPLACED else Tone.QUIET
        actions.append(button("Place in a team", PanelAction.TEAMS, student.id, 0, tone=tone))
    if (challenge.phase is not Phase.OVER or is_late) and not student.removed:
        actions.append(_more_time(book, student))
        if row.progress:
            actions.append(button("Grant a retake", PanelAction.ASK_RETAKE, student.id))
    if challenge.is_past_due(student, book.now) and not (is_late or student.removed):
        actions.append(button("Allow late work", PanelAction.ASK_LATE, student.id))
    if challenge.settings.roster:
        actions.append(
            button(f"Change {challenge.settings.roster}", PanelAction.ROSTER, student.id)
        )
    removal = "Let back in" if student.removed else "Remove"
    actions.append(button(removal, PanelAction.REMOVE, student.id, not student.removed))
    return actions


def _more_time(book: Gradebook, student: Student) -> Button:
    once = book.challenge.extensions + 1
    if book.challenge.is_homework or student.may_work_late(book.now + LONG_LATENESS):
        return button("+1 day", PanelAction.MORE_TIME, student.id, once, DAY_MINUTES)
    return button(f"+{EXTRA_MINUTES} min", PanelAction.MORE_TIME, student.id, once)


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
        *foot_of(Value(PanelAction.TEAMS, (student.id,)), page, pages),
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
