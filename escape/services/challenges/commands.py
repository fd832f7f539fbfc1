"""`/challenge`, and the buttons of the panel that it opens."""

from collections.abc import AsyncIterator, Callable, Sequence

from msgspec import Struct

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.common.wording import count, shorten
from escape.content.quizzes.builder import NO_CHAMBER, recipe_for
from escape.content.review import Review
from escape.content.roomfile.typesetting import as_written
from escape.rules.challenges.challenge import Challenge, Settings, roster_entry, settings_from
from escape.rules.challenges.grading import Scheme
from escape.rules.challenges.homework import window, zone_name
from escape.rules.rooms.entry import Entry
from escape.rules.rooms.origins import Run, Story, story_name
from escape.screens.challenges import late, panel, students
from escape.screens.challenges.marking import saved_screen
from escape.screens.challenges.panel import PanelAction
from escape.screens.controls import Value, Verb
from escape.screens.model import Screen
from escape.services.challenges import buttons, choosing, late_work, mends, preparing
from escape.services.challenges.choosing import Likely
from escape.services.challenges.reports import NO_FILE, OwnGradebook, Reports
from escape.services.challenges.teacher import Teacher
from escape.services.library.editor import Editor
from escape.services.library.importer import Importer
from escape.services.library.shelf import Library
from escape.services.pipeline.boards import require_board
from escape.services.pipeline.exchange import (
    Edit,
    Handlers,
    Later,
    OpenForm,
    Post,
    Press,
    Reply,
    Upload,
)
from escape.services.worker import Workers

