"""`--check`, against a Discord that is a dictionary."""

import asyncio
import json
import ssl
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from discord.http import HTTPClient

from cogs import check_messages, troubles
from cogs.check import check
from cogs.permissions import PERMISSIONS
from escape.config import Config
from escape.content.pictures.model import Plate
from escape.screens.controls import Button, Verb
from escape.screens.model import Attachment, Screen, text
from escape.services.painter import Painter
from escape.services.rehearsal import rehearse
from escape.services.worker import Workers
from escape.storage.database import Database
from tests.support.world import run_here

TOKEN = "made.up.token"
BOT, SERVER, CHANNEL, THREAD = 10, 20, 30, 40
USER = {"id": str(BOT), "username": "Escape", "discriminator": "0", "avatar": None}
MESSAGES = f"/channels/{CHANNEL}/messages"
SCREEN = Screen("Door", [text("Shut.")], [[Button("Open", Verb.PICK)]])


def refusal(status, code=0, words="No"):
    kind = {403: discord.Forbidden, 404: discord.NotFound}.get(status, discord.HTTPException)
    return kind(SimpleNamespace(status=status, reason=""), {"code": code, "message": words})


def install(*scopes, permissions=PERMISSIONS.value):
    params = {"scopes": scopes, "permissions": str(permissions)}
    return {"integration_types_config": {"0": {"oauth2_install_params": params}, "1": {}}}


class FakeDiscord:
    def __init__(self):
        self.requests, self.sent, self.standing, self.faults = [], [], set(), {}
        self.bot, self.change_commands, self.on_post = None, list, lambda: None
        self.app = {"id": BOT, "name": "Escape", "description": "", "icon": None, "owner": USER}
        self.app |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        self.app |= install("bot", "applications.commands")
        self.channel = {"id": CHANNEL, "guild_id": SERVER, "type": 0, "name": "maths"}
        self.channel |= {"position": 0, "permission_overwrites": []}
        archive = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": None}
        thread = {"id": THREAD, "type": 11, "parent_id": CHANNEL, "thread_metadata": archive}
        thread |= {"owner_id": BOT, "message_count": 0, "member_count": 0}
        everyone = {"id": SERVER, "name": "@everyone", "permissions": PERMISSIONS.value | 1 << 31}
        server = {"id": SERVER, "name": "School", "roles": [everyone]}
        self.pages = {
            "/users/@me": USER,
            "/oauth2/applications/@me": self.app,
            "/users/@me/guilds": [server],
            f"/guilds/{SERVER}": server,
            f"/guilds/{SERVER}/members/{BOT}": {"user": USER, "roles": [], "flags": 0},
            f"/channels/{CHANNEL}": self.channel,
            f"/channels/{THREAD}": self.channel | thread,
            f"/applications/{BOT}/guilds/{SERVER}/commands": [],
        }

    def deny(self, **permissions):
        denied = discord.Permissions(**permissions).value
        self.channel["permission_overwrites"] = [{"id": BOT, "type": 1, "allow": 0, "deny": denied}]

    def commands(self):
        tree, added = self.bot.tree, {"id": 1, "application_id": BOT, "integration_types": [0, 1]}
        return self.change_commands([one.to_dict(tree) | added for one in tree.get_commands()])

    async def request(self, route, form=None, **details):
        path = route.url.removeprefix(route.BASE)
        self.requests.append((route.method, path))
        if (faults := self.faults.get(route.method)) and (fault := faults.pop(0)):
            raise fault
        if route.method == "GET":
            if path == f"/applications/{BOT}/commands":
                return self.commands()
            if path not in self.pages:
                raise refusal(404, 10003 if "channels" in path else 10004)
            return self.pages[path]
        message = len(self.requests) if route.method == "POST" else int(path.split("/")[-1])
        if route.method == "DELETE":
            return self.standing.remove(message)
        self.sent.append(json.loads(form[0]["value"]) if form else details["json"])
        self.standing.add(message)
        self.on_post()
        await asyncio.sleep(0)
        return {"id": message}


@pytest.fixture
def fake(monkeypatch):
    fake, login = FakeDiscord(), discord.Client.login

    async def log_in(bot, token):
        fake.bot = bot
        await login(bot, token)

    async def two_samples(_):
        report = Screen("Report", [text("Done.")], files=[Attachment("marks.csv", b"a,b")])
        return {"puzzle doors": [SCREEN], "a report": [report]}

    monkeypatch.setattr(HTTPClient, "request", fake.request)
    monkeypatch.setattr(discord.Client, "login", log_in)
    monkeypatch.setattr(check_messages, "rehearse", two_samples)
    return fake


@pytest.fixture
def run(fake, tmp_path, capsys):
    async def run_check(channel=CHANNEL, **settings):
        config = Config(tmp_path / "data", TOKEN, **settings)
        status, output = await asyncio.create_task(check(config, channel)), capsys.readouterr().out
        assert TOKEN not in output
        assert "Traceback" not in output
        assert all(method == "GET" or "/messages" in path for method, path in fake.requests)
        return status, output

    return run_check


async def test_every_real_screen_is_posted_inert_and_deleted(fake, run, monkeypatch, tmp_path):
    drawn = []

    async def draw(_, subject):
        drawn.append(subject)
        return b"picture"

    monkeypatch.setattr(check_messages, "rehearse", rehearse)
    monkeypatch.setattr(Workers, "run", staticmethod(run_here))
    monkeypatch.setattr(Painter, "_draw", draw)
    with closing(Database(tmp_path / "data")):
        before = {file: file.stat().st_mtime_ns for file in (tmp_path / "data").iterdir()}
        status, output = await run()
        assert before == {file: file.stat().st_mtime_ns for file in (tmp_path / "data").iterdir()}
    assert (status, fake.standing, output.count("Posted, edited and deleted")) == (0, set(), 17)
    controls = [c for sent in fake.sent for row in sent["components"] for c in row["components"]]
    assert {(c["type"], c["disabled"]) for c in controls} == {(2, True), (3, True)}
    files = {
        f["filename"].split(".")[-1] for sent in fake.sent for f in sent.get("attachments", ())
    }
    assert files >= {"webp", "png", "csv", "xlsx", "json"}
    assert {"Interior", "CloseUp"} <= {type(subject).__name__ for subject in drawn}
    assert any(isinstance(s, Plate) and s.pictures and "sqrt" in repr(s) for s in drawn)


