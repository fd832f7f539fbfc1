"""The buttons on a game's screen, in every mode."""

from collections.abc import Mapping

import discord

from escape.rules.games.state import Call, Move
from escape.screens.model import Verb

from . import render
from .base import GameCog, Handler
from .custom_ids import Press
from .replies import actor_of, redraw, send

CALLS = {
    Verb.HINT: Call.HINT,
    Verb.PASS: Call.PASS,
    Verb.MORE: Call.MORE,
    Verb.GIVE_UP: Call.GIVE_UP,
}


class Moves(GameCog):
    """Turns presses into moves."""

    def handlers(self) -> Mapping[Verb, Handler]:
        return {
            Verb.PICK: lambda interaction, press: self._move(interaction, press, press.number),
            **dict.fromkeys(CALLS, self._call),
            Verb.TYPE: self._type,
            Verb.ASK_TO_GIVE_UP: self._ask_to_give_up,
            Verb.SHOW: self._show,
            Verb.DEBRIEF: self._debrief,
        }

    async def _move(self, interaction: discord.Interaction, press: Press, move: Move) -> None:
        screen = self.services.referee.press(press.target, press.turn, move, actor_of(interaction))
        await self.draw(interaction, screen)

    async def _call(self, interaction: discord.Interaction, press: Press) -> None:
        await self._move(interaction, press, CALLS[press.verb])

    async def _type(self, interaction: discord.Interaction, press: Press) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await self._move(interaction, press, render.typed_answer(interaction))
            return
        screen = self.services.referee.press(press.target, press.turn, None, actor_of(interaction))
        if screen.prompt and screen.turn == press.turn:
            form = render.modal(screen.prompt, Verb.TYPE, screen.target, screen.turn)
            await interaction.response.send_modal(form)
        else:
            await self.draw(interaction, screen)

    async def _ask_to_give_up(self, interaction: discord.Interaction, press: Press) -> None:
        screen = self.services.referee.ask_to_give_up(press.target, actor_of(interaction))
        await redraw(interaction, screen)

    async def _show(self, interaction: discord.Interaction, press: Press) -> None:
        await self.draw(
            interaction, self.services.referee.show(press.target, actor_of(interaction))
        )

    async def _debrief(self, interaction: discord.Interaction, press: Press) -> None:
        # A game's button names no page, and opens a private message. The others turn pages.
        page, answer = (press.number, redraw) if press.value else (0, send)
        await answer(
            interaction, self.services.referee.debrief(press.target, page, actor_of(interaction))
        )
