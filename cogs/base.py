"""What every cog shares."""

from collections.abc import Awaitable, Callable, Mapping

import discord
from discord.ext import commands

from escape.screen import Verb
from escape.services import Services

from .custom_ids import Press

Handler = Callable[[discord.Interaction, Press], Awaitable[None]]


class GameCog(commands.Cog):
    """Some commands, and the buttons that go with them."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self.bot, self.services = bot, services

    def handlers(self) -> Mapping[Verb, Handler]:
        """The presses that this cog answers."""
        return {}
