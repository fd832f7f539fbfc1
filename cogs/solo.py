"""`/escape` and `/guess`."""

import discord
from discord import app_commands

from escape.rules.secret_number import DEFAULT_HIGHEST, HIGHEST_LIMIT

from .base import DIFFICULTY_CHOICES, GameCog


class SoloGames(GameCog):
    """Starts a player's own game."""

    @app_commands.command(description="Start your own escape, or get back to the one under way")
    @app_commands.describe(
        difficulty="classic cannot be lost; the others have real puzzles and a torch",
        room="A story to play, in place of random doors",
        private="Show the game to you alone",
    )
    @app_commands.choices(difficulty=DIFFICULTY_CHOICES)
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def escape(
        self,
        interaction: discord.Interaction,
        difficulty: str | None = None,
        room: str | None = None,
        private: bool = False,
    ) -> None:
        await self.answer(interaction, self.services.solo.escape, difficulty, room, private)

    @app_commands.command(description="Find the secret number")
    @app_commands.rename(highest="max")
    @app_commands.describe(highest=f"The highest it can be ({DEFAULT_HIGHEST} unless you say)")
    async def guess(
        self,
        interaction: discord.Interaction,
        highest: app_commands.Range[int, 2, HIGHEST_LIMIT] = DEFAULT_HIGHEST,
    ) -> None:
        await self.answer(interaction, self.services.solo.guess, highest)
