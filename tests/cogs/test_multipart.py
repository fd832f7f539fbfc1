"""Uploads over real HTTP, which simcord does not speak."""

import json
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from cogs import wire
from cogs.interaction import Interaction
from escape.screens.model import Attachment

EVENT = {"id": "5", "token": "t", "type": 3, "user": {"id": "1"}}
MESSAGE = {"content": 'é "quoted"\r\n--'}
FILES = [
    Attachment("room.webp", bytes(range(256)) * 400),
    Attachment("Неделя 3.csv", b"\r\n--\r\n"),
    Attachment('a"b\\c.txt', b""),
]


@pytest.fixture
async def post(monkeypatch):
    """Posts `FILES` to a server that gives these statuses in turn. Returns what it was sent."""
    received, statuses = [], []

    async def take(request):
        form = await request.post()
        files = {
            name: (part.filename, part.file.read())
            for name, part in form.items()
            if name != "payload_json"
        }
        received.append((json.loads(form["payload_json"])["data"]["content"], files))
        assert request.query["with_response"] == "1"
        answer = json.dumps({"resource": {"message": {"id": "7"}}, "retry_after": 0}).encode()
        headers = {"Content-Type": "application/json", "Via": "1.1 proxy"}
        return web.Response(body=answer, status=statuses.pop(0), headers=headers)

    app = web.Application()
    app.router.add_post("/interactions/5/t/callback", take)
    async with TestServer(app) as server, aiohttp.ClientSession() as session:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}")
        bot = SimpleNamespace(http=SimpleNamespace(_HTTPClient__session=session))

        async def send(*given):
            statuses.extend(given)
            parcel = wire.Parcel(MESSAGE, FILES)
            assert await wire.post(Interaction(EVENT, bot), parcel, private=True) == 7
            return received

        yield send


@pytest.mark.parametrize("statuses", [[200], [429, 200]])
async def test_files_arrive_whole_at_every_try(post, statuses):
    names = ["room.webp", "Неделя 3.csv", "a%22b%5Cc.txt"]
    files = {f"files[{n}]": (names[n], file.data) for n, file in enumerate(FILES)}
    assert await post(*statuses) == [(MESSAGE["content"], files)] * len(statuses)


async def test_a_refusal_is_the_librarys_own_error(post):
    with pytest.raises(discord.Forbidden):
        await post(403)
