"""Requests to Discord, from messages as its API takes them.

Only this file reaches past discord.py's public API. Its own methods want `View` and `Embed`
objects, and have Discord echo each message to parse it, which is a sixth of the cost of a click.
"""

import io
from collections.abc import Callable, Coroutine, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import discord
from discord.ext import tasks
from discord.http import Route
from discord.webhook.async_ import async_context

from escape.screens.model import Attachment

from .render import Json

_Response = discord.InteractionResponseType
_FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}"
_ORIGINAL = _FOLLOW_UP + "/messages/@original"
_FOLLOWED = _FOLLOW_UP + "/messages/{message_id}"
_MESSAGES = "/channels/{channel_id}/messages"
_NO_PINGS: Json = {"allowed_mentions": {"parse": []}}
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_PRIVATE: Json = {"flags": _EPHEMERAL}
_PRESSED = "pressed message"  # added to an interaction's `data`
_SERVER_INSTALL, _USER_INSTALL = 0, 1
# What we note in an interaction's `extras`.
_HAS_PLACEHOLDER, _FOLLOW_UPS = "has placeholder", "follow-ups"


class Parcel(NamedTuple):
    """A message, and the files to upload with it."""

    message: Json
    uploads: Sequence[Attachment] = ()


class PressedMessage(NamedTuple):
    """All that we need to know of one."""

    id: int
    is_public: bool
    files: set[str]  # their names


def _multipart(payload: Json, uploads: Sequence[Attachment]) -> tuple[list[Json], list[Any]]:
    files = [discord.File(io.BytesIO(f.data), f.name, description=f.alt or None) for f in uploads]
    form: list[Json] = [{"name": "payload_json", "value": discord.utils._to_json(payload)}]
    form += [
        {"name": f"files[{index}]", "value": file.fp, "filename": file.filename}
        for index, file in enumerate(files)
    ]
    return form, files


async def _by_token(
    interaction: discord.Interaction,
    route: Route,
    payload: Json,
    uploads: Sequence[Attachment],
    query: Json | None = None,
) -> Any:
    request, session = async_context.get().request, interaction._session
    if not uploads:
        return await request(route, session, payload=payload, params=query)
    form, files = _multipart(payload, uploads)
    return await request(route, session, multipart=form, files=files, params=query)


async def _respond(
    interaction: discord.Interaction, kind: _Response, parcel: Parcel, query: Json | None = None
) -> Any:
    # Given a token to fill in, the library would look through it for what needs quoting.
    route = Route("POST", f"/interactions/{interaction.id}/{interaction.token}/callback")
    route.webhook_id, route.webhook_token = interaction.id, interaction.token
    payload = {"type": kind.value, "data": parcel.message}
    answer = await _by_token(interaction, route, payload, parcel.uploads, query)
    interaction.response._response_type = kind
    return answer


async def defer(interaction: discord.Interaction, *, in_place: bool) -> None:
    """Say that an answer is coming: an edit, or else a private message, whose place is held."""
    await interaction.response.defer(ephemeral=True, thinking=not in_place)
    interaction.extras[_HAS_PLACEHOLDER] = not in_place


async def update(interaction: discord.Interaction, parcel: Parcel) -> int:
    """Answer a press by editing its message. Returns that message's id."""
    message = found.id if (found := pressed(interaction)) else 0
    if interaction.response.is_done():
        return await edit(interaction, message, parcel)
    quiet = Parcel(parcel.message | _NO_PINGS, parcel.uploads)
    await _respond(interaction, _Response.message_update, quiet)
    return message


async def edit(interaction: discord.Interaction, message: int | None, parcel: Parcel) -> int:
    """Edit one of an interaction's follow-ups, or else its first answer. Returns its id."""
    route = Route(
        "PATCH",
        _FOLLOWED if message in interaction.extras.get(_FOLLOW_UPS, ()) else _ORIGINAL,
        webhook_id=interaction.application_id,
        webhook_token=interaction.token,
        message_id=message,
    )
    sent = await _by_token(interaction, route, parcel.message | _NO_PINGS, parcel.uploads)
    interaction.extras[_HAS_PLACEHOLDER] = False
    return int(sent["id"])


def file_in_form(interaction: discord.Interaction) -> discord.Attachment | None:
    """The file that was submitted with a form, if one was."""
    data: Any = interaction.data
    for attachment in data.get("resolved", {}).get("attachments", {}).values():
        return discord.Attachment(data=attachment, state=interaction._state)
    return None


async def ask(interaction: discord.Interaction, modal: Json) -> None:
    """Answer with a form."""
    await _respond(interaction, _Response.modal, Parcel(modal))


