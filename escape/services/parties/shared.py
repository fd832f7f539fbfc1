"""Parties that share one game: co-op on the board, and split clues on private screens."""

from collections.abc import Collection
from typing import ClassVar

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.common.wording import shorten
from escape.rules.doors.split.lock import SplitLock
from escape.rules.events import Phase
from escape.rules.games.marks import solved
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import USUAL_TERMS, Terms
from escape.rules.party import COOP, SPLIT, TURN_SECONDS, Member, Party
from escape.rules.rooms.model import Room
from escape.rules.rooms.origins import Run
from escape.rules.rooms.runs import split_run
from escape.screens.game import overtaken
from escape.screens.model import Screen
from escape.screens.parties.lobby import lobby
from escape.screens.parties.shared import clue_screen, shared_board
from escape.services.parties.mode import PartyMode
from escape.services.pipeline.live import GameGone
from escape.services.pipeline.referee import address

MOVES_SHOWN, LONGEST_MOVE = 4, 50


class Shared(PartyMode):
    """Any player may act on the party's one game."""

    terms: ClassVar[Terms] = USUAL_TERMS

    def start(self, party: Party, room: Room, host: Actor) -> None:
        record = self._referee.start(
            self, room, host, shared=True, terms=self.terms, event=party.id
        )
        party.game = record.id
        if record.game.outcome:
            party.phase = Phase.OVER

    def own_screen(self, party: Party, member: Member, actor: Actor) -> Screen:
        return self._referee.show(party.game or 0, actor)

    def _playing_board(self, party: Party) -> Screen:
        try:
            record = self._referee.live.get(party.game or 0)
        except GameGone:
            if party.phase is not Phase.OVER:
                self._register.close(party, "Sorry, this party's game could not be read.")
            return lobby(party)
        return address(shared_board(party, record), record)

    def players(self, record: Record) -> Collection[int]:
        return [m.id for m in self._party(record).members if m.present or m.moves]

    def admit(self, record: Record, actor: Actor) -> None:
        party = self._register.pressed(record.event, actor)
        if not record.game.outcome:
            self._register.require_player(party, actor)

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
        self._register.save(party, turn_was=turn_was)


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
        return shared_board(self._party(record), record)

    def admit_move(self, record: Record, actor: Actor) -> None:
        party = self._party(record)
        if party.turn not in (None, actor.id):
            raise Refusal(
                f"It is {party.name_of(party.turn)}'s turn. Talk it over: the turn passes on "
                f"after their move, or after {TURN_SECONDS} seconds of silence."
            )

    def too_late(self, record: Record, actor: Actor) -> Screen:
        party = self._party(record)
        if party.log and party.log[-1][0] != actor.id and not party.farewell:
            self._register.boards.changed(party.id)  # in case it is the board that is behind
            mover, move = party.log[-1]
            raise Refusal(
                f"{party.name_of(mover)} got there first, with “{move}”, so your press did not "
                "count. Have a look at what changed."
            )
        return shared_board(party, record)


class Split(Shared):
    """Everyone sees the lock, and each sees only their own clues to it."""

    name = SPLIT
    terms = Terms(nudges=0)

    def deal(self, party: Party, host: Actor) -> Room:
        assert isinstance(party.origin, Run)
        if len(players := party.present) < 2:
            raise Refusal("Split clues need at least 2 players. Wait for someone to join.")
        party.seats = [player.id for player in players]
        return split_run(party.origin.difficulty, len(players), self._referee.rng)

    def screen(self, record: Record, actor: Actor) -> Screen:
        if record.game.outcome or record.game.visit is None:
            return clue_screen(record, ())
        lock, seats = record.game.visit.door, self._party(record).seats
        assert isinstance(lock, SplitLock)
        own = (seat for seat, user in enumerate(seats) if user == actor.id)
        return clue_screen(record, [clue for seat in own for clue in lock.hand(seat)])

    def too_late(self, record: Record, actor: Actor) -> Screen:
        party, screen = self._party(record), self.screen(record, actor)
        if not party.log or party.log[-1][0] == actor.id or party.farewell:
            return screen
        deed = "moved first" if record.game.deed else "has opened that lock"
        return overtaken(screen, f"{party.name_of(party.log[-1][0])} {deed}")
