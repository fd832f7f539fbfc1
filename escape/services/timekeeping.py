"""Keeping every interval as it was when the system's clock is stepped.

All saved times are Unix times, so dates and Discord's timestamps need no converting. The services'
clock runs steadily, and takes up a step only once each timer under way has been moved by as much.
"""

import logging
import time

from msgspec.structs import replace

from escape.common.days import Clock
from escape.common.errors import Unreadable
from escape.common.wording import duration
from escape.rules.challenges.challenge import Challenge
from escape.rules.chambers import crew
from escape.rules.events import Phase
from escape.rules.party import CREW, Party
from escape.services.challenges.classwork import Classwork
from escape.services.challenges.register import ChallengeRegister
from escape.services.parties.register import PartyRegister
from escape.services.pipeline.flood import FloodGate
from escape.storage import challenges, parties, timers

log = logging.getLogger(__name__)

LEAST_STEP = 2.0  # seconds; less is left until it adds up
AT_PLAY_SECONDS = 60 * 60  # after its last move, a game outside a timed event counts as put aside


class SteadyClock:
    """The Unix time, carried forward by the monotonic clock."""

    def __init__(self, wall: Clock | None = None, monotonic: Clock | None = None) -> None:
        self._wall, self._monotonic = wall or time.time, monotonic or time.monotonic
        self._offset = self._wall() - self._monotonic()

    def __call__(self) -> float:
        return self._monotonic() + self._offset

    def behind(self) -> float:
        """How many seconds the system's clock is ahead of this one."""
        return self._wall() - self()

    def move(self, seconds: float) -> None:
        """Jump forward, or back."""
        self._offset += seconds


class Timekeeper:
    """Brings a `SteadyClock` into line with the system's. Any other clock is taken at its word."""

    def __init__(
        self, parties: PartyRegister, lessons: ChallengeRegister, flood: FloodGate
    ) -> None:
        self._parties, self._lessons, self._flood = parties, lessons, flood
        self._db, self._referee, self._boards = parties.db, parties.referee, parties.boards
        self._clock = parties.clock if isinstance(parties.clock, SteadyClock) else None
        if self._clock:
            # A heartbeat in the future means that the clock was put back while the bot was down.
            # Carrying on from that heartbeat makes it a step like any other.
            events = [*self._open_parties(), *self._live_lessons()]
            latest = max((event.beat_at for event in events if event.is_ticking), default=0)
            self._clock.move(max(0, latest - self._clock()))

    def _open_parties(self) -> list[Party]:
        return list(self._parties.readable(timers.open_parties(self._db)))

    def _live_lessons(self) -> list[Challenge]:
        found = self._lessons.readable(timers.open_challenges(self._db))
        return [one for one in found if one.phase is Phase.PLAYING and not one.is_homework]

    def follow_the_wall(self) -> None:
        """Take up any step. If that cannot be saved, the old time runs on until it can."""
        if self._clock is None or abs(step := self._clock.behind()) < LEAST_STEP:
            return
        with self._db.transaction():
            self._retime_late_work(step)
            events = self._retime_events(step)
            games = timers.move_games(self._db, events, self._clock() - AT_PLAY_SECONDS, step)
            for game, mode in games:
                timers.move_progress(self._db, game, step)
                if mode in (CREW, Classwork.name):
                    self._retime_seats(game, step)
        self._referee.live.drop(game for game, _ in games)
        self._flood.retime(step)
        self._boards.retime(step)
        self._clock.move(step)
        way = "forward" if step > 0 else "back"
        log.warning("The system's clock went %s %s. No timer changed.", way, duration(abs(step)))

    def _retime_late_work(self, step: float) -> None:
        for challenge in self._lessons.readable(timers.challenges_with_a_timer(self._db)):
            if challenge.timed_ends:
                timers.move_late_work(self._db, challenge.id, challenge.timed_ends, step)
                challenge.retime_late_work(step)
                challenges.save(self._db, challenge)

    def _retime_events(self, step: float) -> list[int]:
        open_parties, lessons = self._open_parties(), self._live_lessons()
        for party in open_parties:
            party.retime(step)
            parties.save(self._db, party)
        for lesson in lessons:
            lesson.retime(step)
            challenges.save(self._db, lesson)
        events = [party.id for party in open_parties] + [lesson.id for lesson in lessons]
        for event in events:
            self._boards.changed(event)  # for its countdown
        return events

    def _retime_seats(self, game: int, step: float) -> None:
        try:
            record = self._referee.store.load(game)
        except Unreadable:  # which its players are told at their next press
            return
        if record and not record.game.outcome and (search := record.game.search) and search.seats:
            retimed = record.game.with_search(crew.retimed(search, step))
            self._referee.store.reopen(replace(record, game=retimed))
