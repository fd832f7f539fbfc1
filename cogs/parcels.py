"""A screen as a message with its files, given what the message that it replaces holds."""

from collections.abc import Collection, Mapping

from escape.screens.model import Attachment, Screen

from . import render
from .markdown import NO_MENTIONS
from .wire import Parcel

LONGEST_ALT = 1024


def holds_picture(screen: Screen, held: Collection[str]) -> bool:
    """Whether a message with these files has just what a screen needs."""
    return bool(screen.picture and not screen.files and set(held) == {screen.picture.name})


def pack(
    screen: Screen,
    drawn: bytes | None = None,
    *,
    may_embed: bool = True,
    mentions: Mapping[str, str] = NO_MENTIONS,
) -> Parcel:
    """A screen whose picture is either `drawn` or there already.

    An edit keeps a message's files unless it lists others, so only a change lists any.
    """
    message = render.message(screen, may_embed=may_embed, mentions=mentions)
    uploads = [*screen.files]
    if screen.picture and drawn:
        uploads.append(Attachment(screen.picture.name, drawn, screen.picture.alt))
    if uploads or not (screen.picture or screen.keeps_files):
        message["attachments"] = [
            {"id": index, "filename": f.name, "description": render.fit(f.alt, LONGEST_ALT) or None}
            for index, f in enumerate(uploads)
        ]
    return Parcel(message, uploads)
