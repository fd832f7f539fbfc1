"""Handing a rendered message to discord.py. Only this file reaches past its public API."""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from .render import Json

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_UPDATE = discord.InteractionResponseType.message_update
_NO_PINGS: Json = {"allowed_mentions": {"parse": []}}


class _RenderedRows(discord.ui.View):
    """Buttons that discord.py sends but, since the view is stopped, does not keep."""

    def __init__(self, rows: list[Json]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[Json]:
        return self._rows


def arguments(message: Json) -> dict[str, Any]:
    """A rendered message as the arguments of discord.py's `send` and `edit` methods."""
    return {
        "content": message["content"],
        "embeds": [discord.Embed.from_dict(embed) for embed in message["embeds"]],
        "view": _RenderedRows(message["components"]),
    }


async def update(interaction: discord.Interaction, message: Json) -> None:
    """Answer a press by editing its message.

    `response.edit_message` does the same, but has Discord echo the message and parses that,
    which with building its arguments is about a sixth of the cost of a click.
    """
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = {"type": _UPDATE.value, "data": message | _NO_PINGS}
    await async_context.get().request(route, interaction._session, payload=payload)
    interaction.response._response_type = _UPDATE
