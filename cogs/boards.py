"""Carrying out the scheduler's unprompted edits and pings."""

import logging

import discord

from escape.services.pipeline.boards import Boards, Ping, Retired
from escape.storage.database import StorageError

from . import render, wire
from .replies import NETWORK_ERRORS, UNKNOWN_MESSAGE

log = logging.getLogger("escape.boards")

TOO_MANY_OLD_EDITS = 30046


async def draw_board(bot: discord.Client, boards: Boards, board: int) -> None:
    """Bring a board's message up to date, posting it if it is not there."""
    try:
        if (work := boards.to_draw(board)) is None:
            return
        place, screen = work
        channel = bot.get_partial_messageable(place.channel)
        arguments = wire.arguments(render.message(screen))
        with boards.drawing(screen):
            if place.message is None or not await _edit(channel, place.message, arguments):
                boards.is_current(board, (await channel.send(**arguments)).id)
    except (*NETWORK_ERRORS, StorageError) as error:
        log.warning("Board %x could not be drawn: %s", board, getattr(error, "text", type(error)))
        if _is_final(error):
            boards.let_go(board)
        else:
            boards.drawn(board, failed=True)
    except Exception:
        boards.let_go(board)
        raise
    else:
        boards.drawn(board)


async def _edit(channel: discord.PartialMessageable, message: int, arguments: render.Json) -> bool:
    try:
        await channel.get_partial_message(message).edit(**arguments)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        return False
    return True


def _is_final(error: Exception) -> bool:
    """Whether trying again would only be refused again, which Discord counts against us."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (400, 403, 404) and error.code != TOO_MANY_OLD_EDITS


async def deliver(bot: discord.Client, notice: Ping | Retired) -> None:
    """Send a ping, or blank an old copy of a board. Neither is worth a second try."""
    channel = bot.get_partial_messageable(notice.channel)
    try:
        if isinstance(notice, Retired):
            await channel.get_partial_message(notice.message).edit(
                content=notice.words, embed=None, view=None
            )
            return
        mentions = " ".join(f"<@{user}>" for user in notice.users)
        only_them = discord.AllowedMentions(users=[discord.Object(user) for user in notice.users])
        only_them.everyone = only_them.roles = False
        await channel.send(f"{mentions} {notice.words}", allowed_mentions=only_them)
    except NETWORK_ERRORS as error:
        log.info("A notice was not delivered: %s", getattr(error, "text", type(error)))
