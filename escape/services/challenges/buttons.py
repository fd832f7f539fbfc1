"""What each button on the teacher's panel does."""

from collections.abc import Sequence

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.challenges.challenge import Challenge
from escape.screens.challenges import marking as panel_marking
from escape.screens.challenges import panel
from escape.screens.challenges import students as panel_students
from escape.screens.challenges.panel import EXTRA_MINUTES, Do
from escape.screens.model import Screen, note
from escape.services.challenges.teacher import Teacher

_ABOUT_A_STUDENT = (
    Do.STUDENT,
    Do.MORE_TIME,
    Do.REMOVE,
    Do.ASK_RETAKE,
    Do.RETAKE,
    Do.TEAMS,
    Do.PLACE,
)
_ABOUT_AN_ITEM = (Do.ITEM, Do.VOID, Do.ACCEPT)
_PAGES = {
    Do.STATUS: panel_students.status_screen,
    Do.STUDENTS: panel_students.students_screen,
    Do.ITEMS: panel_marking.items_screen,
}


def press(
    teacher: Teacher, challenge_id: int, actor: Actor, action: Do, numbers: Sequence[int]
) -> Screen:
    """Act on a press, and return the page to show."""
    first, second, third = (*numbers, 0, 0, 0)[:3]
    if action is Do.LIST:
        return panel.list_screen(teacher.visible(actor), first)
    challenge = teacher.admit(challenge_id, actor)
    if action in _ABOUT_A_STUDENT:
        return _student(teacher, challenge, action, first, second)
    if action in _ABOUT_AN_ITEM:
        return _item(teacher, challenge, action, first, second, third)
    if action in _PAGES:
        return _PAGES[action](teacher.register.gradebook(challenge), first)
    if action is Do.ASK_TO_END:
        return panel.end_question(challenge)
    if action is Do.DELETE:
        teacher.delete(challenge)
        return note(f"{challenge.settings.name} is deleted.")
    return steer(teacher, challenge, action, bool(first))


def steer(teacher: Teacher, challenge: Challenge, action: Do, switch: bool = False) -> Screen:
    """Work one of the main controls, and return the panel."""
    match action:
        case Do.START:
            teacher.register.start(challenge)
        case Do.PAUSE:
            teacher.pause(challenge)
        case Do.RESUME:
            teacher.resume(challenge)
        case Do.END:
            teacher.end(challenge)
        case Do.EXTEND:
            teacher.extend(challenge, EXTRA_MINUTES)
        case Do.LOCK:
            teacher.lock(challenge, switch)
    return panel.panel(teacher.register.gradebook(challenge))


def _student(teacher: Teacher, challenge: Challenge, action: Do, row: int, number: int) -> Screen:
    student = teacher.student(challenge, row=row)
    match action:
        case Do.ASK_RETAKE:
            return panel_students.retake_question(challenge, student)
        case Do.TEAMS:
            return panel_students.teams_screen(
                teacher.register.gradebook(challenge), student, number
            )
        case Do.MORE_TIME:
            teacher.extend(challenge, EXTRA_MINUTES, student)
        case Do.REMOVE:
            teacher.remove(challenge, student, bool(number))
        case Do.RETAKE:
            teacher.grant_retake(challenge, student)
        case Do.PLACE:
            teacher.place(challenge, student, number)
    return panel_students.student_screen(teacher.register.gradebook(challenge), student)


def _item(
    teacher: Teacher, challenge: Challenge, action: Do, index: int, number: int, switch: int
) -> Screen:
    book = teacher.register.gradebook(challenge)
    if index >= len(book.scheme.items):
        raise Refusal("This challenge has no such item. Press Marking for its list.")
    item = book.scheme.items[index]
    if action is Do.ITEM:
        return panel_marking.item_screen(book, index, number)
    if action is Do.VOID:
        teacher.void(challenge, item.key, bool(number))
    else:
        for answer in panel_marking.disputable(book, item):
            if panel_marking.answer_id(answer) == number:
                teacher.accept(challenge, item.key, answer, bool(switch))
    return panel_marking.item_screen(teacher.register.gradebook(challenge), index, 0)
