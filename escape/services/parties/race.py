"""A race: the same plan for everyone, each on a private screen with their own secrets."""

import math
from collections.abc import Collection, Iterable, Iterator

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.events import Phase
from escape.rules.games.marks import marks
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import Terms
from escape.rules.party import RACE, Member, Party
from escape.rules.rooms.model import Room
from escape.rules.rooms.origins import story_name
from escape.screens.model import Screen
from escape.screens.parties.race import race_board, racer_screen
from escape.services.parties.mode import PartyMode
from escape.services.pipeline.mode import Hold, Use
from escape.storage import parties

HELD = (
    "You are in a race on that room or its questions, so it is shut to you until the race ends. "
    "Press My game on the party's message."
)


class Race(PartyMode):
    """Each racer has a game of their own, until the party's time is up."""

    name = RACE
    use = Use.RACE
    may_give_up = True

    def start(self, party: Party, room: Room, host: Actor) -> None:
        self._referee.holds.require_free(room, story_name(party.origin), host, self.use)
        self._referee.rooms.add(room)
        party.deadline = self._register.clock() + party.seconds_allowed

    def _playing_board(self, party: Party) -> Screen:
        assert party.room
        return race_board(party, self._referee.rooms.load(party.room))

    def own_screen(self, party: Party, member: Member, actor: Actor) -> Screen:
        """A racer's game. Their clock starts the first time."""
        referee = self._referee
        if member.game is None:
            if party.phase is not Phase.PLAYING or party.room is None:
                raise Refusal("This race is over. Press Rematch for another.")
            room, terms = referee.rooms.load(party.room), Terms(discreet=True)
            with self._db.transaction():
                record = referee.start(
                    self, room, actor, terms=terms, luck=party.luck, event=party.id
                )
                member.game, party.touched_at = record.id, record.started_at
                self._save_progress(party, member, record)
        return referee.show(member.game, actor)

    def admit(self, record: Record, actor: Actor) -> None:
        if actor.id != record.owner:
            raise Refusal("This is someone else's race. Open your own from the party's message.")

    def admit_move(self, record: Record, actor: Actor) -> None:
        deadline, room = self._party(record).deadline or 0, record.game.room
        if self._register.clock() >= deadline:
            raise Refusal("Time is up. The podium is on the party's message.")
        # Of two races on one story only the first can be played, or the second would rehearse it.
        if room.is_story and self._referee.holds.spoils(room, self._rooms_raced(actor, deadline)):
            raise Refusal(HELD)

    def admit_to_debrief(self, record: Record, actor: Actor) -> None:
        if record.game.asked and self._party(record).phase is not Phase.OVER:
            raise Refusal("Everyone has the same questions, so the debrief opens after the race.")

    def screen(self, record: Record, actor: Actor) -> Screen:
        return racer_screen(self._party(record), record)

    def players(self, record: Record) -> Collection[int]:
        return record.owners

    def holds(self, actor: Actor, server: int | None, use: Use) -> Iterable[Hold]:
        # Only against its racers, wherever they go: anyone can start a race, and must not be able
        # to shut a room to a whole server that way.
        if use is Use.RACE:
            return []
        return [Hold(room, None, HELD) for room in self._rooms_raced(actor, math.inf)]

    def _rooms_raced(self, actor: Actor, ending_before: float) -> Iterator[str]:
        for party in self._register.readable(parties.in_play(self._db, self.name, actor.id)):
            racer = party.member(actor.id)
            racing = racer is not None and (racer.present or racer.game)
            if racing and party.room and (party.deadline or 0) < ending_before:
                yield party.room

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        if (after.game.stops, after.game.outcome) == (before.game.stops, None):
            return  # nothing that the board shows has changed
        party = self._party(after)
        if member := party.member(after.owner):
            party.touched_at = move.at
            self._save_progress(party, member, after)

    def _save_progress(self, party: Party, member: Member, record: Record) -> None:
        earned = marks(record.game).values()
        opened = sum(mark.solved for mark in earned)
        if opened > member.opened:  # a tie goes to whoever got that far first
            member.seconds = party.seconds_played(record)
        member.opened = opened
        member.stars = sum(mark.stars for mark in earned)
        member.outcome = record.game.outcome
        if party.race_is_run:
            party.phase = Phase.OVER
        self._register.save(party)
