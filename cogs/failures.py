"""What to make of an error, so that no press ends unanswered."""

import logging

import aiohttp
import discord

from escape.common.errors import Refusal, StorageError, Unreadable

from . import permissions

log = logging.getLogger("escape.replies")

UNKNOWN_MESSAGE = 10008
TOO_MANY_OLD_EDITS = 30046
TOO_LATE = (10062, 10015, 50027, 40060)  # the token is dead or spent: no answer can arrive
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)

APOLOGY = "Sorry, something went wrong on our side. Your game is safe, so please try again."
DAMAGED = (
    "Sorry, the saved copy of that room is damaged. Adding its file again with /room add mends "
    "it, and so can whoever runs the bot, from a backup."
)
NOT_SHOWN = (
    "Discord did not take my answer, but your game is saved. "
    "Press any of its buttons to see where you stand, or run the command again."
)


def notice_for(interaction: discord.Interaction, error: Exception) -> str | None:
    """Log an error if it needs that, and say what to tell the person, if anything can arrive."""
    if isinstance(error, Refusal | StorageError):
        return str(error)
    if isinstance(error, Unreadable):
        log.error("A saved room is unreadable: %s", error)
        return DAMAGED
    if not isinstance(error, NETWORK_ERRORS):
        log.error("An interaction failed", exc_info=error)
        return APOLOGY
    # The library's own message can hold the request's address, and so its token.
    code = error.code if isinstance(error, discord.HTTPException) else 0
    status = getattr(error, "status", 0)
    level = logging.ERROR if status == 400 and code not in TOO_LATE else logging.WARNING
    detail = getattr(error, "text", type(error).__name__)
    log.log(level, "Discord did not take an answer: %s %s", status, detail)
    if code in TOO_LATE:
        return None
    return permissions.complaint(interaction) if isinstance(error, discord.Forbidden) else NOT_SHOWN


def message_is_gone(error: discord.NotFound) -> bool:
    """Whether what was not found is the message that we tried to edit."""
    return error.code == UNKNOWN_MESSAGE


def is_final(error: Exception) -> bool:
    """Whether trying again would only be refused again, which Discord counts against us."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (400, 403, 404) and error.code != TOO_MANY_OLD_EDITS
