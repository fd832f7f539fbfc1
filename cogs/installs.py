"""Offering commands where the app is on a person's account, and not only in servers."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands

Callback = TypeVar("Callback", bound=Callable[..., Any])


def anywhere(command: Callback) -> Callback:
    """Offer a command in DMs too, and wherever somebody goes who has the app on their account."""
    placed = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)
    return app_commands.allowed_installs(guilds=True, users=True)(placed)
