"""Holds that shut single questions, and leave the rest of their room open."""

from collections.abc import Callable
from functools import lru_cache

from escape.common.actor import Actor
from escape.common.errors import Unreadable
from escape.rules.rooms.model import Question
from escape.services.pipeline.mode import Use
from escape.services.pipeline.referee import Referee

ROOMS_REMEMBERED = 512


class QuestionHolds:
    """A room never changes, so each is read only once."""

    def __init__(self, referee: Referee) -> None:
        self._holds, self._rooms = referee.holds, referee.rooms
        self._prints_of = lru_cache(ROOMS_REMEMBERED)(self._read_prints)

    def _read_prints(self, room_id: str) -> frozenset[int]:
        try:
            questions = self._rooms.load(room_id).questions
        except Unreadable:
            return frozenset()
        return frozenset(hash(one) for question in questions for one in question.fingerprints)

    def against(self, actor: Actor, home: int) -> Callable[[Question], bool]:
        """A test of whether a question is held now, where this person is or in its home server."""
        rooms = {hold.room for hold in self._holds.against(actor, Use.PRACTICE, home)}
        held = [self._prints_of(room) for room in rooms]

        def is_held(question: Question) -> bool:
            own = {hash(one) for one in question.fingerprints}
            return not all(prints.isdisjoint(own) for prints in held)

        return is_held
