"""`/room`: adding, looking at, publishing and deleting a server's own rooms."""

from collections.abc import AsyncIterator
from pathlib import PurePath

from escape.common.actor import Actor
from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.importing import title_from
from escape.content.review import Review, review
from escape.rules.rooms.entry import Entry
from escape.screens import library as screens
from escape.screens.controls import Verb
from escape.screens.library import RoomAction
from escape.screens.model import Screen
from escape.services.library import uploads
from escape.services.library.shelf import Library
from escape.services.pipeline.exchange import Edit, Handlers, Later, Post, Press, Reply, Upload
from escape.services.pipeline.holds import Holds
from escape.services.pipeline.mode import Use
from escape.services.solo import Solo
from escape.services.worker import Workers


class Authoring:
    """Each subcommand, and the buttons on a room's card."""

    def __init__(self, library: Library, holds: Holds, solo: Solo, workers: Workers) -> None:
        self._library, self._holds, self._solo, self._workers = library, holds, solo, workers

    def add(
        self, actor: Actor, file: Upload, name: str | None, draw: int | None, doors: bool
    ) -> Reply:
        """Check a file, and keep its room as a draft."""
        wanted = name or PurePath(file.name).stem
        self._library.claim_name(actor, wanted)  # a full server is refused before the slow part
        uploads.require_fit(file)
        recipe = Recipe(name or title_from(wanted), draw, doors)

        async def posts() -> AsyncIterator[Post]:
            found = await uploads.reviewed(self._workers, file, recipe)
            # Different quizzes often share a template's file name, so that alone replaces nothing.
            entry = self._library.keep(actor, wanted, found, replacing=bool(name or not found.quiz))
            if found.quiz:
                yield Post(screens.preview_screen(entry, found.quiz))
            yield Post(self._card(actor, entry, found))

        return Later(posts())

    def new(self, actor: Actor) -> Reply:
        """A file to start from."""
        return Post(screens.starter_screen())

    def listing(self, actor: Actor) -> Reply:
        """The rooms that this person may see."""
        return Post(screens.list_screen(self._library.visible(actor)))

    def show(self, actor: Actor, typed: str) -> Reply:
        """A room's card, with its flowchart."""
        name = self._library.name_for(actor, typed)
        source = self._library.source(actor, self._readable(actor, name))

        async def posts() -> AsyncIterator[Post]:
            found = await self._workers.run(review, f"{name}.toml", source, Recipe(name))
            yield Post(self._card(actor, self._readable(actor, name), found))

        return Later(posts())

    def publish(self, actor: Actor, typed: str) -> Reply:
        """Open a draft to its server."""
        entry = self._library.publish(actor, self._library.name_for(actor, typed))
        return Post(self._card(actor, entry))

    def delete(self, actor: Actor, typed: str) -> Reply:
        """Ask whether to delete a room."""
        entry = self._library.changeable(actor, self._library.name_for(actor, typed))
        return Post(screens.delete_question(entry))

    def suggest(self, actor: Actor, typed: str) -> list[tuple[str, str]]:
        """The caption and the name of each visible room that has this in its name or title."""
        return [(entry.caption, entry.name) for entry in self._library.search(actor, typed)]

    def handlers(self) -> Handlers:
        """The buttons on a room's card."""
        return {Verb.ROOM: self._press}

    def _press(self, actor: Actor, press: Press) -> Reply:
        library, name = self._library, press.value.name
        match action := press.action(RoomAction):
            case RoomAction.QUESTIONS:
                entry, page = self._readable(actor, name), press.value.number()
                return Edit(screens.questions_screen(entry, library.room(entry), page))
            case RoomAction.PLAY:
                return Post(self._solo.begin(actor, library.find(actor, name).origin, private=True))
            case RoomAction.DOWNLOAD:
                entry = self._readable(actor, name)
                return Post(screens.download_screen(entry, library.source(actor, entry)))
            case RoomAction.PUBLISH | RoomAction.UNPUBLISH:
                entry = library.publish(actor, name, published=action is RoomAction.PUBLISH)
                return Edit(self._card(actor, entry))
            case RoomAction.ASK_TO_DELETE:
                return Edit(screens.delete_question(library.changeable(actor, name)))
            case RoomAction.KEEP:
                return Edit(self._card(actor, library.find(actor, name)))
            case RoomAction.DELETE:
                return Edit(screens.deleted_screen(library.delete(actor, name)))

    def _readable(self, actor: Actor, name: str) -> Entry:
        """A room whose answers this person may see now. Its uploader always may."""
        entry = self._library.find(actor, name)
        if entry.author != actor.id:
            self._holds.require_free(self._library.room(entry), entry.name, actor, Use.READ)
        return entry

    def _card(self, actor: Actor, entry: Entry, found: Review | None = None) -> Screen:
        may_change = self._library.may_change(actor, entry)
        return screens.room_card(entry, self._library.room(entry), may_change, found)
