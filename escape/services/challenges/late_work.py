"""`/challenge reopen`: a new deadline for some students, even after the close."""

from collections.abc import Sequence

from escape.common.actor import Actor
from escape.common.days import DAY
from escape.common.errors import Refusal
from escape.rules.challenges.challenge import MOST_STUDENTS, Challenge, Student
from escape.rules.challenges.teams import new_team, taking_part
from escape.rules.events import Phase
from escape.services.challenges.register import ChallengeRegister
from escape.storage import challenges

USUAL_LATENESS = 7 * DAY


def deadline(challenge: Challenge, now: float, due_at: float, minutes: int) -> float:
    """When late work ends: at a date, after some minutes, or in a week."""
    if minutes:
        challenge.timed_ends.append(now + minutes * 60)
        return now + minutes * 60
    if due_at and due_at <= now:
        raise Refusal("That deadline has passed. Use /challenge reopen again, with a later one.")
    return due_at or now + USUAL_LATENESS


def reopen(
    register: ChallengeRegister, challenge: Challenge, people: Sequence[Actor], until: float
) -> list[Student]:
    """Give these people until a moment. Returns them, and any team-mates, who share a game."""
    if challenge.phase is Phase.LOBBY:
        raise Refusal("That challenge has not started, so nobody is late. Change it on its panel.")
    if challenge.phase is Phase.OVER and challenge.closed_at is None:
        challenge.closed_at = register.clock()
    with register.db.transaction():
        named = [_enrolled(register, challenge, person) for person in people]
        everybody = taking_part(challenges.students(register.db, challenge.id))
        teams = {student.team for student in named}
        late = [student for student in everybody if student.team in teams]
        for student in late:
            student.late_until = until
        challenge.late_ends = sorted({*challenge.late_ends, until})
        register.save(challenge, *late)
    return late


def _enrolled(register: ChallengeRegister, challenge: Challenge, person: Actor) -> Student:
    db = register.db
    if not (student := challenges.student(db, challenge.id, person.id)):
        if challenges.class_size(db, challenge.id) >= MOST_STUDENTS:
            raise Refusal(f"This challenge is full, at {MOST_STUDENTS} students.")
        student = challenges.add_student(db, challenge.id, person.id, person.name, person.username)
    if student.team is None:
        student.team = (
            new_team(challenges.students(db, challenge.id)) if challenge.in_teams else student.id
        )
    student.removed = False
    challenges.save_student(db, student)
    return student
