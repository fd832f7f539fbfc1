"""What happens to a party when nobody presses anything."""

from contextlib import suppress

from escape.rules.events import Phase
from escape.rules.games.state import Call
from escape.rules.party import Party
from escape.services.parties.register import Keeper, PartyGone
from escape.storage import parties

WATCHED_SECONDS = 30 * 60
QUIET_SECONDS = 30


class PartyTimers:
    """Called by the bot's clockwork."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper

    def tick(self) -> None:
        """Expire lobbies, pass idle turns and end races."""
        now = self._keeper.referee.clock()
        for party_id in parties.due(self._keeper.db, now):
            with suppress(PartyGone):
                self._come_due(self._keeper.load(party_id), now)

    def _come_due(self, party: Party, now: float) -> None:
        if party.phase is Phase.LOBBY:
            self._keeper.close(party, "Nobody started it, so this lobby has closed.")
        elif party.deadline:
            self._keeper.close(party, "Time is up.", Call.TIME_UP)
        elif party.turn_ends:
            party.idle_turns += 1
            party.pass_turn(now)
            self._keeper.save(party)
        else:
            self._keeper.close(party, "Nobody came back, so this party has closed.", Call.TIME_UP)

    def check_boards(self) -> None:
        """Redraw quiet boards. Discord does not tell us when one is deleted; an edit finds out."""
        now = self._keeper.referee.clock()
        for party in parties.open_and_touched(
            self._keeper.db, now - WATCHED_SECONDS, now - QUIET_SECONDS
        ):
            self._keeper.boards.changed(party)
