"""`/daily`: one plan for everybody each UTC day, and one try each."""

import random

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.days import DAY, date_of, day_of, streak
from escape.common.errors import Refusal
from escape.common.wording import count
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import Game, Outcome
from escape.rules.rooms.runs import draw_run
from escape.screens.game import game_screen, with_buttons
from escape.screens.model import GOOD, Button, Role, Screen, Tone, Verb, code, countdown, text
from escape.services.pipeline.mode import Mode
from escape.services.pipeline.referee import Referee
from escape.storage import results, spent

DIFFICULTY = "normal"
GRACE_SECONDS = 3 * 60 * 60  # to finish a game that was begun before midnight
# Each differs in shape as well as colour. The index is the door's stars.
DOOR_MARKS = ("🚪", "🔸", "🟢", "🌟")
UNOPENED = "⬛"


def share_line(game: Game) -> str:
    """How each door went, with nothing of what it was."""
    marks = [DOOR_MARKS[visit.stars] for visit in game.visits if visit.door.is_unlocked()]
    marks += UNOPENED * (len(game.room.doors) - len(marks))
    return f"{''.join(marks)} {game.stars}/{game.possible_stars}"


class Daily(Mode):
    """A private game beside the player's solo one. Its origin is its day."""

    name = "daily"

    def __init__(self, referee: Referee) -> None:
        self._referee, self._db = referee, referee.db

    def begin(self, actor: Actor) -> Screen:
        """Today's game: new, under way or finished."""
        today = day_of(self._referee.clock())
        if (game_id := self._game_id(actor.id, today)) is not None:
            return self._referee.show(game_id, actor)
        if spent.is_spent(self._db, f"daily {today}", actor.id):
            raise Refusal(
                "You had today's try before you deleted your data. There is a new daily at "
                "midnight UTC, and /escape is always open."
            )
        room = draw_run(DIFFICULTY, random.Random(f"daily {today}"))
        record = self._referee.start(self, str(today), room, actor.id, actor.server)
        return self._referee.screen(record, actor)

    def admit(self, record: Record, actor: Actor) -> None:
        if actor.id != record.owner:
            raise Refusal("This is someone else's game. Play your own with /daily.")

    def screen(self, record: Record, actor: Actor) -> Screen:
        screen, day = game_screen(record.game, record.seconds), int(record.origin)
        screen = replace(screen, byline=f"Daily, {date_of(day)} · {screen.byline}")
        if not record.game.outcome:
            return screen
        coming_back = text(
            f"{self._summary(record, actor)}\nThe next daily opens ",
            countdown((day + 1) * DAY),
            ".",
        )
        return with_buttons(
            replace(screen, blocks=[*screen.blocks, coming_back]),
            Button("Share", Verb.SHARE, tone=Tone.GO),
            Button("Play again", Verb.AFRESH, DIFFICULTY, Tone.QUIET),
        )

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        if not (actor and after.game.outcome):
            return
        day = int(after.origin)
        if move.at > (day + 1) * DAY + GRACE_SECONDS:  # too late for a streak or a leaderboard
            results.add_result(self._db, replace(after, mode="late daily"), actor.id, day)
            return
        results.add_result(self._db, after, actor.id, day)
        if after.server is not None:
            stars = after.game.stars
            results.add_score(self._db, after.server, day, actor.id, actor.name, daily=stars)

    def forget(self, user: int) -> None:
        """Keep today's try spent, before the user's data is deleted."""
        today = day_of(self._referee.clock())
        if self._game_id(user, today) is not None:
            spent.mark_spent(self._db, f"daily {today}", user, (today + 1) * DAY)

    def share(self, game_id: int, actor: Actor) -> Screen:
        """A finished daily, for everyone to see."""
        record = self._referee.find(game_id, actor)
        if record.mode != self.name or not record.game.outcome:
            raise Refusal("Finish today's /daily first, and then you can share it.")
        verdict = "escaped" if record.game.outcome is Outcome.WON else "did not get out"
        blocks = [
            text(self._summary(record, actor), role=Role.PICTURE),
            text("Your turn: ", code("/daily")),
        ]
        title = f"Daily, {date_of(int(record.origin))}"
        return Screen(title, blocks, byline=f"{actor.name} {verdict}", colour=GOOD)

    def _summary(self, record: Record, actor: Actor) -> str:
        line = share_line(record.game)
        if record.game.outcome is not Outcome.WON:
            return line
        days = streak(results.days_won(self._db, actor.id, self.name), int(record.origin))
        return f"{line} · 🔥 {count(days, 'day')}"

    def _game_id(self, user: int, day: int) -> int | None:
        return self._referee.store.find(user, self.name, str(day))