async def test_without_a_channel_nothing_is_posted_or_made(fake, run, tmp_path):
    status, output = await run(None)
    assert (status, fake.sent, (tmp_path / "data").exists()) == (0, [], False)
    assert "ESCAPE_PRIVACY_URL" in output


async def test_a_rejected_token_ends_it(fake, run):
    fake.faults["GET"] = [refusal(401)]
    status, output = await run()
    assert (status, len(fake.requests), "reset it" in output) == (1, 1, True)


@pytest.mark.parametrize(
    ("portal", "remedy"),
    [
        (install("applications.commands"), "add the scope bot"),
        (install("bot", permissions=PERMISSIONS.value & ~(1 << 15)), "not ask for Attach Files"),
        ({"interactions_endpoint_url": "https://example.org"}, "Empty Interactions Endpoint"),
        ({"bot_require_code_grant": True}, "Switch off Requires OAuth2 Code Grant"),
    ],
)
async def test_a_portal_setting_gets_its_remedy(fake, run, portal, remedy):
    fake.app |= portal
    status, output = await run(None)
    assert (status, output.count("FAIL"), remedy in output) == (1, 1, True)


async def test_commands_that_are_stale_or_doubled_are_named(fake, run):
    fake.change_commands = lambda ours: [
        one | {"options": []} if one["name"] == "guess" else one for one in ours
    ]
    daily = {"id": 2, "application_id": BOT, "name": "daily", "description": ""}
    fake.pages[f"/applications/{BOT}/guilds/{SERVER}/commands"] = [daily]
    status, output = await run()
    assert (status, "differ on /guess." in output, "/daily twice" in output) == (1, True, True)


async def test_wrong_ids_are_named(run):
    status, output = await run(99, guild_id=98)
    assert (status, "DISCORD_GUILD_ID names" in output) == (1, True)
    assert "No channel has that id" in output


@pytest.mark.parametrize(
    ("channel", "denied", "status", "posts", "said"),
    [
        (CHANNEL, "send_messages", 1, False, "lacks Send Messages."),
        (CHANNEL, "attach_files", 1, True, "lacks Attach Files."),
        (THREAD, "send_messages", 0, True, "has all that it needs"),
        (THREAD, "send_messages_in_threads", 1, False, "lacks Send Messages in Threads."),
    ],
)
async def test_permissions_follow_the_overwrites(fake, run, channel, denied, status, posts, said):
    fake.deny(**{denied: True})
    found, output = await run(channel)
    assert (found, bool(fake.sent), said in output) == (status, posts, True)


async def test_refusals_are_listed_and_everything_is_cleared_up(fake, run):
    fake.faults["PATCH"] = [None, refusal(400, 50035, f"Invalid Form Body for {TOKEN}")]
    fake.faults["POST"] = [None, None, refusal(413, 40005)]
    fake.faults["DELETE"] = [ConnectionResetError()]
    status, output = await run()
    assert (status, fake.standing, output.count("Posted, edited")) == (1, set(), 3)
    assert "Edit 1 of puzzle doors failed: HTTP 400, code 50035: Invalid Form Body" in output
    assert "marks.csv (3 bytes)" in output


async def test_a_message_that_cannot_be_deleted_is_linked(fake, run):
    fake.faults["DELETE"] = [refusal(403, 50001)] * 2
    status, output = await run()
    (left,) = fake.standing
    assert (status, f"/channels/{SERVER}/{CHANNEL}/{left}" in output) == (1, True)


async def test_a_shut_channel_is_tried_once(fake, run):
    fake.faults["POST"] = [refusal(403, 50001)]
    status, output = await run()
    assert (status, fake.requests.count(("POST", MESSAGES))) == (1, 1)
    assert "private thread" in output


async def test_an_interruption_during_a_post_still_deletes_it(fake, tmp_path):
    task = asyncio.create_task(check(Config(tmp_path, TOKEN), CHANNEL))
    fake.on_post = task.cancel
    assert (await task, len(fake.sent), fake.standing) == (1, 1, set())


@pytest.mark.parametrize(
    ("name", "said"), [("data", "not a folder"), ("data/escape.db", "is damaged")]
)
async def test_an_unusable_data_folder_is_named(run, tmp_path, name, said):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("something else" * 100)
    status, output = await run(None)
    assert (status, said in output) == (1, True)


@pytest.mark.parametrize(
    ("system", "said"), [("darwin", "Install Certificates.command"), ("linux", "ca-certificates")]
)
def test_missing_certificates_are_named(monkeypatch, system, said):
    monkeypatch.setattr(troubles, "sys", SimpleNamespace(platform=system))
    error = aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())
    assert said in troubles.remedy(error)


async def test_without_a_token_the_rest_is_checked_and_nothing_is_asked(fake, tmp_path, capsys):
    status = await asyncio.create_task(check(Config(tmp_path / "data"), CHANNEL))
    output = capsys.readouterr().out
    assert (status, fake.requests, "[token]" in output) == (1, [], False)
    for finding in ("ok    Data folder", "ok    Messages", "FAIL  Token"):
        assert finding in output
