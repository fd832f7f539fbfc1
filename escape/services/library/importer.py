"""A room or a quiz file on its way into the library, and the preview's ways to read it again."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.importing import QuizSummary
from escape.content.quizzes.kept import KeptQuiz
from escape.content.quizzes.model import LARGEST_QUIZ, ColumnRole, ReadAs
from escape.content.review import Review, review
from escape.content.roomfile.limits import LARGEST_FILE
from escape.content.text_files import require_size
from escape.rules.challenges.challenge import Settings
from escape.rules.rooms.entry import Entry
from escape.screens.controls import Tone, Verb, buttons_in
from escape.screens.library import reading
from escape.screens.library.preview import preview_screen
from escape.screens.library.reading import ReadAction
from escape.screens.library.rooms import faults_screen, replaced_screen, room_card
from escape.screens.library.typed import retype_button, retyping_form, unread_text_screen
from escape.screens.model import Diversion, Screen
from escape.services.library.shelf import Library, Shelved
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
from escape.services.pipeline.referee import Referee
from escape.services.worker import Workers
from escape.storage import quiz_files

Replies = AsyncIterator[Post | Edit]
# Gives a reviewed room to a new challenge, or to one by its id. There may be no entry for it.
Teach = Callable[[Actor, Settings | int, Entry | None, Review], Post]

TYPED = "what you typed"
GONE = "That file is no longer kept. To have it read another way, attach it again."
EDITED = (
    "Its questions have been edited since, and reading the file again would undo that. "
    "To start afresh, attach it again."
)


def typed_file(text: str) -> Upload:
    """Questions from a form, as if they had come in a file."""

    async def read() -> bytes:
        return text.encode()

    return Upload(TYPED, len(text), read)


class Importer:
    """Checks uploads in a worker, and keeps quiz files for as long as their previews may ask."""

    def __init__(self, referee: Referee, library: Library, workers: Workers, teach: Teach) -> None:
        self._db, self._clock, self._rng = referee.db, referee.clock, referee.rng
        self._library, self._workers, self._teach = library, workers, teach

    def take(
        self,
        actor: Actor,
        file: Upload,
        recipe: Recipe,
        *,
        wanted: str,
        replacing: bool,
        lesson: Settings | int | None = None,
    ) -> Reply:
        """Check a file and keep its room, and with `lesson` make a challenge of it."""
        is_room = file.name.lower().endswith(".toml")
        require_size(file.name, file.size, LARGEST_FILE if is_room else LARGEST_QUIZ)
        self._library.quota.require_space(actor.server, file.size)
        read_as = replace(recipe.read_as, locale=actor.locale)
        kept = KeptQuiz(
            id=self._rng.getrandbits(63),
            author=actor.id,
            wanted=wanted,
            replacing=replacing,
            recipe=replace(recipe, seed=self._rng.getrandbits(32), read_as=read_as),
            lesson=lesson,
            is_typed=file.name == TYPED,
        )
        return Later(self._first_reading(actor, file, kept))

    async def _first_reading(self, actor: Actor, file: Upload, kept: KeptQuiz) -> Replies:
        assert actor.server
        data = await file.read()
        if kept.is_typed:
            found = await self._reviewed_text(data, kept.recipe)
        else:
            found = await self._reviewed(file.name, data, kept.recipe)
        # Again, now that its whole size is known, and other uploads may have come in meanwhile.
        self._library.quota.require_space(actor.server, _bytes_to_keep(found, data))
        if found.quiz:
            with self._db.transaction():
                quiz_files.add(self._db, actor.server, kept, data, self._clock())
        elif not kept.lesson:
            kept.replacing = True  # only quizzes share a template's file name
        for post in self._outcome(actor, kept, found):
            yield post

    async def _reviewed(self, name: str, data: bytes, recipe: Recipe) -> Review:
        found = await self._workers.run(review, name, data, recipe)
        if found.faults:
            raise Diversion(faults_screen(found.faults))
        return found

    async def _reviewed_text(self, data: bytes, recipe: Recipe) -> Review:
        """Typed questions that cannot be read wait for their teacher, as an unclear sheet does."""
        try:
            found = await self._workers.run(review, TYPED, data, recipe)
        except Refusal as refusal:
            return Review(quiz=QuizSummary(str(refusal)))
        return Review(quiz=QuizSummary(str(found.faults[0]))) if found.faults else found

    def _outcome(self, actor: Actor, kept: KeptQuiz, found: Review) -> list[Post]:
        """Keep what a reading gave, and say so: the preview, then any card or panel."""
        is_first, lesson = not kept.room, kept.lesson
        if found.room is None:
            assert found.quiz
            kept.summary = kept.summary if kept.room else found.quiz
            quiz_files.save(self._db, kept)
            return [Post(_unread(kept, found.quiz))]
        self._library.require_picture_space(actor, found)
        with self._db.transaction():
            shelved, replaced = self._shelve(actor, kept, found)
            entry, notices = shelved or (None, [])
            kept.room, kept.summary, kept.lesson = entry.name if entry else "", found.quiz, None
            quiz_files.save(self._db, kept)
            if lesson:
                last = [self._teach(actor, lesson, entry, found)]
            elif entry and is_first:
                last = [
                    Post(room_card(entry, found.room, True, found, () if found.quiz else notices))
                ]
            else:
                last = []
        last = [*replaced, *last]
        if not found.quiz:
            return last
        notices += found.undrawn
        return [Post(preview_screen(entry, found.room, kept, 0, notices)), *last]

    def _shelve(
        self, actor: Actor, kept: KeptQuiz, found: Review
    ) -> tuple[Shelved | None, list[Post]]:
        """Keep the room. Any that it replaces is handed back as a file."""
        library = self._library
        if kept.room:
            return library.add(actor, library.changeable(actor, kept.room).name, found), []
        try:
            name = library.claim_name(actor, kept.wanted, replacing=kept.replacing)
        except Refusal:
            if kept.lesson:  # the draft is a convenience: a full library must not stop a lesson
                return None, []
            raise
        was = next((e for e in library.visible(actor) if e.name == name and e.author), None)
        replaced = [Post(replaced_screen(was, *library.file(actor, was)))] if was else []
        quiz_files.forget_room(self._db, actor.server, name)
        return library.add(actor, name, found), replaced

    def handlers(self) -> Handlers:
        """The preview's controls that have a file read again."""
        return {Verb.READ: self._press}

    def _kept(self, actor: Actor, file_id: int) -> KeptQuiz:
        if not (kept := quiz_files.load(self._db, actor.server, file_id)) or not kept.summary:
            raise Refusal(GONE)
        if not (actor.manager or actor.id == kept.author):
            raise Refusal("Only its uploader, or someone with Manage Server, can change that room.")
        if kept.is_edited:
            raise Refusal(EDITED)
        return kept

    def _press(self, actor: Actor, press: Press) -> Reply:
        kept, value = self._kept(actor, press.target), press.value
        read_as = kept.recipe.read_as
        match press.action(ReadAction):
            case ReadAction.SET:
                read_as = _with_settings(read_as, value.name)
            case ReadAction.INSTRUCTION:
                if press.fields is None:
                    return OpenForm(reading.instruction_form(read_as), press)
                read_as = replace(read_as, instruction=press.fields.get("instruction", "").strip())
            case ReadAction.READ:
                roles, header = reading.mapping_of(kept)
                read_as = replace(read_as, columns=roles, header=header)
            case ReadAction.COLUMNS | ReadAction.ROLE | ReadAction.HEADER as action:
                return Edit(reading.columns_screen(kept, self._map(kept, action, press)))
        return Later(self._read_again(actor, kept, read_as), in_place=True)

    def retype(self, actor: Actor, press: Press) -> Reply:
        """Offer a typed quiz's form again, and read what comes back in place of the old text."""
        kept = self._kept(actor, press.target)
        if not kept.is_typed:
            raise UnknownButton
        if press.fields is None:
            return OpenForm(retyping_form(quiz_files.data_of(self._db, kept.id).decode()), press)
        quiz_files.replace_data(self._db, kept.id, press.fields.get("questions", "").encode())
        read_as = replace(kept.recipe.read_as, columns=(), header=None)
        return Later(self._read_again(actor, kept, read_as), in_place=True)

    def _map(self, kept: KeptQuiz, action: ReadAction, press: Press) -> int:
        """Note what the teacher says of the columns, and return the page to show."""
        roles, kept.header = reading.mapping_of(kept)
        page, number = press.value.number(), press.value.number(1)
        if action is ReadAction.HEADER:
            kept.header = bool(number)
        elif action is ReadAction.ROLE and number < len(roles):
            with suppress(msgspec.ValidationError):
                role = msgspec.convert(press.value.name, ColumnRole)
                roles = (*roles[:number], role, *roles[number + 1 :])
        kept.roles = roles
        quiz_files.save(self._db, kept)
        return page

    async def _read_again(self, actor: Actor, kept: KeptQuiz, read_as: ReadAs) -> Replies:
        recipe = replace(kept.recipe, read_as=read_as)
        if kept.room:
            marking = self._library.room(self._library.changeable(actor, kept.room)).marking
            recipe = replace(recipe, marking=marking)
        data = quiz_files.data_of(self._db, kept.id)
        if kept.is_typed:
            found = await self._reviewed_text(data, recipe)
        else:
            found = await self._reviewed("", data, recipe)
        kept = self._kept(actor, kept.id)  # as it is now: a second press may have overtaken us
        if found.room or not kept.room:
            kept.recipe = recipe
        first, *others = self._outcome(actor, kept, found)
        yield Edit(first.screen)
        for post in others:
            yield post


def _unread(kept: KeptQuiz, found: QuizSummary) -> Screen:
    if not kept.is_typed:
        return reading.unread_screen(kept, found)
    if not found.columns or kept.room:
        return unread_text_screen(found.headline, retype_button(kept.id, Tone.MAIN))
    screen = reading.unread_screen(kept, found)  # of a table that was pasted
    *selects, buttons = screen.rows
    return replace(screen, rows=[*selects, [*buttons_in([buttons]), retype_button(kept.id)]])


def _bytes_to_keep(found: Review, file: bytes) -> int:
    text = 2 * len(found.source.encode())  # once as it was written, and about as much as a room
    return text + sum(map(len, found.pictures.values())) + (len(file) if found.quiz else 0)


def _with_settings(read_as: ReadAs, settings: str) -> ReadAs:
    changes = dict(setting.partition("=")[::2] for setting in settings.split(" "))
    try:
        return msgspec.convert(msgspec.to_builtins(read_as) | changes, ReadAs, strict=False)
    except msgspec.ValidationError:
        raise UnknownButton from None
