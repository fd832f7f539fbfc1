"""A challenge's settings and its clock, and what is known of each student.

These shapes are saved, so they are part of the storage format.
"""

import math
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.errors import BadInput, Refusal
from escape.common.wording import quote
from escape.rules.events import Event, Phase
from escape.rules.marking.rulings import NO_RULING, Ruling
from escape.rules.marking.verdicts import Answer, Verdict
from escape.rules.rooms.model import Question
from escape.rules.rooms.origins import Origin

MOST_STUDENTS = 500

LONGEST_ROSTER = 60


class Settings(Struct, frozen=True):
    """What the teacher chose. It is saved whole, so that a new default changes no old challenge."""

    name: str
    minutes: int = 40
    hints: int = 2
    team_size: int = 1
    role: int | None = None
    named_board: bool = False
    roster: str = ""  # what to ask for on joining, such as "student number"
    opens_at: float | None = None
    due_at: float | None = None  # set for homework
    pass_mark: int | None = None  # in place of the room's
    zone: str = ""  # in which the teacher gave its dates


def settings_from(
    name: str, minutes: int | None, window: tuple[float | None, float | None], **choices: Any
) -> Settings:
    """Settings from a command's options."""
    opens_at, due_at = window
    settings = Settings(
        " ".join(name.split()) or "Challenge", opens_at=opens_at, due_at=due_at, **choices
    )
    return replace(settings, minutes=minutes or settings.minutes)


def roster_entry(settings: Settings, typed: str) -> str:
    """What was typed for the roster, tidied. Raises `BadInput`."""
    if not 0 < len(entry := " ".join(typed.split())) <= LONGEST_ROSTER:
        raise BadInput(
            f"{quote(typed)} will not do. Press the button again and enter the "
            f"{settings.roster}, in at most {LONGEST_ROSTER} characters."
        )
    return entry


class Student(Struct):
    """Someone who joined. Their user is None once they have deleted their data."""

    id: int
    user: int | None
    name: str
    username: str
    roster: str = ""
    team: int | None = None  # an individual is a team of one; None until placed
    extra: float = 0  # seconds of their own extension
    removed: bool = False
    late_until: float | None = None  # their own deadline for late work
    also_opened: str = ""  # the name of another challenge in which they met its questions

    def may_work_late(self, now: float) -> bool:
        """Whether their time for late work is still running."""
        return self.late_until is not None and now < self.late_until


