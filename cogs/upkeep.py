"""Work that nobody asks for: timers, boards, freeing memory and deleting expired data."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from discord.ext import commands, tasks

from escape.common.errors import StorageError
from escape.services.wiring import Services

from .base import GameCog
from .sender import Sender

log = logging.getLogger("escape.upkeep")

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


class Upkeep(GameCog):
    """The bot's clockwork."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services, sender: Sender) -> None:
        super().__init__(bot, services, sender)
        self._offline_shards: set[int] = set()
        self._errands: set[asyncio.Task[None]] = set()

    async def cog_load(self) -> None:
        self._tick.start()

    async def cog_unload(self) -> None:
        for loop in (self._tick, self._check_boards, self._tidy, self._do_chores):
            loop.cancel()
        for errand in self._errands:
            errand.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Not sooner: until now, a server that has invited the bot back would still look gone.
        if not self._tidy.is_running():
            self._tidy.start()
            self._check_boards.start()
            self._do_chores.start()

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

    @tasks.loop(seconds=0.5)
    async def _tick(self) -> None:
        boards = self.services.boards
        with _surviving():
            if self.bot.is_ready():
                self.services.tick(self._is_reachable)
        for board in boards.due():
            self._run(self.sender.draw_board(board))
        while boards.outbox:
            self._run(self.sender.announce(boards.outbox.pop(0)))

    def _run(self, errand: Coroutine[Any, Any, None]) -> None:
        """Each in a task of its own, so that one rate-limited channel holds up no other."""

        async def run() -> None:
            with _surviving():
                await errand

        task = asyncio.create_task(run())
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    @tasks.loop(seconds=1)
    async def _do_chores(self) -> None:
        with _surviving():
            while self.services.do_chores():  # noqa: ASYNC110
                await asyncio.sleep(BETWEEN_SLICES)

    @tasks.loop(minutes=1)
    async def _check_boards(self) -> None:
        with _surviving():
            self.services.parties.check_boards()

    @tasks.loop(minutes=5)
    async def _tidy(self) -> None:
        with _surviving():
            if self.bot.is_ready():
                self.services.note_servers(guild.id for guild in self.bot.guilds)
            while self.services.tidy():  # noqa: ASYNC110
                await asyncio.sleep(BETWEEN_SLICES)
