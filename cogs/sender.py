"""The one way out: first answers, edits, boards and notices."""

import logging
from typing import assert_never

import discord

from escape.common.errors import StorageError
from escape.screens.model import Diversion, Screen
from escape.services.pipeline.boards import Boards, Ping, Retired
from escape.services.pipeline.exchange import Edit, Later, OpenForm, Post, Reply

from . import failures, parcels, render, wire
from .failures import NETWORK_ERRORS
from .wire import Parcel

log = logging.getLogger("escape.replies")


class Sender:
    """Delivers replies, and keeps the boards' scheduler told of what their messages hold."""

    def __init__(self, bot: discord.Client, boards: Boards) -> None:
        self._bot, self._boards = bot, boards

    async def deliver(self, interaction: discord.Interaction, reply: Reply) -> None:
        """Answer an interaction."""
        match reply:
            case Edit():
                with self._boards.drawing(reply.screen):
                    await self._edit(interaction, reply.screen)
            case Post():
                with self._boards.drawing(reply.screen):
                    await self._post(interaction, reply.screen, public=reply.public)
                if reply.then_board:
                    await self.draw_board(reply.then_board)
            case OpenForm():
                await wire.ask(interaction, render.modal(reply))
            case Later():
                await interaction.response.defer(ephemeral=True, thinking=True)
                async for post in reply.posts:
                    await self.deliver(interaction, post)
            case _:
                assert_never(reply)

    async def _post(
        self, interaction: discord.Interaction, screen: Screen, *, public: bool
    ) -> None:
        parcel = parcels.pack(screen, may_embed=_may_embed(interaction))
        message = await wire.post(interaction, parcel, private=screen.confidential or not public)
        if screen.board:
            self._boards.is_current(screen.board, message)

    async def _edit(self, interaction: discord.Interaction, screen: Screen) -> None:
        message = interaction.message
        public = message is not None and not message.flags.ephemeral
        if screen.confidential and public:
            await self._post(interaction, screen, public=False)
            return
        held = parcels.files_on(message) if screen.picture else ()
        try:
            await wire.update(
                interaction, parcels.pack(screen, held, may_embed=_may_embed(interaction))
            )
        except discord.NotFound as error:
            if not failures.message_is_gone(error):
                raise
            # The message was deleted under the press, or while its form was open.
            await self._post(interaction, screen, public=public)

    async def explain(self, interaction: discord.Interaction, error: Exception) -> None:
        """Turn any failure into a private word."""
        try:
            if isinstance(error, Diversion):
                await self._post(interaction, error.screen, public=False)
            elif notice := failures.notice_for(interaction, error):
                await wire.post(interaction, Parcel(render.notice(notice)), private=True)
        except NETWORK_ERRORS as second:
            log.warning("A private notice could not be delivered: %s", type(second).__name__)

    async def draw_board(self, board: int) -> None:
        """Bring a board's message up to date, posting it if it is not there."""
        boards = self._boards
        try:
            if (work := boards.to_draw(board)) is None:
                return
            spot, screen = work
            held = boards.files_on(board)
            with boards.drawing(screen):
                if not await self._edit_board(spot.channel, spot.message, screen, held):
                    posted = await wire.to_channel(self._bot, spot.channel, parcels.pack(screen))
                    boards.is_current(board, posted)
        except (*NETWORK_ERRORS, StorageError) as error:
            log.warning("Board %x was not drawn: %s", board, getattr(error, "text", type(error)))
            if failures.is_final(error):
                boards.let_go(board)
            else:
                boards.drawn(board, failed=True)
        except Exception:
            boards.let_go(board)
            raise
        else:
            boards.drawn(board)

    async def _edit_board(
        self, channel: int, message: int | None, screen: Screen, held: list[str]
    ) -> bool:
        if message is None:
            return False
        try:
            await wire.to_channel(self._bot, channel, parcels.pack(screen, held), editing=message)
        except discord.NotFound as error:
            if not failures.message_is_gone(error):
                raise
            return False
        return True

    async def announce(self, notice: Ping | Retired) -> None:
        """Send a ping, or blank an old copy of a board. Neither is worth a second try."""
        message: render.Json
        editing = None
        if isinstance(notice, Retired):
            message, editing = {**render.notice(notice.words), "attachments": []}, notice.message
        else:
            message = render.ping(notice.users, notice.words)
        try:
            await wire.to_channel(self._bot, notice.channel, Parcel(message), editing=editing)
        except NETWORK_ERRORS as error:
            log.info("A notice was not delivered: %s", getattr(error, "text", type(error)))


def _may_embed(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.embed_links
