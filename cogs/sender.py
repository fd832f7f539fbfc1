"""The one way out: first answers, edits, boards and notices."""

import logging
from collections.abc import Collection, Mapping
from functools import partial
from typing import assert_never

import discord
from msgspec.structs import replace

from escape.common.errors import BadInput, NeedsBot
from escape.screens.model import Diversion, Screen, text
from escape.screens.plates import without_picture
from escape.services.pipeline.exchange import Edit, Later, OpenForm, Post, Reply
from escape.services.wiring import Services

from . import failures, parcels, permissions, render, wire
from .board_sender import BoardSender, Carrier
from .failures import NETWORK_ERRORS
from .interaction import Interaction
from .markdown import NO_MENTIONS
from .turnstile import Turnstile
from .wire import Parcel

log = logging.getLogger("escape.replies")

RUSH = 60  # answers on their way at once
FILES_REFUSED = (
    "⚠️ Discord would not take the files that go with this. If you need them, ask a moderator "
    "to give me Attach Files here, or try in another channel."
)


class Sender:
    """Delivers replies, and keeps the boards' scheduler told of what their messages hold."""

    def __init__(self, bot: discord.Client, services: Services, turnstile: Turnstile) -> None:
        self._bot, self._boards = bot, services.boards
        self._painter, self._preferences = services.painter, services.preferences
        self._turnstile, self._in_flight = turnstile, 0
        self._board_sender = BoardSender(bot, services, self._send)
        self.draw_board, self.announce = self._board_sender.draw, self._board_sender.announce
        # The commands that can be tapped, once Discord has given their ids.
        self.mentions_in_servers = self.mentions_elsewhere = NO_MENTIONS

    def _mentions(self, interaction: Interaction | None) -> Mapping[str, str]:
        if interaction and (not interaction.guild_id or interaction.is_visit):
            return self.mentions_elsewhere
        return self.mentions_in_servers

    async def _pack(
        self, screen: Screen, held: Collection[str], interaction: Interaction | None
    ) -> Parcel:
        """A screen with its picture if that is wanted, allowed and ready, or else in words."""
        may_embed, drawn = permissions.allows(interaction, permissions.EMBED), None
        if picture := screen.picture:
            user = interaction.user_id if interaction else None
            is_wanted = picture.is_needed or self._preferences.shows_pictures(screen, user)
            if not (may_embed and is_wanted and parcels.holds_picture(screen, held)):
                may_send = may_embed and permissions.allows(interaction, permissions.ATTACH)
                # In a rush, our own art waits for the next press. An author's may be the question.
                is_rush = self._in_flight > RUSH or self._turnstile.has_queue
                is_due = picture.in_words or not is_rush
                if may_send and is_wanted and is_due and not picture.folded:
                    drawn = await self._painter.paint(picture)
                if drawn is None:
                    screen = without_picture(screen, is_late=may_send and is_wanted)
        return parcels.pack(
            screen, drawn, may_embed=may_embed, mentions=self._mentions(interaction)
        )

    async def _send(
        self,
        screen: Screen,
        held: Collection[str],
        interaction: Interaction | None,
        carry: Carrier,
    ) -> int:
        """Send a screen, without its files if Discord refuses them. Returns its message's id."""
        parcel = await self._pack(screen, held, interaction)
        try:
            message = await carry(parcel)
        except discord.HTTPException as error:
            if not (parcel.uploads and failures.may_be_for_files(error)):
                raise
            log.warning("Discord refused a message with files: %s %s", error.status, error.text)
            return await carry(await self._pack(_without_files(screen), (), interaction))
        if screen.board and screen.picture and parcel.message.get("attachments") != []:
            self._boards.note_picture(screen.board, screen.picture.name)
        return message

    async def deliver(self, interaction: Interaction, reply: Reply) -> None:
        """Answer an interaction."""
        self._in_flight += 1
        try:
            match reply:
                case Edit() if not (reply.then_board or reply.screen.board):  # nearly every press
                    await self._edit(interaction, reply.screen)
                case Edit() | Post():
                    await self._show(interaction, reply)
                case OpenForm():
                    await wire.ask(interaction, render.modal(reply))
                case Later():
                    await self._deliver_later(interaction, reply)
                case _:
                    assert_never(reply)
        finally:
            self._in_flight -= 1

    async def _deliver_later(self, interaction: Interaction, reply: Later) -> None:
        await wire.defer(interaction, in_place=reply.in_place)
        failure = None
        async for post in reply.posts:
            try:
                await self.deliver(interaction, post)
            except NETWORK_ERRORS as error:  # a lost preview must not cost the panel and the card
                failure = error
        if failure:
            raise failure

    async def _show(self, interaction: Interaction, reply: Edit | Post) -> None:
        with self._boards.drawing(reply.screen):
            if isinstance(reply, Edit):
                message = await self._edit(interaction, reply.screen)
            else:
                message = await self._post(interaction, reply.screen, public=reply.public)
        if board := reply.then_board:
            await self.draw_board(board, interaction)
            if reply.if_unposted and not self._boards.is_posted(board):
                carry = partial(wire.edit, interaction, message)
                await self._send(reply.if_unposted, (), interaction, carry)

    async def _post(self, interaction: Interaction, screen: Screen, *, public: bool) -> int:
        await self._board_sender.renew(interaction)
        carry = partial(wire.post, interaction, private=screen.confidential or not public)
        message = await self._send(screen, (), interaction, carry)
        if screen.board:
            self._board_sender.keep_token(message, interaction)
            self._boards.is_current(screen.board, message)
        return message

    async def _edit(self, interaction: Interaction, screen: Screen) -> int:
        message = interaction.message
        public = message is not None and message.is_public
        if screen.confidential and public:
            return await self._post(interaction, screen, public=False)
        held = message.files() if message and screen.picture else ()
        try:
            edited = await self._send(screen, held, interaction, partial(wire.update, interaction))
        except discord.NotFound as error:
            if error.code != failures.UNKNOWN_MESSAGE:
                raise
            # The message was deleted under the press, or while its form was open.
            return await self._post(interaction, screen, public=public)
        if screen.board:
            self._board_sender.keep_token(edited, interaction)
        return edited

    async def explain(self, interaction: Interaction, error: Exception) -> None:
        """Turn any failure into a private word."""
        try:
            if isinstance(error, Diversion):
                await self._post(interaction, error.screen, public=False)
            elif words := failures.notice_for(interaction, error):
                await self._board_sender.renew(interaction)
                await wire.post(interaction, self._notice(interaction, error, words), private=True)
        except NETWORK_ERRORS as second:
            log.warning("A private notice could not be delivered: %s", type(second).__name__)

    def _notice(self, interaction: Interaction, error: Exception, words: str) -> Parcel:
        # What is wrong with an answer may be told in its author's words, or in the player's.
        mentions = NO_MENTIONS if isinstance(error, BadInput) else self._mentions(interaction)
        invite = permissions.invite_link(self._bot) if isinstance(error, NeedsBot) else None
        return Parcel(render.notice(words, mentions, invite=invite))


def _without_files(screen: Screen) -> Screen:
    if screen.picture:
        screen = without_picture(screen, is_late=False)
    if screen.files:
        screen = replace(screen, files=(), blocks=[text(FILES_REFUSED), *screen.blocks])
    return screen
