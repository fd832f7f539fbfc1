"""Work that nobody asks for: timers, boards, freeing memory and deleting expired data."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from discord.ext import commands

from escape.common.errors import StorageError
from escape.services.wiring import Services

from .base import GameCog
from .sender import Sender
from .stalls import StallWatch
from .wire import SteadyLoop

log = logging.getLogger("escape.upkeep")

TICK_SECONDS = 0.5
BETWEEN_SLICES = 0.01  # seconds, in which clicks come first


@contextmanager
def _surviving() -> Iterator[None]:
    """One bad round must not stop the later ones."""
    try:
        yield
    except StorageError:
        pass  # it is logged already
    except Exception:
        log.exception("Background work failed")


async def _in_slices(do_slice: Callable[[], bool]) -> None:
    """Carry on with a job for as long as it says that there may be more."""
    while do_slice():  # noqa: ASYNC110
        await asyncio.sleep(BETWEEN_SLICES)


class Upkeep(GameCog):
    """The bot's clockwork."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services, sender: Sender) -> None:
        super().__init__(bot, services, sender)
        self._offline_shards: set[int] = set()
        self._errands: set[asyncio.Task[None]] = set()
        self._stalls = StallWatch(TICK_SECONDS)
        self._from_the_start = [
            SteadyLoop(work, TICK_SECONDS) for work in (self._watch, self._tick, self._draw)
        ]
        self._once_ready = [
            SteadyLoop(self._tidy, 5 * 60),
            SteadyLoop(self._check_boards, 60),
            SteadyLoop(self._do_chores, 1),
        ]

    async def cog_load(self) -> None:
        for loop in self._from_the_start:
            loop.start()

    async def cog_unload(self) -> None:
        for loop in self._from_the_start + self._once_ready:
            loop.cancel()
        for errand in self._errands:
            errand.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Not sooner: until now, a server that has invited the bot back would still look gone.
        for loop in self._once_ready:
            if not loop.is_running():
                loop.start()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._offline_shards.add(shard)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_connect")
    async def back_online(self, shard: int) -> None:
        self._offline_shards.discard(shard)

    def _is_reachable(self, server: int) -> bool:
        shard = (server >> 22) % (self.bot.shard_count or 1)  # Discord's rule
        return shard not in self._offline_shards

    async def _watch(self) -> None:
        self._stalls.note_tick(time.perf_counter())

    async def _tick(self) -> None:
        with _surviving():
            await _in_slices(lambda: self.bot.is_ready() and self.services.tick(self._is_reachable))

    async def _draw(self) -> None:
        boards = self.services.boards
        while boards.outbox:
            await self._set_off(self.sender.announce(boards.outbox.pop(0)))
        for board in boards.due():
            await self._set_off(self.sender.draw_board(board))

    async def _set_off(self, errand: Coroutine[Any, Any, None]) -> None:
        """Each gets a task, so that a rate-limited channel holds up no other, and a turn."""

        async def run() -> None:
            with _surviving():
                await errand

        task = asyncio.create_task(run())
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)
        await asyncio.sleep(0)

    async def _do_chores(self) -> None:
        with _surviving():
            await _in_slices(self.services.do_chores)

    async def _check_boards(self) -> None:
        with _surviving():
            self.services.parties.check_boards()

    async def _tidy(self) -> None:
        with _surviving():
            if self.bot.is_ready():
                self.services.note_servers(guild.id for guild in self.bot.guilds)
            await _in_slices(self.services.tidy)
