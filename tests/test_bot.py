"""The real process, with only its connection to Discord replaced."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from escape.storage.database import Database

ROOT = Path(__file__).parent.parent
TOKEN = "made.up.token"
PROGRAM = """
import asyncio, logging, sys
import discord
import bot

async def start(self, token):
    {}

bot.EscapeBot.start = start
sys.exit(bot.main(sys.argv[1:]))
"""


@pytest.fixture
def launch(tmp_path):
    def launch_with(instead_of_connecting, *arguments, **settings):
        env = {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": TOKEN, "ESCAPE_DATA_DIR": "data"}
        return subprocess.Popen(
            [sys.executable, "-c", PROGRAM.format(instead_of_connecting), *arguments],
            cwd=tmp_path,
            env=env | settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    return launch_with


def finish(process):
    output, _ = process.communicate(timeout=60)
    return process.returncode, output


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_shuts_down_cleanly(launch, tmp_path, number):
    process = launch("print('up', flush=True); await asyncio.sleep(50)")
    assert "up\n" in process.stdout
    process.send_signal(number)
    status, output = finish(process)
    assert (status, "Stopped" in output, "Traceback" in output) == (0, True, False)
    assert not (tmp_path / "data/escape.db-wal").exists()


def test_the_first_releases_marks_are_totalled_before_it_connects(launch, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(ROOT / "tests/storage/fixtures/format-6.db", tmp_path / "data/escape.db")
    counts = "SELECT sum(totalled), count(*) FROM attempts"
    _, output = finish(launch(f"print('totalled', *self.services.db.run({counts!r}))"))
    assert re.search(r"totalled \(([1-9][0-9]*), \1\)", output), output


def test_first_answers_go_the_short_way(launch):
    _, output = finish(launch("print(type(discord.webhook.async_.async_context.get()))"))
    assert "DirectAdapter" in output


def test_a_rejected_token_gets_one_sentence(launch):
    status, output = finish(launch("raise discord.LoginFailure(token)", LOG_LEVEL="WARNING"))
    assert (status, output.count("\n")) == (78, 1)
    assert output.startswith("Discord rejected DISCORD_TOKEN")


def test_a_bad_setting_gets_one_sentence(launch):
    assert finish(launch("pass", SHARD_COUNT="many")) == (
        78,
        "SHARD_COUNT must be a whole number from 1 to 1000.\n",
    )


def test_a_second_bot_on_the_same_folder_is_refused(launch, tmp_path):
    with closing(Database(tmp_path / "data")):
        status, output = finish(launch("pass"))
    assert (status, output.startswith("Another bot is already using data")) == (78, True)


def test_the_token_never_reaches_the_log(launch):
    leak = "logging.warning('as %s', token); raise RuntimeError(token)"
    status, output = finish(launch(leak, LOG_LEVEL="DEBUG"))
    assert (status, TOKEN in output, output.count("[token]")) == (1, False, 2)


@pytest.mark.parametrize(("arguments", "expected"), [((), 78), (("--or-play",), 0)])
def test_without_a_token_it_says_how_to_get_one(launch, arguments, expected):
    status, output = finish(launch("pass", *arguments, DISCORD_TOKEN=""))
    assert (status, "Reset Token" in output) == (expected, True)
    assert ("Door 1 of 3" in output) == bool(arguments)
