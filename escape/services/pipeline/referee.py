"""The one pipeline that every move in every mode goes through.

Nothing here awaits, so between checking a turn and saving the next no other press can come in.
That is the whole of the locking.
"""

import random
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.days import Clock
from escape.common.errors import Refusal, StorageError
from escape.rules.chambers.crew import Company
from escape.rules.chambers.sight import act_in_words
from escape.rules.chambers.state import Act
from escape.rules.doors.panel import Touch
from escape.rules.games import engine, together
from escape.rules.games.marks import has_slipped, item_key
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import USUAL_TERMS, Call, Game, Move, Terms
from escape.rules.rooms.model import Chamber, Room
from escape.rules.rooms.origins import Origin, story_name
from escape.screens.debrief import debrief_screen
from escape.screens.game import give_up_screen
from escape.screens.model import Screen
from escape.services.pipeline.holds import Holds
from escape.services.pipeline.live import GameGone, LiveGames
from escape.services.pipeline.mode import Mode, Use
from escape.storage import results
from escape.storage.database import Database
from escape.storage.feats import FeatStore
from escape.storage.games import GameStore, pages_for
from escape.storage.rooms import RoomStore

NONCE_BITS = 32


def _stamp(record: Record, company: Company | None) -> str:
    """In a crew, each player has their own turn."""
    return together.stamp(record.game, company.seat) if company else record.stamp


def address(screen: Screen, record: Record, company: Company | None = None) -> Screen:
    """A screen whose buttons act on this game, as of this turn."""
    return replace(screen, target=record.id, turn=_stamp(record, company))


