"""A short way out for the first answer to a press, which is nearly every request that we make.

Each has a rate limit of its own, so discord.py's locks do nothing for it. They and aiohttp's form
writer are a tenth of the cost of a press. Any second try is left to the library.
"""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

import aiohttp
import discord
import orjson
from discord.http import Route, json_or_text
from discord.webhook.async_ import AsyncWebhookAdapter, async_context
from yarl import URL

from .render import Json

log = logging.getLogger("escape.replies")

_ERRORS = {403: discord.Forbidden, 404: discord.NotFound}
_IN_QUOTES = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A", "\\": "%5C"})


def _form(fields: Sequence[Json]) -> aiohttp.BytesPayload:
    """The message, and then its files."""
    boundary = secrets.token_hex(16)  # so that no file can hold it
    head, (message, *files) = f"--{boundary}\r\nContent-Disposition: form-data; name=", fields
    parts = [f'{head}"{message["name"]}"\r\n\r\n{message["value"]}\r\n'.encode()]
    for file in files:
        about = f'"{file["name"]}"; filename="{file["filename"].translate(_IN_QUOTES)}"'
        parts.append(f"{head}{about}\r\nContent-Type: {file['content_type']}\r\n\r\n".encode())
        parts += [file["value"], b"\r\n"]
    body = b"".join([*parts, f"--{boundary}--\r\n".encode()])
    return aiohttp.BytesPayload(body, content_type=f"multipart/form-data; boundary={boundary}")


async def _is_taken(session: aiohttp.ClientSession, url: str, body: aiohttp.Payload) -> bool:
    """False if it is worth trying again now. Raises what the library would if it is not."""
    try:
        async with session.post(URL(url, encoded=True), data=body) as response:
            if response.status < HTTPStatus.MULTIPLE_CHOICES:
                return True
            said: Any = await json_or_text(response)
    except aiohttp.ClientOSError:  # such as a kept connection that has been reset
        return False
    is_from_discord = "Via" in response.headers  # and not a ban by Cloudflare
    if response.status == HTTPStatus.TOO_MANY_REQUESTS and is_from_discord:
        log.warning("An answer is rate limited, and waits %.2f s.", said["retry_after"])
        await asyncio.sleep(said["retry_after"])
    elif response.status < HTTPStatus.INTERNAL_SERVER_ERROR:
        raise _ERRORS.get(response.status, discord.HTTPException)(response, said)
    return False


class DirectAdapter(AsyncWebhookAdapter):
    """discord.py's sender of whatever goes by an interaction's token."""

    async def request(self, route: Route, session: aiohttp.ClientSession, **options: Any) -> Any:
        if route.path.endswith("/callback") and not options.get("params"):  # no echo is wanted
            if fields := options.get("multipart"):
                body = _form(fields)
            else:
                message = orjson.dumps(options["payload"])
                body = aiohttp.BytesPayload(message, content_type="application/json")
            if await _is_taken(session, route.url, body):
                return None
        return await super().request(route, session, **options)


def answer_directly() -> None:
    """Use the short way in this task, and in all that it starts."""
    async_context.set(DirectAdapter())  # type: ignore[no-untyped-call]
