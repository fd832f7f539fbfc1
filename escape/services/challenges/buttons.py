"""What each button on the teacher's panel does."""

from collections.abc import Sequence

from escape.common.errors import Refusal
from escape.common.wording import count
from escape.rules.challenges.answer_list import answer_list
from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.marking.verdicts import Verdict
from escape.screens.challenges import late, marking, panel, students
from escape.screens.challenges.panel import DAY_MINUTES, EXTRA_MINUTES, PanelAction
from escape.screens.model import Screen, note
from escape.services.challenges.teacher import Teacher
from escape.storage import challenges

_ABOUT_A_STUDENT = (
    PanelAction.STUDENT,
    PanelAction.MORE_TIME,
    PanelAction.REMOVE,
    PanelAction.ASK_RETAKE,
    PanelAction.RETAKE,
    PanelAction.TEAMS,
    PanelAction.PLACE,
    PanelAction.ASK_LATE,
)
_ABOUT_AN_ITEM = (PanelAction.ITEM, PanelAction.VOID, PanelAction.ACCEPT, PanelAction.REJECT)
_VERDICTS = {PanelAction.ACCEPT: Verdict.RIGHT, PanelAction.REJECT: Verdict.WRONG}
_PAGES = {
    PanelAction.STATUS: students.status_screen,
    PanelAction.STUDENTS: students.students_screen,
    PanelAction.LATE_WORK: late.late_work_screen,
}


def press(
    teacher: Teacher, challenge: Challenge, action: PanelAction, numbers: Sequence[int]
) -> Screen:
    """Act on a press by somebody who runs this challenge, and return the page to show."""
    first, second, third = (*numbers, 0, 0, 0)[:3]
    if action in _ABOUT_A_STUDENT:
        return _student(teacher, challenge, action, first, second, third)
    if action in _ABOUT_AN_ITEM:
        return _item(teacher, challenge, action, first, second, third)
    if action is PanelAction.ITEMS:
        keys = marking.keys_on_page(teacher.register.scheme(challenge), first)
        return marking.items_screen(teacher.register.gradebook(challenge, keys), first)
    if action in _PAGES:
        return _PAGES[action](teacher.register.gradebook(challenge), first)
    if action is PanelAction.ASK_TO_END:
        return panel.end_question(challenge)
    if action is PanelAction.ASK_TO_DELETE:
        return panel.delete_question(challenge)
    if action is PanelAction.GIVE_TIME:
        student = teacher.student(challenge, user=third) if third else None
        notice = give_time(teacher, challenge, second, student, first)
        return panel_of(teacher, challenge, notice)
    if action is PanelAction.DELETE:
        teacher.delete(challenge)
        return note(f"{challenge.settings.name} is deleted.")
    return _steer(teacher, challenge, action, first)


def panel_of(teacher: Teacher, challenge: Challenge, notice: str | None) -> Screen:
    """A challenge's panel, which says so if its card is missing."""
    has_card = teacher.register.boards.is_posted(challenge.id)
    return panel.panel(teacher.register.gradebook(challenge), notice, has_card=has_card)


def give_time(
    teacher: Teacher, challenge: Challenge, minutes: int, student: Student | None, once: int
) -> str:
    """Give more time, unless the extension numbered `once` has been given. Says what it did."""
    if 0 < once <= challenge.extensions:
        return "More time has been given since that was shown. Press again if you want more still."
    teacher.extend(challenge, minutes, student)
    days, rest = divmod(minutes, DAY_MINUTES)
    more = count(minutes, "more minute") if rest else count(days, "more day")
    return f"{student.name if student else 'Everyone'} has {more}."


def _steer(teacher: Teacher, challenge: Challenge, action: PanelAction, number: int) -> Screen:
    notice = None
    match action:
        case PanelAction.START:
            teacher.register.start(challenge)
        case PanelAction.PAUSE:
            teacher.pause(challenge)
        case PanelAction.RESUME:
            teacher.resume(challenge)
        case PanelAction.END:
            teacher.end(challenge)
        case PanelAction.EXTEND:
            notice = give_time(teacher, challenge, EXTRA_MINUTES, None, number)
        case PanelAction.LOCK:
            teacher.lock(challenge, bool(number))
    return panel_of(teacher, challenge, notice)


def _student(
    teacher: Teacher, challenge: Challenge, action: PanelAction, row: int, number: int, minutes: int
) -> Screen:
    student, notice = teacher.student(challenge, row=row), None
    match action:
        case PanelAction.ASK_RETAKE:
            game = challenges.current_game(teacher.register.db, challenge.id, student.team)
            return students.retake_question(challenge, student, game or 0)
        case PanelAction.ASK_LATE:
            return late.late_question(teacher.register.gradebook(challenge), student)
        case PanelAction.TEAMS:
            return students.teams_screen(teacher.register.gradebook(challenge), student, number)
        case PanelAction.MORE_TIME:
            notice = give_time(teacher, challenge, minutes or EXTRA_MINUTES, student, number)
        case PanelAction.REMOVE:
            teacher.remove(challenge, student, bool(number))
        case PanelAction.RETAKE:
            teacher.grant_retake(challenge, student, number)
        case PanelAction.PLACE:
            teacher.place(challenge, student, number)
    return students.student_screen(teacher.register.gradebook(challenge), student, notice)


def _item(
    teacher: Teacher,
    challenge: Challenge,
    action: PanelAction,
    index: int,
    number: int,
    switch: int,
) -> Screen:
    items = teacher.register.scheme(challenge).items
    if index >= len(items):
        raise Refusal("This challenge has no such question. Press Marking for its list.")
    item, page = items[index], 0
    book = teacher.register.gradebook(challenge, [item.key])
    if action is PanelAction.ITEM:
        return marking.item_screen(book, index, number)
    if action is PanelAction.VOID:
        teacher.void(challenge, item.key, bool(number))
    elif item.question:
        answers = [listed.answer for listed in answer_list(book, item.key, item.question)]
        if (place := marking.place_of(number, item.question, answers)) is not None:
            teacher.rule(challenge, item, answers[place], _VERDICTS[action] if switch else None)
            page = place // marking.ANSWERS_PAGE
    return marking.item_screen(teacher.register.gradebook(challenge, [item.key]), index, page)
