import asyncio
import errno
import os
import sqlite3
import sys
from pathlib import Path

import pytest

from escape.common.errors import StorageError
from escape.services.fair_queue import Asker, FairQueue
from escape.services.pipeline.exchange import Later
from escape.services.worker import Workers
from escape.storage.faults import cause_of
from tests.support.rules import ANN, person


@pytest.mark.parametrize("server", [ANN.server, 8], ids=["a colleague", "another server"])
async def test_a_report_waits_for_one_of_six_uploads_at_most(services, monkeypatch, server):
    started, ends = [], asyncio.Queue()

    async def output(request):
        started.append(b"report" in request)
        await ends.get()
        raise EOFError

    async def job(name):
        yield await services.workers.run(str, name)

    async def ask(actor, name):
        with pytest.raises(EOFError):
            await anext(services.command(actor, lambda _: Later(job(name))).posts)

    monkeypatch.setattr(services.workers, "_output", output)
    asked = [*[(ANN, "upload")] * 6, (person(5, "Teacher", server=server), "report")]
    jobs = asyncio.gather(*(ask(*one) for one in asked))
    await asyncio.sleep(0)
    assert len(started) == 2
    for _ in asked:
        ends.put_nowait(None)
    await jobs
    assert started == [False, False, True, False, False, False, False]


async def test_servers_take_turns_however_many_people_ask_and_whoever_gives_up():
    queue, order = FairQueue(1), []

    async def job(server, user):
        async with queue.place(Asker(server, user)):
            order.append(server)
            await asyncio.sleep(0)
            await asyncio.sleep(0)

    servers = [1, 1, 1, 4, 2, 2, 3]
    jobs = [asyncio.create_task(job(server, user)) for user, server in enumerate(servers)]
    await asyncio.sleep(0)
    jobs[3].cancel()
    await asyncio.wait(jobs)
    assert (order, queue.is_idle) == ([1, 2, 3, 1, 2, 1], True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
async def test_a_full_disk_is_named_and_the_next_job_finds_a_process_ready(errors):
    workers = Workers(spare_seconds=60)
    with pytest.raises(StorageError, match="because the bot's disk is full"):
        await workers.run(Path.write_bytes, Path("/dev/full"), b"report")
    assert "No space left" in errors.pop()
    while not (spare := workers._spare):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert await workers.run(os.getpid) == spare.pid
    assert spare.returncode == 0  # so it serves no second job
    await workers.close()


def test_only_trouble_with_storage_is_blamed_on_it():
    wrapped = ValueError("I/O operation on closed file")
    wrapped.__context__ = OSError(errno.EDQUOT, "Disk quota exceeded")
    assert "disk is full" in cause_of(wrapped)
    assert "disk is full" in cause_of(OSError(errno.ENOENT, "No usable temporary directory found"))
    for bug in (KeyError("a"), OSError(errno.ENOENT, "No such file"), sqlite3.Error("syntax")):
        assert cause_of(bug) is None
