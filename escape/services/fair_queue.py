"""A few places, shared out so that nobody waits for all that somebody else has asked for."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple


class Asker(NamedTuple):
    """Whom a job is for."""

    server: int | None
    user: int | None


class FairQueue:
    """Servers take turns, and so do the people in one server. One person's jobs stay in order."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._running: list[Asker] = []
        self._waiting: dict[asyncio.Event, Asker] = {}
        self._turns = count(1)
        self._last_turn: dict[Asker | int | None, int] = {}  # of each asker, and of each server

    @property
    def is_idle(self) -> bool:
        """Whether no job is running or waiting."""
        return not (self._running or self._waiting)

    @asynccontextmanager
    async def place(self, asker: Asker) -> AsyncIterator[None]:
        """Wait for a place, and hold it for the block."""
        called = asyncio.Event()
        self._waiting[called] = asker
        self._call_next()
        try:
            await called.wait()
            yield
        finally:
            if called.is_set():
                self._running.remove(asker)
            else:
                del self._waiting[called]
            self._call_next()
            if self.is_idle:
                self._last_turn.clear()

    def _call_next(self) -> None:
        if not self._waiting or len(self._running) >= self._places:
            return
        held = Counter(asker.server for asker in self._running)

        def claim(called: asyncio.Event) -> tuple[int, int, int]:
            asker, last = self._waiting[called], self._last_turn
            return held[asker.server], last.get(asker.server, 0), last.get(asker, 0)

        called = min(self._waiting, key=claim)
        asker = self._waiting.pop(called)
        self._last_turn[asker] = self._last_turn[asker.server] = next(self._turns)
        self._running.append(asker)
        called.set()
