"""What differs from host to host: the prompt, the options, drives and the scripts."""

import os
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

import bot
from cogs import render
from escape.screens.privacy import Operator
from escape.services.wiring import Services
from escape.storage import retention
from escape.storage.drives import remote_kind
from escape.terminal import first_token
from scripts import environment
from scripts.steps import run_together
from tests.support.rules import person

ROOT = Path(__file__).parent.parent
LINUX = (
    "/dev/sda1 / ext4 rw 0 0\nnas:/home /home nfs4 rw 0 0\n/dev/sdb1 /home/local xfs rw 0 0\n"
    "//nas/x /mnt/my\\040share cifs rw 0 0\n"
)
MAC = "/dev/disk3 on / (apfs, local)\n//me@nas/x on /Volumes/My Share (smbfs, nodev)\n"


@pytest.fixture
def started(tmp_path, monkeypatch):
    """The settings that the bot is started with, in an empty folder."""
    configs = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"ESCAPE_DATA_DIR": "data"})
    monkeypatch.setattr(bot, "run", lambda config: configs.append(config) or 0)
    return configs


def type_at_a_terminal(monkeypatch, *lines):
    remaining = iter(lines)
    monkeypatch.setattr(first_token, "getpass", lambda _: next(remaining))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)


def test_a_pasted_token_is_saved_and_used(started, monkeypatch, capsys):
    type_at_a_terminal(monkeypatch, "s3cret", "\x16", ' "s3cret.b.c" ')
    assert (bot.main([]), bot.main([])) == (0, 0)
    assert [config.token for config in started] == ["s3cret.b.c"] * 2
    output = capsys.readouterr().out
    assert (output.count("not a bot's token"), "s3cret" in output) == (2, False)


def test_the_prompt_can_be_skipped(started, monkeypatch, capsys):
    type_at_a_terminal(monkeypatch, "")
    assert (bot.main(["--or-play", "--check"]), started, Path(".env").exists()) == (78, [], False)


def test_the_units_command_reads_its_credential_as_dotenv(started, tmp_path):
    (tmp_path / "settings").write_text("export DISCORD_TOKEN=a.b.c  # mine\n", encoding="utf-16")
    unit = (ROOT / "deploy/escape-bot.service").read_text(encoding="utf-8").splitlines()
    assert "LoadCredential=settings:/etc/escape.env" in unit
    _, *words = next(line for line in unit if line.startswith("ExecStart=")).split()
    bot.main([word.replace("${CREDENTIALS_DIRECTORY}", str(tmp_path)) for word in words])
    assert started[0].token == "a.b.c"


@pytest.mark.parametrize("given", ["34", "<#34>", "https://discord.com/channels/12/34/56"])
def test_a_channel_is_given_by_id_mention_or_link(given):
    assert bot.parse(["--check", given]).check == 34


def test_a_bad_channel_is_not_repeated(capsys):
    with pytest.raises(SystemExit):
        bot.parse(["--check", "s3cret.b.c"])
    complaint = capsys.readouterr().err
    assert ("Copy Link" in complaint, "s3cret" in complaint) == (True, False)


@pytest.mark.parametrize(
    ("folder", "mounts", "kind"),
    [
        (PurePosixPath("/home/me/data"), LINUX, "nfs4"),
        (PurePosixPath("/home/local/data"), LINUX, None),
        (PurePosixPath("/homework"), LINUX, None),
        (PurePosixPath("/mnt/my share"), LINUX, "cifs"),
        (PurePosixPath("/Volumes/My Share/data"), MAC, "smbfs"),
        (PurePosixPath("/Users/me"), MAC, None),
        (PureWindowsPath(r"\\nas\games\data"), "", "a Windows share"),
        (PureWindowsPath(r"\\?\C:\data"), "", None),
    ],
)
def test_a_network_drive_is_told_from_a_local_one(folder, mounts, kind):
    assert remote_kind(folder, mounts) == kind


def test_privacy_shows_the_policy_and_the_contact(db):
    def shown(*details):
        screen = Services(db, operator=Operator(*details)).privacy.command(person(1, "Ann")).screen
        return render.message(screen)["embeds"][0]["description"]

    both = shown("https://example.org/a_b", "it_desk@example.org")
    assert "\n<https://example.org/a_b>\n" in both
    assert both.endswith("report a problem**\nit\\_desk@example.org")
    assert shown("", "https://example.org/help").endswith("\n<https://example.org/help>")
    assert "policy" not in shown()


def test_the_policy_gives_the_periods_that_the_bot_keeps():
    policy = (ROOT / "docs/privacy.md").read_text(encoding="utf-8")
    for promise in (
        f"{retention.GAME_DAYS} days after its last move",
        f"{retention.SERVER_DAYS} days after that server removes",
        f"{retention.CHALLENGE_DAYS} days after it is created",
        f"if you ask | {retention.QUIZ_FILE_DAYS} days",
    ):
        assert promise in policy


@pytest.mark.parametrize(("main", "beside", "status"), [(0, 0, 0), (0, 3, 1), (5, 0, 5)])
def test_any_failed_step_fails_the_run(capfd, main, beside, status):
    def step(name, status):
        return (
            sys.executable,
            "-S",
            "-c",
            f"print('{name}1\\n{name}2'); raise SystemExit({status})",
        )

    others = {"a": step("a", beside), "b": step("b", 0)}
    assert run_together("tests", step("t", main), others) == status
    output = capfd.readouterr().out.replace("\r", "")
    assert all(f"{name}1\n{name}2\n" in output for name in "tab")
    assert ("== a: FAILED" in output) == bool(beside)


def test_an_install_is_repeated_only_when_something_changed(tmp_path, monkeypatch):
    installs = []
    monkeypatch.setattr(environment, "_has_pip", lambda _: True)
    monkeypatch.setattr(
        environment, "install", lambda _, *options, root: installs.append(options[3])
    )
    (tmp_path / ".venv").mkdir()
    (tmp_path / "pyproject.toml").touch()
    for versions, extra in (("1", "test"), ("1", ""), ("1", "test"), ("2", ""), ("2", "test")):
        (tmp_path / "constraints.txt").write_text(versions)
        environment.prepare(extra, tmp_path)
    assert installs == [".[test]", ".", ".[test]"]
