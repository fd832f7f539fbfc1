"""`/help` and `/privacy`."""

from collections.abc import Mapping

import discord
from discord import app_commands

from escape.screens.help import help_screen
from escape.screens.model import Verb
from escape.services.records import privacy

from .base import GameCog, Handler
from .custom_ids import Press, UnknownButton
from .replies import actor_of, redraw, send


class About(GameCog):
    """Explains the game, and what it keeps."""

    @app_commands.command(description="How to play")
    async def help(self, interaction: discord.Interaction) -> None:
        await send(interaction, help_screen(self.services.teacher.teaches(actor_of(interaction))))

    @app_commands.command(name="privacy", description="See, export or delete your data")
    async def show_privacy(self, interaction: discord.Interaction) -> None:
        await send(interaction, privacy.overview())

    def handlers(self) -> Mapping[Verb, Handler]:
        return {Verb.PRIVACY: self._privacy}

    async def _privacy(self, interaction: discord.Interaction, press: Press) -> None:
        user = interaction.user.id
        match press.value:
            case privacy.SHOW:
                await redraw(interaction, privacy.overview())
            case privacy.ASK:
                await redraw(interaction, privacy.confirmation())
            case privacy.DELETE:
                self.count_as_command(interaction)
                await redraw(interaction, self.services.privacy.delete(user))
            case privacy.EXPORT:
                self.count_as_command(interaction)
                await send(interaction, self.services.privacy.export(user))
            case _:
                raise UnknownButton
