"""`/escape` and `/guess`."""

from collections.abc import Mapping

import discord
from discord import app_commands

from escape.rules.secret_number import DEFAULT_HIGHEST, HIGHEST_LIMIT
from escape.screens.model import Verb
from escape.services.library.shelf import guess_origin

from .base import DIFFICULTY_CHOICES, GameCog, Handler
from .custom_ids import Press
from .replies import actor_of, redraw, send


class Solo(GameCog):
    """Starts a player's own game."""

    @app_commands.command(description="Start your own escape, or get back to the one under way")
    @app_commands.describe(
        difficulty="classic cannot be lost; the others have real puzzles and a torch",
        room="A story to play, in place of random doors",
        private="Show the game to you alone",
    )
    @app_commands.choices(difficulty=DIFFICULTY_CHOICES)
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def escape(
        self,
        interaction: discord.Interaction,
        difficulty: str | None = None,
        room: str | None = None,
        private: bool = False,
    ) -> None:
        actor = actor_of(interaction)
        origin = self.services.library.origin(actor, difficulty, room, default="classic")
        screen = self.services.solo.begin(actor, origin, private=private)
        await send(interaction, screen, private=private)

    @app_commands.command(description="Find the secret number")
    @app_commands.rename(highest="max")
    @app_commands.describe(highest=f"The highest it can be ({DEFAULT_HIGHEST} unless you say)")
    async def guess(
        self,
        interaction: discord.Interaction,
        highest: app_commands.Range[int, 2, HIGHEST_LIMIT] = DEFAULT_HIGHEST,
    ) -> None:
        screen = self.services.solo.begin(actor_of(interaction), guess_origin(highest))
        await send(interaction, screen, private=False)

    def handlers(self) -> Mapping[Verb, Handler]:
        return {Verb.AGAIN: self._play_again, Verb.AFRESH: self._start_afresh}

    async def _play_again(self, interaction: discord.Interaction, press: Press) -> None:
        screen = self.services.solo.play_again(press.target, actor_of(interaction))
        await redraw(interaction, screen)

    async def _start_afresh(self, interaction: discord.Interaction, press: Press) -> None:
        screen = self.services.solo.start_afresh(press.target, actor_of(interaction), press.value)
        await redraw(interaction, screen)
