"""As much of Discord's gateway and API as the bots use, on 127.0.0.1. It checks no limits."""

import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from aiohttp import BodyPartReader, web

from . import payloads
from .payloads import APPLICATION, BOT_USER, PRIVATE, SERVERS, ChatMessage, Interaction, Json

DEADLINE = 3.0  # Discord's, for a first answer
_Response = discord.InteractionResponseType
_DISPATCH, _HEARTBEAT, _IDENTIFY, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 10, 11
# Without these, discord.py sends a channel's requests one at a time.
_NO_LIMIT = {
    "X-RateLimit-Limit": "999",
    "X-RateLimit-Remaining": "998",
    "X-RateLimit-Reset-After": "1",
}


def _reply(data: object, status: int = 200) -> web.Response:
    body = json.dumps(data).encode()  # discord.py wants the content type with no charset
    return web.Response(
        body=body, status=status, content_type="application/json", headers=_NO_LIMIT
    )


class StandIn:
    """Discord, for one bot."""

    def __init__(self) -> None:
        self.port = 0
        self.takes_late_answers = False
        self.boards: dict[int, ChatMessage] = {}  # what the bot has posted unprompted
        self.unknown_requests: list[str] = []
        self._interactions: dict[str, Interaction] = {}
        self._messages: dict[int, ChatMessage] = {}
        self._files: dict[int, bytes] = {}
        self._socket: web.WebSocketResponse | None = None
        self._sequence = 0

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        app = web.Application(client_max_size=20 << 20)
        hook, channel = "/api/webhooks/{application}/{token}", "/api/channels/{channel}/messages"
        app.add_routes(
            [
                web.post("/api/interactions/{id}/{token}/callback", self._first_answer),
                web.post(hook, self._follow_up),
                web.patch(hook + "/messages/{message}", self._edit_answer),
                web.post(channel, self._post),
                web.patch(channel + "/{message}", self._edit),
                web.get("/gateway", self._gateway),
                web.get("/files/{id}", self._download),
                web.route("*", "/{rest:.*}", self._start_up),
            ]
        )
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
            self.port = runner.addresses[0][1]
            yield
        finally:
            await runner.cleanup()

    @property
    def is_connected(self) -> bool:
        return self._socket is not None

    async def send(self, sent: Interaction, kind: discord.InteractionType, data: Json) -> None:
        """Tell the bot of an interaction."""
        assert self._socket is not None
        self._interactions[sent.token] = sent
        await self._dispatch(self._socket, "INTERACTION_CREATE", sent.as_json(kind, data))

    def host(self, name: str, data: bytes) -> Json:
        """Keep a file that somebody attaches to a command."""
        self._files[file := payloads.new_id()] = data
        return self._describe(file, name, len(data))

    def _describe(self, file: int, name: str, size: int) -> Json:
        return payloads.file_json(file, name, size, f"http://127.0.0.1:{self.port}")

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._files[int(request.match_info["id"])])

    async def _dispatch(self, socket: web.WebSocketResponse, event: str, data: Json) -> None:
        self._sequence += 1
        await socket.send_json({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            packet = frame.json()
            if packet["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif packet["op"] == _IDENTIFY:
                await self._welcome(socket, discord.Intents._from_value(packet["d"]["intents"]))
        return socket

    async def _welcome(self, socket: web.WebSocketResponse, intents: discord.Intents) -> None:
        ready = {
            "user": BOT_USER,
            "session_id": "1",
            "shard": [0, 1],
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "application": {"id": str(APPLICATION), "flags": 0},
            "guilds": [{"id": str(server), "unavailable": True} for server in SERVERS],
        }
        await self._dispatch(socket, "READY", ready)
        for server in SERVERS if intents.guilds else ():
            await self._dispatch(socket, "GUILD_CREATE", payloads.server_json(server))
        self._socket = socket

    async def _start_up(self, request: web.Request) -> web.Response:
        application = {
            **dict.fromkeys(("name", "description", "verify_key"), "bot"),
            **dict.fromkeys(("bot_public", "bot_require_code_grant"), False),
            **{"id": str(APPLICATION), "icon": None, "owner": BOT_USER},
        }
        gateway = {
            "url": f"ws://127.0.0.1:{self.port}/gateway",
            "shards": 1,
            "session_start_limit": dict.fromkeys(
                ("total", "remaining", "reset_after", "max_concurrency"), 1
            ),
        }
        answers: Json = {
            "/api/users/@me": BOT_USER,
            "/api/oauth2/applications/@me": application,
            "/api/gateway/bot": gateway,
            f"/api/applications/{APPLICATION}/commands": [],
        }
        if request.path in answers:
            return _reply(answers[request.path])
        self.unknown_requests.append(f"{request.method} {request.path}")
        return _reply({"code": 0, "message": "The stand-in has no such route"}, 404)

    async def _read(self, request: web.Request) -> tuple[Json, list[Json]]:
        """A request's body and its uploads, of which only the names and sizes are kept."""
        if request.content_type != "multipart/form-data":
            return await request.json(), []
        body, uploads, parts = {}, [], await request.multipart()
        while isinstance(part := await parts.next(), BodyPartReader):
            data = await part.read()
            if part.filename:
                uploads.append(self._describe(payloads.new_id(), part.filename, len(data)))
            else:
                body = json.loads(data)
        return body, uploads

    def _new_message(self, channel: int | None, body: Json) -> ChatMessage:
        assert channel
        message = ChatMessage(channel, (body.get("flags") or 0) & PRIVATE)
        self._messages[message.id] = message
        return message

    def _write(
        self, sent: Interaction, message: ChatMessage, body: Json, uploads: list[Json]
    ) -> None:
        message.write(body, uploads)
        sent.shown_in = time.monotonic() - sent.sent_at
        for file in uploads:
            sent.files.setdefault(file["filename"], sent.shown_in)

    async def _first_answer(self, request: web.Request) -> web.Response:
        sent = self._interactions[request.match_info["token"]]
        try:
            answer, uploads = await self._read(request)
        except ConnectionError:  # the bot was stopped with answers still to give
            return web.Response(status=400)
        sent.seconds = sent.seconds or time.monotonic() - sent.sent_at
        sent.answered.set()
        if sent.seconds > DEADLINE and not self.takes_late_answers:
            return _reply({"code": 10062, "message": "Unknown interaction"}, 404)
        kind, body = _Response(answer["type"]), answer.get("data") or {}
        resource: Json = {"type": kind.value}
        if kind is _Response.modal:
            sent.form = body
        else:
            in_place = kind in (_Response.message_update, _Response.deferred_message_update)
            message = sent.source if in_place else self._new_message(sent.actor.channel, body)
            assert message
            sent.messages.append(message)
            self._write(sent, message, body, uploads)
            resource["message"] = message.as_json()
        if request.query.get("with_response", "").lower() not in ("1", "true"):
            return web.Response(status=204)
        return _reply({"interaction": {"id": str(sent.id), "type": 3}, "resource": resource})

    async def _follow_up(self, request: web.Request) -> web.Response:
        sent = self._interactions[request.match_info["token"]]
        body, uploads = await self._read(request)
        if not sent.messages or sent.messages[-1].text:  # or else it fills the deferral's message
            sent.messages.append(self._new_message(sent.actor.channel, body))
        self._write(sent, sent.messages[-1], body, uploads)
        return _reply(sent.messages[-1].as_json())

    async def _edit_answer(self, request: web.Request) -> web.Response:
        sent, which = self._interactions[request.match_info["token"]], request.match_info["message"]
        message = sent.messages[0] if which == "@original" else self._messages[int(which)]
        self._write(sent, message, *await self._read(request))
        return _reply(message.as_json())

    async def _post(self, request: web.Request) -> web.Response:
        body, uploads = await self._read(request)
        message = self._new_message(int(request.match_info["channel"]), body)
        message.write(body, uploads)
        self.boards[message.id] = message
        return _reply(message.as_json())

    async def _edit(self, request: web.Request) -> web.Response:
        message = self._messages[int(request.match_info["message"])]
        message.write(*await self._read(request))
        return _reply(message.as_json())
