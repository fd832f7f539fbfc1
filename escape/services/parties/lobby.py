"""What people do to a party apart from moving: opening, joining, starting and ending it."""

from contextlib import suppress

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules import party as rules
from escape.rules.events import Phase
from escape.rules.games.state import Call, Terms
from escape.rules.party import COOP, RACE, SPLIT, Member, Party
from escape.rules.rooms.runs import DIFFICULTIES, split_run
from escape.screens import party as screens
from escape.screens.model import Screen, note
from escape.services.library.shelf import Library, is_draft
from escape.services.parties.race import Race
from escape.services.parties.register import Keeper, PartyGone
from escape.services.parties.shared import Coop, Split
from escape.services.pipeline.boards import Ping
from escape.services.pipeline.live import GameGone
from escape.storage import boards, parties

KIND = "party"
DEFAULT_DIFFICULTY = "normal"


class Lobby:
    """Answers a party's buttons. Each method returns the screen to answer with."""

    def __init__(self, keeper: Keeper, library: Library) -> None:
        self._keeper, self._library = keeper, library
        self._referee, self._db = keeper.referee, keeper.db
        self._coop, self._split = Coop(keeper, library), Split(keeper, library)
        self._race = Race(keeper, library)
        self.modes = (self._coop, self._split, self._race)
        keeper.boards.painters[KIND] = self.board

    def board(self, party_id: int) -> Screen:
        """The party's public message."""
        party = self._keeper.load(party_id)
        if party.room is None:
            return screens.lobby(party)
        if party.mode == RACE:
            return self._race.board(party)
        assert party.game
        shared = self._split if party.mode == SPLIT else self._coop
        try:
            return shared.board(party, self._referee.live.get(party.game))
        except GameGone:
            if party.phase is not Phase.OVER:
                self._keeper.close(party, "Sorry, this party's game could not be read.")
            return screens.lobby(party)

    def current(self, actor: Actor, channel: int) -> Party | None:
        """The open party that someone is playing in a channel."""
        for party_id in parties.open_in(self._db, channel, actor.id):
            with suppress(PartyGone):
                if (party := self._keeper.load(party_id)).player(actor.id):
                    return party
        return None

    def command(
        self,
        actor: Actor,
        channel: int,
        mode: str | None,
        difficulty: str | None,
        room: str | None,
        control: str | None,
    ) -> Screen:
        """`/party`: a new lobby, or a member's own party again. Options change a host's lobby."""
        party, chosen = self.current(actor, channel), any((mode, difficulty, room, control))
        if party and not chosen:
            return self.board(party.id)
        if party and (party.phase is not Phase.LOBBY or party.host != actor.id):
            raise Refusal(
                "You are in a party here already. /party with no options brings it back, and its "
                "Options button lets you leave."
            )
        # In a lobby, what is left out stays as it was.
        origin = self._library.origin(
            actor, difficulty, room, party.origin if party else DEFAULT_DIFFICULTY
        )
        mode = mode or (party.mode if party else COOP)
        turns = control == "turns" if control else bool(party and party.take_turns and mode == COOP)
        return self.board(self._set_up(actor, channel, mode, origin, turns, party))

    def _set_up(
        self, actor: Actor, channel: int, mode: str, origin: str, turns: bool, old: Party | None
    ) -> int:
        assert actor.server is not None
        if is_draft(origin):
            raise Refusal("That room is still a draft. Publish it with /room publish first.")
        if mode == SPLIT and origin not in DIFFICULTIES:
            raise Refusal("A split party deals its own locks. Choose a difficulty, not a room.")
        if turns and mode != COOP:
            raise Refusal("Only a coop party takes turns. Leave out control, or choose coop.")
        members = old.present if old else [Member(actor.id, actor.name)]
        if len(members) > rules.MOST_PLAYERS[mode]:
            raise Refusal(f"A {mode} party takes {rules.MOST_PLAYERS[mode]} players at most.")
        title = origin if origin in DIFFICULTIES else self._library.deal(origin, actor).title
        party_id, now = old.id if old else self._referee.rng.getrandbits(63), self._referee.clock()
        members = old.members if old else members
        with self._db.transaction():
            if old is None:
                boards.add(self._db, party_id, KIND, actor.server, channel)
            self._keeper.save(
                Party(
                    party_id,
                    actor.server,
                    channel,
                    mode,
                    origin,
                    title,
                    turns,
                    now,
                    members,
                    actor.id,
                )
            )
        return party_id

    def _saved(self, party: Party) -> None:
        party.touched_at = self._referee.clock()
        self._keeper.save(party, turn_was=party.turn)

    def _answer(self, party: Party, actor: Actor, done: str) -> Screen:
        """The board for a press on the board, and a note for a press on a private panel."""
        return self.board(party.id) if actor.via else note(done)

    def join(self, party_id: int, actor: Actor) -> Screen:
        """Join a lobby, or a game under way."""
        party = self._keeper.pressed(party_id, actor)
        self._join(party, actor)
        return self._answer(party, actor, "You are in. Play on the party's message.")

    def _join(self, party: Party, actor: Actor) -> None:
        if (other := self.current(actor, party.channel)) and other.id != party.id:
            raise Refusal(
                "You are in another party in this channel. Bring it back with /party and leave "
                "it first."
            )
        party.join(actor.id, actor.name)
        if party.take_turns and party.phase is Phase.PLAYING and party.turn is None:
            party.idle_turns = 0
            party.pass_turn(self._referee.clock())
        self._saved(party)

    def leave(self, party_id: int, actor: Actor) -> Screen:
        """Leave. The last one out ends the party."""
        party = self._keeper.pressed(party_id, actor)
        self._let_go(party, actor.id)
        return self._answer(party, actor, "You have left the party.")

    def _let_go(self, party: Party, user: int) -> None:
        if party.phase is Phase.OVER or (member := party.player(user)) is None:
            return
        turn_was = party.turn
        party.leave(user, self._referee.clock())
        if not party.present:
            self._keeper.close(party, "Everybody left.")
        elif party.phase is Phase.PLAYING and party.race_is_run:
            self._keeper.close(party, "")
        else:
            with self._db.transaction():
                self._keeper.save(party, turn_was=turn_was)
                self._referee.stop(member.game, Call.GIVE_UP)

    def set_ping(self, party_id: int, actor: Actor, wanted: bool | None) -> Screen:
        """Opt in to pings or out of them. None swaps."""
        party = self._keeper.pressed(party_id, actor)
        member = self._keeper.require_player(party, actor)
        member.ping = not member.ping if wanted is None else wanted
        self._saved(party)
        return self.board(party.id) if actor.via else screens.options(party, actor)

    def start(self, party_id: int, actor: Actor) -> Screen:
        """Deal the room and begin."""
        party = self._keeper.pressed(party_id, actor)
        if party.phase is not Phase.LOBBY:
            return self.board(party.id)
        self._require_host(party, actor, "start")
        players, rng, now = party.present, self._referee.rng, self._referee.clock()
        if party.mode == SPLIT and len(players) < 2:
            raise Refusal("Split clues need at least 2 players. Wait for someone to join.")
        if party.mode == SPLIT:
            room, party.seats = split_run(party.origin, len(players), rng), [p.id for p in players]
        else:
            room = self._library.deal(party.origin, actor)
        party.phase, party.room, party.luck = Phase.PLAYING, room.id, rng.getrandbits(63)
        with self._db.transaction():
            if party.mode == RACE:
                self._referee.rooms.add(room)
                minutes = rules.RACE_MINUTES.get(party.origin, rules.STORY_RACE_MINUTES)
                party.deadline = now + minutes * 60
            else:
                mode = self._split if party.mode == SPLIT else self._coop
                terms = Terms(nudges=0) if party.mode == SPLIT else Terms()
                record = self._referee.start(mode, str(party.id), room, None, party.server, terms)
                party.game = record.id
                party.phase = Phase.OVER if record.game.outcome else Phase.PLAYING
            if party.take_turns:
                party.pass_turn(now)
            self._saved(party)
            asked = tuple(player.id for player in players if player.ping)
            self._keeper.boards.announce(Ping(party.channel, asked, "your party has started."))
        return self.board(party.id)

    def own_screen(self, party_id: int, actor: Actor) -> Screen:
        """A racer's game, or a split player's clues."""
        party = self._keeper.pressed(party_id, actor)
        member = party.member(actor.id)
        if not (member and member.game and party.phase is Phase.OVER):
            member = self._keeper.require_player(party, actor)
        if party.mode == RACE:
            return self._race.open(party, member, actor)
        return self._referee.show(party.game or 0, actor)

    def options(self, party_id: int, actor: Actor, page: int | None = None) -> Screen:
        """The private panel or, given a page, its list of players to remove."""
        party = self._keeper.pressed(party_id, actor)
        if not actor.moderator:
            self._keeper.require_player(party, actor)
        return screens.options(party, actor) if page is None else screens.roster(party, page)

    def _require_host(self, party: Party, actor: Actor, deed: str) -> None:
        if not (actor.moderator or actor.id == party.host):
            self._keeper.require_player(party, actor)
            host = party.name_of(party.host)
            raise Refusal(f"Only the host, {host}, or a moderator can {deed} the party. Ask them.")

    def remove(self, party_id: int, actor: Actor, user: int, *, confirmed: bool) -> Screen:
        """Put a player out for good."""
        party = self._keeper.pressed(party_id, actor)
        self._require_host(party, actor, "remove a player from")
        if party.phase is Phase.OVER or (member := party.player(user)) is None:
            return note("They are no longer playing.")
        if not confirmed:
            return screens.remove_question(party, member)
        member.barred = True
        self._let_go(party, user)
        return note(f"{member.name} has been removed.")

    def end(self, party_id: int, actor: Actor, *, confirmed: bool) -> Screen:
        """End the party for everybody."""
        party = self._keeper.pressed(party_id, actor)
        self._require_host(party, actor, "end")
        if party.phase is not Phase.OVER:
            if not confirmed:
                return screens.end_question(party)
            by = "The host" if actor.id == party.host else "A moderator"
            self._keeper.close(party, f"{by} ended the party.")
        return note("The party is over.")

    def rematch(self, party_id: int, actor: Actor) -> Screen:
        """Open a lobby like a finished party's, or join the one that someone else opened."""
        party = self._keeper.load(party_id)
        if (member := party.member(actor.id)) and member.barred:
            raise Refusal("You were removed from this party. Start another with /party.")
        with suppress(PartyGone):
            if party.rematch and (next_one := self._keeper.load(party.rematch)).due_at:
                self._join(next_one, actor)
                return note("You are in the rematch. It is further down the channel.")
        if self.current(actor, party.channel):
            raise Refusal("You are in another party in this channel. /party brings it back.")
        with self._db.transaction():
            party.rematch = self._set_up(
                actor, party.channel, party.mode, party.origin, party.take_turns, None
            )
            parties.save(self._db, party)
            next_one = self._keeper.load(party.rematch)
            barred = (member for member in party.members if member.barred)
            next_one.members += [Member(m.id, m.name, present=False, barred=True) for m in barred]
            self._keeper.save(next_one)
        return self.board(party.rematch)

    def forget(self, user: int) -> None:
        """Take a user out of every party, and their name out of its record."""
        for party_id in parties.of_player(self._db, user):
            with suppress(PartyGone):
                self._let_go(self._keeper.load(party_id), user)
                party = self._keeper.load(party_id)
                party.forget(user)
                parties.save(self._db, party)
