"""What to make of an error, so that no press ends unanswered."""

import logging

import aiohttp
import discord

from escape.common.errors import Refusal, StorageError, Unreadable

from . import permissions
from .interaction import Interaction

log = logging.getLogger("escape.replies")

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
NO_ACCESS, ARCHIVED, LOCKED = 50001, 50083, 160005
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


def notice_for(interaction: Interaction, error: Exception) -> str | None:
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


def is_final(error: Exception) -> bool:
    """Whether trying again would only be refused again, which Discord counts against us."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (400, 401, 403, 404, 413) and error.code != TOO_MANY_OLD_EDITS


def is_barred(error: Exception) -> bool:
    """Whether the way to a message is shut, though a new token or a moderator may open it."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (401, 403) or error.code in (ARCHIVED, LOCKED, *TOO_LATE)


def may_be_for_files(error: discord.HTTPException) -> bool:
    """Whether a message that was refused might be taken without its files."""
    other_causes = (NO_ACCESS, ARCHIVED, LOCKED, TOO_MANY_OLD_EDITS, *TOO_LATE)
    return error.status in (400, 403, 413) and error.code not in other_causes
