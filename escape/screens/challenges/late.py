"""The panel's pages about late work."""

from collections.abc import Sequence

from escape.common.wording import series, shorten
from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.challenges.gradebook import Gradebook, Row, Status
from escape.rules.events import Phase
from escape.screens.challenges.panel import PanelAction, button, page_of, question
from escape.screens.challenges.students import NAME_ROWS, called, foot_of, in_order, name_button
from escape.screens.controls import Tone, Value, in_rows, paged
from escape.screens.model import Screen, command, date, text

LONGEST_LIST = 150
ANSWERS_OUT = (
    "⚠️ The answers are already out: everybody who played can read them. The gradebook will say "
    "that late work came after that."
)
ANSWERS_TO_COME = (
    "The answers still open when the challenge closes. The gradebook will say whether late work "
    "came before or after that."
)


def _about_answers(challenge: Challenge) -> str:
    return ANSWERS_OUT if challenge.phase is Phase.OVER else ANSWERS_TO_COME


def late_work_screen(book: Gradebook, page: int) -> Screen:
    """A button for each student who did not finish, and the way to let in anybody else."""
    rows = [
        row
        for row in in_order(book)
        if row.status in (Status.NOT_STARTED, Status.OUT_OF_TIME)
        and not row.student.may_work_late(book.now)
    ]
    shown, page, pages = paged(rows, page, sum(NAME_ROWS))
    advice = "Pick a student who did not finish, to give them another week."
    blocks = [
        text(advice if rows else "Everybody who joined has finished, or may work late already."),
        text(
            "For somebody who never joined, or another deadline, use ",
            command("/challenge reopen"),
            ".",
        ),
    ]
    names = (name_button(book.challenge, row, PanelAction.ASK_LATE) for row in shown)
    foot = foot_of(Value(PanelAction.LATE_WORK), page, pages)
    return page_of(book.challenge, "Late work", blocks, [*in_rows(names, NAME_ROWS), foot])


def late_question(book: Gradebook, student: Student) -> Screen:
    """The question that comes before late work."""
    challenge = book.challenge
    who = "Their whole team gets" if challenge.in_teams else "They get"
    yes = button("Yes, allow it", PanelAction.ALLOW_LATE, student.id, tone=Tone.GO)
    warning = f"{who} a week from now. {_about_answers(challenge)}"
    return question(challenge, f"Late work for {called(challenge, student)}?", warning, yes)


def _what_next(row: Row) -> str:
    if row.status is Status.FINISHED:
        return "Finished already: {names}. For a new try, grant a retake."
    if row.status is Status.NOT_STARTED:
        return "Starting from the beginning: {names}."
    return "Carrying on where they stopped, with their points so far: {names}."


def reopened_screen(book: Gradebook, late: Sequence[Student], until: float) -> Screen:
    """Who may now work late, and from where."""
    challenge, ids = book.challenge, {student.id for student in late}
    groups: dict[str, list[str]] = {}
    for row in book.rows:
        if row.student.id in ids:
            groups.setdefault(_what_next(row), []).append(called(challenge, row.student))
    blocks = [
        text("Late work is due ", date(until), ". Ask them to press the button on the card."),
        *(
            text(sentence.format(names=shorten(series(names), LONGEST_LIST)))
            for sentence, names in groups.items()
        ),
        text(_about_answers(challenge)),
    ]
    foot = [button("Students", PanelAction.STUDENTS, 0), button("Panel", PanelAction.PANEL)]
    return page_of(challenge, "Reopened", blocks, [foot])
