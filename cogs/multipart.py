"""A message and its files as the body of one request.

aiohttp's own form writer adds a seventh to the cost of a press that uploads a picture.
"""

import secrets
from collections.abc import Sequence
from typing import Any

import aiohttp

from escape.screens.model import Attachment

_IN_QUOTES = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A", "\\": "%5C"})


class ReadyForm:
    """Takes a session's place in discord.py, which still does the waiting and the retrying."""

    def __init__(
        self, session: aiohttp.ClientSession, payload_json: str, uploads: Sequence[Attachment]
    ) -> None:
        boundary = secrets.token_hex(16)  # so that no file can hold it
        head = f"--{boundary}\r\nContent-Disposition: form-data; name="
        parts = [f'{head}"payload_json"\r\n\r\n{payload_json}\r\n'.encode()]
        for index, file in enumerate(uploads):
            about = f'"files[{index}]"; filename="{file.name.translate(_IN_QUOTES)}"'
            kind = "Content-Type: application/octet-stream"  # Discord goes by the name
            parts += [f"{head}{about}\r\n{kind}\r\n\r\n".encode(), file.data, b"\r\n"]
        self._session, self._body = session, b"".join([*parts, f"--{boundary}--\r\n".encode()])
        self._kind = f"multipart/form-data; boundary={boundary}"

    def request(self, method: str, url: str, **options: Any) -> Any:
        """Send this body in place of the form that the library would write."""
        options["data"] = aiohttp.BytesPayload(self._body, content_type=self._kind)
        return self._session.request(method, url, **options)
