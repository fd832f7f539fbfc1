"""Letting a crowd of presses through a few at a time, so that the loop keeps sending answers.

Taken all at once, none would be answered until the last had been worked out, and each would need
a connection of its own.
"""

import asyncio
from collections import deque

EACH_TURN = 16  # presses in a turn of the loop

_Lines = dict[int | None, deque[asyncio.Future[None]]]


class Turnstile:
    """Servers take turns, and those who are still owed a first answer come before the rest."""

    def __init__(self) -> None:
        self._owed: _Lines = {}
        self._answered: _Lines = {}
        self._passed = 0  # in this turn

    @property
    def has_queue(self) -> bool:
        """Whether anybody is waiting."""
        return bool(self._owed or self._answered)

    def admits_at_once(self) -> bool:
        """Let a press through, if this turn has room for it and nobody is ahead of it."""
        if self._passed >= EACH_TURN or self._owed:
            return False
        self._count()
        return True

    async def wait(self, server: int | None, *, is_answered: bool = False) -> None:
        """Queue for a later turn."""
        called = asyncio.get_running_loop().create_future()
        lines = self._answered if is_answered else self._owed
        lines.setdefault(server, deque()).append(called)
        if not self._passed:
            self._count()
        await called

    def _count(self) -> None:
        if not self._passed:
            asyncio.get_running_loop().call_soon(self._next_turn)
        self._passed += 1

    def _next_turn(self) -> None:
        self._passed = 0
        while self._passed < EACH_TURN and (lines := self._owed or self._answered):
            server = next(iter(lines))
            line = lines.pop(server)
            called = line.popleft()
            if line:
                lines[server] = line
            if not called.cancelled():
                called.set_result(None)
                self._count()
