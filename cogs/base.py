"""What every cog shares."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from escape.common.errors import Refusal
from escape.common.wording import shorten
from escape.rules.rooms.runs import DIFFICULTIES
from escape.screens.model import Screen, Verb
from escape.services.wiring import Services

from .custom_ids import Press
from .replies import actor_of, redraw, send

MOST_CHOICES, LONGEST_CHOICE = 25, 100
DIFFICULTY_CHOICES = [app_commands.Choice(name=name, value=name) for name in DIFFICULTIES]

Handler = Callable[[discord.Interaction, Press], Awaitable[None]]


def services_of(interaction: discord.Interaction) -> Services:
    """The services, for a callback that belongs to no cog."""
    services: Services = cast(Any, interaction.client).services
    return services


class GameCog(commands.Cog):
    """Some commands, and the buttons that go with them."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self.bot, self.services = bot, services

    def handlers(self) -> Mapping[Verb, Handler]:
        """The presses that this cog answers."""
        return {}

    async def draw(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Answer a press with a screen that may be a board."""
        with self.services.boards.drawing(screen):
            self._note_copy(screen, await redraw(interaction, screen))

    async def post(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Answer with a new public message. A board moves to it."""
        with self.services.boards.drawing(screen):
            self._note_copy(screen, await send(interaction, screen, private=False))

    def _note_copy(self, screen: Screen, message: int | None) -> None:
        if screen.board and message:
            self.services.boards.is_current(screen.board, message)

    def count_as_command(self, interaction: discord.Interaction) -> None:
        """Put a press through the flood gate, because it posts or costs far more than a move."""
        self.services.flood.admit(interaction.user.id, self.services.clock())

    async def suggest_rooms(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete: the rooms that this person may see."""
        try:
            entries = self.services.library.search(actor_of(interaction), typed)
        except Refusal:  # an autocomplete has no way to show a message
            return []
        return [
            app_commands.Choice(name=shorten(entry.caption, LONGEST_CHOICE), value=entry.name)
            for entry in entries[:MOST_CHOICES]
        ]
