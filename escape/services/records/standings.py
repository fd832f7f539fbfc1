"""`/leaderboard`."""

import math

from escape.common.actor import Actor
from escape.common.days import Clock, day_of
from escape.common.errors import NeedsBot
from escape.screens.controls import Verb
from escape.screens.leaderboard import PAGE, leaderboard_screen
from escape.screens.model import Screen
from escape.services.pipeline.exchange import Edit, Handlers, Post, Press, Reply, UnknownButton
from escape.storage import standings
from escape.storage.database import Database


class Standings:
    """How a server's players have done."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    def leaderboard(self, actor: Actor) -> Reply:
        """`/leaderboard`."""
        return Post(self.page(actor, "week", 0))

    def handlers(self) -> Handlers:
        """A leaderboard's tabs and pages."""
        return {Verb.BOARD: self._turn}

    def _turn(self, actor: Actor, press: Press) -> Reply:
        return Edit(self.page(actor, press.value.action, press.value.number()))

    def page(self, actor: Actor, period: str, page: int) -> Screen:
        """A page of a period's leaderboard."""
        if actor.server is None:
            raise NeedsBot(
                "Leaderboards belong to servers that have added the bot. Use /stats here."
            )
        if (span := standings.periods(day_of(self._clock())).get(period)) is None:
            raise UnknownButton
        db, server = self._db, actor.server
        pages = max(1, math.ceil(standings.size(db, server, span) / PAGE))
        page = min(page, pages - 1)
        shown = standings.rows(db, server, span, range(page * PAGE, (page + 1) * PAGE))
        own = standings.row_of(db, server, span, actor.id)
        return leaderboard_screen(shown, own, period, page, pages)
