"""Requests to Discord, from messages as its API takes them.

Only this file and `direct.py` reach past discord.py's public API. Its own methods want `View` and
`Embed` objects, and have Discord echo each message, which is a sixth of the cost of a click.
"""

import io
import logging
from collections.abc import Callable, Coroutine, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import discord
from discord.ext import tasks
from discord.http import Route
from discord.webhook.async_ import async_context

from escape.screens.model import Attachment

from .interaction import ATTACHED, EPHEMERAL, PRESSES, Interaction
from .render import Json

log = logging.getLogger("escape.bot")

_Response = discord.InteractionResponseType
_POST, _POST_LATER = _Response.channel_message.value, _Response.deferred_channel_message.value
_EDIT, _EDIT_LATER = _Response.message_update.value, _Response.deferred_message_update.value
_FORM = _Response.modal.value
_FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}"
_ORIGINAL = _FOLLOW_UP + "/messages/@original"
_FOLLOWED = _FOLLOW_UP + "/messages/{message_id}"
_MESSAGES = "/channels/{channel_id}/messages"
_NO_PINGS: Json = {"allowed_mentions": {"parse": []}}
_AS_BYTES: Json = {"content_type": "application/octet-stream"}  # Discord goes by the name
_PRIVATE: Json = {"flags": EPHEMERAL}


class Parcel(NamedTuple):
    """A message, and the files to upload with it."""

    message: Json
    uploads: Sequence[Attachment] = ()


def _multipart(payload: Json, uploads: Sequence[Attachment]) -> tuple[list[Json], list[Any]]:
    files = [discord.File(io.BytesIO(f.data), f.name, description=f.alt or None) for f in uploads]
    form: list[Json] = [{"name": "payload_json", "value": discord.utils._to_json(payload)}]
    form += [
        {"name": f"files[{index}]", "value": file.data, "filename": file.name, **_AS_BYTES}
        for index, file in enumerate(uploads)
    ]
    return form, files


async def _by_token(
    interaction: Interaction,
    route: Route,
    payload: Json,
    uploads: Sequence[Attachment] = (),
    query: Json | None = None,
) -> Any:
    http: Any = interaction.bot.http
    request, session = async_context.get().request, http._HTTPClient__session
    if not uploads:
        return await request(route, session, payload=payload, params=query)
    form, files = _multipart(payload, uploads)
    return await request(route, session, multipart=form, files=files, params=query)


async def _respond(
    interaction: Interaction,
    answer: Json,
    uploads: Sequence[Attachment] = (),
    query: Json | None = None,
) -> Any:
    # Given a token to fill in, the library would look through it for what needs quoting.
    route = Route("POST", f"/interactions/{interaction.id}/{interaction.token}/callback")
    route.webhook_id, route.webhook_token = interaction.id, interaction.token
    echo = await _by_token(interaction, route, answer, uploads, query)
    interaction.is_answered = True
    return echo


def _hook(interaction: Interaction, method: str, path: str, message: int | None = None) -> Route:
    application, token = interaction.bot.application_id, interaction.token
    return Route(method, path, webhook_id=application, webhook_token=token, message_id=message)


async def defer(interaction: Interaction, *, in_place: bool) -> None:
    """Say that an answer is coming: an edit, or else a private message, whose place is held."""
    if in_place and interaction.type in PRESSES:
        await _respond(interaction, {"type": _EDIT_LATER})
    else:
        await _respond(interaction, {"type": _POST_LATER, "data": _PRIVATE})
    interaction.has_placeholder = not in_place


async def update(interaction: Interaction, parcel: Parcel) -> int:
    """Answer a press by editing its message. Returns that message's id."""
    message = interaction.message.id if interaction.message else 0
    if interaction.is_answered:
        return await edit(interaction, message, parcel)
    await _respond(interaction, {"type": _EDIT, "data": parcel.message | _NO_PINGS}, parcel.uploads)
    return message


async def edit(interaction: Interaction, message: int | None, parcel: Parcel) -> int:
    """Edit one of an interaction's follow-ups, or else its first answer. Returns its id."""
    path = _FOLLOWED if message in interaction.follow_ups else _ORIGINAL
    route = _hook(interaction, "PATCH", path, message)
    sent = await _by_token(interaction, route, parcel.message | _NO_PINGS, parcel.uploads)
    interaction.has_placeholder = False
    return int(sent["id"])


def file_in_form(interaction: Interaction) -> discord.Attachment | None:
    """The file that was submitted with a form, if one was."""
    for attachment in interaction.data.get("resolved", {}).get("attachments", {}).values():
        return discord.Attachment(data=attachment, state=interaction.bot._connection)
    return None


async def ask(interaction: Interaction, modal: Json) -> None:
    """Answer with a form."""
    await _respond(interaction, {"type": _FORM, "data": modal})


async def post(interaction: Interaction, parcel: Parcel, *, private: bool) -> int:
    """Answer with a new message, or follow an earlier answer with one. Returns its id."""
    if interaction.has_placeholder:  # filling it with a follow-up is deprecated
        return await edit(interaction, None, parcel)
    message = _NO_PINGS | parcel.message | (_PRIVATE if private else {})
    if interaction.is_answered:
        route = _hook(interaction, "POST", _FOLLOW_UP)
        sent = await _by_token(interaction, route, message, parcel.uploads, {"wait": 1})
        interaction.follow_ups += (int(sent["id"]),)
        return int(sent["id"])
    answer = {"type": _POST, "data": message}
    echo = await _respond(interaction, answer, parcel.uploads, {"with_response": "1"})
    return int(echo["resource"]["message"]["id"])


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


def take_interactions(bot: discord.Client) -> None:
    """Have `on_arrival` called with each interaction, and leave only commands to the library."""
    parsers = bot._connection.parsers
    parse_command = parsers["INTERACTION_CREATE"]

    def take(event: Json) -> None:
        try:
            interaction = Interaction(event, bot)
            if interaction.type not in PRESSES:
                parse_command(event | {"data": interaction.data | {ATTACHED: interaction}})
        except Exception:  # which would stop the bot for everybody
            log.exception("An interaction could not be read")
        else:
            bot.dispatch("arrival", interaction)

    parsers["INTERACTION_CREATE"] = take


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