async def post(interaction: discord.Interaction, parcel: Parcel, *, private: bool) -> int:
    """Answer with a new message, or follow an earlier answer with one. Returns its id."""
    if interaction.extras.get(_HAS_PLACEHOLDER):  # filling it with a follow-up is deprecated
        return await edit(interaction, None, parcel)
    message = _NO_PINGS | parcel.message | (_PRIVATE if private else {})
    if interaction.response.is_done():
        token = interaction.token
        route = Route(
            "POST", _FOLLOW_UP, webhook_id=interaction.application_id, webhook_token=token
        )
        sent = await _by_token(interaction, route, message, parcel.uploads, {"wait": 1})
        interaction.extras.setdefault(_FOLLOW_UPS, []).append(int(sent["id"]))
        return int(sent["id"])
    first = Parcel(message, parcel.uploads)
    sent = await _respond(interaction, _Response.channel_message, first, {"with_response": "1"})
    return int(sent["resource"]["message"]["id"])


async def to_channel(
    bot: discord.Client, channel: int, parcel: Parcel, *, editing: int | None = None
) -> int:
    """Post a message that nobody asked for, or edit one. Returns its id."""
    route = Route("POST", _MESSAGES, channel_id=channel)
    if editing:
        route = Route("PATCH", _MESSAGES + "/{message_id}", channel_id=channel, message_id=editing)
    message = _NO_PINGS | parcel.message
    if parcel.uploads:
        form, files = _multipart(message, parcel.uploads)
        return int((await bot.http.request(route, form=form, files=files))["id"])
    return int((await bot.http.request(route, json=message))["id"])


async def reopen_thread(bot: discord.Client, thread: int) -> None:
    """Bring a thread out of the archive, which anyone who may write in it can do unless locked."""
    route = Route("PATCH", "/channels/{channel_id}", channel_id=thread)
    await bot.http.request(route, json={"archived": False})


async def set_commands(
    bot: discord.Client, declared: list[Json], server: int | None
) -> dict[str, int]:
    """Replace the commands of one server, or the global ones. Returns their ids by name."""
    scope = "/guilds/{guild_id}" if server else ""
    path = "/applications/{application_id}" + scope + "/commands"
    route = Route("PUT", path, application_id=bot.application_id, guild_id=server)
    return {one["name"]: int(one["id"]) for one in await bot.http.request(route, json=declared)}


def is_by_user_install(interaction: discord.Interaction) -> bool:
    """Whether only a person's own install allows an interaction, be it theirs or another's."""
    owners = interaction._integration_owners
    return _USER_INSTALL in owners and _SERVER_INSTALL not in owners


def roles_of(user: discord.User | discord.Member) -> tuple[int, ...]:
    """A member's roles. `Member.roles` knows none in a server that the bot is no member of."""
    return tuple(user._roles) if isinstance(user, discord.Member) else ()


def skim_messages(bot: discord.Client) -> None:
    """Take what we need of each pressed message, and spare the library from building the rest."""
    parsers = bot._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def skim_and_parse(event: Json) -> None:
        if message := event.get("message"):
            event = event | {"data": event["data"] | {_PRESSED: _skimmed(message)}}
            del event["message"]
        parse(event)

    parsers["INTERACTION_CREATE"] = skim_and_parse


def _skimmed(message: Json) -> PressedMessage:
    files = {file["filename"] for file in message.get("attachments", ())}
    for embed in message.get("embeds", ()):  # a file that an embed shows is listed only there
        if image := embed.get("image") or embed.get("thumbnail"):
            files.add(image["url"].partition("?")[0].rpartition("/")[2])
    return PressedMessage(int(message["id"]), not message.get("flags", 0) & _EPHEMERAL, files)


def pressed(interaction: discord.Interaction) -> PressedMessage | None:
    """The message whose control was used, in place of `Interaction.message`."""
    data: Any = interaction.data
    message: PressedMessage | None = data.get(_PRESSED)
    return message


def notice_departures(bot: discord.Client) -> None:
    """Keep `bot.guilds` true: the library keeps servers that were left while a shard was away."""
    state = bot._connection
    parse = state.parsers["READY"]

    def parse_and_prune(ready: Any) -> None:
        parse(ready)
        listed = {int(guild["id"]) for guild in ready["guilds"]}
        for guild in list(state.guilds):
            if guild.shard_id == ready["shard"][0] and guild.id not in listed:
                state._remove_guild(guild)

    state.parsers["READY"] = parse_and_prune


Round = Callable[[], Coroutine[Any, Any, None]]


class SteadyLoop(tasks.Loop[Round]):
    """A loop that rests for its interval after each round.

    The library's own keeps to a timetable by the wall clock: it stops for an hour if that is put
    back an hour, and runs every missed round at once if it is put forward.
    """

    def __init__(self, work: Round, seconds: float) -> None:
        unset = discord.utils.MISSING
        super().__init__(work, seconds, unset, unset, unset, count=None, reconnect=True, name=None)
        self._rest = timedelta(seconds=seconds)

    def _try_sleep_until(self, dt: datetime) -> Any:
        return super()._try_sleep_until(discord.utils.utcnow() + self._rest)
