"""What the daily adds to a game's screens, and what is shared of it."""

from msgspec.structs import replace

from escape.common.days import DAY, date_of
from escape.common.wording import count
from escape.rules.games.record import Record
from escape.rules.games.state import Game, Outcome
from escape.rules.rooms.origins import Origin
from escape.screens.controls import Button, Tone, Verb
from escape.screens.game import game_screen, with_buttons
from escape.screens.model import GOOD, Role, Screen, code, countdown, text
from escape.screens.solo import afresh_button

# Each differs in shape as well as colour. The index is the door's stars.
DOOR_MARKS = ("🚪", "🔸", "🟢", "🌟")
UNOPENED = "⬛"


def share_line(game: Game) -> str:
    """How each door went, with nothing of what it was."""
    marks = [DOOR_MARKS[visit.stars] for visit in game.visits if visit.door.is_unlocked()]
    marks += UNOPENED * (len(game.room.doors) - len(marks))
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
        f"{_summary(record.game, streak)}\nThe next daily opens ",
        countdown((record.day + 1) * DAY),
        ".",
    )
    return with_buttons(
        replace(screen, blocks=[*screen.blocks, coming_back]),
        Button("Share", Verb.SHARE, tone=Tone.GO),
        afresh_button("Play again", like_it),
    )


def share_screen(record: Record, streak: int, player: str) -> Screen:
    """A finished daily, for everyone to see."""
    verdict = "escaped" if record.game.outcome is Outcome.WON else "did not get out"
    blocks = [
        text(_summary(record.game, streak), role=Role.PICTURE),
        text("Your turn: ", code("/daily")),
    ]
    title = f"Daily, {date_of(record.day)}"
    return Screen(title, blocks, byline=f"{player} {verdict}", colour=GOOD)
