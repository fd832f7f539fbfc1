"""A player's own game, of which they have at most one."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.games.at_chamber import may_finish, unranked
from escape.rules.games.record import Record, Result, Score
from escape.rules.games.state import Call, Outcome
from escape.rules.rooms.model import Room
from escape.rules.rooms.origins import (
    Explore,
    Guess,
    Origin,
    Run,
    is_draft,
    read_difficulty,
    read_origin,
    read_setting,
    story_name,
)
from escape.screens.controls import Verb
from escape.screens.model import Screen
from escape.screens.solo import offer_screen, solo_screen
from escape.services.library.shelf import Library
from escape.services.pipeline.exchange import Edit, Handlers, Post, Press, Reply, UnknownButton
from escape.services.pipeline.live import SOLO, GameGone
from escape.services.pipeline.mode import Mode
from escape.services.pipeline.referee import Referee, address
from escape.storage import players


def _is_secret(record: Record, actor: Actor) -> bool:
    """Whether a game is private, a draft's playtest, or a story away from its own server."""
    strayed = record.game.room.is_story and record.server != actor.server
    return record.private or strayed or is_draft(record.origin)


class Solo(Mode):
    """Only the owner moves, for as long as they like."""

    name = SOLO
    may_give_up = True
    sets_bests = True

    def __init__(self, referee: Referee, library: Library) -> None:
        self._referee, self._library = referee, library

    def admit(self, record: Record, actor: Actor) -> None:
        if actor.id != record.owner:
            raise Refusal("This is someone else's game. Start your own with /escape.")

    def screen(self, record: Record, actor: Actor) -> Screen:
        feats = self._referee.feats.of_game(record) if record.game.outcome else None
        return solo_screen(record, actor.name, feats, confidential=_is_secret(record, actor))

    def players(self, record: Record) -> Collection[int]:
        return record.owners

    def results(self, record: Record, actor: Actor | None) -> Iterable[Result]:
        if record.game.unranked:
            return []
        game, counted = record.game, super().results(record, actor)
        if actor and game.outcome is Outcome.WON and game.torch is not None:
            return [replace(result, score=Score(actor.name, best=game.stars)) for result in counted]
        return counted

    def escape(
        self, actor: Actor, difficulty: str | None, room: str | None, private: bool
    ) -> Reply:
        """`/escape`."""
        origin = self._library.origin(actor, difficulty, room, default=Run("classic"))
        return Post(self.begin(actor, origin, private=private), public=not private)

    def guess(self, actor: Actor, highest: int) -> Reply:
        """`/guess`."""
        return Post(self.begin(actor, Guess(highest)), public=True)

    def explore(self, actor: Actor, difficulty: str, chamber: str, private: bool) -> Reply:
        """`/explore`."""
        origin = Explore(read_difficulty(difficulty), read_setting(chamber))
        return Post(self.begin(actor, origin, private=private), public=not private)

    def handlers(self) -> Handlers:
        """The buttons that start another game."""
        return {Verb.AGAIN: self._press, Verb.AFRESH: self._press, Verb.FINISH: self._finish}

    def _own(self, press: Press, actor: Actor) -> Record:
        record = self._referee.find(press.target, actor)
        if record.owner != actor.id:  # or a shared screen would be written over
            raise UnknownButton
        return record

    def _press(self, actor: Actor, press: Press) -> Reply:
        record = self._own(press, actor)
        origin = record.origin if press.verb is Verb.AGAIN else read_origin(press.value.name)
        if origin is None:
            raise UnknownButton
        if record.game.moves and not record.game.outcome and press.turn != record.stamp:
            return Edit(self._offer(record, actor, origin))  # it has been played since
        return Edit(self.start_afresh(record.id, actor, origin))

    def _finish(self, actor: Actor, press: Press) -> Reply:
        lost = self._own(press, actor)
        if not may_finish(lost.game):
            raise UnknownButton
        if current := self._current(actor):
            if current.game.seed != lost.game.seed:
                raise Refusal("You have another game under way. Finish it or give it up first.")
            return Edit(self._referee.screen(current, actor))  # a double tap
        record = self._referee.start(
            self,
            lost.game.room,
            actor,
            origin=lost.origin or Explore("normal"),  # a daily has none
            private=actor.via is None,
            resume=unranked(lost.game),
        )
        return Edit(self._referee.screen(record, actor))

    def begin(self, actor: Actor, origin: Origin, *, private: bool = False) -> Screen:
        """Start a game, or offer a choice when one is under way."""
        room = self._library.deal(origin, actor)
        if current := self._current(actor):
            # The referee would say so anyway, but only after the player had chosen.
            self._referee.holds.require_free(room, story_name(origin), actor, self.use)
            return self._offer(current, actor, origin)
        return self._start(actor, origin, room, private)

    def start_afresh(self, game_id: int, actor: Actor, origin: Origin) -> Screen:
        """Start a game in place of the one that the button belongs to, and of no other."""
        current = self._current(actor)
        if current and current.id != game_id:
            if current.turn == 0 and current.origin == origin:  # a double tap
                return self._referee.screen(current, actor)
            return self._offer(current, actor, origin)
        room = self._library.deal(origin, actor)
        with self._referee.db.transaction():
            if current:
                self._referee.press(current.id, current.stamp, Call.GIVE_UP, actor)
            return self._start(actor, origin, room, private=actor.via is None)

    def _start(self, actor: Actor, origin: Origin, room: Room, private: bool) -> Screen:
        with self._referee.db.transaction():
            record = self._referee.start(self, room, actor, origin=origin, private=private)
            if met := [name for plan in room.chambers for name in plan.memorable]:
                players.note_met(self._referee.db, actor.id, met)
        return self._referee.screen(record, actor)

    def _current(self, actor: Actor) -> Record | None:
        game_id = self._referee.live.solo_id(actor.id)
        if game_id is None:
            return None
        try:
            return self._referee.live.get(game_id)
        except GameGone:
            # An unreadable save must not hold the player's one place. It is kept for the host.
            self._referee.store.close(game_id, self._referee.clock())
            return None

    def _offer(self, current: Record, actor: Actor, origin: Origin) -> Screen:
        secret = is_draft(origin) or _is_secret(current, actor)
        return address(offer_screen(current, origin, actor.name, confidential=secret), current)
