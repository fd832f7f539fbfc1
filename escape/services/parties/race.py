"""A race: the same plan for everyone, each on a private screen with their own secrets."""

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.days import day_of
from escape.common.errors import Refusal
from escape.rules.events import Phase
from escape.rules.games.marks import marks
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import Terms
from escape.rules.party import RACE, Member, Party
from escape.screens import party as screens
from escape.screens.game import game_screen
from escape.screens.model import Screen, countdown, text
from escape.services.parties.shared import PartyMode
from escape.storage import results


class Race(PartyMode):
    """Each racer has a game of their own, until the party's time is up."""

    name = RACE

    def board(self, party: Party) -> Screen:
        """Everybody's progress, or the podium."""
        assert party.room
        return screens.race_board(party, self._keeper.referee.rooms.load(party.room))

    def open(self, party: Party, member: Member, actor: Actor) -> Screen:
        """A racer's screen. Their clock starts the first time."""
        referee = self._keeper.referee
        if member.game is None:
            if party.phase is not Phase.PLAYING or party.room is None:
                raise Refusal("This race is over. Press Rematch for another.")
            room = referee.rooms.load(party.room)
            with referee.db.transaction():
                record = referee.start(
                    self,
                    str(party.id),
                    room,
                    actor.id,
                    party.server,
                    Terms(discreet=True),
                    party.luck,
                )
                member.game, party.touched_at = record.id, record.started_at
                self._save_progress(party, member, record)
        return referee.show(member.game, actor)

    def admit(self, record: Record, actor: Actor) -> None:
        if actor.id != record.owner:
            raise Refusal("This is someone else's race. Open your own from the party's message.")

    def admit_move(self, record: Record, actor: Actor) -> None:
        super().admit_move(record, actor)
        if self._keeper.referee.clock() >= (self._party(record).deadline or 0):
            raise Refusal("Time is up. The podium is on the party's message.")

    def admit_to_debrief(self, record: Record, actor: Actor) -> None:
        super().admit_to_debrief(record, actor)
        if record.game.asked and self._party(record).phase is not Phase.OVER:
            raise Refusal("Everyone has the same questions, so the debrief opens after the race.")

    def screen(self, record: Record, actor: Actor) -> Screen:
        screen = game_screen(record.game, record.seconds)
        if record.game.outcome:
            closing = text("The standings are on the party's message.")
        else:
            closing = text("🏁 The race ends ", countdown(self._party(record).deadline or 0), ".")
        blocks, byline = [*screen.blocks, closing], f"Race · {screen.byline}"
        return replace(screen, blocks=blocks, byline=byline, confidential=True)

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        if (after.game.stops, after.game.outcome) == (before.game.stops, None):
            return  # nothing that the board shows has changed
        party = self._party(after)
        if member := party.member(after.owner):
            party.touched_at = move.at
            self._save_progress(party, member, after)
            if after.game.outcome and after.game.moves:
                results.add_result(self._keeper.db, after, member.id, day_of(move.at))

    def _save_progress(self, party: Party, member: Member, record: Record) -> None:
        earned = marks(record.game).values()
        member.opened = sum(mark.solved for mark in earned)
        member.stars = sum(mark.stars for mark in earned)
        member.seconds, member.outcome = record.seconds, record.game.outcome
        if party.race_is_run:
            party.phase = Phase.OVER
        self._keeper.save(party)
