"""A race's board, and each racer's own screen."""

from msgspec.structs import replace

from escape.common.wording import duration
from escape.rules.events import Phase
from escape.rules.games.record import Record
from escape.rules.games.state import Outcome
from escape.rules.party import Member, Party
from escape.rules.ranking import place
from escape.rules.rooms.model import Room
from escape.screens.controls import Tone
from escape.screens.game import game_screen
from escape.screens.model import GOOD, NEUTRAL, Screen, countdown, lines, text
from escape.screens.parties.lobby import (
    MOST_LISTED,
    PartyAction,
    board_screen,
    company_buttons,
    evening,
    party_button,
)


def racer_screen(party: Party, record: Record) -> Screen:
    """A racer's game, with the race's clock."""
    screen = game_screen(record.game, party.seconds_played(record))
    if record.game.outcome:
        closing = text("The standings are on the party's message.")
    else:
        closing = text("🏁 The race ends ", countdown(party.deadline or 0), ".")
    blocks, byline = [*screen.blocks, closing], f"Race · {screen.byline}"
    return replace(screen, blocks=blocks, byline=byline, confidential=True)


def race_board(party: Party, room: Room) -> Screen:
    """Progress while the race is on, and then the podium."""
    over = party.phase is Phase.OVER
    rows = []
    for rank, racer in party.standings()[:MOST_LISTED]:
        sign = place(rank) if over and racer.opened else _sign(racer)
        rows.append(f"{sign} {racer.name} · {_progress(racer, room)}")
    absent = "did not start" if over else "not started"
    rows += [f"💤 {member.name} · {absent}" for member in party.present if not member.game]
    blocks = [lines(rows)] if rows else []
    if over:
        blocks.append(text(f"{party.farewell} Ranked by doors opened, stars and time.".lstrip()))
        blocks += evening(party)
        buttons = [
            party_button(party, "Rematch", PartyAction.REMATCH, Tone.GO),
            party_button(party, "My game", PartyAction.OWN_SCREEN),
        ]
    else:
        blocks.append(
            text(
                "Press My game to play. The race ends ",
                countdown(party.deadline or 0),
                ".",
            )
        )
        buttons = [
            party_button(party, "My game", PartyAction.OWN_SCREEN, Tone.MAIN),
            *company_buttons(party),
        ]
    return board_screen(party, blocks, buttons, GOOD if over else NEUTRAL)


def _sign(racer: Member) -> str:
    return {None: "🏃", Outcome.WON: "🏁"}.get(racer.outcome, "🛑")


def _progress(racer: Member, room: Room) -> str:
    took = f" · {duration(racer.seconds)}" if racer.outcome is Outcome.WON else ""
    if not room.scored_items:  # a story of choices alone
        return {None: "on the way", Outcome.WON: f"escaped{took}"}.get(racer.outcome, "game over")
    done = f"{racer.opened} solved"
    if not room.is_story:
        done = f"{'▰' * racer.opened}{'▱' * (len(room.doors) + room.locks - racer.opened)}"
    return f"{done} · {racer.stars} ★{took}"
