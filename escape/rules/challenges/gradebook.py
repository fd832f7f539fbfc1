"""A whole class at a glance: each student's row, and how each item went."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from escape.common.answers import word_key
from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.challenges.grading import FULL_MARKS, Item, Scheme
from escape.rules.challenges.progress import Attempt, Progress, RunningTotals
from escape.rules.events import Phase
from escape.rules.games.marks import ENDING, ESCAPED, Mark
from escape.rules.marking.rulings import sameness
from escape.rules.marking.verdicts import Answer, Verdict
from escape.rules.rooms.model import Room

STUCK_SECONDS, STUCK_SLIPS = 4 * 60, 2


class Status(StrEnum):
    """Where a student stands, in the order that a teacher needs to see them."""

    UNPLACED = "waiting for a team"
    STUCK = "stuck"
    NOT_STARTED = "not started"
    PLAYING = "playing"
    OUT_OF_TIME = "out of time"
    FINISHED = "finished"
    REMOVED = "removed"
    WITHDRAWN = "withdrawn"


class Row(NamedTuple):
    """One student's line."""

    student: Student
    status: Status
    progress: Progress | None  # of the attempt that counts, which is the latest
    points: int
    earlier_points: list[int]  # of the attempts for which a retake was granted
    duplicate: bool  # somebody else gave the same roster entry


class Analysis(NamedTuple):
    """How the class did at one item. A team counts once."""

    item: Item
    reached: int
    full_marks: int
    share: float  # of the points on offer to those who reached it
    slips: int
    hints: int
    wrong: list[tuple[Answer, int]]  # first answers, commonest first


def totals_of(progress: Progress | None) -> RunningTotals:
    """The totals of a gradebook's attempt, or of none."""
    return (progress and progress.totals) or RunningTotals()


class Gradebook:
    """A challenge's results as of one moment. An item can be analysed if its marks were read."""

    def __init__(
        self,
        challenge: Challenge,
        room: Room,
        students: Sequence[Student],
        attempts: Sequence[Attempt],
        now: float,
    ) -> None:
        self.challenge, self.room, self.now = challenge, room, now
        self.scheme = Scheme(challenge, room)
        self.attempts: dict[int | None, list[Attempt]] = defaultdict(list)
        for attempt in attempts:
            self.attempts[attempt.team].append(self._totalled(attempt))
        keys = {student.id: word_key(student.roster) for student in students if student.roster}
        rosters = Counter(keys.values())
        self.rows = [
            self._row(student, student.id in keys and rosters[keys[student.id]] > 1)
            for student in sorted(students, key=lambda s: (s.user is None, s.name.casefold()))
        ]

    def _totalled(self, attempt: Attempt) -> Attempt:
        """With totals, and with an ending that counts only if the pass mark is now reached."""
        progress = attempt.progress
        if progress.totals and ENDING not in progress.marks:
            return attempt
        totals, marks = progress.totals or self.scheme.recount(progress.marks), progress.marks
        if ENDING in marks:
            marks = marks | {ENDING: ESCAPED if self.scheme.has_escaped(totals) else Mark()}
        return replace(attempt, progress=replace(progress, totals=totals, marks=marks))

    def _row(self, student: Student, duplicate: bool) -> Row:
        attempts = self.attempts[student.team] if student.user else []
        latest = attempts[-1] if attempts else None
        points = [self.scheme.points_of(totals_of(attempt.progress)) for attempt in attempts]
        earlier = [p for p, attempt in zip(points, attempts, strict=True) if attempt.superseded]
        progress = latest.progress if latest else None
        status = self._status(student, latest)
        return Row(student, status, progress, points[-1] if points else 0, earlier, duplicate)

    def _status(self, student: Student, latest: Attempt | None) -> Status:
        challenge = self.challenge
        over = challenge.phase is Phase.OVER and not student.may_work_late(self.now)
        if student.user is None or student.removed:
            return Status.REMOVED if student.user else Status.WITHDRAWN
        if student.team is None and challenge.phase is Phase.PLAYING:
            return Status.UNPLACED
        if latest is None or (latest.superseded and not over):
            return Status.NOT_STARTED
        progress = latest.progress
        if progress.finished:
            return Status.FINISHED
        if over or challenge.seconds_left(student, self.now) <= 0:
            return Status.OUT_OF_TIME
        is_late = challenge.is_past_due(student, self.now)
        if is_late and progress.moved_at <= challenge.due_for(student):
            return Status.OUT_OF_TIME  # until they come back for their late work
        stuck = self.seconds_here(progress) >= STUCK_SECONDS or progress.slips_here >= STUCK_SLIPS
        return Status.STUCK if stuck else Status.PLAYING

    def notes(self, row: Row) -> Iterator[str]:
        """What a teacher should know beside a student's marks."""
        if row.duplicate:
            yield f"Duplicate {self.challenge.settings.roster}"
        totals = totals_of(row.progress)
        if totals.endings and not self.scheme.has_escaped(totals):
            yield f"Below the pass mark of {self.scheme.pass_mark}%"
        if late := self.challenge.lateness(
            row.student, row.progress.moved_at if row.progress else None
        ):
            yield late
        if row.student.also_opened:
            yield f"Had opened the same questions in {row.student.also_opened}"
        yield from (f"Before a retake: {points} points" for points in row.earlier_points)

    def seconds_here(self, progress: Progress) -> float:
        """How long a game has been in its present scene."""
        until = self.challenge.paused_at or self.now
        return self.challenge.seconds_between(progress.arrived_at, until)

    @cached_property
    def enrolled(self) -> list[Row]:
        """The students who are still in the challenge."""
        return [row for row in self.rows if row.status not in (Status.REMOVED, Status.WITHDRAWN)]

    @cached_property
    def teams(self) -> list[Row]:
        """A row for each game that counts."""
        return list({row.student.team: row for row in self.enrolled if row.progress}.values())

    def analysis(self, item: Item) -> Analysis:
        """How an item went."""
        games = (row.progress for row in self.teams if row.progress)
        # Someone who is still reading an item, or was when time ran out, has not got it wrong.
        met = Counter(
            game.marks[item.key]
            for game in games
            if item.key in game.marks and (game.where != item.key or game.slips_here)
        )
        points: Counter[int] = Counter()
        alike: dict[Answer, list[Answer]] = defaultdict(list)
        slips = hints = 0
        for by_key, times in met.items():  # most of a class has one of a few marks
            points[self.scheme.points(item.key, by_key)] += times
            mark = self.scheme.ruled(item.key, by_key)
            slips, hints = slips + times * mark.slips, hints + times * mark.hints
            first, verdict = next(iter(mark.given), ((), None))
            if item.question and verdict in (Verdict.WRONG, Verdict.ALMOST) and not mark.solved:
                alike[sameness(item.question, first)] += [first] * times
        wrong = [(same[0], len(same)) for same in sorted(alike.values(), key=len, reverse=True)]
        return Analysis(
            item,
            reached=met.total(),
            full_marks=points[FULL_MARKS],
            share=sum(points.elements()) / (FULL_MARKS * met.total()) if met else 0.0,
            slips=slips,
            hints=hints,
            wrong=wrong,
        )

    def hardest(self) -> list[Analysis]:
        """The doors and questions that somebody reached, hardest first."""
        counted = (i for i in self.scheme.items if i.scene and i.key not in self.challenge.voided)
        reached = [found for item in counted if (found := self.analysis(item)).reached]
        return sorted(reached, key=lambda found: found.share)
