"""`/challenge`, and the buttons of the panel that it opens."""

from collections.abc import AsyncIterator

from msgspec import Struct

from escape.common.actor import Actor
from escape.common.days import date_of, day_of
from escape.common.errors import Refusal
from escape.common.wording import count
from escape.content.quizzes.builder import NO_CHAMBER, recipe_for
from escape.content.review import Review
from escape.content.roomfile.typesetting import as_written
from escape.rules.challenges.challenge import Challenge, Settings, settings_from
from escape.rules.challenges.grading import Scheme
from escape.rules.challenges.homework import window
from escape.rules.rooms.entry import Entry
from escape.rules.rooms.origins import Run, Story, story_name
from escape.screens.challenges import panel
from escape.screens.challenges.marking import saved_screen
from escape.screens.challenges.panel import PanelAction
from escape.screens.challenges.students import status_screen
from escape.screens.controls import Verb
from escape.services.challenges import buttons, mends
from escape.services.challenges.reports import NO_FILE, OwnGradebook, Reports
from escape.services.challenges.teacher import Teacher
from escape.services.library.editor import Editor
from escape.services.library.importer import Importer
from escape.services.library.shelf import Library
from escape.services.pipeline.boards import require_board
from escape.services.pipeline.exchange import Edit, Handlers, Later, Post, Press, Reply, Upload
from escape.services.worker import Workers

USUAL = Run("normal")


class Wishes(Struct, frozen=True, kw_only=True):
    """The options of `/challenge create`, as given."""

    name: str
    file: Upload | None
    room: str | None
    difficulty: str | None
    chamber: str | None
    draw: int | None
    doors: bool
    minutes: int | None
    opens: str | None
    due: str | None
    timezone: str | None
    hints: int
    team_size: int
    role: int | None
    named_board: bool
    roster: str
    pass_mark: int | None = None


class Teaching:
    """Each subcommand. `asked` is a challenge's id or name, or None for the channel's own."""

    def __init__(
        self, teacher: Teacher, library: Library, editor: Editor, workers: Workers
    ) -> None:
        self._teacher, self._register = teacher, teacher.register
        self._library, self._editor = library, editor
        self.reports = Reports(self._register, workers)
        self.importer = Importer(self._register.referee, library, workers, self._from_upload)

    def create(self, actor: Actor, wishes: Wishes) -> Reply:
        """Post a challenge's card, and show its panel."""
        require_board(actor)
        settings = settings_from(
            wishes.name,
            wishes.minutes,
            window(wishes.opens, wishes.due, wishes.timezone, self._register.clock()),
            hints=wishes.hints,
            team_size=wishes.team_size,
            role=wishes.role,
            named_board=wishes.named_board,
            roster=wishes.roster,
            pass_mark=wishes.pass_mark,
        )
        if wishes.file is None:
            if wishes.draw:
                raise Refusal(
                    "draw takes questions from a quiz file. Attach one, or leave draw out."
                )
            chamber = None if wishes.chamber == NO_CHAMBER else wishes.chamber
            origin = self._library.origin(actor, wishes.difficulty, wishes.room, USUAL, chamber)
            return self._created(*self._teacher.create(actor, settings, origin))
        if wishes.room or wishes.difficulty:
            raise Refusal("Choose a file, a room or a difficulty, and not two of those.")
        self._teacher.require_space(actor)
        recipe = recipe_for(
            settings.name, wishes.draw, wishes.doors, wishes.chamber, wishes.pass_mark
        )
        return self.importer.take(
            actor, wishes.file, recipe, wanted=settings.name, replacing=False, lesson=settings
        )

    def _from_upload(
        self, actor: Actor, settings: Settings, entry: Entry | None, found: Review
    ) -> Post:
        origin = Story(entry.name if entry else "(file)")
        room = self._library.store(found)
        return self._created(*self._teacher.create(actor, settings, origin, room))

    def _created(self, challenge: Challenge, warning: str) -> Post:
        notice = f"⚠️ {warning}" if warning else None
        screen = panel.panel(self._register.gradebook(challenge), notice)
        return Post(screen, then_board=challenge.id)

    def steer(self, actor: Actor, asked: str | None, action: PanelAction) -> Reply:
        """Start, pause or resume."""
        return Post(buttons.steer(self._teacher, self._teacher.find(actor, asked), action))

    def end(self, actor: Actor, asked: str | None) -> Reply:
        """End one's own challenge, or ask first: a manager may not have meant a colleague's."""
        challenge = self._teacher.find(actor, asked)
        if challenge.creator != actor.id:
            return Post(panel.end_question(challenge))
        return Post(buttons.steer(self._teacher, challenge, PanelAction.END))

    def extend(self, actor: Actor, asked: str | None, minutes: int, user: int | None) -> Reply:
        """Give more time to everyone, or to one user."""
        challenge = self._teacher.find(actor, asked)
        student = self._teacher.student(challenge, user=user) if user else None
        self._teacher.extend(challenge, minutes, student)
        notice = f"{student.name if student else 'Everyone'} has {count(minutes, 'more minute')}."
        return Post(panel.panel(self._register.gradebook(challenge), notice))

    def status(self, actor: Actor, asked: str | None) -> Reply:
        """Who is where."""
        challenge = self._teacher.find(actor, asked)
        self._register.boards.changed(challenge.id)  # which posts the card again if it was deleted
        return Post(status_screen(self._register.gradebook(challenge), 0))

    def report(self, actor: Actor, asked: str | None, own: OwnGradebook = NO_FILE) -> Reply:
        """A summary, a chart and the gradebook."""
        return self.reports.report(actor, self._teacher.find(actor, asked), own)

    def listing(self, actor: Actor) -> Reply:
        """This person's challenges."""
        return Post(panel.list_screen(self._teacher.visible(actor), 0))

    def delete(self, actor: Actor, asked: str | None) -> Reply:
        """Ask whether to delete a challenge."""
        return Post(panel.delete_question(self._teacher.find(actor, asked)))

    def suggest(self, actor: Actor, typed: str) -> list[tuple[str, str]]:
        """The caption and the id of each challenge whose name has this in it."""
        return [
            (f"{panel.caption(c)}, {date_of(day_of(c.created_at))}", f"{c.id:x}")
            for c in self._teacher.visible(actor)
            if typed.casefold() in c.settings.name.casefold()
        ]

    def handlers(self) -> Handlers:
        """The panel's buttons."""
        return {Verb.TEACH: self._press}

    def _press(self, actor: Actor, press: Press) -> Reply:
        if (action := press.action(PanelAction)) is PanelAction.REPORT:
            return self.reports.report(actor, self._teacher.admit(press.target, actor))
        if action is PanelAction.SAVE_RULINGS:
            return Later(self._save_rulings(actor, self._teacher.admit(press.target, actor)))
        return Edit(buttons.press(self._teacher, press.target, actor, action, press.value.numbers))

    async def _save_rulings(self, actor: Actor, challenge: Challenge) -> AsyncIterator[Post]:
        entry = self._library.changeable(actor, story_name(challenge.origin) or "")
        played, kept = self._register.referee.rooms.load(challenge.room), self._library.room(entry)
        rewrites, unsaved = mends.rulings_as_mends(Scheme(challenge, played), kept)
        if changes := [
            one for one in rewrites if one.question != as_written(kept, kept.questions[one.index])
        ]:
            await self._editor.mend(actor, entry, changes)
        yield Post(saved_screen(entry.name, len(rewrites), unsaved))
