"""Slow work on users' files, in a process of its own that has limits on time and memory."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar, TypeVarTuple, cast

from escape.common.actor import Actor
from escape.common.errors import Refusal, StorageError
from escape.services import job
from escape.services.fair_queue import Asker, FairQueue

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

SECONDS = 60.0
AT_ONCE = 2
SPARE_SECONDS = 15 * 60.0

_NOBODY = Asker(None, None)
_asker = ContextVar("asker", default=_NOBODY)


async def on_behalf_of(actor: Actor, replies: AsyncIterator[Result]) -> AsyncIterator[Result]:
    """The same replies, with any job that they need queued as this person's."""
    _asker.set(Asker(actor.server, actor.id))
    async for reply in replies:
        yield reply


async def start_process(module: str, *arguments: str, stderr: int | None) -> Process:
    """Run one of our modules on pipes, without the token."""
    environment = {k: v for k, v in os.environ.items() if k != "DISCORD_TOKEN"}
    environment["PYTHONPATH"] = str(Path(__file__).parents[__name__.count(".")])
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, *arguments),
        stdin=PIPE,
        stdout=PIPE,
        stderr=stderr,
        env=environment,
    )


async def _stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate(b"")


class Workers:
    """Runs functions away from the event loop, a few at a time, each in a fresh process.

    One job tends to follow another, as when a teacher mends a quiz. So for `spare_seconds` after
    the last, a process is kept ready with its imports done. Whoever asks for that must `close`.
    """

    def __init__(self, seconds: float = SECONDS, spare_seconds: float = 0) -> None:
        self._seconds, self._spare_seconds = seconds, spare_seconds
        self._queue = FairQueue(AT_ONCE)
        self._modules: set[str] = set()  # of the jobs so far
        self._spare: Process | None = None
        self._keeper: asyncio.Task[None] | None = None

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """The result of a module-level function. Raises its `Refusal`, or `StorageError`."""
        try:
            async with self._queue.place(_asker.get()):
                kind, answer = pickle.loads(await self._output(pickle.dumps((function, arguments))))
        finally:
            self._modules.add(function.__module__)
            if self._spare_seconds and self._queue.is_idle and not self._keeper:
                self._keeper = asyncio.create_task(self._keep_spare())
        if kind == job.REFUSED:
            raise Refusal(answer)
        if kind == job.NO_STORAGE:
            cause, detail = answer
            log.error("A worker could not finish, because %s: %s", cause, detail)
            raise StorageError(cause, "That could not be done")
        return cast("Result", answer)

    async def _output(self, request: bytes) -> bytes:
        process = self._take_spare() or await start_process(job.__name__, stderr=PIPE)
        try:
            async with asyncio.timeout(self._seconds):
                output, errors = await process.communicate(request)
        except TimeoutError:
            raise Refusal(
                f"That took over {self._seconds:g} seconds, so I stopped. Try a smaller file."
            ) from None
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        if process.returncode:
            raise RuntimeError(f"A worker failed:\n{errors.decode(errors='replace')}")
        return output

    def _take_spare(self) -> Process | None:
        spare, keeper, self._spare, self._keeper = self._spare, self._keeper, None, None
        if keeper:
            keeper.cancel()
        return spare if spare and spare.returncode is None else None

    async def _keep_spare(self) -> None:
        with suppress(OSError):  # the next job will start its own, and report any trouble
            self._spare = await start_process(job.__name__, *sorted(self._modules), stderr=PIPE)
            await asyncio.sleep(self._spare_seconds)
        spare, self._spare, self._keeper = self._spare, None, None
        if spare:
            await _stop(spare)

    async def close(self) -> None:
        """Stop the spare process, and keep no other."""
        self._spare_seconds = 0
        if spare := self._take_spare():
            await _stop(spare)
