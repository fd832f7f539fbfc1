"""A bot in a process of its own, with its stand-in, and readings of what it costs."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from .standin import StandIn

ROOT = Path(__file__).parents[2]
PATIENCE = 240.0
SAMPLE_SECONDS, IDLE_SHARE = 0.5, 0.1


class BenchmarkError(Exception):
    """A scenario did not go as it must for its figures to mean anything."""


class GaugeReading(msgspec.Struct):
    """What `launcher.Gauge` reports, in seconds."""

    cpu: float
    turn_cpu: float
    turn_wall: float
    resident: int  # bytes
    is_ready: bool


class LongestTurn(NamedTuple):
    """Seconds of the loop's own CPU, and by the clock. They may be of different turns."""

    cpu: float = 0
    wall: float = 0


async def until(what: str, is_so: Callable[[], object]) -> None:
    """Wait for something that the bot is to do."""
    give_up_at = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > give_up_at:
            raise BenchmarkError(f"There was no sign of {what} in {PATIENCE:g} seconds.")
        await asyncio.sleep(0.02)


class RunningBot:
    """The benchmark's handle on a bot."""

    def __init__(self, discord: StandIn, process: asyncio.subprocess.Process) -> None:
        self.discord, self._process = discord, process
        self.longest = LongestTurn()

    async def read(self) -> GaugeReading:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(b"?")
        if not (line := await self._process.stdout.readline()):
            raise BenchmarkError("The bot stopped.")
        reading = msgspec.json.decode(line, type=GaugeReading)
        self.longest = LongestTurn(
            max(self.longest.cpu, reading.turn_cpu), max(self.longest.wall, reading.turn_wall)
        )
        return reading

    async def start_timing(self) -> float:
        """Forget the turns so far, and return the CPU that has been used."""
        cpu = (await self.read()).cpu
        self.longest = LongestTurn()
        return cpu

    async def wait_until_ready(self) -> None:
        async with asyncio.timeout(PATIENCE):
            while not (await self.read()).is_ready:  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    async def settle(self, seconds: float) -> None:
        """Wait until the bot has been all but idle for so long, to include work that it put off."""
        cpu, window = [(await self.read()).cpu], round(seconds / SAMPLE_SECONDS)
        async with asyncio.timeout(PATIENCE):
            while len(cpu) <= window or cpu[-1] - cpu[-1 - window] > IDLE_SHARE * seconds:
                await asyncio.sleep(SAMPLE_SECONDS)
                cpu.append((await self.read()).cpu)


@asynccontextmanager
async def launched(folder: Path, *options: str, wait: bool = True) -> AsyncIterator[RunningBot]:
    """Run a bot on a data folder, with the launcher's options. It fails if it logs a traceback."""
    discord, log = StandIn(), folder / "log.txt"
    # Neither the host's settings nor its .env reach the bot, so it never has a real token.
    settings = {name: os.environ[name] for name in ("PATH", "HOME", "LANG") if name in os.environ}
    settings |= {
        "PYTHONPATH": str(ROOT),
        "DISCORD_TOKEN": "not.a.token",
        "ESCAPE_DATA_DIR": str(folder),
    }
    async with discord.serving():
        with log.open("wb") as errors:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "scripts.benchmark.launcher", str(discord.port), *options),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=errors,
                cwd=folder,
                env=settings,
            )
        try:
            bot = RunningBot(discord, process)
            if wait:
                await bot.wait_until_ready()
            yield bot
            if discord.unknown_requests:
                raise BenchmarkError(f"The stand-in lacks {discord.unknown_requests[0]}.")
            if "Traceback" in log.read_text():
                raise BenchmarkError("The bot logged a fault.")
        except (BenchmarkError, TimeoutError) as error:
            cause = str(error) or "The bot took too long."
            raise BenchmarkError(f"{cause} Its log ends:\n{log.read_text()[-2000:]}") from error
        finally:
            await _stop(process)


async def _stop(process: asyncio.subprocess.Process) -> None:
    assert process.stdin
    process.stdin.close()
    try:
        await asyncio.wait_for(process.wait(), 10)
    except TimeoutError:
        process.kill()
        await process.wait()
