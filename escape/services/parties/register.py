"""Reading and saving parties, with their boards, pings and clocks kept in step."""

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.common.wording import inert
from escape.rules.events import Phase
from escape.rules.games.state import Call
from escape.rules.party import Member, Party
from escape.screens.model import Diversion
from escape.screens.parties.lobby import invitation
from escape.services.pipeline.boards import Ping
from escape.services.pipeline.register import Register
from escape.storage import parties, spent

WATCHED_SECONDS = 30 * 60
STILL_SECONDS = 30


class PartyRegister(Register[Party]):
    """What the lobby, the buttons and the parties' modes share."""

    noun, instead, store = "party", "Start a new one with /party.", parties

    def tag(self, party: Party, user: int) -> str:
        """What a party, and any rematch of it, knows a user by once their data is deleted."""
        return spent.tag(self.db, f"party {party.channel}", user).hex()

    def pressed(self, party_id: int, actor: Actor) -> Party:
        """The party whose button was pressed, unless that was on an old copy of its board."""
        party = self.load(party_id)
        if actor.server != party.server:
            raise Refusal("This party belongs to another server. Start one here with /party.")
        if actor.via is not None and not self.boards.is_current(party_id, actor.via):
            raise Refusal("This party's message has moved further down the channel. Play there.")
        if actor.via is not None and party.phase is Phase.OVER:
            self.boards.changed(party_id)  # in case its last edit never arrived
        return party

    def require_player(self, party: Party, actor: Actor) -> Member:
        """The player who pressed. An outsider is invited in."""
        if member := party.player(actor.id):
            return member
        if reason := party.why_closed_to(actor.id, self.tag(party, actor.id)):
            raise Refusal(f"{reason} Start another with /party.")
        raise Diversion(invitation(party))

    def require_host(self, party: Party, actor: Actor, deed: str) -> None:
        """Refuse a deed to anybody but the host or a moderator."""
        if not party.is_run_by(actor):
            self.require_player(party, actor)
            host = inert(party.name_of(party.host))
            raise Refusal(f"Only the host, {host}, or a moderator can {deed} the party. Ask them.")

    def save(self, party: Party, *, turn_was: int | None = None) -> None:
        """Save a party, and ping whoever's turn it now is unless it was theirs already."""
        with self.db.transaction():
            parties.save(self.db, party)
            self.boards.changed(party.id)
            member = party.player(party.turn)
            if member and member.ping and member.id != turn_was:
                self.boards.announce(Ping(party.channel, (member.id,), "it is your turn."))

    def note_press(self, party: Party, actor: Actor) -> None:
        """Save a party, with the fact that this person is about."""
        party.touched_at = self.clock()
        if member := party.player(actor.id):
            member.seen_at = party.touched_at
        self.save(party, turn_was=party.turn)

    def close(self, party: Party, farewell: str, call: Call = Call.GIVE_UP) -> None:
        """End a party, and any game still going in it."""
        party.phase, party.farewell, party.turn = Phase.OVER, farewell, None
        party.proposal = None
        party.touched_at = self.clock()
        with self.db.transaction():
            self.save(party)  # first, since stopping a game reads and saves the party again
            for game_id in (party.game, *(member.game for member in party.members)):
                self.referee.stop(game_id, call)

    def let_go(self, party: Party, user: int) -> None:
        """Take a player out. The last one out ends the party."""
        if party.phase is Phase.OVER or (member := party.player(user)) is None:
            return
        turn_was = party.turn
        party.leave(user, self.clock())
        if not party.present:
            self.close(party, "Everybody left.")
        elif party.phase is Phase.PLAYING and party.race_is_run:
            self.close(party, "")
        else:
            with self.db.transaction():
                self.save(party, turn_was=turn_was)
                self.referee.stop(member.game, Call.GIVE_UP)

    def _wake(self, event: Party, now: float, *, was_down: bool) -> None:
        event.beat_at = now
        if event.due_at is None or event.due_at > now:
            parties.save(self.db, event)
            if was_down:
                self.boards.changed(event.id)
        elif event.phase is Phase.LOBBY:
            self.close(event, "Nobody started it, so this lobby has closed.")
        elif event.deadline:
            self.close(event, "Time is up." if event.deadline <= now else "", Call.TIME_UP)
        elif event.turn_ends:
            event.idle_turns += 1
            event.pass_turn(now)
            self.save(event)
        else:
            self.close(event, "Nobody came back, so this party has closed.", Call.TIME_UP)

    def check_boards(self) -> None:
        """Redraw quiet boards. Discord does not tell us when one is deleted; an edit finds out."""
        now = self.clock()
        if quiet := parties.open_and_touched(self.db, now - WATCHED_SECONDS, now - STILL_SECONDS):
            with self.db.transaction():
                for party in quiet:
                    self.boards.changed(party)
