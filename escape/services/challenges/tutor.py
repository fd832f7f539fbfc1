"""`/practice`: finding a student's next round."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.rules.challenges.challenge import Challenge
from escape.rules.events import Phase
from escape.rules.games.state import Call, Terms
from escape.rules.practice import ROUND_SIZE, question_at, round_of
from escape.rules.rooms.model import Room
from escape.screens.controls import Verb
from escape.screens.model import Screen
from escape.screens.practice import PracticeAction, nothing_in_lesson, nothing_to_practise, resumed
from escape.services.challenges.practice import Practice
from escape.services.challenges.register import ChallengeRegister
from escape.services.pipeline.exchange import Edit, Handlers, Later, Post, Press, Reply
from escape.services.pipeline.live import GameGone
from escape.storage import pictures, practice

LESSONS_AT_ONCE = 3  # any more are read one to a turn of the loop


class Tutor:
    """Resumes a round, or deals one from the newest lesson that has a question to show."""

    def __init__(self, register: ChallengeRegister, mode: Practice) -> None:
        self._register, self._mode = register, mode
        self._referee, self._db = register.referee, register.db

    def command(self, actor: Actor) -> Reply:
        """`/practice`."""
        return self._find(actor, Post, first=0)

    def handlers(self) -> Handlers:
        """The buttons that lead to a round."""
        return {Verb.PRACTISE: self._press}

    def _press(self, actor: Actor, press: Press) -> Reply:
        lesson = press.value.number()
        if press.action(PracticeAction) is PracticeAction.CARRY_ON:
            return self._find(actor, Edit, first=lesson)
        challenge = self._register.find(lesson)
        is_closed = challenge and challenge.phase is Phase.OVER
        if not (challenge and is_closed and practice.counted_game(self._db, actor.id, lesson)):
            return self._find(actor, Post, first=lesson)
        if isinstance(found := self._try(actor, lesson), Screen):
            return Post(found)
        others = set(practice.lessons_to_try(self._db, actor.id, actor.server, 0)) - {lesson}
        return Post(nothing_in_lesson(challenge, held=found, has_others=bool(others)))

    def _find(self, actor: Actor, shown: type[Post | Edit], first: int) -> Reply:
        lessons, held = practice.lessons_to_try(self._db, actor.id, actor.server, first), 0
        for lesson in lessons[:LESSONS_AT_ONCE]:
            if isinstance(found := self._try(actor, lesson), Screen):
                return shown(found)
            held += found
        if rest := lessons[LESSONS_AT_ONCE:]:
            return Later(self._find_slowly(actor, shown, rest, held), in_place=shown is Edit)
        return shown(self._nothing(actor, held))

    async def _find_slowly(
        self, actor: Actor, shown: type[Post | Edit], lessons: Sequence[int], held: int
    ) -> AsyncIterator[Post | Edit]:
        for lesson in lessons:
            await asyncio.sleep(0)
            if isinstance(found := self._try(actor, lesson), Screen):
                yield shown(found)
                return
            held += found
        yield shown(self._nothing(actor, held))

    def _nothing(self, actor: Actor, held: int) -> Screen:
        return nothing_to_practise(
            held=held,
            has_open_lesson=practice.has_open_lesson(self._db, actor.id, actor.server),
            in_server=actor.server is not None,
        )

    def _try(self, actor: Actor, lesson: int) -> Screen | int:
        """A round of a lesson, or else how many of its questions are held back."""
        challenge = self._register.find(lesson)
        if challenge is None or challenge.phase is not Phase.OVER:
            return 0
        if under_way := self._resume(actor, challenge):
            return under_way
        owed = self._mode.owed(challenge, actor.id)
        if not (owed and (room := self._mode.room_of(challenge))):
            return 0
        is_held, free = self._mode.hold_on(challenge, actor), []
        for key in owed:
            if not is_held(key, question_at(room, key)):
                free.append(key)
            if len(free) == ROUND_SIZE:
                break
        if not free:
            return len(owed)
        self._referee.rng.shuffle(free)
        return self._deal(actor, challenge, round_of(room, free))

    def _resume(self, actor: Actor, challenge: Challenge) -> Screen | None:
        """The round under way. One that cannot go on is ended, to make way for another."""
        if (game := practice.open_round(self._db, actor.id, challenge.id)) is None:
            return None
        try:
            record = self._referee.find(game, actor)
        except GameGone:
            self._referee.store.close(game, self._referee.clock())
            return None
        if self._mode.why_set_aside(record, actor):
            self._referee.stop(game, Call.GIVE_UP)
            return None
        screen = self._referee.screen(record, actor)
        return screen if record.game.asking else resumed(screen)

    def _deal(self, actor: Actor, challenge: Challenge, room: Room) -> Screen:
        with self._db.transaction():
            record = self._referee.start(
                self._mode,
                room,
                replace(actor, server=challenge.server),  # so that it goes with that server's data
                terms=Terms(first_rules=challenge.first_rules),
                private=True,
            )
            pictures.keep(self._db, room, {})
            practice.add_round(self._db, record.id, actor.id, challenge.id)
        return self._referee.screen(record, actor)
