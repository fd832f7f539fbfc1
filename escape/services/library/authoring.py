"""`/room`: adding, looking at, publishing and deleting a server's own rooms."""

from collections.abc import AsyncIterator, Mapping
from pathlib import PurePath

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.content.quizzes.builder import Recipe, recipe_for
from escape.content.quizzes.importing import title_from
from escape.content.review import Review, flowchart_of, review_source
from escape.rules.rooms.entry import Entry
from escape.rules.rooms.model import Room
from escape.screens.controls import Value, Verb
from escape.screens.library import rooms as screens
from escape.screens.library.editing import writing_form
from escape.screens.library.preview import key_file_screen, preview_screen
from escape.screens.library.rooms import RoomAction
from escape.screens.model import Screen
from escape.services.library.importer import Importer, typed_file
from escape.services.library.shelf import Library
from escape.services.pipeline.exchange import (
    Edit,
    Handlers,
    Later,
    OpenForm,
    Post,
    Press,
    Reply,
    UnknownButton,
    Upload,
)
from escape.services.pipeline.mode import Use
from escape.services.pipeline.referee import Referee
from escape.services.solo import Solo
from escape.services.worker import Workers
from escape.storage import quiz_files


class Authoring:
    """Each subcommand, and the buttons on a room's card."""

    def __init__(
        self, referee: Referee, library: Library, importer: Importer, solo: Solo, workers: Workers
    ) -> None:
        self._db, self._holds, self._library = referee.db, referee.holds, library
        self._importer, self._solo, self._workers = importer, solo, workers

    def add(self, actor: Actor, file: Upload, name: str | None, recipe: Recipe) -> Reply:
        """Check a file, and keep its room as a draft."""
        wanted = name or PurePath(file.name).stem
        self._library.claim_name(actor, wanted)  # a full server is refused before the slow part
        # Different quizzes often share a template's file name, so that alone replaces nothing.
        recipe = replace(recipe, title=name or title_from(wanted))
        return self._importer.take(actor, file, recipe, wanted=wanted, replacing=bool(name))

    def write(self, actor: Actor) -> Reply:
        """A form in which to type a quiz."""
        self._library.claim_name(actor, "", replacing=False)  # before they have typed anything
        return OpenForm(writing_form(titled=True), Press(Verb.ROOM, value=Value(RoomAction.WRITE)))

    def _written(self, actor: Actor, form: Mapping[str, str]) -> Reply:
        title, file = form.get("title", ""), typed_file(form.get("questions", ""))
        recipe = recipe_for(title, None, True, None)
        return self._importer.take(actor, file, recipe, wanted=title, replacing=False)

    def new(self, actor: Actor) -> Reply:
        """A file to start from."""
        return Post(screens.starter_screen())

    def listing(self, actor: Actor) -> Reply:
        """The rooms that this person may see."""
        return Post(screens.list_screen(self._library.visible(actor)))

    def show(self, actor: Actor, typed: str) -> Reply:
        """A room's card, with the verdict of its proof."""
        name = self._library.name_for(actor, typed)
        entry = self._readable(actor, name)
        source = self._library.source(actor, entry)
        names = self._library.picture_names(actor, entry)

        async def posts() -> AsyncIterator[Post]:
            found = await self._workers.run(review_source, source, names)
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
        match action := press.action(RoomAction):
            case RoomAction.WRITE:
                return self._written(actor, press.fields or {})
            case RoomAction.RETYPE:
                return self._importer.retype(actor, press)
            case RoomAction.LIST:
                return Edit(screens.list_screen(self._library.visible(actor), press.value.number()))
        return self._at_room(actor, action, press)

    def _at_room(self, actor: Actor, action: RoomAction, press: Press) -> Reply:
        library, name = self._library, press.value.name
        match action:
            case RoomAction.QUESTIONS | RoomAction.KEY_FILE:
                return self._answer_key(actor, action, press.value)
            case RoomAction.FLOWCHART:
                return Later(self._flowchart(library.room(self._readable(actor, name))))
            case RoomAction.PLAY:
                return Post(self._solo.begin(actor, library.find(actor, name).origin, private=True))
            case RoomAction.DOWNLOAD:
                entry = self._readable(actor, name)
                return Post(screens.download_screen(entry, *library.file(actor, entry)))
            case RoomAction.PUBLISH | RoomAction.UNPUBLISH:
                entry = library.publish(actor, name, published=action is RoomAction.PUBLISH)
                return Edit(self._card(actor, entry))
            case RoomAction.ASK_TO_DELETE:
                return Edit(screens.delete_question(library.changeable(actor, name)))
            case RoomAction.KEEP:
                return Edit(self._card(actor, library.find(actor, name)))
            case RoomAction.DELETE:
                return Edit(screens.deleted_screen(library.delete(actor, name)))
        raise UnknownButton

    def _answer_key(self, actor: Actor, action: RoomAction, value: Value) -> Reply:
        entry = self._readable(actor, value.name)
        room, may_change = self._library.room(entry), self._library.may_change(actor, entry)
        kept = quiz_files.of_room(self._db, actor.server, entry.name) if may_change else None
        if action is RoomAction.KEY_FILE:
            return Post(key_file_screen(room, kept))
        return Edit(preview_screen(entry, room, kept, value.number(), may_change=may_change))

    async def _flowchart(self, room: Room) -> AsyncIterator[Post]:
        yield Post(screens.flowchart_screen(room, await self._workers.run(flowchart_of, room)))

    def _readable(self, actor: Actor, name: str) -> Entry:
        """A room whose answers this person may see now. Its uploader always may."""
        entry = self._library.find(actor, name)
        if entry.author != actor.id:
            self._holds.require_free(self._library.room(entry), entry.name, actor, Use.READ)
        return entry

    def _card(self, actor: Actor, entry: Entry, found: Review | None = None) -> Screen:
        may_change = self._library.may_change(actor, entry)
        return screens.room_card(entry, self._library.room(entry), may_change, found)
