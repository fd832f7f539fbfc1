"""What every cog shares."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

import discord
from discord import app_commands
from discord.ext import commands

from escape.common.actor import Actor
from escape.common.errors import StorageError
from escape.content.quizzes.builder import NO_CHAMBER
from escape.rules.rooms.origins import DIFFICULTIES, chamber_choices
from escape.services.pipeline.exchange import Reply
from escape.services.wiring import Services

from .incoming import actor_of
from .interaction import behind
from .render import fit
from .sender import Sender

Options = ParamSpec("Options")
Choices = list[app_commands.Choice[str]]

MOST_CHOICES, LONGEST_CHOICE = 25, 100
DIFFICULTY_CHOICES = [app_commands.Choice(name=name, value=name) for name in DIFFICULTIES]
CHAMBER_CHOICES = [app_commands.Choice(name=name, value=name) for name in chamber_choices()]
QUIZ_CHAMBER_CHOICES = [*CHAMBER_CHOICES, app_commands.Choice(name=NO_CHAMBER, value=NO_CHAMBER)]
PASS_MARK = "The percent of its questions that an escape needs (60 for a quiz unless you say)"
DRAW = "With a quiz file: play only this many of its questions, drawn at random"
DOORS = "With a quiz file: put puzzle doors between its chambers or locks (yes unless you say)"


def suggestions(
    interaction: discord.Interaction,
    search: Callable[[Actor, str], list[tuple[str, str]]],
    typed: str,
) -> Choices:
    """An autocomplete's choices, from a search that gives captions and values."""
    try:
        found = search(actor_of(behind(interaction)), typed)
    except StorageError:  # an autocomplete has no way to show a message
        return []
    return [
        app_commands.Choice(name=fit(caption, LONGEST_CHOICE), value=value)
        for caption, value in found[:MOST_CHOICES]
    ]


class GameCog(commands.Cog):
    """Declares some commands, and hands each to its use case."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services, sender: Sender) -> None:
        self.bot, self.services, self.sender = bot, services, sender

    async def answer(
        self,
        interaction: discord.Interaction,
        use_case: Callable[Concatenate[Actor, Options], Reply],
        *options: Options.args,
        **named: Options.kwargs,
    ) -> None:
        """Run a command, and deliver its reply."""
        ours = behind(interaction)
        reply = self.services.command(actor_of(ours), use_case, *options, **named)
        await self.sender.deliver(ours, reply)

    async def suggest_rooms(self, interaction: discord.Interaction, typed: str) -> Choices:
        """Autocomplete: the rooms that this person may see."""
        return suggestions(interaction, self.services.authoring.suggest, typed)
