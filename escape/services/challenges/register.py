"""Reading and saving challenges, and running their clocks."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from escape.common.errors import StorageError, Unreadable
from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.challenges.gradebook import Gradebook
from escape.rules.challenges.grading import Scheme
from escape.rules.challenges.teams import draw_teams
from escape.rules.events import Phase
from escape.rules.games.state import Call
from escape.services.challenges import marks
from escape.services.pipeline.register import Register
from escape.storage import attempts, challenges, retention, spent

# A slice handles about this many questions. A game is as much work as this many more.
SLICE, WEIGHT_OF_A_GAME = 1500, 25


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

    def gradebook(self, challenge: Challenge, items: Collection[str] | None = ()) -> Gradebook:
        """The class as it stands, with the marks of these items, or with None of every item."""
        return Gradebook(
            challenge,
            self.referee.rooms.load(challenge.room),
            challenges.students(self.db, challenge.id),
            attempts.in_challenge(self.db, challenge.id, items),
            self.clock(),
        )

    def scheme(self, challenge: Challenge) -> Scheme:
        """How a challenge is marked."""
        return Scheme(challenge, self.referee.rooms.load(challenge.room))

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
            challenges.set_closing(self.db, challenge.id, True)
            self._stop_games(challenge.id, challenge.room)

    def _stop_games(self, challenge_id: int, room: str) -> None:
        """One slice of a closed challenge's games, which for a usual class is all of them."""
        try:
            weight = WEIGHT_OF_A_GAME + len(self.referee.rooms.load(room).questions)
        except Unreadable:
            weight = WEIGHT_OF_A_GAME
        most = max(1, SLICE // weight)
        games = challenges.games_to_stop(self.db, challenge_id, self.clock(), most)
        for game in games:
            self.referee.stop(game, Call.TIME_UP)
            self.referee.store.close(game, self.clock())  # even if it cannot be read
        if len(games) < most:
            challenges.set_closing(self.db, challenge_id, False)

    def delete_games(self) -> None:
        """One slice of the games of deleted challenges, in the caller's transaction."""
        self.db.on_commit(partial(self.referee.live.drop, retention.delete_doomed_games(self.db)))

    def do_chores(self) -> bool:
        """One slice of closing, deleting or totalling. What is left of each survives a kill."""
        db, closing = self.db, challenges.next_closing(self.db)
        if not (closing or retention.has_doomed_games(db) or attempts.has_any_to_total(db)):
            return False
        with db.transaction():
            if closing:
                self._stop_games(*closing)
            elif retention.has_doomed_games(db):
                self.delete_games()
            else:
                self._total_up()
        return True

    def finish_upgrade(self) -> None:
        """Total all that the first release saved. A card would else recount it in one long turn."""
        with suppress(StorageError):  # it is logged, and the chores carry on from there
            while attempts.has_any_to_total(self.db):
                with self.db.transaction():
                    self._total_up()

    def _total_up(self) -> None:
        limit = self.db.changes + SLICE
        while self.db.changes < limit and (attempt := attempts.next_to_total(self.db)):
            with suppress(Unreadable):
                if challenge := self.find(attempt[0]):
                    marks.total_up(self.db, self.scheme(challenge), attempt[1])

    def _wake(self, event: Challenge, now: float, *, was_down: bool) -> None:
        event.late_ends = [end for end in event.late_ends if end > now]
        event.timed_ends = [end for end in event.timed_ends if end > now]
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
