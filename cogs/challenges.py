"""`/challenge`: a teacher's timed escape."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from escape.common.days import date_of, day_of
from escape.common.errors import Refusal
from escape.common.wording import count
from escape.content.quizzes.builder import Recipe
from escape.content.roomfile.limits import MOST_QUESTIONS
from escape.rules.challenges.challenge import Challenge, settings_from
from escape.rules.challenges.homework import window, zones_like
from escape.rules.rooms.model import Room
from escape.screens.challenges import panel
from escape.screens.challenges.panel import Do
from escape.screens.challenges.report import build_report
from escape.screens.challenges.students import status_screen
from escape.screens.library import preview_screen
from escape.screens.model import Prompt, Verb
from escape.services.challenges import buttons
from escape.services.challenges.teacher import DEFAULT_DIFFICULTY

from . import render, uploads
from .base import DIFFICULTY_CHOICES, MOST_CHOICES, GameCog, Handler, services_of
from .boards import draw_board
from .custom_ids import Press, UnknownButton
from .permissions import require_board
from .replies import actor_of, redraw, send

Callback = TypeVar("Callback", bound=Callable[..., Any])

WHICH = "Which one; this channel's current challenge unless you say"


async def _suggest_challenges(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    try:
        visible = services_of(interaction).teacher.visible(actor_of(interaction))
    except Refusal:  # an autocomplete has no way to show a message
        return []
    return [
        Choice(name=f"{panel.caption(c)}, {date_of(day_of(c.created_at))}", value=f"{c.id:x}")
        for c in visible
        if typed.casefold() in c.settings.name.casefold()
    ][:MOST_CHOICES]


async def _suggest_zones(_: discord.Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=zone, value=zone) for zone in zones_like(typed)[:MOST_CHOICES]]


def _takes_a_challenge(command: Callback) -> Callback:
    described = app_commands.describe(challenge=WHICH)(command)
    return app_commands.autocomplete(challenge=_suggest_challenges)(described)


class Challenges(GameCog):
    """Creating and running challenges, and the button that students press."""

    group = app_commands.Group(
        name="challenge",
        description="Run a timed escape for a class, and get a gradebook",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @group.command(description="Post a challenge for students to join. A name is all that it needs")
    @app_commands.describe(
        name="What to call it, such as Week 3",
        file="Your quiz: Kahoot, Quizizz, Blooket, Gimkit, Quizlet, Moodle or a plain sheet",
        room="A story or quiz room to play",
        difficulty="Random doors instead of a room (normal unless you say)",
        minutes="The length of a live lesson (40 unless you say)",
        hints="Nudges for each student or team (2 unless you say)",
        team_size="Students who share a game (1 unless you say)",
        role="Only this role may join",
        due="Makes it homework, due at a time like 2027-03-05 17:00",
        opens="When the homework opens (at once unless you say)",
        timezone="The time zone of due and opens, such as Europe/London",
        board="Whether the public board names students (anonymous unless you say)",
        draw=uploads.DRAW,
        doors=uploads.DOORS,
        roster="Ask each student for this on joining, to match your own gradebook",
    )
    @app_commands.choices(difficulty=DIFFICULTY_CHOICES)
    @app_commands.autocomplete(room=GameCog.suggest_rooms, timezone=_suggest_zones)
    async def create(
        self,
        interaction: discord.Interaction,
        name: Range[str, 1, 60],
        file: discord.Attachment | None = None,
        room: str | None = None,
        difficulty: str | None = None,
        minutes: Range[int, 1, 600] | None = None,
        hints: Range[int, 0, 50] = 2,
        team_size: Range[int, 1, 10] = 1,
        role: discord.Role | None = None,
        due: str | None = None,
        opens: str | None = None,
        timezone: str | None = None,
        board: Literal["anonymous", "named"] = "anonymous",
        roster: Literal["full name", "student number"] | None = None,
        draw: Range[int, 1, MOST_QUESTIONS] | None = None,
        doors: bool = True,
    ) -> None:
        services, actor, channel = self.services, actor_of(interaction), require_board(interaction)
        settings = settings_from(
            name,
            minutes,
            window(opens, due, timezone, services.clock()),
            hints=hints,
            team_size=team_size,
            role=role.id if role else None,
            named_board=board == "named",
            roster=roster or "",
        )
        if file and (room or difficulty):
            raise Refusal("Choose a file, a room or a difficulty, and only one of them.")
        if draw and not file:
            raise Refusal("draw takes questions from a quiz file. Attach one, or leave draw out.")
        if file:
            origin, upload = await self._upload(
                interaction, file, Recipe(settings.name, draw, doors)
            )
        else:
            origin = services.library.origin(actor, difficulty, room, DEFAULT_DIFFICULTY)
            upload = None
        challenge, warning = services.teacher.create(actor, channel, settings, origin, upload)
        await self._show_panel(interaction, challenge, warning and f"⚠️ {warning}")
        await draw_board(self.bot, services.boards, challenge.id)

    async def _upload(
        self, interaction: discord.Interaction, file: discord.Attachment, recipe: Recipe
    ) -> tuple[str, Room | None]:
        """Read a file and show its preview. Returns its origin and its room."""
        services, actor, entry = self.services, actor_of(interaction), None
        services.teacher.require_space(actor)
        found = await uploads.reviewed(interaction, services.workers, file, recipe)
        with suppress(Refusal):  # the draft is a convenience: a full library must not stop a lesson
            entry = services.library.keep(actor, recipe.title, found, replacing=False)
        if found.quiz:
            await send(interaction, preview_screen(entry, found.quiz))
        return f"room {entry.name if entry else '(file)'}", found.room

    def _find(self, interaction: discord.Interaction, asked: str | None) -> Challenge:
        return self.services.teacher.find(actor_of(interaction), interaction.channel_id, asked)

    async def _show_panel(
        self, interaction: discord.Interaction, challenge: Challenge, notice: str | None
    ) -> None:
        await send(interaction, panel.panel(self.services.register.gradebook(challenge), notice))

    async def _steer(self, interaction: discord.Interaction, asked: str | None, action: Do) -> None:
        challenge = self._find(interaction, asked)
        await send(interaction, buttons.steer(self.services.teacher, challenge, action))

    @group.command(description="Start the clock, and draw the teams")
    @_takes_a_challenge
    async def start(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await self._steer(interaction, challenge, Do.START)

    @group.command(description="Stop play and the clock")
    @_takes_a_challenge
    async def pause(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await self._steer(interaction, challenge, Do.PAUSE)

    @group.command(description="Carry on after a pause")
    @_takes_a_challenge
    async def resume(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await self._steer(interaction, challenge, Do.RESUME)

    @group.command(description="End it now for everyone, which opens the answers")
    @_takes_a_challenge
    async def end(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        found = self._find(interaction, challenge)
        if found.creator == interaction.user.id:
            await send(interaction, buttons.steer(self.services.teacher, found, Do.END))
        else:  # a manager may not have meant a colleague's
            await send(interaction, panel.end_question(found))

    @group.command(description="Give more time to everyone or, privately, to one student")
    @app_commands.describe(minutes="How many more", student="Only this student")
    @_takes_a_challenge
    async def extend(
        self,
        interaction: discord.Interaction,
        minutes: Range[int, 1, 14 * 24 * 60],
        student: discord.User | None = None,
        challenge: str | None = None,
    ) -> None:
        teacher, found = self.services.teacher, self._find(interaction, challenge)
        enrolled = teacher.student(found, user=student.id) if student else None
        teacher.extend(found, minutes, enrolled)
        who = enrolled.name if enrolled else "Everyone"
        await self._show_panel(interaction, found, f"{who} has {count(minutes, 'more minute')}.")

    @group.command(description="Who has not started, who is stuck, and where")
    @_takes_a_challenge
    async def status(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        found = self._find(interaction, challenge)
        await send(interaction, status_screen(self.services.register.gradebook(found), 0))
        self.services.boards.changed(found.id)  # which posts the card again if it was deleted

    @group.command(description="A summary, a chart and the gradebook")
    @_takes_a_challenge
    async def report(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await self._report(interaction, self._find(interaction, challenge))

    async def _report(self, interaction: discord.Interaction, challenge: Challenge) -> None:
        services = self.services
        await interaction.response.defer(ephemeral=True, thinking=True)
        book = services.register.gradebook(challenge)
        await send(interaction, await services.workers.run(build_report, book, services.db.path))

    @group.command(name="list", description="Your challenges in this server")
    async def list_challenges(self, interaction: discord.Interaction) -> None:
        visible = self.services.teacher.visible(actor_of(interaction))
        await send(interaction, panel.list_screen(visible, 0))

    @group.command(description="Delete a challenge and its results, after asking")
    @_takes_a_challenge
    async def delete(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await send(interaction, panel.delete_question(self._find(interaction, challenge)))

    def handlers(self) -> Mapping[Verb, Handler]:
        return {Verb.TEACH: self._teach, Verb.ENROL: self._enrol}

    async def _teach(self, interaction: discord.Interaction, press: Press) -> None:
        teacher, actor = self.services.teacher, actor_of(interaction)
        word, numbers = press.words()
        if word not in set(Do):
            raise UnknownButton
        if word == Do.REPORT:
            self.count_as_command(interaction)
            await self._report(interaction, teacher.admit(press.target, actor))
        else:
            await redraw(
                interaction, buttons.press(teacher, press.target, actor, Do(word), numbers)
            )

    async def _enrol(self, interaction: discord.Interaction, press: Press) -> None:
        user, submitted = interaction.user, interaction.type is discord.InteractionType.modal_submit
        roles = [role.id for role in user.roles] if isinstance(user, discord.Member) else []
        roster = render.typed_answer(interaction) if submitted else None
        answer = self.services.classwork.join(
            press.target, actor_of(interaction), user.name, roles, roster
        )
        if isinstance(answer, Prompt):
            await interaction.response.send_modal(
                render.modal(answer, Verb.ENROL, press.target, "")
            )
        else:
            await redraw(interaction, answer)
