"""Reading and saving challenges, and running their clocks."""

import logging
from contextlib import suppress

from escape.common.errors import Refusal
from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.challenges.gradebook import Gradebook
from escape.rules.events import Phase
from escape.rules.games.state import Call
from escape.screens.challenges.card import card
from escape.services.pipeline.boards import Boards
from escape.services.pipeline.referee import Referee
from escape.storage import challenges, spent
from escape.storage.codec import Unreadable

log = logging.getLogger(__name__)

KIND = "challenge"


class ChallengeGone(Refusal):
    """A challenge that cannot be brought back."""

    def __init__(self) -> None:
        super().__init__(
            "That challenge is no longer kept. Ask your teacher, or see /challenge list."
        )


def event_of(challenge: Challenge) -> str:
    """The name under which a deleted student's try stays spent."""
    return f"challenge {challenge.id}"


class Register:
    """What the students' side and the teacher's side share."""

    def __init__(self, referee: Referee, boards: Boards) -> None:
        self.referee, self.boards = referee, boards
        self.db, self.clock = referee.db, referee.clock
        boards.painters[KIND] = lambda board: card(self.gradebook(self.load(board)))

    def load(self, challenge_id: int) -> Challenge:
        """A challenge, with any downtime already given back, even before that is saved."""
        try:
            challenge = challenges.load(self.db, challenge_id)
        except Unreadable as problem:
            log.error("Saved challenge %x is unreadable: %s", challenge_id, problem)
            challenges.shelve(self.db, challenge_id)
            raise ChallengeGone from problem
        if challenge is None:
            raise ChallengeGone
        challenge.make_up_downtime(self.clock())
        return challenge

    def save(self, challenge: Challenge, *students: Student) -> None:
        """Save a challenge and some of its students, and have its card redrawn."""
        with self.db.transaction():
            for student in students:
                challenges.save_student(self.db, student)
            challenges.save(self.db, challenge)
            self.boards.changed(challenge.id)

    def gradebook(self, challenge: Challenge) -> Gradebook:
        """The class as it stands."""
        return Gradebook(
            challenge,
            self.referee.rooms.load(challenge.room),
            challenges.students(self.db, challenge.id),
            challenges.attempts(self.db, challenge.id),
            self.clock(),
        )

    def start(self, challenge: Challenge) -> None:
        """Start the clock, and draw the teams from those who have joined."""
        challenge.require_open()
        if challenge.phase is not Phase.LOBBY:
            return
        placed = []
        if challenge.in_teams:
            placed = [
                s for s in challenges.students(self.db, challenge.id) if s.user and not s.removed
            ]
            self.referee.rng.shuffle(placed)
            teams = -(-len(placed) // challenge.settings.team_size)
            for number, student in enumerate(placed):
                student.team = number % teams + 1
        challenge.start(self.clock())
        self.save(challenge, *placed)

    def close(self, challenge: Challenge) -> None:
        """End a challenge and every game in it, which lets the answers out."""
        challenge.phase, challenge.paused_at = Phase.OVER, None
        with self.db.transaction():
            self.save(challenge)
            spent.clear(self.db, event_of(challenge))
            for attempt in challenges.attempts(self.db, challenge.id):
                if not attempt.progress.finished:
                    self.referee.stop(attempt.game, Call.TIME_UP)

    def tick(self) -> None:
        """Open homework, record heartbeats, and close what has run out of time."""
        now = self.clock()
        for challenge_id in challenges.waking(self.db, now):
            with suppress(ChallengeGone):
                self._wake(self.load(challenge_id), now)

    def _wake(self, challenge: Challenge, now: float) -> None:
        was_down = challenge.beat_at >= now  # `load` has just made up for it
        if challenge.closes_at is not None and challenge.closes_at <= now:
            self.close(challenge)
        elif challenge.phase is Phase.LOBBY:
            self.start(challenge)
        else:
            time_is_called = challenge.beat_at < (challenge.deadline or 0) <= now
            challenge.beat_at = now
            challenges.save(self.db, challenge)
            if was_down or time_is_called:
                self.boards.changed(challenge.id)

    def forget(self, user: int) -> None:
        """Leave only a nameless row where a user was a student, and no owner where they taught."""
        for challenge_id in challenges.involving(self.db, user):
            with suppress(ChallengeGone):
                challenge = self.load(challenge_id)
                if challenge.creator == user:
                    challenge.creator = None
                student = challenges.student(self.db, challenge_id, user)
                if (
                    student
                    and challenge.phase is not Phase.OVER
                    and self._has_tried(challenge, student)
                ):
                    spent.mark_spent(self.db, event_of(challenge), user, None)
                challenges.save(self.db, challenge)
                if challenge.phase is not Phase.OVER:
                    self.boards.changed(challenge_id)

    def _has_tried(self, challenge: Challenge, student: Student) -> bool:
        attempts = challenges.attempts(self.db, challenge.id)
        return student.removed or any(attempt.team == student.team for attempt in attempts)
