"""`/daily`, `/practice`, `/stats` and `/leaderboard`: the reasons to come back."""

import discord
from discord import app_commands

from .base import GameCog
from .installs import anywhere


class Records(GameCog):
    """Today's game, and how everybody has done."""

    @app_commands.command(description="Today's escape: the same room for everyone, and one try")
    @anywhere
    async def daily(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.daily.command)

    @app_commands.command(description="Go over the questions that you missed in class, in private")
    @anywhere
    async def practice(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.tutor.command)

    @app_commands.command(
        description="Your record, your personal bests and the endings that you have found"
    )
    @anywhere
    async def stats(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.stats.command)

    @app_commands.command(description="This server's best escapers")
    @app_commands.guild_only()
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.standings.leaderboard)
