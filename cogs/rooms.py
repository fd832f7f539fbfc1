"""`/room`: a server's own story rooms."""

from collections.abc import Mapping

import discord
from discord import app_commands

from escape.common.actor import Actor
from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.importing import title_from
from escape.content.review import Review, review
from escape.content.roomfile.limits import MOST_QUESTIONS
from escape.rules.rooms.entry import Entry
from escape.screens import library as screens
from escape.screens.model import Screen, Verb

from . import uploads
from .base import GameCog, Handler
from .custom_ids import Press, UnknownButton
from .replies import actor_of, redraw, send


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
        file="A room (.toml), or a Kahoot, Quizizz, Blooket, Gimkit, Quizlet or Moodle file",
        name="What to call it; your own room of that name is replaced",
        draw=uploads.DRAW,
        doors=uploads.DOORS,
    )
    async def add(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        name: app_commands.Range[str, 1, 60] | None = None,
        draw: app_commands.Range[int, 1, MOST_QUESTIONS] | None = None,
        doors: bool = True,
    ) -> None:
        actor, library = actor_of(interaction), self.services.library
        wanted = name or uploads.stem_of(file)
        library.claim_name(actor, wanted)  # a full server is refused before the slow part
        recipe = Recipe(name or title_from(wanted), draw, doors)
        found = await uploads.reviewed(interaction, self.services.workers, file, recipe)
        # Different quizzes often share a template's file name, so that alone replaces nothing.
        entry = library.keep(actor, wanted, found, replacing=bool(name or not found.quiz))
        if found.quiz:
            await send(interaction, screens.preview_screen(entry, found.quiz))
        await send(interaction, self._card(actor, entry, found))

    @group.command(description="Get a commented file to start a room from")
    async def new(self, interaction: discord.Interaction) -> None:
        await send(interaction, screens.starter_screen())

    @group.command(name="list", description="The rooms that you can see here")
    async def list_rooms(self, interaction: discord.Interaction) -> None:
        entries = self.services.library.visible(actor_of(interaction))
        await send(interaction, screens.list_screen(entries))

    @group.command(description="A room's flowchart, playtest and file")
    @app_commands.describe(room="Which room")
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def show(self, interaction: discord.Interaction, room: str) -> None:
        actor, library = actor_of(interaction), self.services.library
        room = library.name_for(actor, room)
        source = library.source(actor, library.find(actor, room))
        await interaction.response.defer(ephemeral=True, thinking=True)
        found = await self.services.workers.run(review, f"{room}.toml", source, Recipe(room))
        await send(interaction, self._card(actor, library.find(actor, room), found))

    @group.command(description="Let everyone in this server play a draft")
    @app_commands.describe(room="Which room")
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def publish(self, interaction: discord.Interaction, room: str) -> None:
        actor, library = actor_of(interaction), self.services.library
        entry = library.publish(actor, library.name_for(actor, room))
        await send(interaction, self._card(actor, entry))

    @group.command(description="Remove a room; games under way carry on")
    @app_commands.describe(room="Which room")
    @app_commands.autocomplete(room=GameCog.suggest_rooms)
    async def delete(self, interaction: discord.Interaction, room: str) -> None:
        actor, library = actor_of(interaction), self.services.library
        entry = library.changeable(actor, library.name_for(actor, room))
        await send(interaction, screens.delete_question(entry))

    def handlers(self) -> Mapping[Verb, Handler]:
        return {Verb.ROOM: self._press}

    async def _press(self, interaction: discord.Interaction, press: Press) -> None:
        actor, library = actor_of(interaction), self.services.library
        action, _, name = press.value.partition(" ")
        action, _, page = action.partition("-")
        match action:
            case screens.QUESTIONS:
                entry, number = library.find(actor, name), press._replace(value=page).number
                screen = screens.questions_screen(entry, library.room(entry), number)
                await redraw(interaction, screen)
            case screens.PLAY:
                origin = library.origin(actor, None, library.find(actor, name).name, default="")
                await send(interaction, self.services.solo.begin(actor, origin, private=True))
            case screens.DOWNLOAD:
                entry = library.find(actor, name)
                await send(
                    interaction, screens.download_screen(entry, library.source(actor, entry))
                )
            case screens.PUBLISH | screens.UNPUBLISH:
                entry = library.publish(actor, name, published=action == screens.PUBLISH)
                await redraw(interaction, self._card(actor, entry))
            case screens.ASK_TO_DELETE:
                await redraw(interaction, screens.delete_question(library.changeable(actor, name)))
            case screens.KEEP:
                await redraw(interaction, self._card(actor, library.find(actor, name)))
            case screens.DELETE:
                await redraw(interaction, screens.deleted_screen(library.delete(actor, name)))
            case _:
                raise UnknownButton

    def _card(self, actor: Actor, entry: Entry, found: Review | None = None) -> Screen:
        library = self.services.library
        return screens.room_card(
            entry, library.room(entry), library.may_change(actor, entry), found
        )
