"""A challenge as a mode: students play in private, against its clock."""

from collections.abc import Collection
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.challenges.grading import Scheme
from escape.rules.chambers.crew import Company
from escape.rules.events import Phase
from escape.rules.games import regrading
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import Game, Outcome, Terms
from escape.rules.rooms.origins import read_origin, story_name
from escape.screens.challenges import card
from escape.screens.game import REFRESH, overtaken
from escape.screens.model import Screen
from escape.services.challenges import marks
from escape.services.challenges.register import ChallengeRegister, event_of
from escape.services.challenges.repeats import note_repeat
from escape.services.challenges.seats import ClassSeat, Seats, team_of
from escape.services.pipeline.mode import Hold, Mode, Reachable, Sections, Use
from escape.storage import attempts, challenges, spent
from escape.storage.read_cache import ReadCache

HELD = (
    "An open class challenge is using that room or its questions, so it is shut until that "
    "closes. Play something else with /escape meanwhile."
)
KEY_HELD = (
    "An open class challenge is using that room or its questions, so its key is shut until that "
    "closes. If you need it sooner, ask its uploader for the file."
)


class Classwork(Mode):
    """One game for each student or team, while the challenge's clock allows."""

    name = "challenge"
    use = Use.EXAM

    def __init__(self, register: ChallengeRegister) -> None:
        self._register, self._referee, self._db = register, register.referee, register.db
        self._seats, self._marks = Seats(self._db), marks.MarkKeeper(self._db)
        self._held = ReadCache[list[Hold]](self._db, challenges.OPEN_STORY_ROWS)

    def open(self, challenge: Challenge, student: Student, actor: Actor) -> Screen:
        """A student's game, which is dealt the first time, and goes on if they may work late."""
        reason = self._why_waiting(challenge, student)
        if game_id := challenges.current_game(self._db, challenge.id, student.team):
            record = self._referee.find(game_id, actor)
            with self._db.transaction():
                if record.game.outcome is Outcome.TIMED_OUT and not reason:
                    record = self._resume(challenge, record)
                if not (record.game.outcome or reason):
                    note_repeat(self._register, challenge, student)
            return self._referee.screen(record, actor)
        if reason or student.team is None:
            team = team_of(self._db, challenge, student)
            return card.waiting(challenge, student, reason or card.UNPLACED, team)
        room = self._referee.rooms.load(challenge.room)
        terms = Terms(
            challenge.settings.hints,
            forgiving=True,
            discreet=True,
            pass_mark=challenge.settings.pass_mark,
        )
        with self._db.transaction():
            record = self._referee.start(
                self,
                room,
                actor,
                shared=challenge.in_teams,
                terms=terms,
                luck=challenge.luck,
                event=challenge.id,
                is_saved=True,
            )
            attempts.add(self._db, challenge.id, record.id, student.team)
            marks.note_game(self._db, challenge, record)
            note_repeat(self._register, challenge, student)
            self._register.boards.changed(challenge.id)
        return self._referee.screen(record, actor)

    def _resume(self, challenge: Challenge, record: Record) -> Record:
        resumed = self._referee.resume(record, self._seconds(challenge, record))
        marks.total_up(self._db, Scheme(challenge, record.game.room), record.id)
        if progress := attempts.progress_of(self._db, record.id):
            now = resumed.touched_at
            waiting = replace(progress, started_at=resumed.started_at, moved_at=now, arrived_at=now)
            attempts.save(self._db, record.id, waiting, {})
        return resumed

    def _seconds(self, challenge: Challenge, record: Record) -> float:
        """The time of a finished game: up to its last move, and not to the class's close."""
        progress = attempts.progress_of(self._db, record.id)
        until = progress.moved_at if progress else record.touched_at
        return challenge.seconds_between(record.started_at, until)

    def _why_waiting(self, challenge: Challenge, student: Student) -> str | None:
        """Why a student cannot play just now."""
        if challenge.phase is Phase.LOBBY:
            return card.NOT_STARTED
        if challenge.seconds_left(student, self._register.clock()) <= 0:
            return card.OVER if challenge.phase is Phase.OVER else card.TIME_UP
        return None if challenge.paused_at is None else card.PAUSED

    def _seat(self, record: Record, actor: Actor) -> tuple[Challenge, ClassSeat]:
        challenge = self._register.view(record.event)
        return challenge, self._seats.of(challenge, actor.id)

    def admit(self, record: Record, actor: Actor) -> None:
        challenge, seat = self._seat(record, actor)
        if seat.game == record.id:
            return
        # An attempt that a retake replaced can still be gone over, once the answers are out.
        if challenge.phase is not Phase.OVER or actor.id not in self.players(record):
            raise Refusal("This is no longer your game. Press the button on the challenge's card.")

    def company(self, record: Record, actor: Actor) -> Company | None:
        if record.owner or not record.game.search:
            return None
        _, (student, _, team) = self._seat(record, actor)
        mates = tuple(team.keys() - {student.id})
        return Company(student.id, mates, self._register.clock(), record.started_at)

    def standing(self, record: Record) -> Game:
        challenge, game = self._register.view(record.event), record.game
        if game.regraded or game.terms.first_rules != challenge.first_rules:
            terms = replace(game.terms, first_rules=challenge.first_rules)
            game = replace(game, terms=terms, regraded=())
        return regrading.under(game, challenge.rulings)

    def is_overdue(self, record: Record, actor: Actor) -> bool:
        if record.game.outcome or self._register.view(record.event).phase is not Phase.OVER:
            return False
        _, seat = self._seat(record, actor)
        return not seat.student.may_work_late(self._register.clock())

    def is_waiting(self, record: Record, actor: Actor) -> bool:
        challenge, seat = self._seat(record, actor)
        return self._why_waiting(challenge, seat.student) is not None

    def admit_to_debrief(self, record: Record, actor: Actor) -> None:
        challenge, seat = self._seat(record, actor)
        if challenge.phase is not Phase.OVER:
            raise Refusal("The answers stay hidden until everybody's time is over. Come back then.")
        if seat.student.may_work_late(self._register.clock()):
            raise Refusal("Your teacher has given you more time. Press the button on the card.")

    def screen(self, record: Record, actor: Actor) -> Screen:
        challenge, (student, _, team) = self._seat(record, actor)
        is_over = record.game.outcome
        if not is_over and (reason := self._why_waiting(challenge, student)):
            return replace(card.waiting(challenge, student, reason, team), rows=[[REFRESH]])
        game = regrading.under(record.game, challenge.rulings)
        if is_over:
            return card.student_result(
                challenge, student, game, self._seconds(challenge, record), team
            )
        return card.student_game(challenge, student, game, self._register.clock(), team)

    def too_late(self, record: Record, actor: Actor) -> Screen:
        screen, mover = self.screen(record, actor), self._referee.store.last_mover(record.id)
        if record.game.search:
            return screen  # in a crew, only one's own presses make a screen late
        return screen if mover in (None, actor.id) else overtaken(screen, "A teammate moved first")

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        if actor is None:
            return
        challenge, seat = self._seat(before, actor)
        self._marks.note_move(challenge, before, after)
        if after.game.outcome:
            challenges.end_late_work(self._db, after.event, move.at, seat.student.team)
        if after.game.stops != before.game.stops:
            self._register.boards.changed(after.event)

    def players(self, record: Record) -> Collection[int]:
        return challenges.players_of(self._db, record.id)

    def holds(self, actor: Actor, server: int | None, use: Use) -> list[Hold]:
        late = challenges.late_stories(self._db, actor.id, self._register.clock())
        if use is Use.READ:
            # Its own panel shows the key to whoever runs it.
            stories = [] if actor.manager else [*challenges.open_stories(self._db, server), *late]
            return [_hold(story, KEY_HELD) for story in stories if story.creator != actor.id]
        if actor.server is None:  # a student's own install goes everywhere, and so do their holds
            late += challenges.joined_stories(self._db, actor.id)
        held = self._held.get(server, None, lambda: self._open_stories(server))
        return [*held, *(_hold(story, HELD) for story in late)] if late else held

    def _open_stories(self, server: int | None) -> list[Hold]:
        return [_hold(story, HELD) for story in challenges.open_stories(self._db, server)]

    def shared_games(self, user: int) -> Collection[int]:
        return challenges.games_of(self._db, user)

    def export(self, user: int) -> Sections:
        joined = [self._place_in(c, user) for c in challenges.joined_by(self._db, user)]
        created = [
            msgspec.to_builtins(challenge.settings) if challenge else {"damaged": True}
            for challenge in map(self._register.find, challenges.created_by(self._db, user))
        ]
        return {"challenges_joined": joined, "challenges_created": created}

    def _place_in(self, challenge_id: int, user: int) -> dict[str, object]:
        challenge = self._register.find(challenge_id)
        student = challenges.student(self._db, challenge_id, user)
        assert student
        return {
            **({"challenge": challenge.settings.name} if challenge else {"damaged": True}),
            "name": student.name,
            "user_name": student.username,
            "roster": student.roster,
            "team": student.team,
            "extra_seconds": student.extra,
            "removed": student.removed,
            "late_work_until": student.late_until,
            "same_questions_in": student.also_opened,
        }

    def forget(self, user: int) -> None:
        """Leave only a nameless row where a user was a student, and no owner where they taught."""
        db = self._db
        for challenge_id in challenges.created_by(db, user):
            if challenge := self._register.find(challenge_id):
                challenge.creator = None
                challenges.save(db, challenge)
            else:
                challenges.blank(db, challenge_id)
        for challenge in self._register.readable(challenges.joined_by(db, user)):
            if challenge.phase is not Phase.OVER:
                if self._has_tried(challenge, user):
                    spent.mark_spent(db, event_of(challenge), user, None)
                self._register.boards.changed(challenge.id)
        challenges.withdraw(db, user)

    def _has_tried(self, challenge: Challenge, user: int) -> bool:
        student = challenges.student(self._db, challenge.id, user)
        assert student
        return bool(student.removed or challenges.has_begun(self._db, challenge.id, student.team))

    def tick(self, reachable: Reachable) -> bool:
        return self._register.wake(challenges.waking(self._db, self._register.clock()), reachable)

    def do_chores(self) -> bool:
        return self._register.do_chores()

    def board(self, board: int) -> Screen:
        return card.card(self._register.gradebook(self._register.load(board)))


def _hold(story: challenges.OpenStory, notice: str) -> Hold:
    return Hold(story.room, _name_of(story.origin), notice)


@lru_cache(maxsize=1024)
def _name_of(origin: str) -> str | None:
    return story_name(read_origin(origin))
