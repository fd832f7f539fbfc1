"""`/help`, `/settings` and `/privacy`."""

import discord
from discord import app_commands

from .base import GameCog
from .installs import anywhere


class About(GameCog):
    """Explains the game, and what it keeps."""

    @app_commands.command(description="How to play")
    @anywhere
    async def help(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.home.command)

    @app_commands.command(description="Your own choices, such as words in place of pictures")
    @anywhere
    async def settings(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.preferences.command)

    @app_commands.command(name="privacy", description="See, export or delete your data")
    @anywhere
    async def show_privacy(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.privacy.command)
