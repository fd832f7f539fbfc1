"""The students' side of a challenge: joining, and playing in private."""

from collections.abc import Collection

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.days import day_of
from escape.common.errors import BadInput, Refusal
from escape.common.wording import quote
from escape.rules.challenges.challenge import MOST_STUDENTS, Challenge, Progress, Student
from escape.rules.challenges.grading import Scheme
from escape.rules.events import Phase
from escape.rules.games.hints import next_hint
from escape.rules.games.marks import item_key, marks
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import Outcome, Terms
from escape.screens.challenges import card
from escape.screens.game import REFRESH, game_screen, overtaken, with_controls
from escape.screens.model import Prompt, Screen
from escape.services.challenges.register import Register, event_of
from escape.services.library.shelf import Library
from escape.services.pipeline.mode import Mode
from escape.storage import challenges, results, spent

LONGEST_ROSTER = 60


class Classwork(Mode):
    """One game for each student or team, while the challenge's clock allows."""

    name = "challenge"

    def __init__(self, register: Register, library: Library) -> None:
        self._library = library
        self._register, self._referee, self._db = register, register.referee, register.db

    def join(
        self,
        challenge_id: int,
        actor: Actor,
        username: str,
        roles: Collection[int],
        roster: str | None,
    ) -> Screen | Prompt:
        """The card's one button: join, open the game, or bring its screen back."""
        challenge = self._register.load(challenge_id)
        student = challenges.student(self._db, challenge.id, actor.id)
        if student is None:
            self._require_welcome(challenge, actor, roles)
        elif student.removed:
            raise Refusal("Your teacher has removed you from this challenge. Speak to them.")
        asking = challenge.settings.roster and (student is None or challenge.phase is Phase.LOBBY)
        if asking and roster is None:  # before the start, pressing again mends a typing mistake
            return card.roster_prompt(challenge, student)
        if student is None or asking:
            student = self._enrol(challenge, student, actor, username, roster if asking else None)
        return self._open(challenge, student, actor)

    def _require_welcome(self, challenge: Challenge, actor: Actor, roles: Collection[int]) -> None:
        role = challenge.settings.role
        if challenge.phase is Phase.OVER:
            raise Refusal("This challenge is over, and you were not in it. Try /escape instead.")
        if role and role != challenge.server and role not in roles:  # @everyone has the server's id
            raise Refusal("This challenge is for the role named on its card. Ask your teacher.")
        if challenge.locked:
            raise Refusal("Joining is locked. Ask your teacher to unlock it.")
        if spent.is_spent(self._db, event_of(challenge), actor.id):
            raise Refusal(
                "You had your attempt before you deleted your data. Speak to your teacher."
            )
        if challenges.class_size(self._db, challenge.id) >= MOST_STUDENTS:
            raise Refusal(
                f"This challenge is full, at {MOST_STUDENTS} students. Tell your teacher."
            )

    def _enrol(
        self,
        challenge: Challenge,
        student: Student | None,
        actor: Actor,
        username: str,
        roster: str | None,
    ) -> Student:
        entry = " ".join((roster or "").split())
        if roster is not None and not 0 < len(entry) <= LONGEST_ROSTER:
            raise BadInput(
                f"{quote(roster)} will not do. Press the button again and enter your "
                f"{challenge.settings.roster}, in at most {LONGEST_ROSTER} characters."
            )
        with self._db.transaction():
            student = student or challenges.add_student(
                self._db, challenge.id, actor.id, actor.name, username
            )
            student.roster = entry
            if not challenge.in_teams:
                student.team = student.id
            self._register.save(challenge, student)
        return student

    def _open(self, challenge: Challenge, student: Student, actor: Actor) -> Screen:
        if game_id := challenges.current_game(self._db, challenge.id, student.team):
            return self._referee.show(game_id, actor)
        if (hold := self._hold(challenge, student)) or student.team is None:
            return card.waiting(challenge, hold or card.UNPLACED)
        room, owner = (
            self._referee.rooms.load(challenge.room),
            None if challenge.in_teams else actor.id,
        )
        terms = Terms(nudges=challenge.settings.hints, forgiving=True, discreet=True)
        with self._db.transaction():
            record = self._referee.start(
                self, str(challenge.id), room, owner, challenge.server, terms, challenge.luck
            )
            progress = _progress(record, record.started_at)
            challenges.add_attempt(self._db, challenge.id, record.id, student.team, progress)
            self._register.boards.changed(challenge.id)
        return self._referee.screen(record, actor)

    def _hold(self, challenge: Challenge, student: Student) -> str | None:
        """Why a student cannot play just now."""
        if challenge.phase is not Phase.PLAYING:
            return card.NOT_STARTED if challenge.phase is Phase.LOBBY else card.OVER
        if challenge.seconds_left(student, self._register.clock()) <= 0:
            return card.TIME_UP
        return None if challenge.paused_at is None else card.PAUSED

    def _seat(self, record: Record, actor: Actor) -> tuple[Challenge, Student]:
        challenge = self._register.load(int(record.origin))
        student = challenges.student(self._db, challenge.id, actor.id)
        if student is None or student.removed:
            raise Refusal("You are not in this challenge any more. Speak to your teacher.")
        return challenge, student

    def admit(self, record: Record, actor: Actor) -> None:
        challenge, student = self._seat(record, actor)
        if challenges.current_game(self._db, challenge.id, student.team) != record.id:
            raise Refusal("This is no longer your game. Press the button on the challenge's card.")

    def on_hold(self, record: Record, actor: Actor) -> bool:
        return self._hold(*self._seat(record, actor)) is not None

    def admit_to_debrief(self, record: Record, actor: Actor) -> None:
        challenge, _ = self._seat(record, actor)
        if challenge.phase is not Phase.OVER:
            raise Refusal("The answers stay hidden until everybody's time is over. Come back then.")
        if record.game.asked:  # another class may still be working on the same questions
            self._library.require_free(record.game.room, "", record.server)

    def screen(self, record: Record, actor: Actor) -> Screen:
        challenge, student = self._seat(record, actor)
        game = record.game
        if not game.outcome and (hold := self._hold(challenge, student)):
            return replace(card.waiting(challenge, hold), rows=[[REFRESH]])
        screen = game_screen(game, challenge.seconds_between(record.started_at, record.touched_at))
        if game.outcome:
            scheme = Scheme(challenge, game.room)
            closing = card.result_line(challenge, scheme.total(marks(game)), scheme.possible)
        else:
            left = challenge.seconds_left(student, self._register.clock())
            hints = challenge.settings.hints - game.hints if next_hint(game) else 0
            closing = card.clock_line(left, hints)
            screen = with_controls(screen, *[REFRESH] * challenge.in_teams)
        byline = challenge.settings.name + f" · Team {student.team}" * challenge.in_teams
        return replace(screen, blocks=[*screen.blocks, closing], byline=byline, confidential=True)

    def too_late(self, record: Record, actor: Actor) -> Screen:
        screen, mover = self.screen(record, actor), self._referee.store.last_mover(record.id)
        return screen if mover in (None, actor.id) else overtaken(screen, "A teammate moved first")

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        challenge_id, game = int(after.origin), after.game
        if actor is not None:
            earlier = challenges.progress_of(self._db, after.id)
            stayed = earlier and game.stops == before.game.stops
            arrived_at = earlier.arrived_at if earlier and stayed else move.at
            challenges.save_progress(self._db, after.id, _progress(after, arrived_at))
            if not stayed:
                self._register.boards.changed(challenge_id)
        if game.outcome and game.moves:
            for user in challenges.players_of(self._db, after.id):
                results.add_result(self._db, after, user, day_of(move.at))


def _progress(record: Record, arrived_at: float) -> Progress:
    game = record.game
    slips_here = len(game.visit.slips) if game.visit else game.asking.slips if game.asking else 0
    return Progress(
        record.started_at,
        record.touched_at,
        arrived_at,
        item_key(game) or game.scene,
        marks(game),
        slips_here,
        finished=game.outcome is Outcome.WON,
    )
