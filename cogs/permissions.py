"""What the bot needs to be allowed in a server, and saying what is missing."""

import discord

from escape.wording import series

PERMISSIONS = discord.Permissions(embed_links=True, attach_files=True)


def missing(interaction: discord.Interaction, needed: discord.Permissions) -> list[str]:
    """The names, as Discord's settings give them, of what the bot lacks where it was used."""
    lacking = discord.Permissions(needed.value & ~interaction.app_permissions.value)
    return [name.replace("_", " ").title() for name, lacks in lacking if lacks]


def complaint(interaction: discord.Interaction) -> str:
    """What to tell someone when Discord has forbidden our answer."""
    lacking = series(missing(interaction, PERMISSIONS)) or "permission to post"
    return (
        f"I am not allowed to post that here. Ask a moderator to give me {lacking} in this "
        "channel, or use me in a direct message. Your game is saved."
    )
