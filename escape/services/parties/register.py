"""Reading and saving parties, with their boards and pings kept in step."""

import logging

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.events import Phase
from escape.rules.games.state import Call
from escape.rules.party import Member, Party
from escape.screens import party as screens
from escape.screens.model import Diversion
from escape.services.pipeline.boards import Boards, Ping
from escape.services.pipeline.referee import Referee
from escape.storage import parties
from escape.storage.codec import Unreadable

log = logging.getLogger(__name__)


class PartyGone(Refusal):
    """A party that cannot be brought back."""

    def __init__(self) -> None:
        super().__init__("That party is no longer kept. Start a new one with /party.")


class Keeper:
    """What the lobby and the three modes share."""

    def __init__(self, referee: Referee, boards: Boards) -> None:
        self.referee, self.boards, self.db = referee, boards, referee.db

    def load(self, party_id: int) -> Party:
        """A party, to read or to change and `save`."""
        try:
            party = parties.load(self.db, party_id)
        except Unreadable as problem:
            log.error("Saved party %x is unreadable: %s", party_id, problem)
            parties.shelve(self.db, party_id)
            raise PartyGone from problem
        if party is None:
            raise PartyGone
        return party

    def pressed(self, party_id: int, actor: Actor) -> Party:
        """The party whose button was pressed, unless that was on an old copy of its board."""
        party = self.load(party_id)
        if actor.via is not None and not self.boards.is_current(party_id, actor.via):
            raise Refusal("This party's message has moved further down the channel. Play there.")
        if actor.via is not None and party.phase is Phase.OVER:
            self.boards.changed(party_id)  # in case its last edit never arrived
        return party

    def require_player(self, party: Party, actor: Actor) -> Member:
        """The player who pressed. An outsider is invited in."""
        if member := party.player(actor.id):
            return member
        if reason := party.why_closed_to(actor.id):
            raise Refusal(f"{reason} Start another with /party.")
        raise Diversion(screens.invitation(party))

    def save(self, party: Party, *, turn_was: int | None = None) -> None:
        """Save a party, and ping whoever's turn it now is unless it was theirs already."""
        with self.db.transaction():
            parties.save(self.db, party)
            self.boards.changed(party.id)
            member = party.player(party.turn)
            if member and member.ping and member.id != turn_was:
                self.boards.announce(Ping(party.channel, (member.id,), "it is your turn."))

    def close(self, party: Party, farewell: str, call: Call = Call.GIVE_UP) -> None:
        """End a party, and any game still going in it."""
        party.phase, party.farewell, party.turn = Phase.OVER, farewell, None
        party.touched_at = self.referee.clock()
        with self.db.transaction():
            self.save(party)  # first, since stopping a game reads and saves the party again
            for game_id in (party.game, *(member.game for member in party.members)):
                self.referee.stop(game_id, call)
