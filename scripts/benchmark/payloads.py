"""People, messages and interactions, and their shapes on Discord's wire."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field
from typing import Any

import discord

from escape.common.actor import Actor

Json = dict[str, Any]

SERVERS = [number << 40 for number in (1, 2, 3)]
PRIVATE = discord.MessageFlags(ephemeral=True).value
_ALLOWED = discord.Permissions.text().value | discord.Permissions(view_channel=True).value
_MEMBER = discord.Permissions(view_channel=True, send_messages=True).value
_MANAGER = _MEMBER | discord.Permissions(manage_guild=True).value
_LONG_AGO = "2025-01-01T00:00:00+00:00"

new_id = itertools.count(10**18).__next__
APPLICATION = new_id()


def newcomer(server: int = SERVERS[0], *, manager: bool = False) -> Actor:
    """Somebody new, in a server's one channel."""
    user = new_id()
    name = f"Player {user % 10**6}"
    return Actor(user, name, server, manager=manager, channel=server + 1, username=name)


def user_json(user: int, name: str) -> Json:
    return {"id": str(user), "username": name, "avatar": None, "discriminator": "0"}


BOT_USER = user_json(APPLICATION, "bot") | {"bot": True}


def _member_json(user: Json, permissions: int) -> Json:
    details = {"roles": [], "joined_at": _LONG_AGO, "flags": 0, "deaf": False, "mute": False}
    return {"user": user, "permissions": str(permissions), **details}


def _channel_json(server: int) -> Json:
    where = {"id": str(server + 1), "guild_id": str(server), "position": 0}
    return {**where, "type": 0, "name": "general", "permission_overwrites": []}


def server_json(server: int) -> Json:
    return {
        "id": str(server),
        "name": "School",
        "unavailable": False,
        "member_count": 1,
        "members": [_member_json(BOT_USER, _ALLOWED)],
        "roles": [{"id": str(server), "name": "@everyone", "permissions": str(_ALLOWED)}],
        "channels": [_channel_json(server)],
    }


def file_json(file: int, name: str, size: int, origin: str) -> Json:
    url = f"{origin}/files/{file}"
    return {"id": str(file), "filename": name, "size": size, "url": url, "proxy_url": url}


@dataclass
class ChatMessage:
    """A message of the bot's, which edits change in place."""

    channel: int
    flags: int = 0
    id: int = field(default_factory=new_id)
    shown: Json = field(default_factory=lambda: {"content": "", "embeds": [], "components": []})
    files: list[Json] = field(default_factory=list)

    def write(self, body: Json, uploads: list[Json]) -> None:
        """What a request leaves out stays as it was."""
        for part, was in self.shown.items():
            self.shown[part] = body.get(part, was) or type(was)()
        if "attachments" in body:
            kept = {str(file["id"]) for file in body["attachments"] or ()}
            self.files = [file for file in self.files if file["id"] in kept]
        self.files += uploads

    @property
    def text(self) -> str:
        embeds = self.shown["embeds"]
        parts = [embed.get(part, "") for embed in embeds for part in ("title", "description")]
        return "\n".join(filter(None, [self.shown["content"], *parts]))

    @property
    def controls(self) -> list[Json]:
        """The buttons and selects that can be used."""
        rows = self.shown["components"]
        return [one for row in rows for one in row["components"] if not one.get("disabled")]

    def as_json(self) -> Json:
        return {
            **self.shown,
            "id": str(self.id),
            "channel_id": str(self.channel),
            "author": BOT_USER,
            "type": 0,
            "flags": self.flags,
            "attachments": self.files,
            "timestamp": _LONG_AGO,
            "edited_timestamp": None,
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
            "mentions": [],
            "mention_roles": [],
        }


@dataclass
class Interaction:
    """A command, a press or a submitted form, and all that the bot has done about it so far."""

    actor: Actor
    source: ChatMessage | None
    id: int = field(default_factory=new_id)
    sent_at: float = field(default_factory=time.monotonic)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    seconds: float | None = None  # to the first answer, even one that came too late
    shown_in: float = 0  # seconds, to the latest thing that it was sent
    messages: list[ChatMessage] = field(default_factory=list)
    form: Json | None = None
    files: dict[str, float] = field(default_factory=dict)  # the seconds to each, by name

    @property
    def token(self) -> str:
        return f"{self.id}-".ljust(200, "x")  # about as long as a real one

    def as_json(self, kind: discord.InteractionType, data: Json) -> Json:
        actor = self.actor
        assert actor.server
        permissions = _MANAGER if actor.manager else _MEMBER
        event: Json = {
            "id": str(self.id),
            "application_id": str(APPLICATION),
            "type": kind.value,
            "data": data,
            "token": self.token,
            "version": 1,
            "guild_id": str(actor.server),
            "guild": {"id": str(actor.server), "locale": "en-US", "features": []},
            "channel_id": str(actor.channel),
            "channel": _channel_json(actor.server),
            "member": _member_json(user_json(actor.id, actor.name), permissions),
            **dict.fromkeys(("locale", "guild_locale"), "en-US"),
            "app_permissions": str(_ALLOWED),
            "attachment_size_limit": 10 << 20,
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(actor.server)},
            "context": 0,
        }
        if self.source:
            event["message"] = self.source.as_json()
        return event
