"""What the services need to know of an interaction, as plain data."""

import re
from typing import Any

import discord
from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.direction import undirected
from escape.common.errors import Refusal
from escape.common.wording import is_visible, quote
from escape.services.pipeline.exchange import Press, Upload

from . import custom_ids, permissions, wire
from .failures import NETWORK_ERRORS
from .interaction import COMPONENT, Interaction
from .render import ANSWER_BOX, Json

_MANAGER = discord.Permissions(manage_guild=True).value
_MODERATOR = _MANAGER | discord.Permissions(manage_messages=True).value
_SEEN = discord.Permissions(use_external_apps=True).value
_MENTION = re.compile(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>")


def _name(shown: str, otherwise: str) -> str:
    name = undirected(shown)
    return name if is_visible(name) else otherwise


def _shown_as(member: Json, user: Json) -> str:
    return member.get("nick") or user.get("global_name") or user.get("username") or ""


def actor_of(interaction: Interaction) -> Actor:
    """Who is behind an interaction, and where."""
    member, user, message = interaction.member, interaction.user, interaction.message
    username, allowed = user["username"], int(member.get("permissions", 0))
    name = _name(_shown_as(member, user), username)
    via = message.id if message and message.is_public else None
    if interaction.is_visit:
        # Such a server has asked for nothing, so nothing is kept for it, as in a direct message.
        return Actor(
            id=interaction.user_id,
            name=name,
            via=via,
            channel=interaction.channel_id,
            username=username,
            locale=interaction.locale,
            visiting=interaction.guild_id,
            is_unseen=not allowed & _SEEN,
        )
    return Actor(
        id=interaction.user_id,
        name=name,
        server=interaction.guild_id,
        manager=bool(allowed & _MANAGER),
        moderator=bool(allowed & _MODERATOR),
        via=via,
        channel=interaction.channel_id,
        username=username,
        roles=tuple(map(int, member.get("roles", ()))),
        # With no bot member there is nobody to give permissions to, and boards go by tokens.
        bot_lacks=() if interaction.lacks_bot else permissions.missing_for_board(interaction),
        locale=interaction.locale,
    )


def press_of(interaction: Interaction) -> Press:
    """The button pressed, the entry chosen or the form submitted."""
    data = interaction.data
    if interaction.type == COMPONENT:
        return custom_ids.decode(data["custom_id"], data.get("values", ()))
    parts = [part["component"] for part in data["components"] if "component" in part]
    fields = {part["custom_id"]: str(part["value"] or "") for part in parts if "value" in part}
    file = wire.file_in_form(interaction)
    press = custom_ids.decode(data["custom_id"], typed=fields.get(ANSWER_BOX))
    return replace(press, fields=fields, upload=file and upload_of(file))


def upload_of(file: discord.Attachment) -> Upload:
    """A file that came with a command or a form."""

    async def read() -> bytes:
        try:
            return await file.read()
        except NETWORK_ERRORS:
            raise Refusal("Discord would not give me that file. Please attach it again.") from None

    return Upload(_real_name(file), file.size, read)


def _real_name(file: discord.Attachment) -> str:
    """Discord strips a file's name of all but ASCII, and gives the real stem as its title."""
    if not file.title:
        return file.filename
    stem = file.title.replace("/", " ")
    _, dot, extension = file.filename.rpartition(".")
    # When nothing is left of the stem, the dot may go too.
    has_extension = dot or (extension.isalnum() and extension not in stem)
    if has_extension and not stem.lower().endswith(f".{extension.lower()}"):
        return f"{stem}.{extension}"
    return stem


def people_named(
    interaction: discord.Interaction, picked: discord.abc.User | None, mentions: str
) -> list[Actor]:
    """Somebody picked in one option, and those mentioned in the text of another."""
    if rest := _MENTION.sub("", mentions).strip(" ,;"):
        raise Refusal(f"{quote(rest)} is not a student. Type @ and pick each one from the list.")
    data: Any = interaction.data
    users, members = (data.get("resolved", {}).get(kind, {}) for kind in ("users", "members"))
    people = {}
    if picked:
        name = _name(picked.display_name, picked.name)
        people[picked.id] = Actor(picked.id, name, username=picked.name)
    for mentioned in _MENTION.findall(mentions):
        user = users.get(mentioned, {})
        name = _name(_shown_as(members.get(mentioned, {}), user), f"Student {mentioned}")
        people.setdefault(
            int(mentioned), Actor(int(mentioned), name, username=user.get("username", ""))
        )
    return list(people.values())
