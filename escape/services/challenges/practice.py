"""Practice as a mode: a student's own missed questions, which count for nothing."""

import logging
from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.errors import Refusal, Unreadable
from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.missed import missed
from escape.rules.events import Phase
from escape.rules.games import regrading
from escape.rules.games.record import LoggedMove, Record, Result
from escape.rules.games.state import Game
from escape.rules.practice import questions_in, rulings_in
from escape.rules.rooms.model import Question, Room
from escape.screens import practice as screens
from escape.screens.model import Screen
from escape.services.challenges.register import ChallengeRegister
from escape.services.pipeline.mode import Mode, Sections, Use
from escape.services.pipeline.question_holds import QuestionHolds
from escape.storage import attempts, practice

log = logging.getLogger(__name__)


class Practice(Mode):
    """A private round beside the student's solo game. What it clears outlasts it."""

    name = "practice"
    use = Use.PRACTICE

    def __init__(self, register: ChallengeRegister) -> None:
        self._register, self._db = register, register.db
        self._holds = QuestionHolds(register.referee)

    def room_of(self, challenge: Challenge) -> Room | None:
        """A lesson's room, unless it is damaged."""
        try:
            return self._register.referee.rooms.load(challenge.room)
        except Unreadable as problem:
            log.error("The room of challenge %x is unreadable: %s", challenge.id, problem)
            return None

    def owed(self, challenge: Challenge, user: int) -> list[str]:
        """The keys of what a student missed in a closed challenge, and has not cleared."""
        ledger = practice.ledger(self._db, user, challenge.id)
        if ledger.owed is not None:
            return ledger.owed
        game = practice.counted_game(self._db, user, challenge.id)
        progress = attempts.progress_of(self._db, game, None) if game else None
        if not (progress and (room := self.room_of(challenge))):
            return []
        cleared = set(ledger.cleared)
        owed = [key for key in missed(challenge, room, progress) if key not in cleared]
        practice.save_owed(self._db, user, challenge.id, owed)
        return owed

    def hold_on(self, challenge: Challenge, actor: Actor) -> Callable[[str, Question], bool]:
        """A test of whether a lesson's question, given with its key, is held back just now."""
        if challenge.phase is not Phase.OVER:
            return lambda key, question: True
        is_held, rulings = self._holds.against(actor, challenge.server), challenge.rulings
        # A later challenge may have the question with the rulings saved into its key.
        return lambda key, question: (
            is_held(question) or (key in rulings and is_held(rulings[key].amended(question)))
        )

    def why_set_aside(self, record: Record, actor: Actor) -> str | None:
        """Why the question that a round is at may not be shown."""
        challenge, asked = self._lesson(record), record.game.asked[-1]
        if self.hold_on(challenge, actor)(asked.scene, asked.question(record.game.room)):
            return screens.HELD
        if not asked.done and asked.scene not in self.owed(challenge, actor.id):
            return screens.REMARKED
        return None

    def _lesson(self, record: Record) -> Challenge:
        challenge_id = practice.lesson_of(self._db, record.id)
        if not (challenge_id and (challenge := self._register.find(challenge_id))):
            raise Refusal("That lesson is no longer kept. Use /practice for your other lessons.")
        return challenge

    def admit(self, record: Record, actor: Actor) -> None:
        if actor.id != record.owner:
            raise Refusal("This is someone else's practice. Start your own with /practice.")
        if practice.counted_game(self._db, actor.id, self._lesson(record).id) is None:
            raise Refusal("You are not in that lesson any more. Use /practice for your others.")

    def admit_to_debrief(self, record: Record, actor: Actor) -> None:
        is_held = self.hold_on(self._lesson(record), actor)
        if any(is_held(*one) for one in questions_in(record.game.room).items()):
            raise Refusal(
                "An open challenge or race is using one of these questions, so the debrief is "
                "shut until that closes. Use /practice for the others."
            )

    def is_waiting(self, record: Record, actor: Actor) -> bool:
        return self.why_set_aside(record, actor) is not None

    def standing(self, record: Record) -> Game:
        game = record.game
        return regrading.under(game, rulings_in(game.room, self._lesson(record).rulings))

    def screen(self, record: Record, actor: Actor) -> Screen:
        challenge, game = self._lesson(record), record.game
        if game.outcome:
            left = len(self.owed(challenge, actor.id)) if challenge.phase is Phase.OVER else None
            return screens.round_over(challenge, game, left)
        if reason := self.why_set_aside(record, actor):
            return screens.set_aside(challenge, reason)
        # An answer keeps the verdict that it had, so that the screen agrees with what was cleared.
        game = replace(game, rulings=rulings_in(game.room, challenge.rulings))
        return screens.round_screen(challenge, game, len(self.owed(challenge, actor.id)))

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        asked = after.game.asked[-1]
        if actor and before.game.asking and asked.done and asked.right:
            practice.clear(self._db, actor.id, self._lesson(after).id, asked.scene)

    def players(self, record: Record) -> Collection[int]:
        return record.owners

    def results(self, record: Record, actor: Actor | None) -> Iterable[Result]:
        return []

    def export(self, user: int) -> Sections:
        return {"practice": [self._ledger_of(c, user) for c in practice.lessons_of(self._db, user)]}

    def _ledger_of(self, challenge_id: int, user: int) -> dict[str, object]:
        challenge = self._register.find(challenge_id)
        ledger = practice.ledger(self._db, user, challenge_id)
        return {
            **({"challenge": challenge.settings.name} if challenge else {"damaged": True}),
            "cleared": ledger.cleared,
            "left": ledger.owed,
        }

    def forget(self, user: int) -> None:
        practice.forget(self._db, user)
