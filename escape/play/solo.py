"""A player's own game, of which they have at most one."""

from msgspec.structs import replace

from escape.answers import read_int
from escape.days import day_of
from escape.errors import Refusal
from escape.games.screens import game_screen, with_buttons
from escape.games.state import Call, Outcome
from escape.play.actor import Actor
from escape.play.live import SOLO, GameGone
from escape.play.mode import Mode
from escape.play.referee import Referee, address
from escape.rooms.model import Room
from escape.rooms.runs import draw_run, guess_room
from escape.screen import Button, Screen, Tone, Verb, countdown, strong, text
from escape.secret_number import HIGHEST_LIMIT
from escape.storage import results
from escape.storage.games import Record
from escape.wording import count


def guess_origin(highest: int) -> str:
    """The origin of a secret-number game. A run's origin is just its difficulty."""
    return f"guess {highest}"


class Solo(Mode):
    """Only the owner moves, for as long as they like."""

    name = SOLO

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    def admit(self, record: Record, actor: Actor) -> None:
        if actor.id != record.owner:
            raise Refusal("This is someone else's game. Start your own with /escape.")

    def screen(self, record: Record, actor: Actor) -> Screen:
        screen = game_screen(record.game, record.seconds)
        if record.game.outcome:
            screen = with_buttons(screen, Button("Play again", Verb.AGAIN, tone=Tone.GO))
        return replace(screen, byline=f"{actor.name} · {screen.byline}")

    def moved(self, before: Record, after: Record, actor: Actor) -> None:
        game, db, day = after.game, self._referee.db, day_of(after.touched_at)
        if not (game.outcome and game.moves):
            return
        results.add_result(db, after, actor.id, day)
        if after.server is not None and game.outcome is Outcome.WON and game.torch is not None:
            results.add_score(db, after.server, day, actor.id, actor.name, best=game.stars)

    def begin(self, actor: Actor, origin: str) -> Screen:
        """Start a game, or offer a choice when one is under way."""
        room = self._room(origin)
        if current := self._current(actor):
            return self._offer(current, actor, origin)
        return self._start(actor, origin, room)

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
        room = self._room(origin)
        with self._referee.db.transaction():
            if current:
                self._referee.move(current, Call.GIVE_UP, actor)
            return self._start(actor, origin, room)

    def _room(self, origin: str) -> Room:
        kind, _, detail = origin.partition(" ")
        if kind == "guess":
            return guess_room(read_int(detail, 2, HIGHEST_LIMIT), self._referee.rng)
        return draw_run(origin, self._referee.rng)

    def _start(self, actor: Actor, origin: str, room: Room) -> Screen:
        record = self._referee.start(self, origin, room, actor.id, actor.server)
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
        screen = Screen("You have a game under way", blocks, [buttons], byline=actor.name)
        return address(screen, current)
