"""What a player's own game adds to a game's screens."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from escape.common.wording import count
from escape.rules.games.at_chamber import may_finish
from escape.rules.games.feats import Feats
from escape.rules.games.record import Record
from escape.rules.games.state import Game, Outcome
from escape.rules.rooms.origins import DIFFICULTIES, Explore, Origin, Run, write_origin
from escape.screens.controls import Button, Tone, Value, Verb, buttons_in
from escape.screens.game import game_screen, with_buttons
from escape.screens.model import Screen, countdown, lines, strong, text

NEXT_STEP = dict(pairwise(DIFFICULTIES))


def afresh_button(label: str, origin: Origin, tone: Tone = Tone.QUIET) -> Button:
    """A button that starts a solo game, in place of its screen's game."""
    return Button(label, Verb.AFRESH, Value(name=write_origin(origin)), tone)


FINISH = Button("Finish unranked", Verb.FINISH)
ACROSS = 3  # the buttons that fit on a phone's last row, if one is as wide as this
EXPLORE = afresh_button("🔎 Search a room", Explore("easy"))


def solo_screen(record: Record, player: str, feats: Feats | None, *, confidential: bool) -> Screen:
    """The game under its player's name, with the ways on from its first and last screens."""
    screen, game = game_screen(record.game, record.seconds), record.game
    if feats and (news := [*_feat_lines(game, feats)]):
        screen = replace(screen, blocks=[*screen.blocks, lines(news)])
    if game.outcome:
        screen = with_buttons(screen, *_what_next(game, record.origin))
    elif not game.moves and isinstance(record.origin, Run):
        controls = buttons_in(screen.rows[-1:])
        if len(controls) < ACROSS:
            screen = replace(screen, rows=[*screen.rows[:-1], [*controls, EXPLORE]])
    return replace(screen, byline=f"{player} · {screen.byline}", confidential=confidential)


def _feat_lines(game: Game, feats: Feats) -> Iterator[str]:
    if feats.found and feats.endings > 1:
        yield "✨ This ending is new to you." if feats.is_new else "You have been here before."
        if feats.endings != len(game.room.endings):
            yield f"The story has changed, and you have {feats.found} of its {feats.endings} now."
        elif feats.found == feats.endings:
            yield f"You have found all {feats.endings} endings!"
        else:
            yield f"You have found {feats.found} of {feats.endings} endings."
    if feats.most_stars and feats.quickest:
        yield "🏅 A personal best, for both stars and time."
    elif feats.most_stars:
        yield f"🏅 A personal best: {count(game.stars, 'star')}."
    elif feats.quickest:
        yield "🏅 A personal best: your quickest yet."


def _what_next(game: Game, origin: Origin | None) -> Iterator[Button]:
    if may_finish(game):
        yield FINISH
    yield Button("Play again", Verb.AGAIN, tone=Tone.GO)
    won = game.outcome is Outcome.WON and not game.unranked
    if won and isinstance(origin, Run | Explore) and (harder := NEXT_STEP.get(origin.difficulty)):
        yield afresh_button("Harder", replace(origin, difficulty=harder), Tone.MAIN)
    if isinstance(origin, Run):
        yield EXPLORE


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
