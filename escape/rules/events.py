"""What a party and a challenge share: a life of three phases, and a clock that spares downtime."""

from enum import StrEnum

from msgspec import Struct

BEAT_SECONDS = 2.0
DOWNTIME_SECONDS = 2 * BEAT_SECONDS  # a longer silence than this was not just a late heartbeat
QUIET_SECONDS = 3 * 60  # after which the others need not wait for somebody


class Phase(StrEnum):
    """The values are saved, so they never change."""

    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class Event(Struct, kw_only=True, omit_defaults=True):
    """It is read for each request, changed, and saved. Its shape is part of the storage format."""

    phase: Phase = Phase.LOBBY
    beat_at: float = 0  # when its players were last known to be able to reach the bot
    gaps: list[tuple[float, float]] = []  # pauses and downtime, which are nobody's time

    @property
    def is_ticking(self) -> bool:
        """Whether a clock is running that downtime would cheat somebody on."""
        raise NotImplementedError

    def postpone(self, seconds: float) -> None:
        """Move those clocks' deadlines later."""
        raise NotImplementedError

    @property
    def next_beat(self) -> float | None:
        """When to record that the bot can still be reached."""
        return self.beat_at + BEAT_SECONDS if self.is_ticking else None

    def seconds_between(self, start: float, end: float) -> float:
        """The time from one moment to another, less pauses and downtime."""
        lost = (min(end, until) - max(start, since) for since, until in self.gaps)
        return end - start - sum(seconds for seconds in lost if seconds > 0)

    def has_been_down(self, now: float) -> bool:
        """Whether its clock is running, and the last heartbeat was too long ago."""
        return now - self.beat_at > DOWNTIME_SECONDS and self.is_ticking

    def make_up_downtime(self, now: float) -> None:
        """Give back the time since the last heartbeat, if it has been down."""
        if self.has_been_down(now):
            self._skip(self.beat_at, now)

    def retime(self, seconds: float) -> None:
        """Follow a step of the system's clock, so that no interval changes."""
        self.beat_at += seconds
        self.gaps = [(since + seconds, until + seconds) for since, until in self.gaps]
        self.postpone(seconds)

    def _skip(self, since: float, now: float) -> None:
        self.gaps.append((since, now))
        self.beat_at = now
        self.postpone(now - since)
