"""Noticing a student who meets one quiz in two challenges."""

from escape.rules.challenges.challenge import Challenge, Student
from escape.services.challenges.register import ChallengeRegister
from escape.storage import challenges


def note_repeat(register: ChallengeRegister, challenge: Challenge, student: Student) -> None:
    """Mark a student who is opening a game, if another of theirs has its questions.

    An unfinished one is marked too, since they could practise here and then go back to it.
    """
    assert student.user
    db, holds = register.db, register.referee.holds
    for other_id, room, is_unfinished in challenges.others_begun(db, challenge, student.user):
        if not (holds.overlap(challenge.room, room) and (other := register.find(other_id))):
            continue
        if not student.also_opened:
            student.also_opened = other.settings.name
            challenges.save_student(db, student)
        there = challenges.student(db, other_id, student.user)
        if is_unfinished and there and not there.also_opened:
            there.also_opened = challenge.settings.name
            challenges.save_student(db, there)
