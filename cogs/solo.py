"""`/explore`, `/escape` and `/guess`."""

import discord
from discord import app_commands

from escape.rules.rooms.origins import ANY_SETTING
from escape.rules.secret_number import DEFAULT_HIGHEST, HIGHEST_LIMIT

from .base import CHAMBER_CHOICES, DIFFICULTY_CHOICES, GameCog
from .installs import anywhere


class SoloGames(GameCog):
    """Starts a player's own game."""

    @app_commands.command(description="Search a room that nobody has seen before, and get out")
    @app_commands.describe(
        difficulty="From 2 locks on classic to 8 on hard (easy unless you say)",
        chamber="Where it is set",
        private="Show the game to you alone",
    )
    @app_commands.choices(difficulty=DIFFICULTY_CHOICES, chamber=CHAMBER_CHOICES)
    @anywhere
    async def explore(
        self,
        interaction: discord.Interaction,
        difficulty: str = "easy",
        chamber: str = ANY_SETTING,
        private: bool = False,
    ) -> None:
        await self.answer(interaction, self.services.solo.explore, difficulty, chamber, private)

    @app_commands.command(description="Start your own escape, or get back to the one under way")
    @app_commands.describe(
        difficulty="classic cannot be lost; the others have real puzzles and a torch",
        room="A story to play, in place of random doors",
        private="Show the game to you alone",
    )
    @app_commands.choices(difficulty=DIFFICULTY_CHOICES)
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    @anywhere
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
    @anywhere
    async def guess(
        self,
        interaction: discord.Interaction,
        highest: app_commands.Range[int, 2, HIGHEST_LIMIT] = DEFAULT_HIGHEST,
    ) -> None:
        await self.answer(interaction, self.services.solo.guess, highest)
