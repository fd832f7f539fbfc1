"""What the services need to know of an interaction, as plain data."""

import re
from typing import Any

import discord
from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.direction import undirected
from escape.common.errors import Refusal
from escape.common.wording import quote
from escape.services.pipeline.exchange import Press, Upload

from . import custom_ids, permissions, wire
from .failures import NETWORK_ERRORS
from .render import ANSWER_BOX

_MENTION = re.compile(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>")


def _name(shown: str, otherwise: str) -> str:
    return undirected(shown) or otherwise


def actor_of(interaction: discord.Interaction) -> Actor:
    """Who is behind an interaction, and where."""
    user, allowed, message = interaction.user, interaction.permissions, interaction.message
    manager = allowed.manage_guild
    return Actor(
        id=user.id,
        name=_name(user.display_name, user.name),
        server=interaction.guild_id,
        manager=manager,
        moderator=manager or allowed.manage_messages,
        via=message.id if message and not message.flags.ephemeral else None,
        channel=interaction.channel_id,
        username=user.name,
        roles=tuple([role.id for role in user.roles]) if isinstance(user, discord.Member) else (),
        bot_lacks=permissions.missing_for_board(interaction),
        locale=interaction.locale.value,
    )


def press_of(interaction: discord.Interaction) -> Press:
    """The button pressed, the entry chosen or the form submitted."""
    data: Any = interaction.data
    if interaction.type is discord.InteractionType.component:
        return custom_ids.decode(data["custom_id"], chosen=next(iter(data.get("values", ())), None))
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

    return Upload(file.filename, file.size, read)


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
        names = (
            members.get(mentioned, {}).get("nick"),
            user.get("global_name"),
            user.get("username"),
        )
        name = _name(next(filter(None, names), ""), f"Student {mentioned}")
        people.setdefault(
            int(mentioned), Actor(int(mentioned), name, username=user.get("username", ""))
        )
    return list(people.values())
