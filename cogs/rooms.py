"""`/room`: a server's own story rooms."""

import discord
from discord import app_commands

from escape.content.quizzes.builder import recipe_for
from escape.content.roomfile.limits import MOST_QUESTIONS

from .base import DOORS, DRAW, PASS_MARK, QUIZ_CHAMBER_CHOICES, GameCog
from .incoming import upload_of


class Rooms(GameCog):
    """Adding, looking at, publishing and deleting rooms."""

    group = app_commands.Group(
        name="room",
        description="Write and manage this server's story rooms",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @group.command(description="Check a room, or turn a quiz file into one, and keep it as a draft")
    @app_commands.describe(
        file="A room (.toml), or a quiz: a sheet, Word, text, Moodle, QTI, or a zip with pictures",
        name="What to call it; your own room of that name is replaced",
        draw=DRAW,
        doors=DOORS,
        chamber="With a quiz file: where it is set, or none for a plain run of questions",
        pass_mark=PASS_MARK,
    )
    @app_commands.choices(chamber=QUIZ_CHAMBER_CHOICES)
    async def add(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        name: app_commands.Range[str, 1, 60] | None = None,
        draw: app_commands.Range[int, 1, MOST_QUESTIONS] | None = None,
        doors: bool = True,
        chamber: str | None = None,
        pass_mark: app_commands.Range[int, 0, 100] | None = None,
    ) -> None:
        recipe = recipe_for("", draw, doors, chamber, pass_mark)
        await self.answer(interaction, self.services.authoring.add, upload_of(file), name, recipe)

    @group.command(description="Type or paste a quiz, with no file")
    async def write(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.authoring.write)

    @group.command(description="Change, add or drop a question, its key or its picture")
    @app_commands.describe(room="Which room")
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def edit(self, interaction: discord.Interaction, room: str) -> None:
        await self.answer(interaction, self.services.editor.command, room)

    @group.command(description="Get a commented file to start a room from")
    async def new(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.authoring.new)

    @group.command(name="list", description="The rooms that you can see here")
    async def list_rooms(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.authoring.listing)

    @group.command(description="A room's playtest, answer key, flowchart and file")
    @app_commands.describe(room="Which room")
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def show(self, interaction: discord.Interaction, room: str) -> None:
        await self.answer(interaction, self.services.authoring.show, room)

    @group.command(description="Let everyone in this server play a draft")
    @app_commands.describe(room="Which room")
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def publish(self, interaction: discord.Interaction, room: str) -> None:
        await self.answer(interaction, self.services.authoring.publish, room)

    @group.command(description="Remove a room; games under way carry on")
    @app_commands.describe(room="Which room")
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def delete(self, interaction: discord.Interaction, room: str) -> None:
        await self.answer(interaction, self.services.authoring.delete, room)
