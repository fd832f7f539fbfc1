"""Work that nobody asks for: freeing memory, and deleting expired data."""

import asyncio
from contextlib import suppress

from discord.ext import commands, tasks

from escape.storage.database import StorageError

from .base import GameCog


class Upkeep(GameCog):
    """Keeps memory and the database to their stated limits."""

    async def cog_unload(self) -> None:
        self._tidy.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Not sooner: until now, a server that has invited the bot back would still look gone.
        if not self._tidy.is_running():
            self._tidy.start()

    @tasks.loop(minutes=5)
    async def _tidy(self) -> None:
        with suppress(StorageError):  # it is logged, and the next round tries again
            if self.bot.is_ready():
                self.services.note_servers(guild.id for guild in self.bot.guilds)
            while self.services.tidy():  # noqa: ASYNC110
                await asyncio.sleep(0.05)  # let clicks in between batches
