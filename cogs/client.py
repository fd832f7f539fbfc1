"""The bot: its cogs, and the one door through which every press and command comes."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from escape.common.errors import Refusal, SetupError
from escape.config import Config
from escape.screens.model import Verb
from escape.services.wiring import Services

from . import custom_ids
from .about import About
from .base import Handler
from .challenges import Challenges
from .moves import Moves
from .parties import Parties
from .permissions import PERMISSIONS
from .records import Records
from .replies import explain
from .rooms import Rooms
from .solo import Solo
from .upkeep import Upkeep

log = logging.getLogger("escape.bot")

COGS = (Moves, Solo, Records, Rooms, Parties, Challenges, About, Upkeep)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree["EscapeBot"]):
    """Slash commands, behind the flood gate and with private failures."""

    async def interaction_check(self, interaction: discord.Interaction["EscapeBot"]) -> bool:
        if interaction.type is discord.InteractionType.application_command:
            services = self.client.services
            try:
                services.flood.admit(interaction.user.id, services.clock())
            except Refusal as refusal:
                await explain(interaction, refusal)
                return False
        return True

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
        await explain(interaction, cause)


class EscapeBot(commands.AutoShardedBot):
    """The Discord client."""

    def __init__(self, services: Services, config: Config) -> None:
        shards: dict[str, Any] = {"shard_count": config.shard_count}
        super().__init__(
            command_prefix=[],
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **shards,
        )
        self.services = services
        self._only_server = config.guild_id
        self.handlers: dict[Verb, Handler] = {}

    async def setup_hook(self) -> None:
        for make in COGS:
            cog = make(self, self.services)
            await self.add_cog(cog)
            self.handlers.update(cog.handlers())
        assert self.application_id
        invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)
        await self._sync_commands(invite)

    async def _sync_commands(self, invite: str) -> None:
        server = discord.Object(self._only_server) if self._only_server else None
        if server:
            self.tree.copy_global_to(guild=server)
        try:
            synced = await self.tree.sync(guild=server)
        except (discord.Forbidden, discord.NotFound):
            if server is None:
                raise
            raise SetupError(
                "The bot is not in the server that DISCORD_GUILD_ID names: check the id, or "
                f"invite it with {invite}"
            ) from None
        log.info("Synced %d commands %s", len(synced), "to one server" if server else "globally")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Answer a button or a modal, whichever run of the bot sent it."""
        if interaction.type not in _PRESSES:
            return
        data: Any = interaction.data
        try:
            press = custom_ids.decode(data["custom_id"])
            await self.handlers[press.verb](interaction, press)
        except Exception as error:
            await explain(interaction, error)
