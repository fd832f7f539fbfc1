"""A screen as a message with its files, given what the message that it replaces holds."""

from collections.abc import Collection

import discord

from escape.common.wording import shorten
from escape.screens.model import Attachment, Screen

from . import render
from .wire import Parcel

LONGEST_ALT = 1024


def files_on(message: discord.Message | None) -> set[str]:
    """The names of a message's files. Discord lists one that an embed shows only in the embed."""
    if message is None:
        return set()
    shown = (url.partition("?")[0] for embed in message.embeds if (url := embed.image.url))
    return {
        *(file.filename for file in message.attachments),
        *(p.rpartition("/")[2] for p in shown),
    }


def pack(screen: Screen, held: Collection[str] = (), *, may_embed: bool = True) -> Parcel:
    """An edit keeps a message's files unless it lists others, so only a change lists any."""
    message, picture = render.message(screen, may_embed=may_embed), screen.picture
    unchanged = set(held) == {picture.name} if picture else screen.keeps_files
    if unchanged and not screen.files:
        return Parcel(message)
    uploads = [*screen.files]
    if picture:
        uploads.append(Attachment(picture.name, picture.data, picture.alt))
    message["attachments"] = [
        {"id": index, "filename": file.name, "description": shorten(file.alt, LONGEST_ALT) or None}
        for index, file in enumerate(uploads)
    ]
    return Parcel(message, uploads)
