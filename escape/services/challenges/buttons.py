"""What each button on the teacher's panel does."""

from collections.abc import Sequence

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.challenges.answer_list import answer_list
from escape.rules.challenges.challenge import Challenge
from escape.rules.marking.verdicts import Verdict
from escape.screens.challenges import marking, panel, students
from escape.screens.challenges.panel import EXTRA_MINUTES, PanelAction
from escape.screens.model import Screen, note
from escape.services.challenges.teacher import Teacher

_ABOUT_A_STUDENT = (
    PanelAction.STUDENT,
    PanelAction.MORE_TIME,
    PanelAction.REMOVE,
    PanelAction.ASK_RETAKE,
    PanelAction.RETAKE,
    PanelAction.TEAMS,
    PanelAction.PLACE,
)
_ABOUT_AN_ITEM = (PanelAction.ITEM, PanelAction.VOID, PanelAction.ACCEPT, PanelAction.REJECT)
_VERDICTS = {PanelAction.ACCEPT: Verdict.RIGHT, PanelAction.REJECT: Verdict.WRONG}
_PAGES = {
    PanelAction.STATUS: students.status_screen,
    PanelAction.STUDENTS: students.students_screen,
    PanelAction.ITEMS: marking.items_screen,
}


def press(
    teacher: Teacher, challenge_id: int, actor: Actor, action: PanelAction, numbers: Sequence[int]
) -> Screen:
    """Act on a press, and return the page to show."""
    first, second, third = (*numbers, 0, 0, 0)[:3]
    if action is PanelAction.LIST:
        return panel.list_screen(teacher.visible(actor), first)
    challenge = teacher.admit(challenge_id, actor)
    if action in _ABOUT_A_STUDENT:
        return _student(teacher, challenge, action, first, second)
    if action in _ABOUT_AN_ITEM:
        return _item(teacher, challenge, action, first, second, third)
    if action in _PAGES:
        return _PAGES[action](teacher.register.gradebook(challenge), first)
    if action is PanelAction.ASK_TO_END:
        return panel.end_question(challenge)
    if action is PanelAction.DELETE:
        teacher.delete(challenge)
        return note(f"{challenge.settings.name} is deleted.")
    return steer(teacher, challenge, action, bool(first))


def steer(
    teacher: Teacher, challenge: Challenge, action: PanelAction, switch: bool = False
) -> Screen:
    """Work one of the main controls, and return the panel."""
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
            teacher.extend(challenge, EXTRA_MINUTES)
        case PanelAction.LOCK:
            teacher.lock(challenge, switch)
    return panel.panel(teacher.register.gradebook(challenge))


def _student(
    teacher: Teacher, challenge: Challenge, action: PanelAction, row: int, number: int
) -> Screen:
    student = teacher.student(challenge, row=row)
    match action:
        case PanelAction.ASK_RETAKE:
            return students.retake_question(challenge, student)
        case PanelAction.TEAMS:
            return students.teams_screen(teacher.register.gradebook(challenge), student, number)
        case PanelAction.MORE_TIME:
            teacher.extend(challenge, EXTRA_MINUTES, student)
        case PanelAction.REMOVE:
            teacher.remove(challenge, student, bool(number))
        case PanelAction.RETAKE:
            teacher.grant_retake(challenge, student)
        case PanelAction.PLACE:
            teacher.place(challenge, student, number)
    return students.student_screen(teacher.register.gradebook(challenge), student)


def _item(
    teacher: Teacher,
    challenge: Challenge,
    action: PanelAction,
    index: int,
    number: int,
    switch: int,
) -> Screen:
    book = teacher.register.gradebook(challenge)
    if index >= len(book.scheme.items):
        raise Refusal("This challenge has no such item. Press Marking for its list.")
    item, page = book.scheme.items[index], 0
    if action is PanelAction.ITEM:
        return marking.item_screen(book, index, number)
    if action is PanelAction.VOID:
        teacher.void(challenge, item.key, bool(number))
    elif item.question:
        answers = [listed.answer for listed in answer_list(book, item.key, item.question)]
        if (place := marking.place_of(number, item.question, answers)) is not None:
            teacher.rule(challenge, item, answers[place], _VERDICTS[action] if switch else None)
            page = place // marking.ANSWERS_PAGE
    return marking.item_screen(teacher.register.gradebook(challenge), index, page)
