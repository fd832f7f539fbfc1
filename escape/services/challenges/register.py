"""Reading and saving challenges, and running their clocks."""

from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.challenges.gradebook import Gradebook
from escape.rules.challenges.teams import draw_teams
from escape.rules.events import Phase
from escape.rules.games.state import Call
from escape.services.pipeline.register import Register
from escape.storage import challenges, spent


def event_of(challenge: Challenge) -> str:
    """The name under which a deleted student's try stays spent."""
    return f"challenge {challenge.id}"


class ChallengeRegister(Register[Challenge]):
    """What the students' side and the teacher's side share."""

    noun, instead, store = "challenge", "Ask your teacher, or see /challenge list.", challenges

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
            joined = challenges.students(self.db, challenge.id)
            placed = draw_teams(joined, challenge.settings.team_size, self.referee.rng)
        challenge.start(self.clock())
        self.save(challenge, *placed)

    def close(self, challenge: Challenge) -> None:
        """End a challenge and every game in it but late work, which lets the answers out."""
        if challenge.phase is not Phase.OVER:
            challenge.phase, challenge.paused_at = Phase.OVER, None
            challenge.closed_at = self.clock()
        with self.db.transaction():
            self.save(challenge)
            spent.clear(self.db, event_of(challenge))
            late = challenges.games_of_late_work(self.db, challenge.id, self.clock())
            for game in challenges.games_in(self.db, challenge.id, only_open=True):
                if game not in late:
                    self.referee.stop(game, Call.TIME_UP)

    def _wake(self, event: Challenge, now: float, *, was_down: bool) -> None:
        event.late_ends = [end for end in event.late_ends if end > now]
        if event.phase is Phase.OVER or (event.closes_at is not None and event.closes_at <= now):
            self.close(event)
        elif event.phase is Phase.LOBBY:
            self.start(event)
        else:
            time_is_called = event.beat_at < (event.deadline or 0) <= now
            event.beat_at = now
            challenges.save(self.db, event)
            if was_down or time_is_called:
                self.boards.changed(event.id)
