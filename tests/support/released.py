"""Pressing a recorded button on a copy of the database that it was sent from."""

import random
import shutil
from contextlib import closing
from pathlib import Path

from cogs.custom_ids import decode
from escape.common.actor import Actor
from escape.services.pipeline.exchange import Later, OpenForm
from escape.services.wiring import Services
from escape.storage.database import Database
from tests.support.rules import Clock
from tests.support.world import run_here

FIXTURES = Path(__file__).parent.parent / "storage/fixtures"
TABLES = ("challenges", "games", "parties", "students", "uploads")


async def _title_of(reply):
    if isinstance(reply, OpenForm):
        return f"form: {reply.prompt.title}"[: len("form: ") + 45]
    return (await anext(reply.posts) if isinstance(reply, Later) else reply).screen.title


async def replay(saved, database, folder):
    """The title of the answer, and the tables that the press changed."""
    shutil.copy(database, folder / "escape.db")
    with closing(Database(folder)) as db:
        services = Services(db, Clock(saved["at"]), random.Random(1))
        services.workers.run = run_here
        press = decode(saved["button"], saved.get("chosen", ()), saved["typed"])
        channel = db.value("SELECT channel FROM boards WHERE id = ?", (press.target,))
        who = [saved[key] for key in ("user", "name", "server", "manager", "manager", "via")]
        for challenge in services.challenges.readable(db.column("SELECT id FROM challenges")):
            services.challenges.save(challenge)  # so that its upgrade is not taken for a change
        before = {table: db.run(f"SELECT * FROM {table}") for table in TABLES}
        title = await _title_of(services.press(Actor(*who, channel), press))
        return title, [t for t in TABLES if db.run(f"SELECT * FROM {t}") != before[t]]
