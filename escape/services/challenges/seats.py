"""What every press of a student needs to know of them, without reading it again for each."""

from typing import NamedTuple

from escape.common.errors import Refusal
from escape.rules.challenges.challenge import Challenge, Student
from escape.storage import challenges
from escape.storage.database import Database
from escape.storage.read_cache import ReadCache


class ClassSeat(NamedTuple):
    """A student's place in a challenge. It is shared between presses, so it must not be changed."""

    student: Student
    game: int | None  # the current attempt
    team: dict[int, str]


def team_of(db: Database, challenge: Challenge, student: Student) -> dict[int, str]:
    """The names of a student's team, by seat. On their own, nobody."""
    if not (challenge.in_teams and student.team):
        return {}
    return challenges.team_names(db, challenge.id, student.team)


class Seats:
    """The seats of the students who have pressed lately."""

    def __init__(self, db: Database) -> None:
        self._db, self._seats = db, ReadCache[ClassSeat](db, *challenges.SEAT_ROWS)

    def of(self, challenge: Challenge, user: int) -> ClassSeat:
        """Raises `Refusal` for somebody who is not in the class."""
        key = user, challenge.in_teams
        return self._seats.get(challenge.id, key, lambda: self._read(challenge, user))

    def _read(self, challenge: Challenge, user: int) -> ClassSeat:
        student = challenges.student(self._db, challenge.id, user)
        if student is None or student.removed:
            raise Refusal("You are not in this challenge any more. Speak to your teacher.")
        game = challenges.current_game(self._db, challenge.id, student.team)
        return ClassSeat(student, game, team_of(self._db, challenge, student))
