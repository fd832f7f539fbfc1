"""Fetching a file that came with a command."""

import discord

from escape.errors import Refusal
from escape.text_files import require_size

from .replies import NETWORK_ERRORS


async def download(interaction: discord.Interaction, file: discord.Attachment, limit: int) -> bytes:
    """Refuse a file that is too large at once; otherwise defer privately and fetch it."""
    require_size(file.filename, file.size, limit)
    await interaction.response.defer(ephemeral=True, thinking=True)
    try:
        return await file.read()
    except NETWORK_ERRORS:
        raise Refusal("Discord would not give me that file. Please attach it again.") from None
