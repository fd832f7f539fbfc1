"""Keeping boards up to date: as the bot where it may, and else by the token of a recent press."""

import logging
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import NamedTuple

import discord

from escape.common.errors import StorageError
from escape.screens.model import Screen
from escape.services.pipeline.boards import Ping, Retired
from escape.services.wiring import Services

from . import failures, permissions, render, wire
from .failures import NETWORK_ERRORS
from .interaction import Interaction
from .wire import Parcel

log = logging.getLogger("escape.replies")

TOKEN_SECONDS = 14.5 * 60  # Discord allows 15 minutes
RETRY_SECONDS = 60  # between tries as the bot while a token will do, as refusals count against us
CUT_OFF_REMEMBERED = 4096

Carrier = Callable[[Parcel], Awaitable[int]]
# Packs a screen, given the files that its message holds, and hands it to a carrier.
Send = Callable[[Screen, Collection[str], Interaction | None, Carrier], Awaitable[int]]


class _Token(NamedTuple):
    """An interaction that can edit a board's message for a while."""

    interaction: Interaction
    since: float


class _CutOff(NamedTuple):
    """A board whose message the bot was not allowed to edit."""

    board: int
    refused_at: float


class BoardSender:
    """Draws what the boards' scheduler asks for."""

    def __init__(self, bot: discord.Client, services: Services, send: Send) -> None:
        self._bot, self._boards, self._clock = bot, services.boards, services.clock
        self._send = send
        # Both are by message, oldest first.
        self._tokens: dict[int, _Token] = {}
        self._cut_off: dict[int, _CutOff] = {}

    def keep_token(self, message: int, interaction: Interaction) -> None:
        """Note that an interaction has just posted or edited a board's message."""
        now = self._clock()
        self._tokens.pop(message, None)
        self._tokens[message] = _Token(interaction, now)
        while self._tokens[oldest := next(iter(self._tokens))].since < now - TOKEN_SECONDS:
            del self._tokens[oldest]

    def _token(self, message: int, within: float = TOKEN_SECONDS) -> Interaction | None:
        token = self._tokens.get(message)
        return token.interaction if token and token.since >= self._clock() - within else None

    async def draw(self, board: int, asker: Interaction | None = None) -> None:
        """Bring a board's message up to date. If it is missing, post it, if need be by `asker`."""
        boards = self._boards
        try:
            if (work := boards.to_draw(board)) is None:
                return
            spot, screen = work
            held = boards.files_on(board)
            with boards.drawing(screen):
                if not await self._edit(board, spot.channel, spot.message, screen, held):
                    await self._post(board, spot.channel, screen, asker)
        except (*NETWORK_ERRORS, StorageError) as error:
            log.warning("Board %x was not drawn: %s", board, getattr(error, "text", type(error)))
            if failures.is_barred(error):
                boards.set_aside(board)
            elif failures.is_final(error):
                boards.let_go(board)
            else:
                boards.drawn(board, failed=True)
        except Exception:
            boards.let_go(board)
            raise
        else:
            boards.drawn(board)

    async def _post(
        self, board: int, channel: int, screen: Screen, asker: Interaction | None
    ) -> None:
        try:
            message = await self._send(
                screen, (), None, partial(wire.to_channel, self._bot, channel)
            )
        except discord.HTTPException as error:
            if not (asker and failures.is_final(error)):
                raise
            message = await self._send(screen, (), asker, partial(wire.post, asker, private=False))
            self.keep_token(message, asker)
            self._boards.is_current(board, message)
            await self._note_cut_off(board, message)
        else:
            self._boards.is_current(board, message)

    async def _edit(
        self, board: int, channel: int, message: int | None, screen: Screen, held: list[str]
    ) -> bool:
        """False if there is no message to edit."""
        if message is None:
            return False
        try:
            await self._edit_somehow(board, channel, message, screen, held)
        except discord.NotFound as error:
            if error.code not in (failures.UNKNOWN_MESSAGE, failures.UNKNOWN_CHANNEL):
                raise
            self._boards.note_gone(board, message)
            if error.code == failures.UNKNOWN_CHANNEL:
                raise
            return False
        return True

    async def _edit_somehow(
        self, board: int, channel: int, message: int, screen: Screen, held: list[str]
    ) -> None:
        cut_off, token = self._cut_off.get(message), self._token(message)
        if not (token and cut_off and self._clock() < cut_off.refused_at + RETRY_SECONDS):
            try:
                await self._send(screen, held, None, partial(self._edit_as_bot, channel, message))
            except discord.HTTPException as error:
                if not failures.is_barred(error):
                    raise
                await self._note_cut_off(board, message)
                if token is None:
                    raise
            else:
                self._cut_off.pop(message, None)
                return
        try:
            await self._send(screen, held, token, partial(wire.edit, token, message))
        except discord.HTTPException as error:
            if failures.is_final(error):
                self._tokens.pop(message, None)
            raise

    async def _edit_as_bot(self, channel: int, message: int, parcel: Parcel) -> int:
        try:
            return await wire.to_channel(self._bot, channel, parcel, editing=message)
        except discord.HTTPException as error:
            if error.code != failures.ARCHIVED:
                raise
        # A thread goes to sleep long before homework is due, and an edit does not wake it.
        await wire.reopen_thread(self._bot, channel)
        return await wire.to_channel(self._bot, channel, parcel, editing=message)

    async def _note_cut_off(self, board: int, message: int) -> None:
        """The first time, tell whoever last used the board what that means and what to do."""
        is_news = self._cut_off.pop(message, None) is None
        self._cut_off[message] = _CutOff(board, self._clock())
        if len(self._cut_off) > CUT_OFF_REMEMBERED:
            del self._cut_off[next(iter(self._cut_off))]
        if not (is_news and (token := self._token(message))):
            return
        invite = permissions.invite_link(self._bot) if token.lacks_bot else None
        notice = render.notice(permissions.cut_off(token), invite=invite)
        try:
            await wire.post(token, Parcel(notice), private=True)
        except NETWORK_ERRORS as error:
            log.info("A notice was not delivered: %s", getattr(error, "text", type(error)))

    async def renew(self, interaction: Interaction) -> None:
        """If a press is on a board that is cut off, spend its first answer on that board.

        That gives a new token for the board, and the press's own reply can follow.
        """
        message = interaction.message
        if message is None or (cut_off := self._cut_off.get(message.id)) is None:
            return
        if interaction.is_answered or self._token(message.id, within=RETRY_SECONDS):
            return
        try:
            self._boards.recheck(cut_off.board)
            work = self._boards.to_draw(cut_off.board)
            if work is None or work[0].message != message.id:
                return
            held = self._boards.files_on(cut_off.board)
            with self._boards.drawing(work[1]):
                await self._send(work[1], held, interaction, partial(wire.update, interaction))
            self.keep_token(message.id, interaction)
        except (*NETWORK_ERRORS, StorageError) as error:
            log.info("A board was not renewed: %s", getattr(error, "text", type(error)))

    async def announce(self, notice: Ping | Retired) -> None:
        """Send a ping, or blank an old copy of a board. Neither is worth a later try."""
        if isinstance(notice, Retired):
            parcel = Parcel({**render.notice(notice.words), "attachments": []})
            editing, token = notice.message, self._token(notice.message)
        else:
            parcel, editing = Parcel(render.ping(notice.users, notice.words)), None
            token = None
        try:
            try:
                await wire.to_channel(self._bot, notice.channel, parcel, editing=editing)
            except discord.Forbidden:
                if token and editing:
                    await wire.edit(token, editing, parcel)
                elif not editing and (token := self._token_in(notice.channel)):
                    await wire.post(token, parcel, private=False)
                else:
                    raise
        except NETWORK_ERRORS as error:
            log.info("A notice was not delivered: %s", getattr(error, "text", type(error)))

    def _token_in(self, channel: int) -> Interaction | None:
        newest_first = filter(None, map(self._token, reversed(self._tokens)))
        return next((token for token in newest_first if token.channel_id == channel), None)
