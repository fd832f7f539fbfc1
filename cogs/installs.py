"""Where the app is installed: in a server, with or without its bot, or on a person's account."""

from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from . import wire

Callback = TypeVar("Callback", bound=Callable[..., Any])


def anywhere(command: Callback) -> Callback:
    """Offer a command in DMs too, and wherever somebody goes who has the app on their account."""
    placed = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)
    return app_commands.allowed_installs(guilds=True, users=True)(placed)


def lacks_bot(interaction: discord.Interaction) -> bool:
    """Whether an interaction comes from a server that the bot is no member of."""
    server = interaction.guild_id
    return server is not None and interaction.client.get_guild(server) is None


def is_visit(interaction: discord.Interaction) -> bool:
    """Whether it comes from a server that has not installed the app at all."""
    return lacks_bot(interaction) and wire.is_by_user_install(interaction)
