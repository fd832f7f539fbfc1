"""`/party`."""

from collections.abc import Callable, Mapping
from typing import Literal

import discord
from discord import app_commands

from escape.screens.model import Screen, Verb
from escape.screens.party import Do

from .base import DIFFICULTY_CHOICES, GameCog, Handler
from .custom_ids import Press, UnknownButton
from .permissions import require_board
from .replies import actor_of


class Parties(GameCog):
    """A channel's multiplayer games."""

    @app_commands.command(description="Play together, or bring your party's message back down")
    @app_commands.guild_only()
    @app_commands.describe(
        mode="coop: one shared game (default). race: a game each. split: everyone holds clues",
        difficulty="normal unless you say",
        room="A story to play, in place of random doors",
        control="In coop: anyone may press (default), or you take turns",
    )
    @app_commands.choices(difficulty=DIFFICULTY_CHOICES)
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def party(
        self,
        interaction: discord.Interaction,
        mode: Literal["coop", "race", "split"] | None = None,
        difficulty: str | None = None,
        room: str | None = None,
        control: Literal["anyone", "turns"] | None = None,
    ) -> None:
        channel, actor = require_board(interaction), actor_of(interaction)
        screen = self.services.lobby.command(actor, channel, mode, difficulty, room, control)
        await self.post(interaction, screen)

    def handlers(self) -> Mapping[Verb, Handler]:
        return {Verb.PARTY: self._press}

    async def _press(self, interaction: discord.Interaction, press: Press) -> None:
        lobby, actor, party = self.services.lobby, actor_of(interaction), press.target
        action, number = press.split()
        if action in (Do.START, Do.REMATCH):
            require_board(interaction)
        if action == Do.REMATCH:
            self.count_as_command(interaction)
            await self.post(interaction, lobby.rematch(party, actor))
            return
        answers: dict[str, Callable[[], Screen]] = {
            Do.JOIN: lambda: lobby.join(party, actor),
            Do.LEAVE: lambda: lobby.leave(party, actor),
            Do.START: lambda: lobby.start(party, actor),
            Do.PING: lambda: lobby.set_ping(party, actor, None),
            Do.PING_ON: lambda: lobby.set_ping(party, actor, True),
            Do.PING_OFF: lambda: lobby.set_ping(party, actor, False),
            Do.OWN_SCREEN: lambda: lobby.own_screen(party, actor),
            Do.OPTIONS: lambda: lobby.options(party, actor),
            Do.ROSTER: lambda: lobby.options(party, actor, page=number),
            Do.ASK_TO_REMOVE: lambda: lobby.remove(party, actor, number, confirmed=False),
            Do.REMOVE: lambda: lobby.remove(party, actor, number, confirmed=True),
            Do.ASK_TO_END: lambda: lobby.end(party, actor, confirmed=False),
            Do.END: lambda: lobby.end(party, actor, confirmed=True),
        }
        if action not in answers:
            raise UnknownButton
        await self.draw(interaction, answers[action]())
