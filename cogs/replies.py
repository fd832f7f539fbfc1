"""Answering an interaction, including when something has gone wrong."""

import io
import logging
from typing import Any

import aiohttp
import discord

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.common.wording import shorten
from escape.screens.model import Diversion, Screen

from . import permissions, render, wire
from .markdown import escape

log = logging.getLogger("escape.replies")

UNKNOWN_MESSAGE = 10008
TOO_LATE = (10062, 10015, 50027, 40060)  # the token is dead or spent: no answer can arrive
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)

APOLOGY = "Sorry, something went wrong on our side. Your game is safe, so please try again."
NOT_SHOWN = (
    "Discord did not take my answer, but your game is saved. "
    "Press any of its buttons to see where you stand, or run the command again."
)


def actor_of(interaction: discord.Interaction) -> Actor:
    """Who is behind an interaction."""
    user, allowed, message = interaction.user, interaction.permissions, interaction.message
    manager, via = (
        allowed.manage_guild,
        message.id if message and not message.flags.ephemeral else None,
    )
    moderator = manager or allowed.manage_messages
    return Actor(user.id, user.display_name, interaction.guild_id, manager, moderator, via)


def _render(interaction: discord.Interaction, screen: Screen) -> render.Json:
    may_embed = interaction.guild_id is None or interaction.app_permissions.embed_links
    return render.message(screen, may_embed=may_embed)


async def _post(interaction: discord.Interaction, **arguments: Any) -> int | None:
    if interaction.response.is_done():
        await interaction.followup.send(**arguments)
        return None
    return (await interaction.response.send_message(**arguments)).message_id


async def send(
    interaction: discord.Interaction, screen: Screen, *, private: bool = True
) -> int | None:
    """Answer with a new message. Returns its id, if this was the first answer."""
    return await _post(
        interaction,
        ephemeral=private or screen.confidential,
        files=[discord.File(io.BytesIO(file.data), file.name) for file in screen.files],
        **wire.arguments(_render(interaction, screen)),
    )


def _pressed_in_private(interaction: discord.Interaction) -> bool:
    return interaction.message is None or interaction.message.flags.ephemeral


async def redraw(interaction: discord.Interaction, screen: Screen) -> int | None:
    """Answer a press by editing its message. Returns the id of any new one sent instead."""
    if screen.confidential and not _pressed_in_private(interaction):
        return await send(interaction, screen)
    try:
        await wire.update(interaction, _render(interaction, screen))
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        # The message was deleted under the press, or while its modal was open.
        return await send(interaction, screen, private=_pressed_in_private(interaction))
    return None


async def tell(interaction: discord.Interaction, notice: str) -> None:
    """Say something to this person alone."""
    content = shorten(escape(notice), render.CONTENT)
    await _post(interaction, content=content, ephemeral=True)


async def explain(interaction: discord.Interaction, error: Exception) -> None:
    """Turn any failure into a private word, so that no press ends unanswered."""
    if isinstance(error, Refusal):
        notice = str(error)
    elif isinstance(error, NETWORK_ERRORS):
        # The library's own message can hold the request's address, and so its token.
        code = error.code if isinstance(error, discord.HTTPException) else 0
        status = getattr(error, "status", 0)
        level = logging.ERROR if status == 400 and code not in TOO_LATE else logging.WARNING
        detail = getattr(error, "text", type(error).__name__)
        log.log(level, "Discord did not take an answer: %s %s", status, detail)
        if code in TOO_LATE:
            return
        notice = NOT_SHOWN
        if isinstance(error, discord.Forbidden):
            notice = permissions.complaint(interaction)
    else:
        log.error("An interaction failed", exc_info=error)
        notice = APOLOGY
    try:
        if isinstance(error, Diversion):
            await send(interaction, error.screen)
        else:
            await tell(interaction, notice)
    except NETWORK_ERRORS as second:
        log.warning("A private notice could not be delivered: %s", type(second).__name__)
