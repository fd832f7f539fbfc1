"""`/daily`, `/stats` and `/leaderboard`: the reasons to come back."""

from collections.abc import Mapping

import discord
from discord import app_commands

from escape.screens.leaderboard import PERIODS, leaderboard_screen
from escape.screens.model import Screen, Verb
from escape.screens.stats import stats_screen

from .base import GameCog, Handler
from .custom_ids import Press, UnknownButton
from .replies import actor_of, redraw, send


class Records(GameCog):
    """Today's game, and how everybody has done."""

    @app_commands.command(description="Today's escape: the same doors for everyone, and one try")
    async def daily(self, interaction: discord.Interaction) -> None:
        await send(interaction, self.services.daily.begin(actor_of(interaction)))

    @app_commands.command(description="Your games, stars and streak, and your best doors")
    async def stats(self, interaction: discord.Interaction) -> None:
        screen = stats_screen(self.services.db, actor_of(interaction), self.services.clock())
        await send(interaction, screen)

    @app_commands.command(description="This server's best escapers")
    @app_commands.guild_only()
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        await send(interaction, self._board(interaction, "week", 0))

    def handlers(self) -> Mapping[Verb, Handler]:
        return {Verb.SHARE: self._share, Verb.BOARD: self._turn_board}

    async def _share(self, interaction: discord.Interaction, press: Press) -> None:
        self.count_as_command(interaction)
        screen = self.services.daily.share(press.target, actor_of(interaction))
        await send(interaction, screen, private=False)

    async def _turn_board(self, interaction: discord.Interaction, press: Press) -> None:
        period, page = press.split()
        if period not in PERIODS:
            raise UnknownButton
        await redraw(interaction, self._board(interaction, period, page))

    def _board(self, interaction: discord.Interaction, period: str, page: int) -> Screen:
        db, now = self.services.db, self.services.clock()
        return leaderboard_screen(db, actor_of(interaction), now, period, page)
