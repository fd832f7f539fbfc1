"""The panel's controls for before the start: its questions, its settings and its teams."""

from collections.abc import Mapping

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.content.quizzes.builder import recipe_for
from escape.rules.challenges.challenge import Challenge, Settings
from escape.rules.challenges.homework import window, zone_name
from escape.rules.challenges.teams import new_team
from escape.rules.rooms.origins import Explore, story_name
from escape.screens.challenges import setup
from escape.screens.challenges.panel import PanelAction
from escape.screens.challenges.setup import LessonSetting
from escape.screens.library import editing
from escape.services.challenges.teacher import Teacher
from escape.services.library.importer import Importer, typed_file
from escape.services.library.shelf import Library
from escape.services.pipeline.exchange import Edit, OpenForm, Post, Press, Reply, UnknownButton
from escape.storage import challenges

ACTIONS = (
    *(PanelAction.WRITE, PanelAction.SETTINGS, PanelAction.SET, PanelAction.TIMES),
    *(PanelAction.PICK_TEAMS, PanelAction.PICK, PanelAction.CLEAR_TEAMS),
)


class Preparing:
    """Answers the presses of `ACTIONS`."""

    def __init__(self, teacher: Teacher, library: Library, importer: Importer) -> None:
        self._teacher, self._register = teacher, teacher.register
        self._library, self._importer = library, importer

    def press(self, actor: Actor, challenge: Challenge, press: Press) -> Reply:
        """Act on a press by somebody who runs this challenge."""
        challenge.require_lobby()
        match press.action(PanelAction):
            case PanelAction.WRITE:
                return self._write(actor, challenge, press)
            case PanelAction.TIMES if press.fields is None:
                return OpenForm(setup.times_form(challenge), press)
            case PanelAction.TIMES:
                self._teacher.change(challenge, self._timed(challenge, press.fields or {}), actor)
            case PanelAction.SET:
                self._teacher.change(challenge, _with_setting(challenge.settings, press), actor)
            case PanelAction.PICK_TEAMS | PanelAction.PICK | PanelAction.CLEAR_TEAMS:
                return self._pick_teams(challenge, press)
        return Edit(setup.settings_screen(self._register.gradebook(challenge)))

    def _write(self, actor: Actor, challenge: Challenge, press: Press) -> Reply:
        """Edit its quiz, if it has one that they may change. Otherwise they write it a new one."""
        entry = next(
            (e for e in self._library.visible(actor) if e.name == story_name(challenge.origin)),
            None,
        )
        if press.fields is None:
            if (
                entry
                and self._library.may_change(actor, entry)
                and (room := self._library.room(entry)).questions
            ):
                return Post(editing.questions_screen(entry, room, 0))
            return OpenForm(editing.writing_form(titled=False), press)
        origin, name = challenge.origin, challenge.settings.name
        recipe = recipe_for(
            name, None, True, origin.setting if isinstance(origin, Explore) else None
        )
        file = typed_file(press.fields.get("questions", ""))
        return self._importer.take(
            actor, file, recipe, wanted=name, replacing=False, lesson=challenge.id
        )

    def _timed(self, challenge: Challenge, form: Mapping[str, str]) -> Settings:
        due, opens, zone = (form.get(name, "").strip() or None for name in ("due", "opens", "zone"))
        opens_at, due_at = window(opens, due, due and zone, self._register.clock())
        name = " ".join(form.get("name", "").split()) or challenge.settings.name
        return replace(
            challenge.settings,
            name=name,
            opens_at=opens_at,
            due_at=due_at,
            zone=zone_name(zone) if due else "",
        )

    def _pick_teams(self, challenge: Challenge, press: Press) -> Reply:
        team, page = press.value.number(), press.value.number(1)
        match press.action(PanelAction):
            case PanelAction.CLEAR_TEAMS:
                self._teacher.clear_teams(challenge)
                team = 1
            case PanelAction.PICK:
                student = self._teacher.student(challenge, row=press.value.number())
                team, page = press.value.number(1), 0
                self._teacher.place(challenge, student, team)
        db = self._register.db
        if len(challenges.team_names(db, challenge.id, team)) >= challenge.settings.team_size:
            team = new_team(challenges.students(db, challenge.id))
        return Edit(setup.picking_screen(self._register.gradebook(challenge), max(1, team), page))


def _with_setting(settings: Settings, press: Press) -> Settings:
    number = press.value.number()
    for setting, offered in setup.OFFERED.items():
        if setting == press.value.name and number in offered:
            values = {LessonSetting.ROSTER: setup.ROSTERS, LessonSetting.NAMED_BOARD: (False, True)}
            return replace(
                settings,
                **{setting.value: values[setting][number] if setting in values else number},
            )
    raise UnknownButton