class Challenge(Event):
    """A timed event over one room."""

    id: int
    server: int
    channel: int
    creator: int | None
    settings: Settings
    room: str
    origin: Origin
    luck: int
    created_at: float
    deadline: float | None = None  # for everyone without an extension of their own
    longest_extra: float = 0
    paused_at: float | None = None
    locked: bool = False
    accepted: dict[str, list[Answer]] = {}  # further right answers, by item
    voided: list[str] = []
    rejected: dict[str, list[Answer]] = {}  # answers that are wrong whatever the key says
    first_rules: bool = False  # it began under the first release, and keeps that marking
    extensions: int = 0  # given so far; a button names the next, so that it counts once
    started_at: float | None = None  # not kept by those that began before it was
    closed_at: float | None = None
    late_ends: list[float] = []  # the deadlines for late work that are yet to be acted on
    timed_ends: list[float] = []  # those of them that were given as minutes, and not as a date

    @property
    def rulings(self) -> dict[str, Ruling]:
        """What the teacher has ruled, by item."""
        if not (self.accepted or self.rejected or self.voided):
            return {}
        return {
            key: Ruling(
                tuple(self.accepted.get(key, ())),
                tuple(self.rejected.get(key, ())),
                is_void=key in self.voided,
                by_value=self.first_rules,
            )
            for key in {*self.accepted, *self.rejected, *self.voided}
        }

    def drop_rulings(self, keys: set[str]) -> None:
        """Forget what was ruled on items that have since changed."""
        self.accepted = {key: one for key, one in self.accepted.items() if key not in keys}
        self.rejected = {key: one for key, one in self.rejected.items() if key not in keys}
        self.voided = [key for key in self.voided if key not in keys]

    def rule(self, key: str, question: Question, answer: Answer, verdict: Verdict | None) -> None:
        """Accept an answer, reject it, or with no verdict leave it to the key again."""
        by_value = self.first_rules and verdict is None
        for listed, ruling in ((self.accepted, Verdict.RIGHT), (self.rejected, Verdict.WRONG)):
            others = [
                other
                for other in listed.pop(key, [])
                if Ruling((other,), by_value=by_value).on(question, answer) is None
            ]
            if answers := [*others, answer] if verdict is ruling else others:
                listed[key] = answers
        amended = self.rulings.get(key, NO_RULING).amended(question)
        if not (amended.accepted or amended.right):
            raise Refusal(
                "That would leave the question with no right answer. Accept another first, or "
                "void it."
            )

    @property
    def is_homework(self) -> bool:
        """Whether its dates are fixed."""
        return self.settings.due_at is not None

    @property
    def in_teams(self) -> bool:
        """Whether students share games."""
        return self.settings.team_size > 1

    @property
    def is_ticking(self) -> bool:
        """Whether it is a live lesson whose clock is running."""
        return self.phase is Phase.PLAYING and self.paused_at is None and not self.is_homework

    @property
    def closes_at(self) -> float | None:
        """When the last student's time is over, unless the clock is stopped."""
        if self.deadline is None or (self.paused_at is not None and not self.is_homework):
            return None
        return self.deadline + self.longest_extra

    @property
    def wakes_at(self) -> float | None:
        """When it next needs attention: to open, record a heartbeat, call time or close."""
        late = min(self.late_ends, default=None)
        if self.phase is Phase.OVER:
            return late
        opens = self.settings.opens_at if self.phase is Phase.LOBBY else None
        running = self.closes_at and self.deadline and self.beat_at < self.deadline
        time_up = self.deadline if running and self.phase is Phase.PLAYING else None
        return min(
            filter(None, (opens, self.next_beat, time_up, self.closes_at, late)), default=None
        )

    def is_run_by(self, actor: Actor) -> bool:
        """Whether this is its teacher, or someone who manages its server."""
        return actor.server == self.server and (actor.manager or actor.id == self.creator)

    def seconds_left(self, student: Student, now: float) -> float:
        """A student's time, with any extension or time for late work."""
        usual = (self.deadline or now) + student.extra - self._clock_time(now)
        late = (student.late_until or 0) - now
        return late if self.phase is Phase.OVER else max(usual, late)

    def due_for(self, student: Student) -> float:
        """When a student's own time ends or ended, leaving late work aside."""
        return min((self.deadline or 0) + student.extra, self.closed_at or math.inf)

    def is_past_due(self, student: Student, now: float) -> bool:
        """Whether anything more that a student does would be late work."""
        if self.phase is Phase.PLAYING:
            return self.due_for(student) <= self._clock_time(now)
        return self.phase is Phase.OVER

    def was_cut_short(self, student: Student) -> bool:
        """Whether the teacher ended it while this student still had time."""
        return self.closed_at is not None and self.closed_at < (self.deadline or 0) + student.extra

    def lateness(self, student: Student, moved_at: float | None) -> str:
        """What the gradebook says of a student who was given time for late work."""
        if student.late_until is None:
            return ""
        if moved_at is None or moved_at <= self.due_for(student):
            return "Late work allowed"
        were_out = self.closed_at is not None and moved_at > self.closed_at
        return f"Late, {'after' if were_out else 'before'} the answers were out"

    def is_overtime(self, now: float) -> bool:
        """Whether only students with an extension can still be playing."""
        return self.phase is Phase.PLAYING and (self.deadline or now) <= self._clock_time(now)

    def _clock_time(self, now: float) -> float:
        return now if self.is_homework else self.paused_at or now

    def postpone(self, seconds: float) -> None:
        if self.deadline is not None and not self.is_homework:
            self.deadline += seconds

    def retime(self, seconds: float) -> None:
        super().retime(seconds)
        if self.paused_at is not None:
            self.paused_at += seconds

    def retime_late_work(self, seconds: float) -> None:
        """Follow a step of the system's clock, where late work was given a length of time."""
        ends = (end + seconds if end in self.timed_ends else end for end in self.late_ends)
        self.late_ends = sorted(ends)
        self.timed_ends = [end + seconds for end in self.timed_ends]

    def require_open(self) -> None:
        """Refuse a change that comes too late."""
        if self.phase is Phase.OVER:
            raise Refusal(
                "That challenge is over and its answers are out. To take late work, use "
                "/challenge reopen."
            )

    def require_lobby(self) -> None:
        """Refuse a change that can only be made before the start."""
        if self.phase is not Phase.LOBBY:
            raise Refusal("That can only be changed before the start. Press Refresh.")

    def _require_started(self) -> None:
        self.require_open()
        if self.phase is Phase.LOBBY:
            raise Refusal("That challenge has not started. Start it with /challenge start.")

    def start(self, now: float) -> None:
        """Start the clock."""
        self.phase, self.beat_at, self.started_at = Phase.PLAYING, now, now
        self.deadline = self.deadline or now + self.settings.minutes * 60

    def pause(self, now: float) -> None:
        """Stop play and, in a live lesson, the clock."""
        self._require_started()
        self.paused_at = self.paused_at or now

    def resume(self, now: float) -> None:
        """Carry on after a pause."""
        self._require_started()
        if self.paused_at is not None:
            self._skip(self.paused_at, now)
            self.paused_at = None

    def extend(self, minutes: int, now: float) -> None:
        """Give everyone more time, from now if theirs is up already."""
        self.require_open()
        if self.deadline is None:
            self.settings = replace(self.settings, minutes=self.settings.minutes + minutes)
        else:
            self.deadline = max(self.deadline, self._clock_time(now)) + minutes * 60
