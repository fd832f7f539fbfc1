"""`/challenge`: a teacher's timed escape."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar, cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from escape.content.roomfile.limits import MOST_QUESTIONS
from escape.rules.challenges.homework import zones_like
from escape.screens.challenges.panel import PanelAction
from escape.services.challenges.commands import Wishes
from escape.services.challenges.reports import GradebookOptions, GradebookScope, OwnGradebook
from escape.services.wiring import Services

from .base import (
    DIFFICULTY_CHOICES,
    DOORS,
    DRAW,
    MOST_CHOICES,
    PASS_MARK,
    QUIZ_CHAMBER_CHOICES,
    Choices,
    GameCog,
    suggestions,
)
from .incoming import people_named, upload_of

Callback = TypeVar("Callback", bound=Callable[..., Any])

WHICH = "Which one; this channel's unless you say"


async def _suggest_challenges(interaction: discord.Interaction, typed: str) -> Choices:
    services: Services = cast(Any, interaction.client).services
    return suggestions(interaction, services.teaching.suggest, typed)


async def _suggest_zones(_: discord.Interaction, typed: str) -> Choices:
    return [Choice(name=zone, value=zone) for zone in zones_like(typed)[:MOST_CHOICES]]


def _takes_a_challenge(command: Callback) -> Callback:
    described = app_commands.describe(challenge=WHICH)(command)
    return app_commands.autocomplete(challenge=_suggest_challenges)(described)


class Challenges(GameCog):
    """Creating and running challenges."""

    group = app_commands.Group(
        name="challenge",
        description="Run a timed escape for a class, and get a gradebook",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @group.command(description="Post a challenge for students to join. A name is all that it needs")
    @app_commands.describe(
        name="What to call it, such as Week 3",
        file="Your quiz: a sheet, Word, text, or an export from Kahoot, Quizlet, Moodle, Canvas…",
        room="A story or quiz room to play",
        difficulty="Random doors instead of a room (normal unless you say)",
        chamber="Where a quiz is set, or none for plain questions. With no file, a room to search",
        pass_mark=PASS_MARK,
        minutes="The length of a live lesson (40 unless you say)",
        hints="Nudges for each student or team (2 unless you say)",
        team_size="Students who share a game (1 unless you say)",
        role="Only this role may join",
        due="Makes it homework, due at a time like Monday 4pm or 2027-03-05 17:00",
        opens="When the homework opens (at once unless you say)",
        timezone="The time zone of due and opens, such as Europe/London",
        board="Whether the public board names students (anonymous unless you say)",
        draw=DRAW,
        doors=DOORS,
        roster="Ask each student for this on joining, for your gradebook. Moodle needs numbers",
    )
    @app_commands.choices(difficulty=DIFFICULTY_CHOICES, chamber=QUIZ_CHAMBER_CHOICES)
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
        chamber: str | None = None,
        pass_mark: Range[int, 0, 100] | None = None,
    ) -> None:
        wishes = Wishes(
            name=name,
            file=upload_of(file) if file else None,
            room=room,
            difficulty=difficulty,
            chamber=chamber,
            draw=draw,
            doors=doors,
            minutes=minutes,
            opens=opens,
            due=due,
            timezone=timezone,
            hints=hints,
            team_size=team_size,
            role=role.id if role else None,
            named_board=board == "named",
            roster=roster or "",
            pass_mark=pass_mark,
        )
        await self.answer(interaction, self.services.teaching.create, wishes)

    @group.command(description="Start the clock, and draw the teams")
    @_takes_a_challenge
    async def start(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await self.answer(interaction, self.services.teaching.steer, challenge, PanelAction.START)

    @group.command(description="Stop play and the clock")
    @_takes_a_challenge
    async def pause(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await self.answer(interaction, self.services.teaching.steer, challenge, PanelAction.PAUSE)

    @group.command(description="Carry on after a pause")
    @_takes_a_challenge
    async def resume(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await self.answer(interaction, self.services.teaching.steer, challenge, PanelAction.RESUME)

    @group.command(description="End it for everyone, after asking. That opens the answers")
    @_takes_a_challenge
    async def end(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await self.answer(
            interaction, self.services.teaching.steer, challenge, PanelAction.ASK_TO_END
        )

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
        user = student.id if student else None
        await self.answer(interaction, self.services.teaching.extend, challenge, minutes, user)

    @group.command(description="Take late work: give students a new deadline, even after the close")
    @app_commands.describe(
        student="Who, whether or not they had joined",
        others="Mention more students: @Ann @Ben",
        due="Their deadline, like Monday 4pm or 2027-03-05 17:00 (in a week unless you say)",
        minutes="Or this many minutes from now",
        timezone="The time zone of due (the challenge's own unless you say)",
    )
    @app_commands.autocomplete(timezone=_suggest_zones)
    @_takes_a_challenge
    async def reopen(
        self,
        interaction: discord.Interaction,
        student: discord.User | None = None,
        others: str | None = None,
        due: str | None = None,
        minutes: Range[int, 1, 14 * 24 * 60] | None = None,
        timezone: str | None = None,
        challenge: str | None = None,
    ) -> None:
        people = people_named(interaction, student, others or "")
        reopen = self.services.teaching.reopen
        await self.answer(interaction, reopen, challenge, people, due, minutes, timezone)

    @group.command(description="Who has not started, who is stuck, and where")
    @_takes_a_challenge
    async def status(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await self.answer(interaction, self.services.teaching.steer, challenge, PanelAction.STATUS)

    @group.command(description="A summary, a chart and the gradebook")
    @app_commands.describe(
        file="Your school system's export of this class (CSV or .xlsx), to get it back filled in",
        column="With a file: the column to fill (the challenge's name unless you say)",
        out_of="With a file: scale grades to this (what the file states, or 100, unless you say)",
    )
    @_takes_a_challenge
    async def report(
        self,
        interaction: discord.Interaction,
        challenge: str | None = None,
        file: discord.Attachment | None = None,
        column: Range[str, 1, 200] | None = None,
        out_of: Range[int, 1, 10_000] | None = None,
    ) -> None:
        own = OwnGradebook(upload_of(file) if file else None, column, out_of)
        await self.answer(interaction, self.services.teaching.report, challenge, own)

    @group.command(description="One table across a class's challenges, with topics to teach again")
    @app_commands.describe(
        scope="Where the challenges were set (this channel unless you say)",
        role="Only challenges that were set for this role",
        named="Only challenges with this in their name, such as 9B",
        since="Only challenges from this day on, like 2027-01-31",
        teacher="Another teacher's challenges in place of yours. Needs Manage Server",
        all_teachers="Every teacher's challenges. Needs Manage Server",
    )
    async def gradebook(
        self,
        interaction: discord.Interaction,
        scope: GradebookScope = "this channel",
        role: discord.Role | None = None,
        named: Range[str, 1, 60] | None = None,
        since: str | None = None,
        teacher: discord.User | None = None,
        all_teachers: bool = False,
    ) -> None:
        options = GradebookOptions(
            scope=scope,
            teacher=teacher.id if teacher else None,
            all_teachers=all_teachers,
            role=role.id if role else None,
            named=named,
            since=since,
        )
        await self.answer(interaction, self.services.teaching.reports.gradebook, options)

    @group.command(name="list", description="Your challenges in this server")
    async def list_challenges(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, self.services.teaching.listing)

    @group.command(description="Delete a challenge and its results, after asking")
    @_takes_a_challenge
    async def delete(self, interaction: discord.Interaction, challenge: str | None = None) -> None:
        await self.answer(
            interaction, self.services.teaching.steer, challenge, PanelAction.ASK_TO_DELETE
        )
