"""`/challenge report` and `/challenge gradebook`. Nothing is read or built on the event loop."""

from collections.abc import AsyncIterator
from typing import Literal

from msgspec import Struct

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.content.reports.filling import FillOrder
from escape.content.reports.school_sheet import LARGEST_LIST
from escape.content.text_files import require_size
from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.homework import past_moment
from escape.services.challenges import report_jobs
from escape.services.challenges.register import ChallengeRegister
from escape.services.challenges.report_jobs import ChallengeFilter
from escape.services.pipeline.exchange import Later, Post, Reply, Upload
from escape.services.worker import Workers

GradebookScope = Literal["this channel", "every channel"]


class OwnGradebook(Struct, frozen=True):
    """The options of `/challenge report` that are about the teacher's own file."""

    file: Upload | None = None
    column: str | None = None
    out_of: int | None = None


NO_FILE = OwnGradebook()


class GradebookOptions(Struct, frozen=True, kw_only=True):
    """The options of `/challenge gradebook`, as given."""

    scope: GradebookScope = "this channel"
    teacher: int | None = None
    all_teachers: bool = False
    role: int | None = None
    named: str | None = None
    since: str | None = None


class Reports:
    """Results as files."""

    def __init__(self, register: ChallengeRegister, workers: Workers) -> None:
        self._database, self._clock, self._workers = register.db.path, register.clock, workers

    def report(self, actor: Actor, challenge: Challenge, own: OwnGradebook = NO_FILE) -> Reply:
        """The report of a challenge that this person may run, or their own file filled in."""
        if own.file:
            require_size(own.file.name, own.file.size, LARGEST_LIST)
            return Later(self._filled(actor, challenge, own.file, own))
        if own.column or own.out_of:
            raise Refusal(
                "column and out_of are about your own gradebook. Attach it as file, or leave "
                "them out."
            )
        return Later(self._report(challenge))

    async def _report(self, challenge: Challenge) -> AsyncIterator[Post]:
        for job in (report_jobs.build_report, report_jobs.build_workbook):
            yield Post(await self._workers.run(job, self._database, challenge.id, self._clock()))

    async def _filled(
        self, actor: Actor, challenge: Challenge, file: Upload, own: OwnGradebook
    ) -> AsyncIterator[Post]:
        order = FillOrder(file.name, await file.read(), own.column, own.out_of, actor.locale)
        job = report_jobs.build_filled
        yield Post(await self._workers.run(job, self._database, challenge.id, self._clock(), order))

    def gradebook(self, actor: Actor, options: GradebookOptions) -> Reply:
        """One table across challenges. Other teachers' need Manage Server, as in the list."""
        if options.teacher and options.all_teachers:
            raise Refusal("Choose one teacher or all_teachers, and not both.")
        creator = None if options.all_teachers else options.teacher or actor.id
        if creator != actor.id and not actor.manager:
            raise Refusal(
                "Only someone with Manage Server can see other teachers' grades. Leave out "
                "teacher and all_teachers to see your own."
            )
        wanted = ChallengeFilter(
            server=actor.server,
            creator=creator,
            channel=actor.channel if options.scope == "this channel" else None,
            role=options.role,
            named=" ".join((options.named or "").split()),
            since=past_moment(options.since, self._clock()) if options.since else 0,
        )
        return Later(self._gradebook(wanted))

    async def _gradebook(self, wanted: ChallengeFilter) -> AsyncIterator[Post]:
        job = report_jobs.build_course
        for screen in await self._workers.run(job, self._database, wanted, self._clock()):
            yield Post(screen)
