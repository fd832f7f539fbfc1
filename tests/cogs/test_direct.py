"""First answers over real HTTP, which simcord does not speak."""

import json
import time
from itertools import pairwise
from types import SimpleNamespace
from unittest.mock import patch

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from cogs import direct, wire
from cogs.interaction import Interaction
from escape.screens.model import Attachment

EVENT = {"id": "5", "token": "a-b_C", "type": 3, "user": {"id": "1"}}
WORDS = 'é "quoted"\r\n--'
FILES = [
    Attachment("room.webp", bytes(range(256)) * 400),
    Attachment("Неделя 3.csv", b"\r\n--\r\n"),
    Attachment("empty.txt", b""),
]
WAIT = 0.05


class FakeDiscord:
    """Gives its statuses in turn, and notes what it is sent."""

    def __init__(self, session):
        self.statuses, self.received, self.times = [], [], []
        self.headers = {"Via": "1.1 proxy"}
        bot = SimpleNamespace(http=SimpleNamespace(_HTTPClient__session=session))
        self.interaction = Interaction(EVENT, bot)

    async def take(self, request):
        if request.content_type == "application/json":
            answer, files = await request.json(), []
        else:
            form = dict(await request.post())
            answer = json.loads(form.pop("payload_json"))
            assert [*form] == [f"files[{index}]" for index in range(len(form))]
            files = [Attachment(part.filename, part.file.read()) for part in form.values()]
        self.received.append((answer["data"]["content"], files))
        self.times.append(time.monotonic())
        if (status := self.statuses.pop(0)) == 204:
            return web.Response(status=status)
        said = {"resource": {"message": {"id": "7"}}, "retry_after": WAIT, "code": 10062}
        headers = {"Content-Type": "application/json", **self.headers}
        return web.Response(body=json.dumps(said).encode(), status=status, headers=headers)

    async def update(self, statuses, files=(), *, is_direct=True):
        if is_direct:
            direct.answer_directly()
        self.statuses += statuses
        await wire.update(self.interaction, wire.Parcel({"content": WORDS}, files))


@pytest.fixture
async def fake(monkeypatch):
    async with aiohttp.ClientSession() as session:
        made, app = FakeDiscord(session), web.Application()
        app.router.add_post(f"/interactions/5/{EVENT['token']}/callback", made.take)
        async with TestServer(app) as server:
            monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}")
            yield made


either_way = pytest.mark.parametrize("is_direct", [True, False], ids=["direct", "library"])


@either_way
@pytest.mark.parametrize("files", [[], FILES])
@pytest.mark.parametrize("statuses", [[204], [429, 429, 204]])
async def test_an_answer_arrives_whole_at_every_try(fake, statuses, files, is_direct):
    await fake.update(statuses, files, is_direct=is_direct)
    assert fake.received == [(WORDS, files)] * len(statuses)
    assert all(later - earlier >= WAIT for earlier, later in pairwise(fake.times))
    assert fake.interaction.is_answered


@either_way
@pytest.mark.parametrize(
    ("status", "error"),
    [(400, discord.HTTPException), (403, discord.Forbidden), (404, discord.NotFound)],
)
async def test_a_refusal_is_raised_and_not_tried_again(fake, status, error, is_direct):
    with pytest.raises(discord.HTTPException) as raised:
        await fake.update([status], is_direct=is_direct)
    assert (raised.type, raised.value.code, len(fake.received)) == (error, 10062, 1)
    assert not fake.interaction.is_answered


@either_way
async def test_a_ban_on_the_way_to_discord_is_not_waited_out(fake, is_direct):
    fake.headers = {}
    with pytest.raises(discord.HTTPException, match="429"):
        await fake.update([429], is_direct=is_direct)


async def test_a_failure_of_discords_is_tried_again(fake):
    await fake.update([502, 204], FILES)
    assert fake.received == [(WORDS, FILES)] * 2


async def test_a_connection_that_was_reset_is_tried_again(fake):
    reset = aiohttp.ClientOSError(104, "Connection reset by peer")
    with patch.object(aiohttp.ClientSession, "post", side_effect=reset) as first_try:
        await fake.update([204])
    assert (first_try.call_count, fake.received) == (1, [(WORDS, [])])


async def test_a_files_name_cannot_break_the_form(fake):
    await fake.update([204], [Attachment('a"b\\\r\nc.txt', b"x")])
    assert fake.received == [(WORDS, [Attachment("a%22b%5C%0D%0Ac.txt", b"x")])]


async def test_an_answer_whose_id_is_wanted_still_gets_it(fake):
    direct.answer_directly()
    fake.statuses.append(200)
    assert await wire.post(fake.interaction, wire.Parcel({"content": WORDS}), private=True) == 7
