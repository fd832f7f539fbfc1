"""What the bot needs to be allowed in a server, and saying what is missing."""

import discord

from escape.common.errors import Refusal
from escape.common.wording import series

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_FOR_REPLIES = discord.Permissions(embed_links=True, attach_files=True)


def missing(interaction: discord.Interaction, needed: discord.Permissions) -> list[str]:
    """The names, as Discord's settings give them, of what the bot lacks where it was used."""
    lacking = discord.Permissions(needed.value & ~interaction.app_permissions.value)
    names = [name.replace("_", " ").title() for name, lacks in lacking if lacks]
    return [name.replace("Read Messages", "View Channel").replace(" In ", " in ") for name in names]


def require_board(interaction: discord.Interaction) -> int:
    """The id of this channel, once sure that the bot can keep a board up to date in it."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = discord.Permissions(
        view_channel=True,
        embed_links=True,
        send_messages=not in_thread,
        send_messages_in_threads=in_thread,
    )
    if lacking := missing(interaction, needed):
        raise Refusal(
            f"I need {series(lacking)} here to keep the board up to date. Ask a moderator to "
            "allow that, or use another channel."
        )
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("That needs a channel in a server.")
    return interaction.channel_id


def complaint(interaction: discord.Interaction) -> str:
    """What to tell someone when Discord has forbidden our answer."""
    lacking = series(missing(interaction, _FOR_REPLIES)) or "permission to post"
    return (
        f"I am not allowed to post that here. Ask a moderator to give me {lacking} in this "
        "channel, or use me in a direct message. Your game is saved."
    )
