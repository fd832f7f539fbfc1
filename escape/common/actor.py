"""Whoever pressed a button or ran a command."""

from msgspec import Struct


class Actor(Struct, frozen=True):
    """A user, where they are acting."""

    id: int
    name: str
    server: int | None = None  # None in a direct message, or in a server without the app
    manager: bool = False  # has Manage Server
    moderator: bool = False  # has that, or Manage Messages
    via: int | None = None  # the public message that they pressed, if any
    channel: int | None = None
    username: str = ""
    roles: tuple[int, ...] = ()
    bot_lacks: tuple[str, ...] = ()  # the permissions that a board needs here, and the bot has not
    locale: str = ""
    visiting: int | None = None  # a server without the app, where they use their own install
    is_unseen: bool = False  # that server shows our replies to nobody else