class Referee:
    """Starts games, takes moves, and saves each before anybody sees it."""

    def __init__(self, db: Database, clock: Clock, rng: random.Random) -> None:
        self.db, self.clock, self.rng = db, clock, rng
        self.rooms = RoomStore(db)
        self.store = GameStore(db, self.rooms)
        self.feats = FeatStore(db, self.rooms)
        self.live = LiveGames(self.store)
        self.modes: dict[str, Mode] = {}
        self.holds = Holds(self.modes, self.rooms)

    def start(
        self,
        mode: Mode,
        room: Room,
        actor: Actor,
        *,
        shared: bool = False,
        terms: Terms = USUAL_TERMS,
        luck: int | None = None,
        private: bool = False,
        origin: Origin | None = None,
        event: int = 0,
        day: int = 0,
        resume: Game | None = None,
        is_saved: bool = False,
    ) -> Record:
        """Deal a room, or `resume` a copy of a game, and save it as the actor's unless `shared`.

        A room that `is_saved` came from the store, and is not written again.
        """
        self.holds.require_free(room, story_name(origin), actor, mode.use)
        now, draw = self.clock(), self.rng.getrandbits
        with self.db.transaction():
            game = resume or engine.start(
                room if is_saved else self.rooms.add(room), draw(63), terms, luck
            )
            record = Record(
                id=draw(63),
                mode=mode.name,
                owner=None if shared else actor.id,
                server=actor.server,
                started_at=now,
                touched_at=now,
                turn=0,
                nonce=draw(NONCE_BITS),
                game=game,
                private=private,
                origin=origin,
                event=event,
                day=day,
            )
            self.store.add(record)
            self.db.on_commit(partial(self.live.put, record))
        return record

    def find(self, game_id: int, actor: Actor) -> Record:
        """A game whose buttons this person may press."""
        record = self.live.get(game_id)
        mode = self.modes[record.mode]
        mode.admit(record, actor)
        return self._move(record, Call.TIME_UP) if mode.is_overdue(record, actor) else record

    def screen(self, record: Record, actor: Actor) -> Screen:
        """A game as this person sees it."""
        mode = self.modes[record.mode]
        return address(mode.screen(record, actor), record, mode.company(record, actor))

    def show(self, game_id: int, actor: Actor) -> Screen:
        """The true screen of a game whose button this person pressed."""
        return self.screen(self.find(game_id, actor), actor)

    def press(self, game_id: int, stamp: str, move: Move | None, actor: Actor) -> Screen:
        """Make a move if its turn is the current one. Either way, return the true screen.

        With no move, only check that one could be made, as before asking for typed text.
        """
        record = self.find(game_id, actor)
        mode = self.modes[record.mode]
        company = mode.company(record, actor)
        if stamp != _stamp(record, company) or record.game.outcome:
            return address(mode.too_late(record, actor), record, company)
        self._admit_move(record, move, actor)
        if not (
            move is None
            or mode.is_waiting(record, actor)
            or mode.puts_to_others(record, move, actor)
        ):
            record = self._move(record, move, actor, company)
        return self.screen(record, actor)

    def stamp(self, record: Record, actor: Actor) -> str:
        """The turn that this person's press must be from."""
        return _stamp(record, self.modes[record.mode].company(record, actor))

    def _admit_move(self, record: Record, move: Move | None, actor: Actor) -> None:
        mode = self.modes[record.mode]
        if move is Call.TIME_UP or (move is Call.GIVE_UP and not mode.may_give_up):
            raise Refusal("This game is not yours alone to end. Carry on, or ask whoever runs it.")
        if move is not Call.GIVE_UP:  # which needs no turn, and gives nothing away
            mode.admit_move(record, actor)
            self._require_free(record, actor, mode.use)

    def _require_free(self, record: Record, actor: Actor, use: Use) -> None:
        name = story_name(record.origin)
        self.holds.require_free(record.game.room, name, actor, use, record.server)

    def ask_to_give_up(self, game_id: int, actor: Actor) -> Screen:
        """The question before giving up, unless the game has ended meanwhile."""
        record = self.find(game_id, actor)
        if record.game.outcome:
            return self.screen(record, actor)
        self._admit_move(record, Call.GIVE_UP, actor)
        return address(give_up_screen(), record, self.modes[record.mode].company(record, actor))

    def debrief(self, game_id: int, page: int, actor: Actor) -> Screen:
        """A page of a finished game's debrief."""
        record = self.find(game_id, actor)
        self.modes[record.mode].admit_to_debrief(record, actor)
        if not record.game.outcome:
            raise Refusal("The debrief opens when the game is over.")
        game = record.game
        if game.asked or (game.searches and game.room.is_story):  # others may have the same ones
            self._require_free(record, actor, Use.PLAY)
        return address(debrief_screen(self.modes[record.mode].standing(record), page), record)

    def stop(self, game_id: int | None, call: Call) -> None:
        """End a game on nobody's behalf, if there is one and it is still going."""
        with suppress(GameGone):
            if game_id and not (record := self.live.get(game_id)).game.outcome:
                self._move(record, call)

    def resume(self, record: Record, seconds_played: float) -> Record:
        """Let a game that ran out of time go on, with its clock where it stood."""
        now, game = self.clock(), replace(record.game, outcome=None)
        nonce = self.rng.getrandbits(NONCE_BITS)
        resumed = replace(
            record, game=game, nonce=nonce, started_at=now - seconds_played, touched_at=now
        )
        with self.db.transaction():
            for player in self.modes[record.mode].players(record):
                results.take_back(self.db, record, player)
            self.store.reopen(resumed)
            self.db.on_commit(partial(self.live.put, resumed))
        return resumed

    def _move(
        self, before: Record, move: Move, actor: Actor | None = None, company: Company | None = None
    ) -> Record:
        """Apply a move, save it, and only then make it the live state."""
        mode, now = self.modes[before.mode], self.clock()
        game = standing = mode.standing(before)
        game = together.advance(game, move, company) if company else engine.advance(game, move)
        nonce = self.rng.getrandbits(NONCE_BITS)
        after = replace(
            before,
            game=game,
            turn=before.turn + 1,
            nonce=nonce,
            touched_at=now,
            pages=pages_for(game),
        )
        player, slip = actor.id if actor else None, has_slipped(standing, game)
        seen = together.as_seen_from(standing, company.seat) if company else standing
        place = item_key(seen if company else before.game) or seen.scene
        logged = LoggedMove(player, now, place, *_describe(seen, move), slip)
        try:
            with self.db.transaction():
                self.store.save(before, after, logged)
                self.db.on_commit(partial(self.live.put, after))
                mode.moved(before, after, logged, actor)
                for result in mode.results(after, actor) if game.outcome else ():
                    results.add(self.db, after, result)
                    self.feats.add(after, result.player, mode.origin(after), alone=mode.sets_bests)
        except StorageError as error:
            raise StorageError(error.cause, "That move was not made") from error
        return after


def _describe(game: Game, move: Move) -> tuple[str, str]:
    """A move in words that make sense without the game at hand."""
    if isinstance(move, Call):
        return move.value, ""
    if game.asking and game.asking.right:  # by a ruling, so that any press only moved on
        return "continue", ""
    if isinstance(move, Act):
        assert isinstance(game.here, Chamber)
        return move.deed.value, act_in_words(game.here.plan, move)
    if isinstance(move, Touch):
        door = game.door  # which a crewmate may have just opened
        return move.gesture.value, (door and door.panel().label_of(move)) or ""
    if isinstance(move, str):
        return "type", move
    return "pick", engine.options(game)[move - 1]
