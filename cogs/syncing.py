"""Telling Discord which commands there are."""

import asyncio
import hashlib
import json
import logging
from contextlib import suppress

import discord
from discord.ext import commands

from escape.common.errors import SetupError, StorageError
from escape.services.wiring import Services

from . import permissions, wire
from .failures import NETWORK_ERRORS
from .render import Json

log = logging.getLogger("escape.bot")

PATIENCE = 20  # seconds, for a sync that would change nothing
_SERVER_INSTALL, _OTHERS_DMS = 0, 2


def declarations(bot: commands.AutoShardedBot) -> list[Json]:
    """The commands as Discord's API takes them."""
    declared = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    for command in declared:
        del command["dm_permission"]  # deprecated: `contexts` says it
    return declared


def _for_servers_only(command: Json) -> Json:
    contexts = [context for context in command["contexts"] if context != _OTHERS_DMS]
    return command | {"integration_types": [_SERVER_INSTALL], "contexts": contexts}


async def _send(bot: discord.Client, declared: list[Json], server: int | None) -> dict[str, int]:
    if server is None:
        try:
            return await wire.set_commands(bot, declared, None)
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            log.warning(
                "Discord refused the commands (%s), so they are offered to servers only. For play "
                "anywhere, tick User Install on your application's Installation page, and restart.",
                error.text,
            )
    return await wire.set_commands(bot, [*map(_for_servers_only, declared)], server)


async def sync(
    bot: commands.AutoShardedBot, services: Services, server: int | None
) -> dict[str, int]:
    """Offer the commands in one server or everywhere, and return their ids by name."""
    declared = declarations(bot)
    digest = hashlib.sha256(json.dumps([bot.application_id, server, declared]).encode()).hexdigest()
    known = services.synced_ids(digest)
    try:
        async with asyncio.timeout(PATIENCE if known else None):
            ids = await _send(bot, declared, server)
    except NETWORK_ERRORS as error:
        if server and isinstance(error, discord.Forbidden | discord.NotFound):
            raise SetupError(
                "The bot is not in the server that DISCORD_GUILD_ID names: check the id, or "
                f"invite it with {permissions.invite_link(bot)}"
            ) from None
        if not known:
            raise
        why = getattr(error, "text", type(error).__name__)
        log.warning("The commands were not synced (%s), but they have not changed", why)
        return known
    log.info("Synced %d commands %s", len(ids), "to one server" if server else "globally")
    if ids != known:
        with suppress(StorageError):  # it is logged already, and only spares a later start
            services.note_sync(digest, ids)
    return ids
