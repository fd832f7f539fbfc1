"""`/party`."""

from typing import Literal

import discord
from discord import app_commands

from .base import CHAMBER_CHOICES, DIFFICULTY_CHOICES, GameCog


class Parties(GameCog):
    """A channel's multiplayer games."""

    @app_commands.command(description="Play together, or bring your party's message back down")
    @app_commands.guild_only()
    @app_commands.describe(
        mode="coop: one game (default). crew: search at once. race: a game each. split: clues",
        difficulty="normal unless you say",
        room="A story to play, in place of random doors",
        chamber="A room to search, in place of random doors",
        control="In coop: anyone may press (default), or you take turns",
    )
    @app_commands.choices(difficulty=DIFFICULTY_CHOICES, chamber=CHAMBER_CHOICES)
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def party(
        self,
        interaction: discord.Interaction,
        mode: Literal["coop", "crew", "race", "split"] | None = None,
        difficulty: str | None = None,
        room: str | None = None,
        control: Literal["anyone", "turns"] | None = None,
        chamber: str | None = None,
    ) -> None:
        await self.answer(
            interaction, self.services.lobby.command, mode, difficulty, room, control, chamber
        )
