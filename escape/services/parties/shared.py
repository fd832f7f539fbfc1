"""Parties that share one game: co-op on the board, and split clues on private screens."""

from collections.abc import Collection
from typing import ClassVar

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.common.wording import inert, quote, shorten
from escape.rules.chambers.state import Act
from escape.rules.doors.panel import Touch
from escape.rules.doors.split.lock import SplitLock
from escape.rules.events import Phase
from escape.rules.games import engine, together
from escape.rules.games.marks import solved
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import USUAL_TERMS, Call, Game, Move, Outcome, Terms
from escape.rules.party import COOP, SPLIT, TURN_SECONDS, Member, Party, Proposal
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

MOVES_SHOWN, LONGEST_MOVE = 2, 50
CALLS = {Call.HINT: "taking a hint", Call.GIVE_UP: "giving up", Call.PASS: "passing"}


class Shared(PartyMode):
    """Any player may act on the party's one game."""

    may_give_up = True
    opening_terms: ClassVar[Terms] = USUAL_TERMS

    def start(self, party: Party, room: Room, host: Actor) -> None:
        record = self._referee.start(
            self, room, host, shared=True, terms=self.opening_terms, event=party.id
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
        return address(self._game_board(party, record), record)

    def _game_board(self, party: Party, record: Record) -> Screen:
        return shared_board(party, record)

    def players(self, record: Record) -> Collection[int]:
        return [m.id for m in self._register.view(record.event).members if m.present or m.moves]

    def admit(self, record: Record, actor: Actor) -> None:
        party = self._register.pressed(record.event, actor)
        if not record.game.outcome:
            self._register.require_player(party, actor)

    def puts_to_others(self, record: Record, move: Move, actor: Actor) -> bool:
        game, company = record.game, self.company(record, actor)
        game = together.as_seen_from(game, company.seat) if company else game
        if (stake := together.what_is_at_stake(game, move)) is None:
            return False
        party, now = self._party(record), self._register.clock()
        same = party.proposal if party.proposal and party.proposal.stake == stake else None
        is_seconded = same and (same.agreed or same.by != actor.id)
        if is_seconded or not party.others_are_about(actor.id, now):
            return False
        assert not isinstance(move, Act | Touch)
        value: int | str
        if isinstance(move, Call):
            label, value = CALLS.get(move, move.value), move.value
        else:
            words = move if isinstance(move, str) else engine.options(game)[move - 1]
            label, value = quote(words), move
        number = self._referee.rng.getrandbits(31)
        party.proposal = same or Proposal(
            actor.id, number, stake, label, value, isinstance(move, Call)
        )
        self._register.note_press(party, actor)
        return True

    def agree(self, party: Party, number: int, actor: Actor) -> None:
        """Make the move that another player proposed, as that player."""
        if (proposal := party.proposal) is None or proposal.number != number:
            raise Refusal("That is settled already. Have a look at what changed.")
        if proposal.by == actor.id:
            raise Refusal("You proposed it, so it is for somebody else to agree.")
        proposer = Actor(proposal.by, party.name_of(proposal.by), party.server)
        with self._db.transaction():
            proposal.agreed = True
            self._register.note_press(party, actor)
            self.make(party, Call(proposal.move) if proposal.is_call else proposal.move, proposer)

    def make(self, party: Party, move: Move, actor: Actor) -> Screen:
        """Put a move to the referee that did not come from the game's own screen."""
        record = self._referee.find(party.game or 0, actor)
        return self._referee.press(record.id, self._referee.stamp(record, actor), move, actor)

    def _outdates_proposals(self, before: Record, after: Record, move: LoggedMove) -> bool:
        return True

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        party, old, new = self._party(after), before.game, after.game
        turn_was, counted = party.turn, new.moves > old.moves
        hands = _hands(party, move.at)  # as `terms` saw them, before this press is noted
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
            party.touched_at, party.idle_turns, member.seen_at = move.at, 0, move.at
            if party.take_turns and counted:
                party.pass_turn(move.at, after=actor.id)
            elif party.turn:
                party.turn_ends = move.at + TURN_SECONDS
        if self._outdates_proposals(before, after, move):
            party.proposal = None
        if party.seats and len(new.visits) > len(old.visits):
            party.seats, party.handover = hands, []
        if new.outcome:
            party.phase, party.turn, party.won = Phase.OVER, None, new.outcome is Outcome.WON
        self._register.save(party, turn_was=turn_was)


def _hands(party: Party, now: float) -> list[int]:
    """Who is dealt the next split lock: all but those whom the others have carried on without."""
    dropped = {member.id for member in party.quiet(now) if member.id not in party.seats}
    players = [member.id for member in party.present if member.id not in dropped]
    return players if len(players) > 1 else players * 2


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
        party = self._register.view(record.event)
        if party.turn not in (None, actor.id) and not (party.proposal and party.proposal.agreed):
            raise Refusal(
                f"It is {inert(party.name_of(party.turn))}'s turn. Talk it over: the turn passes "
                f"on after their move, or after {TURN_SECONDS} seconds of silence."
            )

    def too_late(self, record: Record, actor: Actor) -> Screen:
        party = self._party(record)
        if party.log and party.log[-1][0] != actor.id and not party.farewell:
            self._register.boards.changed(party.id)  # in case it is the board that is behind
            mover, move = party.log[-1]
            raise Refusal(
                f"{inert(party.name_of(mover))} got there first, with “{move}”, so your press did "
                "not count. Have a look at what changed."
            )
        return shared_board(party, record)


class Split(Shared):
    """Everyone sees the lock, and each sees only their own clues to it."""

    name = SPLIT
    opening_terms = Terms(nudges=0)

    def deal(self, party: Party, host: Actor) -> Room:
        assert isinstance(party.origin, Run)
        if len(players := party.present) < 2:
            raise Refusal("Split clues need at least 2 players. Wait for someone to join.")
        party.seats = [player.id for player in players]
        return split_run(party.origin.difficulty, len(players), self._referee.rng)

    def screen(self, record: Record, actor: Actor) -> Screen:
        party = self._party(record)
        if record.game.outcome or record.game.visit is None:
            return clue_screen(party, record, (), ())
        lock, seats = record.game.visit.door, party.seats
        assert isinstance(lock, SplitLock)
        own = (seat for seat, user in enumerate(seats) if user == actor.id)
        quiet = [
            m for m in party.quiet(self._register.clock()) if m.id in seats and m.id != actor.id
        ]
        return clue_screen(party, record, [clue for seat in own for clue in lock.hand(seat)], quiet)

    def standing(self, record: Record) -> Game:
        hands = _hands(self._party(record), self._register.clock())
        return replace(record.game, terms=replace(record.game.terms, hands=len(hands) or None))

    def too_late(self, record: Record, actor: Actor) -> Screen:
        party, screen = self._party(record), self.screen(record, actor)
        if not party.log or party.log[-1][0] == actor.id or party.farewell:
            return screen
        deed = "moved first" if record.game.deed else "has opened that lock"
        return overtaken(screen, f"{party.name_of(party.log[-1][0])} {deed}")
