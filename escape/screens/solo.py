"""What a player's own game adds to a game's screens."""

from itertools import pairwise

from msgspec.structs import replace

from escape.common.wording import count
from escape.rules.games.record import Record
from escape.rules.games.state import Outcome
from escape.rules.rooms.origins import DIFFICULTIES, Origin, Run, write_origin
from escape.screens.controls import Button, Tone, Value, Verb
from escape.screens.game import game_screen, with_buttons
from escape.screens.model import Screen, code, countdown, strong, text

NEXT_STEP = dict(pairwise(DIFFICULTIES))


def afresh_button(label: str, origin: Origin, tone: Tone = Tone.QUIET) -> Button:
    """A button that starts a solo game, in place of its screen's game."""
    return Button(label, Verb.AFRESH, Value(name=write_origin(origin)), tone)


def solo_screen(record: Record, player: str, *, confidential: bool) -> Screen:
    """The game under its player's name and, once it is over, what comes next."""
    screen, origin = game_screen(record.game, record.seconds), record.origin
    won = record.game.outcome is Outcome.WON
    if won and isinstance(origin, Run) and (harder := NEXT_STEP.get(origin.difficulty)):
        step_up = text("Ready for more? Try ", code(f"/escape difficulty:{harder}"), ".")
        screen = replace(screen, blocks=[*screen.blocks, step_up])
    if record.game.outcome:
        screen = with_buttons(screen, Button("Play again", Verb.AGAIN, tone=Tone.GO))
    return replace(screen, byline=f"{player} · {screen.byline}", confidential=confidential)


def offer_screen(current: Record, wanted: Origin, player: str, *, confidential: bool) -> Screen:
    """The choice between a game under way and a new one."""
    game = current.game
    blocks = [
        text(
            "You are still inside ",
            strong(game.room.title),
            f", {count(game.moves, 'move')} in. You last played ",
            countdown(current.touched_at),
            ".",
        ),
        text("Starting afresh gives that game up."),
    ]
    buttons = [Button("Continue", Verb.SHOW), afresh_button("Start afresh", wanted)]
    title = "You have a game under way"
    return Screen(title, blocks, [buttons], byline=player, confidential=confidential)
