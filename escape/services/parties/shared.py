"""Parties that share one game: co-op on the board, and split clues on private screens."""

from abc import abstractmethod

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.days import day_of
from escape.common.errors import Refusal
from escape.common.wording import shorten
from escape.rules.doors.split.lock import SplitLock
from escape.rules.events import Phase
from escape.rules.games.marks import solved
from escape.rules.games.record import LoggedMove, Record
from escape.rules.party import COOP, SPLIT, TURN_SECONDS, Party
from escape.screens import party as screens
from escape.screens.game import REFRESH, game_screen, overtaken, with_controls
from escape.screens.model import Screen, lines, strong, text
from escape.services.library.shelf import Library
from escape.services.parties.register import Keeper
from escape.services.pipeline.mode import Mode
from escape.services.pipeline.referee import address
from escape.storage import results

MOVES_SHOWN, LONGEST_MOVE = 4, 50


class PartyMode(Mode):
    """A game whose origin is its party's id."""

    def __init__(self, keeper: Keeper, library: Library) -> None:
        self._keeper, self._library = keeper, library

    def _party(self, record: Record) -> Party:
        return self._keeper.load(int(record.origin))

    def admit_move(self, record: Record, actor: Actor) -> None:
        self._library.require_free(record.game.room, "", record.server)

    def admit_to_debrief(self, record: Record, actor: Actor) -> None:
        # A shared game was public, and only its racer has a race's button.
        self._library.require_free(record.game.room, "", record.server)


class Shared(PartyMode):
    """Any player may act on the party's one game."""

    @abstractmethod
    def _playing(self, party: Party, screen: Screen) -> Screen:
        """The board while the game is on, from the game's own screen."""

    def board(self, party: Party, record: Record) -> Screen:
        """The party's public message."""
        screen = game_screen(record.game, record.seconds)
        over = record.game.outcome is not None
        screen = screens.finale(party, screen) if over else self._playing(party, screen)
        byline = f"{screens.MODE_NAMES[party.mode]} · {screen.byline}"
        return address(replace(screen, byline=byline, board=party.id), record)

    def admit(self, record: Record, actor: Actor) -> None:
        party = self._keeper.pressed(int(record.origin), actor)
        if not record.game.outcome:
            self._keeper.require_player(party, actor)

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        party, old, new = self._party(after), before.game, after.game
        turn_was, counted = party.turn, new.moves > old.moves
        if actor and (member := party.player(actor.id)):
            member.moves += counted
            member.opened += solved(new) - solved(old)
            member.slips += move.slip
            member.hints += new.hints - old.hints
            told = shorten(_in_words(before, after, move), LONGEST_MOVE)
            # The presses that build up a move give way to the move itself.
            earlier = party.log[:-1] if party.drafting else party.log
            if solved(new) > solved(old):
                earlier, told = [], f"{told} ✅"
            party.log = [*earlier, (actor.id, told)][-MOVES_SHOWN:]
            party.drafting = not counted and new.hints == old.hints
            party.touched_at, party.idle_turns = move.at, 0
            if party.take_turns and counted:
                party.pass_turn(move.at, after=actor.id)
            elif party.turn:
                party.turn_ends = move.at + TURN_SECONDS
        if new.outcome:
            party.phase, party.turn = Phase.OVER, None
            for member in party.members:
                if new.moves and (member.present or member.moves):
                    results.add_result(self._keeper.db, after, member.id, day_of(move.at))
        self._keeper.save(party, turn_was=turn_was)


def _in_words(before: Record, after: Record, move: LoggedMove) -> str:
    if before.game.visit and after.game.moves > before.game.moves:
        door = after.game.visits[len(before.game.visits) - 1].door
        if door.state.tries:
            return door.name(door.state.tries[-1].move)
    return move.value or move.action


class Coop(Shared):
    """One game on one message."""

    name = COOP

    def screen(self, record: Record, actor: Actor) -> Screen:
        return self.board(self._party(record), record)

    def _playing(self, party: Party, screen: Screen) -> Screen:
        screen = replace(screen, blocks=[*screen.blocks, screens.company(party)])
        return with_controls(screen, *screens.company_buttons(party))

    def admit_move(self, record: Record, actor: Actor) -> None:
        super().admit_move(record, actor)
        party = self._party(record)
        if party.turn not in (None, actor.id):
            raise Refusal(
                f"It is {party.name_of(party.turn)}'s turn. Talk it over: the turn passes on "
                f"after their move, or after {TURN_SECONDS} seconds of silence."
            )

    def too_late(self, record: Record, actor: Actor) -> Screen:
        party = self._party(record)
        if party.log and party.log[-1][0] != actor.id and not party.farewell:
            self._keeper.boards.changed(party.id)  # in case it is the board that is behind
            mover, move = party.log[-1]
            raise Refusal(
                f"{party.name_of(mover)} got there first, with “{move}”, so your press did not "
                "count. Have a look at what changed."
            )
        return self.board(party, record)


class Split(Shared):
    """Everyone sees the lock, and each sees only their own clues to it."""

    name = SPLIT

    def _playing(self, party: Party, screen: Screen) -> Screen:
        how = text("Press My clue to see your clues and to answer.")
        blocks = [*screen.blocks, how, screens.company(party)]
        return replace(screen, blocks=blocks, rows=[screens.split_buttons(party)], prompt=None)

    def screen(self, record: Record, actor: Actor) -> Screen:
        screen = replace(game_screen(record.game, record.seconds), confidential=True)
        if record.game.outcome or record.game.visit is None:
            return screen
        lock, seats = record.game.visit.door, self._party(record).seats
        assert isinstance(lock, SplitLock)
        clues = [
            clue for seat, user in enumerate(seats) if user == actor.id for clue in lock.hand(seat)
        ]
        hand = lines([strong("Only you know this. Tell the others!"), *(f"🔑 {c}" for c in clues)])
        prompt = screen.prompt and replace(screen.prompt, blocks=[*screen.prompt.blocks, hand])
        return with_controls(replace(screen, blocks=[*screen.blocks, hand], prompt=prompt), REFRESH)

    def too_late(self, record: Record, actor: Actor) -> Screen:
        party, screen = self._party(record), self.screen(record, actor)
        if not party.log or party.log[-1][0] == actor.id or party.farewell:
            return screen
        deed = "moved first" if record.game.deed else "has opened that lock"
        return overtaken(screen, f"{party.name_of(party.log[-1][0])} {deed}")
