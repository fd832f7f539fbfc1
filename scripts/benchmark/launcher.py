"""The first thing in a bot's process: points discord.py at the stand-in, and times the loop.

Each byte on standard input asks for a reading, which is a line of JSON on standard output.
"""

import argparse
import json
import mmap
import os
import runpy
import selectors
import signal
import threading
import time
from pathlib import Path
from typing import Any

import discord
import yarl


def _resident_bytes() -> int:
    """The process's memory, on Linux."""
    sizes = Path("/proc/self/statm")
    return int(sizes.read_text().split()[1]) * mmap.PAGESIZE if sizes.exists() else 0


class Gauge:
    """The longest turn of the event loop since the last reading, and whether the bot is up."""

    def __init__(self) -> None:
        self.turn_cpu = self.turn_wall = 0.0
        self.client: discord.Client | None = None
        self.is_warming = False

    def answer_requests(self) -> None:
        while os.read(0, 1):
            reading = {
                "cpu": time.process_time(),
                "turn_cpu": self.turn_cpu,
                "turn_wall": self.turn_wall,
                "resident": _resident_bytes(),
                "is_ready": bool(self.client and self.client.is_ready()) and not self.is_warming,
            }
            self.turn_cpu = self.turn_wall = 0.0
            os.write(1, f"{json.dumps(reading)}\n".encode())
        os.kill(os.getpid(), signal.SIGTERM)  # the benchmark has finished, or died


def time_turns(gauge: Gauge) -> None:
    """A turn is all that the loop does between one look at its sockets and the next."""

    class TimedSelector(selectors.DefaultSelector):
        woke: tuple[float, float] | None = None

        def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
            if self.woke:
                gauge.turn_cpu = max(gauge.turn_cpu, time.thread_time() - self.woke[0])
                gauge.turn_wall = max(gauge.turn_wall, time.perf_counter() - self.woke[1])
            events = super().select(timeout)
            self.woke = time.thread_time(), time.perf_counter()
            return events

    selectors.DefaultSelector = TimedSelector  # type: ignore[misc]


def watch_client(gauge: Gauge, ready_after: float) -> None:
    """Note the client, and shorten its wait for more servers before it calls itself ready."""
    set_up = discord.Client.__init__

    def noting(client: discord.Client, **options: Any) -> None:
        set_up(client, **options, guild_ready_timeout=ready_after)
        gauge.client = client

    discord.Client.__init__ = noting  # type: ignore[assignment, method-assign]


def watch_warm_up(gauge: Gauge, *, wanted: bool) -> None:
    """The drawings that are prepared at start-up would compete with whatever was measured."""
    from escape.services.painter import Painter  # which the floor must not load

    warm_up = Painter.warm_up

    async def noting(self: Painter) -> None:
        if wanted:
            gauge.is_warming = True
            await warm_up(self)
            gauge.is_warming = False

    Painter.warm_up = noting  # type: ignore[method-assign]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("port", type=int)
    parser.add_argument("--floor", action="store_true")
    parser.add_argument("--pictures", action="store_true")
    parser.add_argument("--warm", action="store_true", help="prepare the chambers' drawings")
    parser.add_argument("--ready-after", type=float, default=0.1)
    parser.add_argument("--days-ahead", type=float, default=0)
    options, gauge = parser.parse_args(), Gauge()

    discord.http.Route.BASE = f"http://127.0.0.1:{options.port}/api"
    gateway = yarl.URL(f"ws://127.0.0.1:{options.port}/gateway")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway
    if ahead := options.days_ahead * 24 * 60 * 60:
        true_time = time.time
        time.time = lambda: true_time() + ahead
    time_turns(gauge)
    watch_client(gauge, options.ready_after)
    threading.Thread(target=gauge.answer_requests, daemon=True).start()
    if options.floor:
        runpy.run_module("scripts.benchmark.floor", run_name="__main__")
    else:
        import bot

        os.environ["ESCAPE_PICTURES"] = "on" if options.pictures else "off"
        watch_warm_up(gauge, wanted=options.warm)
        raise SystemExit(bot.main([]))


if __name__ == "__main__":
    main()
