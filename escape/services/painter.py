"""Getting pictures drawn in time, away from the event loop. A game never waits long for one."""

import asyncio
import logging
import pickle
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import suppress

from escape.content.art.subjects import Subject, every_drawing, pictures_in
from escape.content.pictures.model import Plate
from escape.screens.model import Picture
from escape.services.worker import start_process

log = logging.getLogger(__name__)

EASEL = "escape.content.art.easel"  # a process, since the rasteriser holds Python's lock
PATIENCE = 0.8  # of Discord's three seconds
LONGEST_QUEUE = 20  # any more could not be drawn within that
STUCK_SECONDS, REST_SECONDS = 30.0, 60.0
CACHE_BYTES = 16 << 20

Files = Callable[[Iterable[str]], dict[str, bytes]]  # authors' pictures, by id


def _lone_picture(subject: Subject) -> str | None:
    is_lone = isinstance(subject, Plate) and subject == Plate(pictures=subject.pictures[:1])
    return pictures_in(subject)[0] if is_lone else None


class Painter:
    """One drawing process, started when it is first needed, and the latest pictures."""

    def __init__(self, files: Files, patience: float = PATIENCE) -> None:
        self._files, self.patience = files, patience
        self._cache: OrderedDict[str, bytes] = OrderedDict()
        self._cached_bytes = 0
        self._jobs: dict[str, asyncio.Task[bytes | None]] = {}
        self._easel: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self._resting_until = 0.0

    async def paint(self, picture: Picture) -> bytes | None:
        """A picture's file, or None if it fails or is late. A late one is kept for next time."""
        name = picture.name
        if name in self._cache:
            self._cache.move_to_end(name)
            return self._cache[name]
        if lone := _lone_picture(picture.subject):  # which is sent as it is kept
            return self._files([lone]).get(lone)
        if name not in self._jobs:
            if len(self._jobs) >= LONGEST_QUEUE and not picture.in_words:
                return None
            self._jobs[name] = asyncio.create_task(self._paint_and_keep(picture))
        job = self._jobs[name]
        done, _ = await asyncio.wait([job], timeout=self.patience * (2 if picture.in_words else 1))
        return job.result() if done and not job.cancelled() else None

    async def _paint_and_keep(self, picture: Picture) -> bytes | None:
        try:
            data = await self._draw(picture.subject)
        finally:
            del self._jobs[picture.name]
        if data:
            self._cache[picture.name] = data
            self._cached_bytes += len(data)
            while self._cached_bytes > CACHE_BYTES:
                self._cached_bytes -= len(self._cache.popitem(last=False)[1])
        return data

    async def _draw(self, subject: Subject) -> bytes | None:
        files = self._files(ids) if (ids := pictures_in(subject)) else {}
        async with self._turn:
            if time.monotonic() < self._resting_until:
                return None
            try:
                async with asyncio.timeout(STUCK_SECONDS):
                    self._easel = easel = self._easel or await start_process(EASEL, stderr=None)
                    assert easel.stdin and easel.stdout
                    easel.stdin.write(pickle.dumps((subject, files)))
                    length = int.from_bytes(await easel.stdout.readexactly(4))
                    return await easel.stdout.readexactly(length) or None
            except (OSError, EOFError) as error:  # a timeout is an OSError
                log.warning("Drawing failed, so games are in words for a minute: %r", error)
                self._resting_until = time.monotonic() + REST_SECONDS
                await self._stop_easel()
                return None

    async def warm_up(self) -> None:
        """Have every drawing rasterised before it is wanted. Players' pictures go in between."""
        for subject in every_drawing():
            await self._draw(subject)

    async def close(self) -> None:
        """Stop drawing."""
        for job in list(self._jobs.values()):
            job.cancel()
        await self._stop_easel()

    async def _stop_easel(self) -> None:
        if easel := self._easel:
            self._easel = None
            with suppress(ProcessLookupError):
                easel.kill()
            await easel.communicate()
