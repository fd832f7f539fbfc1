"""A crew: one chamber, a private view each, and a clock."""

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.chambers.crew import Company
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import Call
from escape.rules.party import CREW, Party
from escape.rules.rooms.model import Room
from escape.screens.model import Screen
from escape.screens.parties.crew import crew_board, own_view
from escape.services.parties.shared import Shared


class Crew(Shared):
    """Everybody searches at once."""

    name = CREW

    def deal(self, party: Party, host: Actor) -> Room:
        if len(party.present) < 2:
            raise Refusal("A crew needs at least 2 players. Wait for someone, or use /explore.")
        return self._library.deal(party.origin, host, crew=len(party.present))

    def start(self, party: Party, room: Room, host: Actor) -> None:
        super().start(party, room, host)
        party.deadline = self._register.clock() + party.seconds_allowed

    def company(self, record: Record, actor: Actor) -> Company | None:
        party = self._party(record)
        if (member := party.player(actor.id)) is None or not record.game.search:
            return None  # between a story's chambers, the crew shares one view
        mates = tuple([other.seat for other in party.present if other is not member])
        return Company(member.seat, mates, self._register.clock(), record.started_at)

    def admit_move(self, record: Record, actor: Actor) -> None:
        if self._register.clock() >= (self._party(record).deadline or 0):
            raise Refusal("Time is up. How it went is on the party's message.")

    def screen(self, record: Record, actor: Actor) -> Screen:
        party = self._party(record)
        return own_view(party, record, party.player(actor.id))

    def _game_board(self, party: Party, record: Record) -> Screen:
        return crew_board(party, record)

    def _outdates_proposals(self, before: Record, after: Record, move: LoggedMove) -> bool:
        """Others go on searching meanwhile, so only a lock opening or the move itself does."""
        bought = move.action == Call.HINT.value and after.game.hints > before.game.hints
        return bought or after.game.stops > before.game.stops or bool(after.game.outcome)
