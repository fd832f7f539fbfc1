"""What the bot needs to be allowed in a server, and saying what is missing."""

from functools import cache

import discord

from escape.common.wording import series

from .interaction import Interaction

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
EMBED = discord.Permissions(embed_links=True).value
ATTACH = discord.Permissions(attach_files=True).value
_PRIVATE_THREAD = discord.ChannelType.private_thread.value
_THREADS = (
    _PRIVATE_THREAD,
    discord.ChannelType.public_thread.value,
    discord.ChannelType.news_thread.value,
)
_FOR_REPLIES = discord.Permissions(embed_links=True, attach_files=True)
_FOR_BOARDS = discord.Permissions(view_channel=True, embed_links=True, send_messages=True)
_FOR_BOARDS_IN_THREADS = discord.Permissions(
    view_channel=True, embed_links=True, send_messages_in_threads=True
)


def invite_link(bot: discord.Client) -> str:
    """The link that adds the bot to a server."""
    assert bot.application_id
    return discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)


def allows(interaction: Interaction | None, permission: int) -> bool:
    """Whether a reply may use a permission. Only an interaction in a server can say no."""
    return not (interaction and interaction.guild_id and permission & ~interaction.app_permissions)


def missing(interaction: Interaction, needed: discord.Permissions) -> tuple[str, ...]:
    """The names, as Discord's settings give them, of what the bot lacks where it was used."""
    return _names(needed.value & ~interaction.app_permissions)


def names_of(permissions: discord.Permissions) -> tuple[str, ...]:
    """Permissions as Discord's settings name them."""
    return _names(permissions.value)


@cache  # every press asks
def _names(bits: int) -> tuple[str, ...]:
    names = (name.replace("_", " ").title() for name, on in discord.Permissions(bits) if on)
    return tuple(n.replace("Read Messages", "View Channel").replace(" In ", " in ") for n in names)


def missing_for_board(interaction: Interaction) -> tuple[str, ...]:
    """What the bot would need, to keep a board up to date where it was used."""
    in_thread = interaction.channel_type in _THREADS
    return missing(interaction, _FOR_BOARDS_IN_THREADS if in_thread else _FOR_BOARDS)


def complaint(interaction: Interaction) -> str:
    """What to tell someone when Discord has forbidden our answer."""
    if interaction.is_visit:
        return (
            "This server does not let me post that. Use me in a direct message. Your game is saved."
        )
    lacking = series(missing(interaction, _FOR_REPLIES)) or "permission to post"
    return (
        f"I am not allowed to post that here. Ask a moderator to give me {lacking} in this "
        "channel, or use me in a direct message. Your game is saved."
    )


def cut_off(interaction: Interaction) -> str:
    """What to tell someone whose board the bot may not edit by itself."""
    if interaction.lacks_bot:
        remedy = "This server has my commands without the bot. Ask a manager to add it."
    elif interaction.channel_type == _PRIVATE_THREAD:
        remedy = "To mend that, add me to this private thread by mentioning me in it."
    else:
        lacking = series(missing_for_board(interaction)) or "permission to post"
        remedy = f"To mend that, ask a moderator to give me {lacking} in this channel."
    return (
        "I cannot post here by myself, so the message that everybody sees stays up to date for "
        f"only 15 minutes after somebody presses a button on it. Play is not affected. {remedy}"
    )
