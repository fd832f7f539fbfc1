"""A command, a press or a form, read straight from Discord's event.

The library's own `Interaction` builds a member, a channel and the whole pressed message, none
of which a press needs.
"""

from typing import Any, NamedTuple

import discord

from .render import Json

EPHEMERAL = discord.MessageFlags(ephemeral=True).value
COMPONENT = discord.InteractionType.component.value
PRESSES = (COMPONENT, discord.InteractionType.modal_submit.value)
ATTACHED = "our interaction"  # added to the `data` of a command, on its way through the library
_SERVER_INSTALL, _USER_INSTALL = "0", "1"


class PressedMessage(NamedTuple):
    """The message whose control was used."""

    id: int
    is_public: bool
    event: Json

    def files(self) -> set[str]:
        """Their names. A file that an embed shows is listed only there."""
        names = {file["filename"] for file in self.event.get("attachments", ())}
        for embed in self.event.get("embeds", ()):
            if image := embed.get("image") or embed.get("thumbnail"):
                names.add(image["url"].partition("?")[0].rpartition("/")[2])
        return names


class Interaction:
    """What we need to know of one, and how far it has been answered."""

    def __init__(self, event: Json, bot: discord.Client) -> None:
        self.bot, self.id, self.token = bot, int(event["id"]), event["token"]
        self.type: int = event["type"]
        self.data: Json = event.get("data", {})
        self.locale: str = event.get("locale", "en-US")

        self.member: Json = event.get("member", {})  # empty outside a server
        self.user: Json = self.member.get("user") or event["user"]
        self.user_id = int(self.user["id"])

        server, channel = event.get("guild_id"), event.get("channel", {})
        self.guild_id = int(server) if server else None
        self.channel_id = int(channel["id"]) if channel else None
        self.channel_type: int | None = channel.get("type")
        self.app_permissions = int(event.get("app_permissions", 0))

        # A server may have our commands without the bot, or be visited by a person's own install.
        owners = event.get("authorizing_integration_owners", ())
        self.lacks_bot = self.guild_id is not None and bot.get_guild(self.guild_id) is None
        self.is_visit = self.lacks_bot and _USER_INSTALL in owners and _SERVER_INSTALL not in owners

        self.message = None
        if message := event.get("message"):
            is_public = not message.get("flags", 0) & EPHEMERAL
            self.message = PressedMessage(int(message["id"]), is_public, message)

        self.is_answered = self.has_placeholder = False
        self.follow_ups: tuple[int, ...] = ()


def behind(command: discord.Interaction) -> Interaction:
    """Our own reading of a command that the library has parsed."""
    data: Any = command.data
    interaction: Interaction = data[ATTACHED]
    return interaction
