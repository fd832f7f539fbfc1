"""The one way out: first answers, edits, boards and notices."""

import logging
from collections.abc import Collection
from typing import assert_never

import discord
from msgspec.structs import replace

from escape.common.errors import StorageError
from escape.screens.model import Diversion, Screen
from escape.screens.plates import without_picture
from escape.services.pipeline.boards import Ping, Retired
from escape.services.pipeline.exchange import Edit, Later, OpenForm, Post, Reply
from escape.services.wiring import Services

from . import failures, parcels, render, wire
from .failures import NETWORK_ERRORS
from .wire import Parcel

log = logging.getLogger("escape.replies")

RUSH = 60  # answers on their way at once


class Sender:
    """Delivers replies, and keeps the boards' scheduler told of what their messages hold."""

    def __init__(self, bot: discord.Client, services: Services) -> None:
        self._bot, self._boards = bot, services.boards
        self._painter, self._preferences = services.painter, services.preferences
        self._in_flight = 0

    async def _pack(
        self, screen: Screen, held: Collection[str], interaction: discord.Interaction | None
    ) -> Parcel:
        """A screen with its picture if that is wanted, allowed and ready, or else in words."""
        allowed = interaction.app_permissions if interaction and interaction.guild_id else None
        may_embed, drawn = allowed is None or allowed.embed_links, None
        if picture := screen.picture:
            user = interaction.user.id if interaction else None
            is_wanted = picture.is_needed or self._preferences.shows_pictures(screen, user)
            if not (may_embed and is_wanted and parcels.holds_picture(screen, held)):
                may_send = may_embed and (allowed is None or allowed.attach_files)
                # In a rush, our own art waits for the next press. An author's may be the question.
                is_calm = self._in_flight <= RUSH or picture.in_words
                if may_send and is_wanted and is_calm and not picture.folded:
                    drawn = await self._painter.paint(picture)
                if drawn is None:
                    screen = without_picture(screen, is_late=may_send and is_wanted)
        return parcels.pack(screen, drawn, may_embed=may_embed)

    async def deliver(self, interaction: discord.Interaction, reply: Reply) -> None:
        """Answer an interaction."""
        self._in_flight += 1
        try:
            await self._deliver(interaction, reply)
        finally:
            self._in_flight -= 1

    async def _deliver(self, interaction: discord.Interaction, reply: Reply) -> None:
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
                await interaction.response.defer(ephemeral=True, thinking=not reply.in_place)
                async for post in reply.posts:
                    await self.deliver(interaction, post)
            case _:
                assert_never(reply)

    async def _post(
        self, interaction: discord.Interaction, screen: Screen, *, public: bool
    ) -> None:
        parcel = await self._pack(screen, (), interaction)
        message = await wire.post(interaction, parcel, private=screen.confidential or not public)
        if screen.board:
            self._note_picture(screen, parcel)
            self._boards.is_current(screen.board, message)

    async def _edit(self, interaction: discord.Interaction, screen: Screen) -> None:
        message = interaction.message
        public = message is not None and not message.flags.ephemeral
        if screen.confidential and public:
            await self._post(interaction, screen, public=False)
            return
        held = parcels.files_on(message) if screen.picture else ()
        parcel = await self._pack(screen, held, interaction)
        try:
            await wire.update(interaction, parcel)
            self._note_picture(screen, parcel)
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
                if not (
                    spot.message
                    and await self._edit_board(spot.channel, spot.message, screen, held)
                ):
                    boards.is_current(board, await self._to_channel(spot.channel, screen, ()))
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

    async def _to_channel(
        self, channel: int, screen: Screen, held: Collection[str], editing: int | None = None
    ) -> int:
        parcel = await self._pack(screen, held, None)
        try:
            message = await wire.to_channel(self._bot, channel, parcel, editing=editing)
        except discord.Forbidden:
            if not (screen.picture and parcel.uploads):
                raise
            # Unprompted, we do not know whether we may attach files until we try.
            return await self._to_channel(channel, replace(screen, picture=None), (), editing)
        self._note_picture(screen, parcel)
        return message

    def _note_picture(self, screen: Screen, parcel: Parcel) -> None:
        if screen.board and screen.picture and parcel.message.get("attachments") != []:
            self._boards.note_picture(screen.board, screen.picture.name)

    async def _edit_board(
        self, channel: int, message: int, screen: Screen, held: list[str]
    ) -> bool:
        try:
            await self._to_channel(channel, screen, held, message)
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
