"""Gathering a party: opening it, joining, leaving, starting and the rematch."""

from collections.abc import Iterable

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules import party as rules
from escape.rules.events import Phase
from escape.rules.party import COOP, CREW, SPLIT, Party
from escape.rules.rooms.origins import (
    Explore,
    Origin,
    Run,
    Story,
    difficulty_of,
    is_draft,
    story_name,
)
from escape.rules.scenery import SETTINGS
from escape.screens.model import Screen, note
from escape.services.library.shelf import Library
from escape.services.parties.mode import PartyMode
from escape.services.parties.register import PartyRegister
from escape.services.pipeline.boards import Ping, require_board
from escape.services.pipeline.exchange import Post, Reply
from escape.storage import boards, parties

USUAL = Run("normal")


class Lobby:
    """Answers `/party`, and shows a party as its mode draws it."""

    def __init__(
        self, register: PartyRegister, library: Library, modes: Iterable[PartyMode]
    ) -> None:
        self._register, self._library = register, library
        self._referee, self._db = register.referee, register.db
        self._modes = {mode.name: mode for mode in modes}

    def mode_of(self, party: Party) -> PartyMode:
        """The policy that a party is played under."""
        return self._modes[party.mode]

    def board(self, party_id: int) -> Screen:
        """The party's public message."""
        return self.mode_of(self._register.load(party_id)).board(party_id)

    def current(self, actor: Actor, channel: int) -> Party | None:
        """The open party that someone is playing in a channel."""
        been_in = self._register.readable(parties.open_in(self._db, channel, actor.id))
        return next((party for party in been_in if party.player(actor.id)), None)

    def command(
        self,
        actor: Actor,
        mode: str | None,
        difficulty: str | None,
        room: str | None,
        control: str | None,
        chamber: str | None = None,
    ) -> Reply:
        """`/party`: a new lobby, or a member's own party again. Options change a host's lobby."""
        _, channel = require_board(actor)
        party = self.current(actor, channel)
        if party and not any((mode, difficulty, room, control, chamber)):
            return Post(self.board(party.id), public=True)
        if party and (party.phase is not Phase.LOBBY or party.host != actor.id):
            raise Refusal(
                "You are in a party here already. /party with no options brings it back, and its "
                "Options button lets you leave."
            )
        # In a lobby, what is left out stays as it was.
        mode, usual = mode or (party.mode if party else COOP), party.origin if party else USUAL
        level = difficulty_of(usual) or USUAL.difficulty
        if mode == CREW and not self._has_a_chamber(usual, actor):
            usual = Explore(level)
        elif mode == SPLIT and isinstance(usual, Explore):
            usual = Run(level)
        origin = self._library.origin(actor, difficulty, room, usual, chamber)
        turns = control == "turns" if control else bool(party and party.take_turns and mode == COOP)
        return Post(self.board(self._set_up(actor, mode, origin, turns, party)), public=True)

    def _set_up(
        self, actor: Actor, mode: str, origin: Origin, turns: bool, old: Party | None
    ) -> int:
        server, channel = require_board(actor)
        if is_draft(origin):
            raise Refusal("That room is still a draft. Publish it with /room publish first.")
        if mode == SPLIT and not isinstance(origin, Run):
            raise Refusal("A split party deals its own locks. Leave out room and chamber.")
        if turns and mode != COOP:
            raise Refusal("Only a coop party takes turns. Leave out control, or choose coop.")
        if mode == CREW and not self._has_a_chamber(origin, actor):
            raise Refusal(
                "A crew searches a chamber, and that room has none. Leave out room, or choose coop."
            )
        if old and len(old.present) > rules.MOST_PLAYERS[mode]:
            raise Refusal(f"A {mode} party takes {rules.MOST_PLAYERS[mode]} players at most.")
        title, now = self._title(origin, actor, self._modes[mode]), self._referee.clock()
        party_id = old.id if old else self._referee.rng.getrandbits(63)
        party = old or Party(party_id, server, channel, mode, origin, title, turns, now, [], None)
        party.mode, party.origin, party.title, party.take_turns = mode, origin, title, turns
        party.beat_at = now
        party.join(actor.id, actor.name, "", now)
        with self._db.transaction():
            boards.put(self._db, party_id, mode, server, channel)
            self._register.note_press(party, actor)
        return party_id

    def _has_a_chamber(self, origin: Origin, actor: Actor) -> bool:
        if isinstance(origin, Story):
            return bool(self._library.deal(origin, actor).chambers)
        return isinstance(origin, Explore)

    def _title(self, origin: Origin, actor: Actor, mode: PartyMode) -> str:
        if isinstance(origin, Run):
            return origin.difficulty
        if isinstance(origin, Explore):
            where = SETTINGS[origin.setting].name if origin.setting else "a chamber"
            return f"{where}, {origin.difficulty}"
        room = self._library.deal(origin, actor)
        # The referee would say so anyway, but only after everybody had gathered.
        self._referee.holds.require_free(room, story_name(origin), actor, mode.use)
        return room.title

    def _answer(self, party: Party, actor: Actor, done: str) -> Screen:
        """The board for a press on the board, and a note for a press on a private panel."""
        return self.board(party.id) if actor.via else note(done)

    def join(self, party_id: int, actor: Actor) -> Screen:
        """Join a lobby, or a game under way."""
        party = self._register.pressed(party_id, actor)
        self._join(party, actor)
        return self._answer(party, actor, "You are in. Play on the party's message.")

    def _join(self, party: Party, actor: Actor) -> None:
        if (other := self.current(actor, party.channel)) and other.id != party.id:
            raise Refusal(
                "You are in another party in this channel. Bring it back with /party and leave "
                "it first."
            )
        party.join(actor.id, actor.name, self._register.tag(party, actor.id), self._referee.clock())
        if party.take_turns and party.phase is Phase.PLAYING and party.turn is None:
            party.idle_turns = 0
            party.pass_turn(self._referee.clock())
        self._register.note_press(party, actor)

    def leave(self, party_id: int, actor: Actor) -> Screen:
        """Leave. The last one out ends the party."""
        party = self._register.pressed(party_id, actor)
        self._register.let_go(party, actor.id)
        return self._answer(party, actor, "You have left the party.")

    def start(self, party_id: int, actor: Actor) -> Screen:
        """Deal the room and begin."""
        party = self._register.pressed(party_id, actor)
        if party.phase is not Phase.LOBBY:
            return self.board(party.id)
        now = self._referee.clock()
        if party.player(actor.id) and party.host in [member.id for member in party.quiet(now)]:
            party.host = actor.id
        self._register.require_host(party, actor, "start")
        for member in party.present:
            member.seen_at = now
        require_board(actor)
        mode = self.mode_of(party)
        room = mode.deal(party, actor)
        party.phase, party.room = Phase.PLAYING, room.id
        party.luck = self._referee.rng.getrandbits(63)
        with self._db.transaction():
            mode.start(party, room, actor)
            if party.take_turns:
                party.pass_turn(self._referee.clock())
            self._register.note_press(party, actor)
            asked = tuple(player.id for player in party.present if player.ping)
            self._register.boards.announce(Ping(party.channel, asked, "your party has started."))
        return self.board(party.id)

    def own_screen(self, party_id: int, actor: Actor) -> Screen:
        """A racer's game, or a split player's clues."""
        party = self._register.pressed(party_id, actor)
        member = party.member(actor.id)
        if not (member and member.game and party.phase is Phase.OVER):
            member = self._register.require_player(party, actor)
        if party.phase is Phase.PLAYING:
            self._register.note_press(party, actor)
        return self.mode_of(party).own_screen(party, member, actor)

    def rematch(self, party_id: int, actor: Actor) -> Screen:
        """Open a lobby like a finished party's, or join the one that someone else opened."""
        party = self._register.load(party_id)
        if party.phase is not Phase.OVER or actor.server != party.server:
            raise Refusal("A rematch starts from a finished party's message. Wait for the end.")
        if party.has_removed(actor.id, self._register.tag(party, actor.id)):
            raise Refusal("You were removed from this party. Start another with /party.")
        if party.rematch and (next_one := self._register.find(party.rematch)) and next_one.due_at:
            self._join(next_one, actor)
            return note("You are in the rematch. It is further down the channel.")
        if self.current(actor, party.channel):
            raise Refusal("You are in another party in this channel. /party brings it back.")
        with self._db.transaction():
            party.rematch = self._set_up(actor, party.mode, party.origin, party.take_turns, None)
            parties.save(self._db, party)
            next_one = self._register.load(party.rematch)
            party.invite_to(next_one)
            self._register.save(next_one)
            asked = tuple(m.id for m in next_one.members if m.invited and m.ping)
            self._register.boards.announce(Ping(party.channel, asked, "there is a rematch."))
        return self.board(party.rematch)
