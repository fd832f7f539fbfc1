"""Changing a room's questions from Discord."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.errors import BadInput, Refusal
from escape.common.wording import count, inert
from escape.content import mending
from escape.content.mending import NEW_PICTURE, Addition, Mend, Remarking, Rewrite
from escape.content.pictures.limits import LARGEST_PICTURE, LARGEST_PREPARED
from escape.content.quizzes import fields
from escape.content.quizzes.read import typed_questions
from escape.content.roomfile.typesetting import as_written
from escape.content.text_files import require_size
from escape.rules.illustration import Illustration
from escape.rules.rooms.entry import Entry
from escape.rules.rooms.model import Marking, Question, Room
from escape.screens.controls import Button, Verb
from escape.screens.library import editing
from escape.screens.library.editing import EditAction
from escape.screens.library.preview import preview_screen
from escape.screens.library.typed import unchanged_screen, unread_text_screen
from escape.screens.model import Diversion, Screen
from escape.services.library.shelf import Library, Shelved
from escape.services.library.unsent import UnsentText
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
from escape.services.worker import Workers
from escape.storage import quiz_files
from escape.storage.database import Database

Show = Callable[[Entry, Room, list[str]], Screen]
# Given why a form was refused, the screen that gives back what was typed in it.
Rescue = Callable[[str], Screen]

OVERTAKEN = "The room has changed since, so that was not done. Open it again with /room edit."
NO_FILE = "No picture came with that. Press the button again, and choose one."
_ABOUT_THE_ROOM = (EditAction.LIST, EditAction.PICTURES, EditAction.ADD, EditAction.MARK_ALL)


class Editor:
    """Each change is made to the room's file, and checked like an upload."""

    def __init__(
        self, db: Database, library: Library, unsent: UnsentText, workers: Workers
    ) -> None:
        self._db, self._library, self._unsent, self._workers = db, library, unsent, workers

    def command(self, actor: Actor, typed: str) -> Reply:
        """`/room edit`."""
        entry = self._library.changeable(actor, self._library.name_for(actor, typed))
        return Post(editing.questions_screen(entry, self._library.room(entry), 0))

    def handlers(self) -> Handlers:
        """The editor's controls and forms."""
        return {Verb.EDIT: self._press}

    async def mend(
        self, actor: Actor, entry: Entry, mends: Sequence[Mend], picture: Upload | None = None
    ) -> Shelved:
        """Change a room that this person may change."""
        if picture:
            self._library.quota.require_space(actor.server, min(picture.size, LARGEST_PREPARED))
        library, data = self._library, await picture.read() if picture else None
        source, names = library.source(actor, entry).decode(), library.picture_names(actor, entry)
        found = await self._workers.run(mending.mended, source, names, mends, data)
        if found.faults:
            raise Refusal(f"Nothing has changed. {inert(found.faults[0].message)}")
        if library.changeable(actor, entry.name).room_id != entry.room_id:
            raise Refusal(OVERTAKEN)
        with self._db.transaction():
            self._note_edit(actor, entry, mends)
            entry, notices = library.add(actor, entry.name, found)
        return Shelved(entry, [*found.undrawn, *notices])

    def _note_edit(self, actor: Actor, entry: Entry, mends: Sequence[Mend]) -> None:
        kept = quiz_files.of_room(self._db, actor.server, entry.name)
        if kept and kept.summary and not all(isinstance(mend, Remarking) for mend in mends):
            added = [replace(m.question, pictures=()) for m in mends if isinstance(m, Addition)]
            waiting = tuple([one for one in kept.summary.unillustrated if one not in added])
            kept.is_edited, kept.summary = True, replace(kept.summary, unillustrated=waiting)
            quiz_files.save(self._db, kept)

    def _later(
        self,
        actor: Actor,
        entry: Entry,
        mends: Sequence[Mend],
        show: Show,
        file: Upload | None,
        rescue: Rescue | None = None,
    ) -> Reply:
        if file:
            require_size(file.name, file.size, LARGEST_PICTURE)

        async def edits() -> AsyncIterator[Edit]:
            try:
                changed, notices = await self.mend(actor, entry, mends, file)
            except Refusal as refusal:
                if rescue:
                    raise Diversion(rescue(str(refusal))) from None
                raise
            yield Edit(show(changed, self._library.room(changed), notices))

        return Later(edits(), in_place=True)

    def _waiting(self, actor: Actor, entry: Entry) -> tuple[Question, ...]:
        kept = quiz_files.of_room(self._db, actor.server, entry.name)
        return kept.summary.unillustrated if kept and kept.summary else ()

    def _press(self, actor: Actor, press: Press) -> Reply:
        action, entry = press.action(EditAction), self._library.changeable(actor, press.value.name)
        room = self._library.room(entry)
        if action in _ABOUT_THE_ROOM:
            return self._at_room(actor, entry, room, press)
        if press.turn != editing.version_of(entry):
            notices = ["The room has changed since that was shown, so here it is as it stands."]
            if press.fields is not None:
                raise Diversion(unchanged_screen(OVERTAKEN, press.fields.values()))
            return Edit(editing.questions_screen(entry, room, 0, notices))
        if action in (EditAction.ATTACH, EditAction.DO_WITHOUT):
            return self._at_waiting(actor, entry, press)
        if press.value.number() >= len(room.questions):
            raise UnknownButton
        return self._at_question(actor, entry, room, press)

    def _pictures(self, actor: Actor, page: int) -> Show:
        return lambda entry, room, notices: editing.pictures_screen(
            entry, room, self._waiting(actor, entry), page, notices
        )

    def _at_room(self, actor: Actor, entry: Entry, room: Room, press: Press) -> Reply:
        action, number = press.action(EditAction), press.value.number()
        if action is EditAction.LIST:
            return Edit(editing.questions_screen(entry, room, number))
        if action is EditAction.PICTURES:
            return Edit(self._pictures(actor, number)(entry, room, []))
        if action is EditAction.MARK_ALL:

            def preview(entry: Entry, room: Room, notices: list[str]) -> Screen:
                kept = quiz_files.of_room(self._db, actor.server, entry.name)
                return preview_screen(entry, room, kept, 0, notices)

            return self._later(actor, entry, [Remarking(_marking(number))], preview, None)
        if press.fields is None:
            typed = self._unsent.find(actor, press.target)
            return OpenForm(editing.adding_form(typed), press)
        return self._add(actor, entry, room, press.fields.get("questions", ""), press.target)

    def _add(self, actor: Actor, entry: Entry, room: Room, typed: str, kept_id: int) -> Reply:
        """Add typed questions. If any of the text is not used, its form is offered again."""

        def again() -> Button:
            return editing.adding_again(entry, self._unsent.keep(actor, typed, kept_id))

        def rescue(reason: str) -> Screen:
            return unread_text_screen(reason, again())

        try:
            questions, notes = typed_questions(typed)
        except BadInput as problem:
            raise Diversion(rescue(str(problem))) from None
        rows = [[again()]] if notes else []
        known = {(one.text, frozenset(one.options)) for one in room.questions}
        if repeats := [one for one in questions if (one.text, frozenset(one.options)) in known]:
            if not kept_id:  # a form that is sent again holds those that it added the first time
                notes.append(f"The room has {count(len(repeats), 'question')} of those already.")
            questions = [one for one in questions if one not in repeats]
        listed = _list_at(len(room.questions) + len(questions), notes)

        def show(entry: Entry, room: Room, notices: list[str]) -> Screen:
            screen = listed(entry, room, notices)
            return replace(screen, rows=[*rows, *screen.rows])

        return self._later(actor, entry, [*map(Addition, questions)], show, None, rescue)

    def _at_waiting(self, actor: Actor, entry: Entry, press: Press) -> Reply:
        """A question that was left out for want of its picture."""
        waiting, place = self._waiting(actor, entry), press.value.number()
        if place >= len(waiting):
            raise Refusal("That question is no longer kept. Add it with /room edit.")
        question = waiting[place]
        if press.action(EditAction) is EditAction.ATTACH:
            if press.fields is None:
                return OpenForm(editing.picture_form(None), press)
            if not press.upload:
                raise Refusal(NO_FILE)
            question = replace(question, pictures=(_described(NEW_PICTURE, press.fields),))
        return self._later(
            actor, entry, [Addition(question)], self._pictures(actor, 0), press.upload
        )

    def _at_question(self, actor: Actor, entry: Entry, room: Room, press: Press) -> Reply:
        index, number = press.value.number(), press.value.number(1)
        question, show = as_written(room, room.questions[index]), _question_at(index)
        new: Question | None
        match press.action(EditAction):
            case EditAction.ASK_TO_DROP:
                return Edit(editing.drop_question(entry, room, index))
            case EditAction.DROP:
                new, show = None, _list_at(index // editing.PAGE)
            case EditAction.MARK:
                new = replace(question, marking=_marking(number))
            case EditAction.WORDS if press.fields is None:
                return OpenForm(editing.question_form(index, question), press)
            case EditAction.WORDS:
                return self._reword(actor, entry, index, question, press.fields or {})
            case EditAction.NO_PICTURE:
                new = fields.with_picture(question, number, None)
            case EditAction.PICTURE:
                return self._at_picture(actor, entry, question, press)
            case _:
                return Edit(show(entry, room, []))
        return self._later(actor, entry, [Rewrite(index, new)], show, None)

    def _reword(
        self, actor: Actor, entry: Entry, index: int, question: Question, form: Mapping[str, str]
    ) -> Reply:
        before = fields.fields_of(question)
        rescue = partial(
            unchanged_screen, typed=[new for name, new in form.items() if new != before.get(name)]
        )
        try:
            mend = Rewrite(index, fields.rewritten(question, form))
        except BadInput as problem:
            raise Diversion(rescue(str(problem))) from None
        return self._later(actor, entry, [mend], _question_at(index), None, rescue)

    def _at_picture(self, actor: Actor, entry: Entry, question: Question, press: Press) -> Reply:
        index, number, page = (press.value.number(place) for place in range(3))
        old = next(iter(question.illustrations[number:]), None)
        if press.fields is None:
            return OpenForm(editing.picture_form(old), press)
        if not (old or press.upload):
            raise Refusal(NO_FILE)
        picture = _described(old.id if old and not press.upload else NEW_PICTURE, press.fields)
        mend = Rewrite(index, fields.with_picture(question, number, picture))
        show = self._pictures(actor, page - 1) if page else _question_at(index)
        return self._later(actor, entry, [mend], show, press.upload)


def _question_at(index: int) -> Show:
    return lambda entry, room, notices: editing.question_screen(entry, room, index, notices)


def _list_at(page: int, said: Sequence[str] = ()) -> Show:
    return lambda entry, room, notices: editing.questions_screen(
        entry, room, page, [*said, *notices]
    )


def _marking(number: int) -> Marking:
    markings: tuple[Marking, ...] = get_args(Marking)
    if number >= len(markings):
        raise UnknownButton
    return markings[number]


def _described(picture_id: str, form: Mapping[str, str] | None) -> Illustration:
    return Illustration(picture_id, " ".join((form or {}).get("alt", "").split()))
