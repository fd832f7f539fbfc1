"""The cap on what one server stores. It stops new things, and never play."""

from escape.common.errors import Refusal
from escape.storage import usage
from escape.storage.database import Database

MEGABYTE = 1 << 20


def _size(size: int) -> str:
    return f"{size / MEGABYTE:,.1f} MB"


class Quota:
    """The same allowance for every server."""

    def __init__(self, db: Database, megabytes: int) -> None:
        self._db, self._megabytes = db, megabytes

    def require_space(self, server: int | None, wanted: int = 0) -> None:
        """Refuse an upload of `wanted` bytes, or a challenge, in a server with no room for it."""
        used = usage.of_server(self._db, server)
        if sum(used) + wanted < self._megabytes * MEGABYTE:
            return
        if wanted >= self._megabytes * MEGABYTE:
            advice = "Try a smaller file"
        elif used.challenges > used.rooms:
            advice = "Save the reports of old challenges, then make space with /challenge delete"
        else:
            advice = "Make space with /room delete"
        raise Refusal(
            f"That would take this server over its {self._megabytes:,} MB of storage. Its rooms "
            f"and their files take {_size(used.rooms)}, and its challenges take "
            f"{_size(used.challenges)}. {advice}, or ask whoever runs the bot for more. "
            "Games under way are not affected."
        )
