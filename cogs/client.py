"""The bot: its cogs, and the way in for every press."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from escape.common.errors import Refusal, StorageError
from escape.config import Config
from escape.screens.controls import Verb
from escape.services.pipeline.exchange import OpenForm, Press
from escape.services.wiring import Services

from . import syncing, wire
from .about import About
from .challenges import Challenges
from .command_links import mentions_of
from .incoming import actor_of, press_of
from .interaction import PRESSES, Interaction, behind
from .parties import Parties
from .permissions import invite_link
from .records import Records
from .rooms import Rooms
from .sender import Sender
from .solo import SoloGames
from .turnstile import Turnstile
from .upkeep import Upkeep

log = logging.getLogger("escape.bot")

COGS = (SoloGames, Records, Rooms, Parties, Challenges, About, Upkeep)
PATIENCE = 0.5  # seconds in a queue, of Discord's three
# Only a first answer can be a form, so a press that is likely to ask for one is never put off.
_SELDOM_ASK = (Verb.ENROL, Verb.PICK, Verb.ACT, Verb.TOUCH)


class Tree(app_commands.CommandTree["EscapeBot"]):
    """Slash commands, with private failures."""

    async def on_error(
        self, interaction: discord.Interaction["EscapeBot"], error: app_commands.AppCommandError
    ) -> None:
        cause: Exception = error
        if isinstance(error, app_commands.CommandInvokeError):
            cause = error.original
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            cause = Refusal("That command has changed. Restart Discord to get the new one.")
        await self.client.sender.explain(behind(interaction), cause)


class EscapeBot(commands.AutoShardedBot):
    """The Discord client."""

    def __init__(self, services: Services, config: Config, *, warm: bool = False) -> None:
        shards: dict[str, Any] = {"shard_count": config.shard_count}
        super().__init__(
            command_prefix=[],
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            **shards,
        )
        self._turnstile = Turnstile()
        self.services, self.sender = services, Sender(self, services, self._turnstile)
        self._only_server, self._warm = config.guild_id, warm
        self._warming: asyncio.Task[None] | None = None
        wire.notice_departures(self)
        wire.take_interactions(self)

    async def close(self) -> None:
        if self._warming:
            self._warming.cancel()
        await self.services.painter.close()
        await self.services.workers.close()
        await super().close()

    async def setup_hook(self) -> None:
        if self._warm:
            self._warming = asyncio.create_task(self.services.painter.warm_up())
        for make in COGS:
            await self.add_cog(make(self, self.services, self.sender))
        log.info("Invite the bot to a server with %s", invite_link(self))
        ids = await syncing.sync(self, self.services, self._only_server)
        found = [one for one in self.tree.walk_commands() if isinstance(one, app_commands.Command)]
        self.sender.mentions_in_servers = mentions_of((one.qualified_name for one in found), ids)
        self.sender.mentions_elsewhere = mentions_of(
            (one.name for one in found if one.allowed_installs and one.allowed_installs.user), ids
        )

    async def on_arrival(self, interaction: Interaction) -> None:
        """Answer a button, a select or a form, whichever run of the bot sent it."""
        if interaction.lacks_bot and not interaction.is_visit:
            assert interaction.guild_id
            with suppress(StorageError):  # it is logged already
                self.services.note_commands_only(interaction.guild_id)
        if interaction.type not in PRESSES:
            return
        try:
            press = press_of(interaction)
            if not self._turnstile.admits_at_once():
                await self._queue(interaction, press)
            reply = self.services.press(actor_of(interaction), press)
            if isinstance(reply, OpenForm) and interaction.is_answered:
                reply = reply.offered()
            await self.sender.deliver(interaction, reply)
        except Exception as error:
            await self.sender.explain(interaction, error)

    async def _queue(self, interaction: Interaction, press: Press) -> None:
        """Wait in a crowd. Once the wait is long, all are told to hold on before any is served."""
        arrived_at = time.monotonic()
        await self._turnstile.wait(interaction.guild_id)
        if time.monotonic() - arrived_at > PATIENCE and press.verb in _SELDOM_ASK:
            await wire.defer(interaction, in_place=True)
            await self._turnstile.wait(interaction.guild_id, is_answered=True)