USUAL = Run("normal")
LONGEST_CARRIED_NAME = 28  # what is left of the 100 characters of a select's entry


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
        self._preparing = preparing.Preparing(teacher, library, self.importer)

    def create(self, actor: Actor, wishes: Wishes) -> Reply:
        """Post a challenge's card, and show its panel."""
        require_board(actor)
        settings = settings_from(
            wishes.name,
            wishes.minutes,
            window(
                wishes.opens, wishes.due, wishes.timezone, self._register.clock(), wishes.minutes
            ),
            hints=wishes.hints,
            team_size=wishes.team_size,
            role=wishes.role,
            named_board=wishes.named_board,
            roster=wishes.roster,
            pass_mark=wishes.pass_mark,
            zone=zone_name(wishes.timezone) if wishes.due else "",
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
        self, actor: Actor, lesson: Settings | int, entry: Entry | None, found: Review
    ) -> Post:
        origin, room = Story(entry.name if entry else "(file)"), self._library.store(found)
        if isinstance(lesson, Settings):
            return self._created(*self._teacher.create(actor, lesson, origin, room))
        challenge = self._teacher.admit(lesson, actor)
        self._teacher.set_room(challenge, origin, room)
        notice = f"It now plays your {count(len(room.questions), 'question')}."
        return Post(buttons.panel_of(self._teacher, challenge, notice))

    def _created(self, challenge: Challenge, warning: str) -> Post:
        notice = f"⚠️ {warning}" if warning else None
        screen = panel.panel(self._register.gradebook(challenge), notice)
        unposted = buttons.panel_of(self._teacher, challenge, notice)
        return Post(screen, then_board=challenge.id, if_unposted=unposted)

    def _find(
        self,
        actor: Actor,
        asked: str | None,
        likely: Likely | None = None,
        then: Callable[[Challenge], Value] | None = None,
    ) -> Challenge:
        return choosing.choose(self._teacher.visible(actor), actor, asked, likely, then)

    def _as_pressed(
        self,
        actor: Actor,
        asked: str | None,
        likely: Likely | None,
        then: Callable[[Challenge], Value],
    ) -> Reply:
        """A command that does what one of the panel's buttons does."""
        challenge = self._find(actor, asked, likely, then)
        reply = self._press(actor, Press(Verb.TEACH, challenge.id, value=then(challenge)))
        return Post(reply.screen) if isinstance(reply, Edit) else reply

    def steer(self, actor: Actor, asked: str | None, action: PanelAction) -> Reply:
        """Start, pause, resume, show who is where, or ask whether to end or delete."""
        current = choosing.current(self._register.clock())
        likely = {PanelAction.START: choosing.not_started, PanelAction.ASK_TO_DELETE: None}
        return self._as_pressed(actor, asked, likely.get(action, current), lambda _: Value(action))

    def extend(self, actor: Actor, asked: str | None, minutes: int, user: int | None) -> Reply:
        """Give more time to everyone, or to one user."""
        return self._as_pressed(
            actor,
            asked,
            choosing.current(self._register.clock()),
            lambda one: Value(PanelAction.GIVE_TIME, (one.extensions + 1, minutes, user or 0)),
        )

    def reopen(
        self,
        actor: Actor,
        asked: str | None,
        people: Sequence[Actor],
        due: str | None,
        minutes: int | None,
        zone: str | None,
    ) -> Reply:
        """Give some students a new deadline: a week from now, unless the teacher says."""
        if not people:
            raise Refusal("Say who: pick a student, or mention several under others.")
        if due and minutes:
            raise Refusal("Give a due date or minutes, and not both.")

        def due_in(challenge: Challenge) -> int:
            place = due and (zone or challenge.settings.zone or None)
            return int(window(None, due, place, self._register.clock())[1] or 0)

        def then(challenge: Challenge) -> Value:
            numbers = (people[0].id, due_in(challenge), minutes or 0)
            return Value(PanelAction.REOPEN, numbers, shorten(people[0].name, LONGEST_CARRIED_NAME))

        # A menu's entry has room for only one student.
        challenge = self._find(actor, asked, choosing.started, None if people[1:] else then)
        return Post(self._reopened(challenge, people, due_in(challenge), minutes or 0))

    def _reopened(
        self, challenge: Challenge, people: Sequence[Actor], due_at: float = 0, minutes: int = 0
    ) -> Screen:
        until = late_work.deadline(challenge, self._register.clock(), due_at, minutes)
        allowed = late_work.reopen(self._register, challenge, people, until)
        return late.reopened_screen(self._register.gradebook(challenge), allowed, until)

    def report(self, actor: Actor, asked: str | None, own: OwnGradebook = NO_FILE) -> Reply:
        """A summary, a chart and the gradebook."""
        if own != NO_FILE:  # a button that chose the challenge could not carry the file
            return self.reports.report(actor, self._find(actor, asked), own)
        challenge = self._find(actor, asked, then=lambda _: Value(PanelAction.REPORT))
        return self.reports.report(actor, challenge)

    def listing(self, actor: Actor) -> Reply:
        """This person's challenges."""
        return Post(panel.list_screen(self._teacher.visible(actor), 0))

    def suggest(self, actor: Actor, typed: str) -> list[tuple[str, str]]:
        """The caption and the id of each challenge whose name has this in it."""
        return [
            (panel.dated(c), f"{c.id:x}")
            for c in self._teacher.visible(actor)
            if typed.casefold() in c.settings.name.casefold()
        ]

    def handlers(self) -> Handlers:
        """The panel's buttons."""
        return {Verb.TEACH: self._press}

    def _press(self, actor: Actor, press: Press) -> Reply:
        value = press.value
        if (action := press.action(PanelAction)) is PanelAction.CHOSEN:
            chosen, _, name = value.name.partition(" ")
            meant = Value(chosen, value.numbers[1:], name)
            return self._press(actor, Press(Verb.TEACH, value.number(), value=meant))
        if action is PanelAction.LIST:
            return Edit(panel.list_screen(self._teacher.visible(actor), value.number()))
        challenge = self._teacher.admit(press.target, actor)
        match action:
            case PanelAction.REPORT:
                return self.reports.report(actor, challenge)
            case PanelAction.SAVE_RULINGS:
                return Later(self._save_rulings(actor, challenge))
            case PanelAction.ROSTER:
                return self._mend_roster(challenge, press)
            case PanelAction.REOPEN | PanelAction.ALLOW_LATE:
                return self._allow_late(challenge, press)
            case PanelAction.POST_CARD:
                self._teacher.move_card(challenge, actor)
                screen = panel.panel(self._register.gradebook(challenge), "Its card is on its way.")
                unposted = buttons.panel_of(self._teacher, challenge, None)
                return Edit(screen, then_board=challenge.id, if_unposted=unposted)
            case PanelAction.STATUS:
                self._register.boards.recheck(challenge.id)
        if action in preparing.ACTIONS:
            return self._preparing.press(actor, challenge, press)
        return Edit(buttons.press(self._teacher, challenge, action, value.numbers))

    def _allow_late(self, challenge: Challenge, press: Press) -> Reply:
        value = press.value
        if press.action(PanelAction) is PanelAction.REOPEN:
            named = Actor(value.number(), value.name)
            return Edit(self._reopened(challenge, [named], value.number(1), value.number(2)))
        student = self._teacher.student(challenge, row=value.number())
        return Edit(self._reopened(challenge, [Actor(student.user or 0, student.name)]))

    def _mend_roster(self, challenge: Challenge, press: Press) -> Reply:
        student = self._teacher.student(challenge, row=press.value.number())
        if press.fields is None:
            return OpenForm(students.roster_form(challenge, student), press)
        student.roster = roster_entry(challenge.settings, press.fields.get("roster", ""))
        self._register.save(challenge, student)
        return Edit(students.student_screen(self._register.gradebook(challenge), student))

    async def _save_rulings(self, actor: Actor, challenge: Challenge) -> AsyncIterator[Post]:
        entry = self._library.changeable(actor, story_name(challenge.origin) or "")
        played, kept = self._register.referee.rooms.load(challenge.room), self._library.room(entry)
        rewrites, unsaved = mends.rulings_as_mends(Scheme(challenge, played), kept)
        if changes := [
            one for one in rewrites if one.question != as_written(kept, kept.questions[one.index])
        ]:
            await self._editor.mend(actor, entry, changes)
        yield Post(saved_screen(entry.name, len(rewrites), unsaved))
