"""Noticing that the event loop was held up, from a regular tick that comes late."""

import logging
import math

log = logging.getLogger("escape.upkeep")

LEAST_SECONDS = 0.25
QUIET_SECONDS = 60.0


class StallWatch:
    """Warns of late ticks, once a minute at most."""

    def __init__(self, interval: float) -> None:
        self._interval = interval
        self._due_at, self._quiet_until = math.inf, -math.inf
        self._stalls, self._longest = 0, 0.0

    def note_tick(self, now: float) -> None:
        """Take the time of a tick, on a clock that is never stepped."""
        late, self._due_at = now - self._due_at, now + self._interval
        if late >= LEAST_SECONDS:
            self._stalls, self._longest = self._stalls + 1, max(self._longest, late)
        if self._stalls and now >= self._quiet_until:
            log.warning(
                "The event loop stalled for at least %.2f s, in which no press was answered "
                "(stalls since the last warning: %d). The host may be short of CPU or disk speed.",
                self._longest,
                self._stalls,
            )
            self._stalls, self._longest, self._quiet_until = 0, 0.0, now + QUIET_SECONDS
