"""What the bot needs to be allowed in a server, and saying what is missing."""

from functools import cache

import discord

from escape.common.wording import series

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_FOR_REPLIES = discord.Permissions(embed_links=True, attach_files=True)
_FOR_BOARDS = discord.Permissions(view_channel=True, embed_links=True, send_messages=True)
_FOR_BOARDS_IN_THREADS = discord.Permissions(
    view_channel=True, embed_links=True, send_messages_in_threads=True
)


def missing(interaction: discord.Interaction, needed: discord.Permissions) -> tuple[str, ...]:
    """The names, as Discord's settings give them, of what the bot lacks where it was used."""
    return _names(needed.value & ~interaction.app_permissions.value)


@cache  # every press asks
def _names(bits: int) -> tuple[str, ...]:
    names = (name.replace("_", " ").title() for name, on in discord.Permissions(bits) if on)
    return tuple(n.replace("Read Messages", "View Channel").replace(" In ", " in ") for n in names)


def missing_for_board(interaction: discord.Interaction) -> tuple[str, ...]:
    """What the bot would need, to keep a board up to date where it was used."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    return missing(interaction, _FOR_BOARDS_IN_THREADS if in_thread else _FOR_BOARDS)


def complaint(interaction: discord.Interaction) -> str:
    """What to tell someone when Discord has forbidden our answer."""
    lacking = series(missing(interaction, _FOR_REPLIES)) or "permission to post"
    return (
        f"I am not allowed to post that here. Ask a moderator to give me {lacking} in this "
        "channel, or use me in a direct message. Your game is saved."
    )
