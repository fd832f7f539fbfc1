"""The teacher's side of a challenge: creating it, steering it and ruling on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.challenges.challenge import Challenge, Settings, Student
from escape.rules.challenges.grading import Item, Scheme
from escape.rules.doors.vault import VaultDoor
from escape.rules.events import Phase
from escape.rules.games.passing import USUAL_PASS_MARK
from escape.rules.games.state import Call
from escape.rules.marking.verdicts import Answer, Verdict
from escape.rules.rooms.model import Room
from escape.rules.rooms.origins import Explore, Origin, Story
from escape.services.challenges import marks
from escape.services.challenges.classwork import Classwork
from escape.services.challenges.register import ChallengeRegister
from escape.services.library.shelf import Library
from escape.services.pipeline.boards import require_board
from escape.services.pipeline.mode import Use
from escape.storage import boards, challenges

MOST_CHALLENGES = 200  # in one server


class Teacher:
    """Each method takes a challenge that this person has been found to run."""

    def __init__(self, register: ChallengeRegister, library: Library) -> None:
        self.register, self._library = register, library
        self._db, self._referee = register.db, register.referee

    def teaches(self, actor: Actor) -> bool:
        """Whether someone has the teachers' commands. A role's grant shows only by its use."""
        uploaded = any(entry.author == actor.id for entry in self._library.visible(actor))
        return bool(
            actor.manager or uploaded or challenges.in_server(self._db, actor.server, actor.id)
        )

    def require_space(self, actor: Actor) -> None:
        """Refuse a new challenge in a server that has its fill."""
        self._library.quota.require_space(actor.server)
        if len(challenges.in_server(self._db, actor.server, None)) >= MOST_CHALLENGES:
            raise Refusal(
                f"This server has {MOST_CHALLENGES} challenges, which is the limit. "
                "Make space with /challenge delete."
            )

    def create(
        self, actor: Actor, settings: Settings, origin: Origin, upload: Room | None = None
    ) -> tuple[Challenge, str]:
        """A new challenge over an origin or an uploaded room, and any warning about that room."""
        server, channel = require_board(actor)
        self.require_space(actor)
        rng, now, shipped = self._referee.rng, self.register.clock(), False
        if upload or not isinstance(origin, Story):
            room = upload or self._library.deal(origin, actor, crew=settings.team_size)
        else:
            entry = self._library.find(actor, origin.name)
            room, origin, shipped = self._library.room(entry), Story(entry.name), not entry.author
            if entry.author not in (None, actor.id):  # a shipped room's key is public anyway
                self._referee.holds.require_free(room, entry.name, actor, Use.READ)
        is_a_quiz = any(door.kind == VaultDoor.kind for door in room.doors)
        if is_a_quiz and settings.pass_mark is None and room.pass_mark is None:
            settings = replace(settings, pass_mark=USUAL_PASS_MARK)
        challenge = Challenge(
            *(rng.getrandbits(63), server, channel, actor.id, settings, room.id, origin),
            luck=rng.getrandbits(63),
            created_at=now,
            deadline=settings.due_at,
        )
        # Homework from a file waits for Start, so that the teacher sees its preview first.
        if challenge.is_homework and not (settings.opens_at or challenge.in_teams or upload):
            challenge.start(now)
        warning = " ".join(self._warnings(challenge, room, actor, shipped))
        with self._db.transaction():
            self._referee.rooms.add(room)
            boards.put(self._db, challenge.id, Classwork.name, server, channel)
            self.register.save(challenge)
        return challenge, warning

    def _warnings(
        self, challenge: Challenge, room: Room, actor: Actor, shipped: bool
    ) -> Iterator[str]:
        if shipped:
            yield "This room ships with the bot, so anyone can play it in a DM or another server."
        elif room.is_story and self._referee.holds.spoils(
            room, challenges.rooms_met(self._db, challenge.server, actor.id)
        ):
            yield "Students could already have played this room, or met its questions, here."
        if Scheme(challenge, room).is_uneven:
            yield "Some of its routes offer fewer points than others, so it is unfair for grading."

    def visible(self, actor: Actor) -> list[Challenge]:
        """This person's challenges, or with Manage Server everybody's: open first, then newest."""
        creator = None if actor.manager else actor.id
        return list(self.register.readable(challenges.in_server(self._db, actor.server, creator)))

    def admit(self, challenge_id: int, actor: Actor) -> Challenge:
        """The challenge behind a panel's button."""
        challenge = self.register.load(challenge_id)
        if not challenge.is_run_by(actor):
            raise Refusal(
                "Only its teacher, or someone with Manage Server, can run this challenge."
            )
        return challenge

    def pause(self, challenge: Challenge) -> None:
        """Stop play."""
        challenge.pause(self.register.clock())
        self.register.save(challenge)

    def resume(self, challenge: Challenge) -> None:
        """Carry on."""
        challenge.resume(self.register.clock())
        self.register.save(challenge)

    def end(self, challenge: Challenge) -> None:
        """Close it now, for everybody, late work included."""
        challenge.late_ends = []
        if challenge.phase is Phase.PLAYING:
            challenge.resume(self.register.clock())  # so that a pause is not taken for time used
        with self._db.transaction():
            challenges.end_late_work(self._db, challenge.id, self.register.clock())
            self.register.close(challenge)

    def extend(self, challenge: Challenge, minutes: int, student: Student | None = None) -> None:
        """Give more time to everyone, or to one student without it showing on the card."""
        now = self.register.clock()
        challenge.extensions += 1
        if student is None:
            challenge.extend(minutes, now)
        elif student.late_until and student.may_work_late(now):
            student.late_until += minutes * 60
            challenge.late_ends.append(student.late_until)
        else:
            challenge.require_open()
            # If their time is up already, the minutes run from now.
            student.extra += minutes * 60 + max(0, -challenge.seconds_left(student, now))
            challenge.longest_extra = max(challenge.longest_extra, student.extra)
        self.register.save(challenge, *filter(None, [student]))

    def move_card(self, challenge: Challenge, actor: Actor) -> None:
        """Post its card again, in the channel where its teacher is."""
        _, challenge.channel = require_board(actor)
        with self._db.transaction():
            self.register.boards.move(challenge.id, challenge.channel)
            self.register.save(challenge)

    def student(self, challenge: Challenge, *, row: int = 0, user: int = 0) -> Student:
        """A student, by their row's id or their user id."""
        for student in challenges.students(self._db, challenge.id):
            if student.user and (student.id == row or student.user == user):
                return student
        raise Refusal("They are not in this challenge. They need to press its card's button first.")

    def lock(self, challenge: Challenge, locked: bool) -> None:
        """Shut joining, or open it again."""
        challenge.locked = locked
        self.register.save(challenge)

    def remove(self, challenge: Challenge, student: Student, removed: bool) -> None:
        """Put a student out, or let them back. Their work is kept either way."""
        student.removed = removed
        self.register.save(challenge, student)

    def place(self, challenge: Challenge, student: Student, team: int) -> None:
        """Put a student in a team. Once theirs has begun its game, they stay in it."""
        challenge.require_open()
        if challenge.in_teams and not challenges.has_begun(self._db, challenge.id, student.team):
            student.team = team
            self.register.save(challenge, student)

    def clear_teams(self, challenge: Challenge) -> None:
        """Leave all of the teams to the draw again."""
        challenge.require_lobby()
        students = challenges.students(self._db, challenge.id)
        for student in students:
            student.team = None if challenge.in_teams else student.id
        self.register.save(challenge, *students)

    def change(self, challenge: Challenge, settings: Settings, actor: Actor) -> None:
        """Give a challenge that has not started other settings."""
        challenge.require_lobby()
        was, challenge.settings, challenge.deadline = challenge.settings, settings, settings.due_at
        with self._db.transaction():
            if (was.team_size > 1) != challenge.in_teams:
                self.clear_teams(challenge)
            if was.team_size != settings.team_size and isinstance(challenge.origin, Explore):
                room = self._library.deal(challenge.origin, actor, crew=settings.team_size)
                self.set_room(challenge, challenge.origin, room)
            self.register.save(challenge)

    def set_room(self, challenge: Challenge, origin: Origin, room: Room) -> None:
        """Give a challenge that has not started something else to play."""
        challenge.require_lobby()
        challenge.origin = origin
        challenge.drop_rulings(set(challenge.rulings))
        with self._db.transaction():
            challenges.change_room(self._db, challenge, self._referee.rooms.add(room).id)
            self.register.save(challenge)

    def grant_retake(self, challenge: Challenge, student: Student, meant: int = 0) -> None:
        """Set a game aside, so that Play deals another, unless the one `meant` is gone already."""
        if not student.may_work_late(self.register.clock()):
            challenge.require_open()
        game = challenges.current_game(self._db, challenge.id, student.team)
        if meant and game != meant:
            return
        if game is None:
            raise Refusal("They have no attempt to retake yet. They only need to press Play.")
        with self._db.transaction():
            self._referee.stop(game, Call.GIVE_UP)
            challenges.supersede(self._db, game)
            self.register.save(challenge)

    def rule(
        self, challenge: Challenge, item: Item, answer: Answer, verdict: Verdict | None
    ) -> None:
        """Accept or reject an answer, or undo that. Everyone's points follow."""
        assert item.question
        with self._regrading(challenge, item.key):
            challenge.rule(item.key, item.question, answer, verdict)

    def void(self, challenge: Challenge, key: str, voided: bool) -> None:
        """Take an item out of everyone's points and of the total, or put it back."""
        others = [other for other in challenge.voided if other != key]
        with self._regrading(challenge, key):
            challenge.voided = [*others, key] if voided else others

    @contextmanager
    def _regrading(self, challenge: Challenge, key: str) -> Iterator[None]:
        room = self._referee.rooms.load(challenge.room)
        was = Scheme(challenge, room)
        yield
        with self._db.transaction():
            marks.regrade(self._db, challenge, room, was, key)
            self.register.save(challenge)

    def delete(self, challenge: Challenge) -> None:
        """Delete a challenge and all of its results. A large one's games follow in slices."""
        games = challenges.games_in(self._db, challenge.id)
        with self._db.transaction():
            self.register.boards.withdraw(challenge.id)
            challenges.delete(self._db, challenge.id)
            self.register.delete_games()
            self._db.on_commit(partial(self._referee.live.drop, games))
