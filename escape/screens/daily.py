"""What the daily adds to a game's screens, and what is shared of it."""

from msgspec.structs import replace

from escape.common.days import DAY, date_of
from escape.common.wording import count
from escape.rules.doors.visit import STARS_PER_DOOR
from escape.rules.games.at_chamber import may_finish
from escape.rules.games.record import Record
from escape.rules.games.state import Game, Outcome
from escape.rules.ranking import Turnout
from escape.rules.rooms.origins import Origin
from escape.screens.controls import Button, Tone, Value, Verb
from escape.screens.game import game_screen, with_buttons
from escape.screens.help import HomeAction
from escape.screens.model import GOOD, Role, Screen, countdown, text
from escape.screens.solo import FINISH, afresh_button

# Each differs in shape as well as colour. The index is the door's stars.
DOOR_MARKS = ("🚪", "🔸", "🟢", "🌟")
UNOPENED = "⬛"
DAY_ZERO = 20_453  # so that 1 January 2026 is number 1


def share_line(game: Game) -> str:
    """How each door went, with nothing of what it was."""
    marks = [DOOR_MARKS[visit.stars] for visit in game.visits if visit.door.is_unlocked()]
    marks += [DOOR_MARKS[latch.stars] for latch in game.latches if latch.is_open]
    marks += UNOPENED * (game.possible_stars // STARS_PER_DOOR - len(marks))
    return f"{''.join(marks)} {game.stars}/{game.possible_stars}"


def _summary(game: Game, streak: int) -> str:
    line = share_line(game)
    return f"{line} · 🔥 {count(streak, 'day')}" if game.outcome is Outcome.WON else line


def daily_screen(record: Record, streak: int, like_it: Origin) -> Screen:
    """The day's game and, once it is over, the way to share it or to play another."""
    screen = game_screen(record.game, record.seconds)
    screen = replace(screen, byline=f"Daily, {date_of(record.day)} · {screen.byline}")
    if not record.game.outcome:
        return screen
    coming_back = text(
        f"To share: {_summary(record.game, streak)}\nThe next daily opens ",
        countdown((record.day + 1) * DAY),
        ".",
    )
    return with_buttons(
        replace(screen, blocks=[*screen.blocks, coming_back]),
        Button("Share", Verb.SHARE, tone=Tone.GO),
        *([FINISH] if may_finish(record.game) else []),
        afresh_button("Another room", like_it),
    )


def _how_it_went(game: Game) -> str:
    """A sentence that names no riddle, thing or code."""
    slips, hints = count(game.slips, "slip"), count(game.hints, "hint")
    if game.outcome is not Outcome.WON:
        return f"Still inside, with {game.opened} of {game.possible_stars // STARS_PER_DOOR} open."
    if game.torch == 1 and game.searches:
        return f"Out with the torch on its last flicker, after {slips} and {hints}."
    return (
        f"Out, after {slips} and {hints}." if game.slips or game.hints else "Out without a fault."
    )


def share_screen(record: Record, streak: int, player: str, turnout: Turnout) -> Screen:
    """A finished daily, for everyone to see."""
    game = record.game
    verdict = "escaped" if game.outcome is Outcome.WON else "did not get out"
    blocks = [text(_summary(game, streak), role=Role.PICTURE), text(_how_it_went(game))]
    if turnout.players:
        mean = f"{turnout.stars / turnout.players:.1f}".removesuffix(".0")
        escaped = f"In this server {turnout.escaped} of {turnout.players} escaped"
        blocks.append(text(f"{escaped}, with an average of {mean} ★."))
    play = Button("Play", Verb.START, Value(HomeAction.DAILY), Tone.GO)
    title = f"Daily #{record.day - DAY_ZERO}: {game.room.title}"
    return Screen(
        title,
        blocks,
        [[play]],
        byline=f"{player} {verdict}",
        footer=date_of(record.day),
        colour=GOOD,
    )
