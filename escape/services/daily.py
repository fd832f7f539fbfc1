"""`/daily`: one plan for everybody each UTC day, and one try each."""

import random
from collections.abc import Collection, Iterable
from contextlib import suppress

from escape.common.actor import Actor
from escape.common.days import DAY, day_of, streak
from escape.common.errors import Refusal, Unreadable
from escape.rules.chambers.sets import stage_sets
from escape.rules.games.record import Record, Result, Score
from escape.rules.rooms.model import Difficulty, Room
from escape.rules.rooms.origins import Explore, Run
from escape.rules.rooms.runs import draw_chambers, draw_run
from escape.screens.controls import Verb
from escape.screens.daily import daily_screen, share_line, share_screen
from escape.screens.model import Screen
from escape.services.pipeline.exchange import Handlers, Post, Reply
from escape.services.pipeline.mode import Mode
from escape.services.pipeline.referee import Referee
from escape.storage import dailies, results, spent
from escape.storage.retention import GAME_DAYS

DIFFICULTY: Difficulty = "normal"
GRACE_SECONDS = 3 * 60 * 60  # to finish a game that was begun before midnight


def _event(day: int) -> str:
    return f"daily {day}"


class Daily(Mode):
    """A private game beside the player's solo one."""

    name = "daily"
    may_give_up = True
    sets_bests = True

    def __init__(self, referee: Referee) -> None:
        self._referee, self._db = referee, referee.db
        self._chambers_from = dailies.first_chamber_day(self._db, day_of(referee.clock()))

    def admit(self, record: Record, actor: Actor) -> None:
        if actor.id != record.owner:
            raise Refusal("This is someone else's game. Play your own with /daily.")

    def screen(self, record: Record, actor: Actor) -> Screen:
        like_it = Run(DIFFICULTY) if record.game.room.is_run else Explore(DIFFICULTY)
        return daily_screen(record, self._streak(record, actor), like_it)

    def players(self, record: Record) -> Collection[int]:
        return record.owners

    def results(self, record: Record, actor: Actor | None) -> Iterable[Result]:
        if actor is None:
            return []
        if record.touched_at > (record.day + 1) * DAY + GRACE_SECONDS:
            return [Result(actor.id, "late daily", record.day)]  # no streak, and no leaderboard
        return [Result(actor.id, self.name, record.day, Score(actor.name, daily=record.game.stars))]

    def forget(self, user: int) -> None:
        today = day_of(self._referee.clock())
        if self._referee.store.daily(user, today) is not None:
            spent.mark_spent(self._db, _event(today), user, (today + 1) * DAY)

    def command(self, actor: Actor) -> Reply:
        """`/daily`."""
        return Post(self.begin(actor))

    def handlers(self) -> Handlers:
        """The button that shares a result."""
        return {Verb.SHARE: lambda actor, press: Post(self.share(press.target, actor), public=True)}

    def begin(self, actor: Actor) -> Screen:
        """Today's game: new, under way or finished."""
        today = day_of(self._referee.clock())
        if (game_id := self._referee.store.daily(actor.id, today)) is not None:
            return self._referee.show(game_id, actor)
        if spent.is_spent(self._db, _event(today), actor.id):
            raise Refusal(
                "You had today's try before you deleted your data. There is a new daily at "
                "midnight UTC, and /escape is always open."
            )
        with self._db.transaction():
            record = self._referee.start(self, self._room_of(today), actor, day=today)
        return self._referee.screen(record, actor)

    def _room_of(self, day: int) -> Room:
        """A day's room. It is kept, since a new release may deal another from the same seed."""
        if room := self._kept(day):
            return room
        rng, yesterday = random.Random(_event(day)), self._kept(day - 1)
        if day < self._chambers_from:
            room = draw_run(DIFFICULTY, rng)
        else:
            settings = list(stage_sets())
            stale = [plan.memorable for plan in yesterday.chambers] if yesterday else []
            room = draw_chambers(DIFFICULTY, settings[day % len(settings)], rng, stale)
        dailies.put(self._db, day, self._referee.rooms.add(room).id)
        return room

    def _kept(self, day: int) -> Room | None:
        with suppress(Unreadable):
            if room_id := dailies.room_of(self._db, day):
                return self._referee.rooms.load(room_id)
        return None

    def share(self, game_id: int, actor: Actor) -> Screen:
        """A finished daily, for everyone to see, once."""
        record = self._referee.find(game_id, actor)
        if record.mode != self.name or not record.game.outcome:
            raise Refusal("Finish today's /daily first, and then you can share it.")
        if actor.is_unseen:
            raise Refusal(
                "This server shows my replies to you alone. Run /daily somewhere else to share "
                f"it from there, or copy this: {share_line(record.game)}"
            )
        event = f"share {record.day}"
        if spent.is_spent(self._db, event, actor.id):
            raise Refusal("You have shared this daily already. There is another at midnight UTC.")
        spent.mark_spent(self._db, event, actor.id, record.touched_at + GAME_DAYS * DAY)
        turnout = dailies.turnout(self._db, actor.server, record.day)
        return share_screen(record, self._streak(record, actor), actor.name, turnout)

    def _streak(self, record: Record, actor: Actor) -> int:
        if not record.game.outcome:
            return 0  # nothing shows it yet, so a move need not pay for it
        return streak(results.dailies_won(self._db, actor.id), record.day)
