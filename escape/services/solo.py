"""A player's own game, of which they have at most one."""

from itertools import pairwise

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.days import day_of
from escape.common.errors import Refusal
from escape.common.wording import count
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import Call, Outcome
from escape.rules.rooms.model import Room
from escape.rules.rooms.runs import DIFFICULTIES
from escape.screens.game import game_screen, with_buttons
from escape.screens.model import Button, Screen, Tone, Verb, code, countdown, strong, text
from escape.services.library.shelf import Library, is_draft
from escape.services.pipeline.live import SOLO, GameGone
from escape.services.pipeline.mode import Mode
from escape.services.pipeline.referee import Referee, address
from escape.storage import results

NEXT_STEP = dict(pairwise(DIFFICULTIES))


def _is_secret(record: Record, actor: Actor) -> bool:
    """Whether a game is private, a draft's playtest, or a story away from its own server."""
    strayed = not record.game.room.difficulty and record.server != actor.server
    return record.private or strayed or is_draft(record.origin)


class Solo(Mode):
    """Only the owner moves, for as long as they like."""

    name = SOLO

    def __init__(self, referee: Referee, library: Library) -> None:
        self._referee, self._library = referee, library

    def admit(self, record: Record, actor: Actor) -> None:
        if actor.id != record.owner:
            raise Refusal("This is someone else's game. Start your own with /escape.")

    def admit_move(self, record: Record, actor: Actor) -> None:
        for server in {record.server, actor.server}:
            self._library.require_free(record.game.room, record.origin, server)

    def admit_to_debrief(self, record: Record, actor: Actor) -> None:
        self.admit(record, actor)
        self.admit_move(record, actor)

    def screen(self, record: Record, actor: Actor) -> Screen:
        screen = game_screen(record.game, record.seconds)
        if record.game.outcome is Outcome.WON and (harder := NEXT_STEP.get(record.origin)):
            step_up = text("Ready for more? Try ", code(f"/escape difficulty:{harder}"), ".")
            screen = replace(screen, blocks=[*screen.blocks, step_up])
        if record.game.outcome:
            screen = with_buttons(screen, Button("Play again", Verb.AGAIN, tone=Tone.GO))
        byline = f"{actor.name} · {screen.byline}"
        return replace(screen, byline=byline, confidential=_is_secret(record, actor))

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        game, db, day = after.game, self._referee.db, day_of(after.touched_at)
        if not (actor and game.outcome and game.moves):
            return
        results.add_result(db, after, actor.id, day)
        if after.server is not None and game.outcome is Outcome.WON and game.torch is not None:
            results.add_score(db, after.server, day, actor.id, actor.name, best=game.stars)

    def begin(self, actor: Actor, origin: str, *, private: bool = False) -> Screen:
        """Start a game, or offer a choice when one is under way."""
        room = self._library.deal(origin, actor)
        if current := self._current(actor):
            return self._offer(current, actor, origin)
        return self._start(actor, origin, room, private)

    def play_again(self, game_id: int, actor: Actor) -> Screen:
        """Start another game like a finished one."""
        return self.start_afresh(game_id, actor, self._referee.find(game_id, actor).origin)

    def start_afresh(self, game_id: int, actor: Actor, origin: str) -> Screen:
        """Start a game in place of the one that the button belongs to, and of no other."""
        self._referee.find(game_id, actor)
        current = self._current(actor)
        if current and current.id != game_id:
            if current.turn == 0 and current.origin == origin:  # a double tap
                return self._referee.screen(current, actor)
            return self._offer(current, actor, origin)
        room = self._library.deal(origin, actor)
        with self._referee.db.transaction():
            if current:
                self._referee.move(current, Call.GIVE_UP, actor)
            return self._start(actor, origin, room, private=actor.via is None)

    def _start(self, actor: Actor, origin: str, room: Room, private: bool) -> Screen:
        record = self._referee.start(self, origin, room, actor.id, actor.server, private=private)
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

    def _offer(self, current: Record, actor: Actor, origin: str) -> Screen:
        game = current.game
        blocks = [
            text(
                "You are still inside ",
                strong(game.room.title),
                f", {count(game.moves, 'move')} in. You last played ",
                countdown(current.touched_at),
                ".",
            ),
            text("Starting afresh gives that game up."),
        ]
        buttons = [
            Button("Continue", Verb.SHOW),
            Button("Start afresh", Verb.AFRESH, origin, Tone.QUIET),
        ]
        screen = Screen(
            "You have a game under way",
            blocks,
            [buttons],
            byline=actor.name,
            confidential=is_draft(origin) or _is_secret(current, actor),
        )
        return address(screen, current)
