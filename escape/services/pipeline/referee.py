"""The one pipeline that every move in every mode goes through.

Nothing here awaits, so between checking a turn and saving the next no other press can come in.
That is the whole of the locking.
"""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.games import engine
from escape.rules.games.marks import item_key
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import USUAL_TERMS, Call, Game, Move, Terms
from escape.rules.rooms.model import Room
from escape.screens.debrief import debrief_screen
from escape.screens.game import give_up_screen
from escape.screens.model import Screen
from escape.services.pipeline.live import GameGone, LiveGames
from escape.services.pipeline.mode import Mode
from escape.storage.database import Database, StorageError
from escape.storage.games import GameStore
from escape.storage.rooms import RoomStore

Clock = Callable[[], float]
NONCE_BITS = 32


def address(screen: Screen, record: Record) -> Screen:
    """A screen whose buttons act on this game, as of this turn."""
    return replace(screen, target=record.id, turn=record.stamp)


class Referee:
    """Starts games, takes moves, and saves each before anybody sees it."""

    def __init__(self, db: Database, clock: Clock, rng: random.Random) -> None:
        self.db, self.clock, self.rng = db, clock, rng
        self.rooms = RoomStore(db)
        self.store = GameStore(db, self.rooms)
        self.live = LiveGames(self.store)
        self.modes: dict[str, Mode] = {}

    def start(
        self,
        mode: Mode,
        origin: str,
        room: Room,
        owner: int | None,
        server: int | None,
        terms: Terms = USUAL_TERMS,
        luck: int | None = None,
        private: bool = False,
    ) -> Record:
        """Deal a room with fresh secrets, and save the game."""
        now, draw = self.clock(), self.rng.getrandbits
        with self.db.transaction():
            game = engine.start(self.rooms.add(room), draw(63), terms, luck)
            record = Record(
                draw(63),
                mode.name,
                origin,
                owner,
                server,
                now,
                now,
                0,
                draw(NONCE_BITS),
                game,
                private,
            )
            self.store.add(record)
            self.db.on_commit(partial(self.live.put, record))
        return record

    def find(self, game_id: int, actor: Actor) -> Record:
        """A game whose buttons this person may press."""
        record = self.live.get(game_id)
        self.modes[record.mode].admit(record, actor)
        return record

    def screen(self, record: Record, actor: Actor) -> Screen:
        """A game as this person sees it."""
        return address(self.modes[record.mode].screen(record, actor), record)

    def show(self, game_id: int, actor: Actor) -> Screen:
        """The true screen of a game whose button this person pressed."""
        return self.screen(self.find(game_id, actor), actor)

    def press(self, game_id: int, stamp: str, move: Move | None, actor: Actor) -> Screen:
        """Make a move if its turn is the current one. Either way, return the true screen.

        With no move, only check that one could be made, as before asking for typed text.
        """
        record = self.find(game_id, actor)
        mode = self.modes[record.mode]
        if stamp != record.stamp or record.game.outcome:
            return address(mode.too_late(record, actor), record)
        mode.admit_move(record, actor)
        if move is not None and not mode.on_hold(record, actor):
            record = self.move(record, move, actor)
        return self.screen(record, actor)

    def ask_to_give_up(self, game_id: int, actor: Actor) -> Screen:
        """The question before giving up, unless the game has ended meanwhile."""
        record = self.find(game_id, actor)
        if record.game.outcome:
            return self.screen(record, actor)
        return address(give_up_screen(), record)

    def debrief(self, game_id: int, page: int, actor: Actor) -> Screen:
        """A page of a finished game's debrief."""
        record = self.live.get(game_id)
        self.modes[record.mode].admit_to_debrief(record, actor)
        if not record.game.outcome:
            raise Refusal("The debrief opens when the game is over.")
        return address(debrief_screen(record.game, page), record)

    def stop(self, game_id: int | None, call: Call) -> None:
        """End a game on nobody's behalf, if there is one and it is still going."""
        with suppress(GameGone):
            if game_id and not (record := self.live.get(game_id)).game.outcome:
                self.move(record, call, None)

    def move(self, before: Record, move: Move, actor: Actor | None) -> Record:
        """Apply a move, save it, and only then make it the live state."""
        game, now = engine.advance(before.game, move), self.clock()
        nonce = self.rng.getrandbits(NONCE_BITS)
        after = replace(before, game=game, turn=before.turn + 1, nonce=nonce, touched_at=now)
        player, slip = actor.id if actor else None, game.slips > before.game.slips
        place = item_key(before.game) or before.game.scene
        logged = LoggedMove(player, now, place, *_describe(before.game, move), slip)
        try:
            with self.db.transaction():
                self.store.save(after, logged)
                self.db.on_commit(partial(self.live.put, after))
                self.modes[after.mode].moved(before, after, logged, actor)
        except StorageError as error:
            raise StorageError(error.cause, "That move was not made") from error
        return after


def _describe(game: Game, move: Move) -> tuple[str, str]:
    """A move in words that make sense without the game at hand."""
    if isinstance(move, Call):
        return move.value, ""
    if isinstance(move, str):
        return "type", move
    return "pick", engine.options(game)[move - 1]
