"""Somebody with a Discord client, who looks at one message at a time."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from discord import AppCommandOptionType as OptionType
from discord import InteractionType

from cogs import custom_ids
from escape.common.actor import Actor
from escape.screens.controls import Verb

from .payloads import ChatMessage, Interaction, Json
from .process import BenchmarkError, until
from .standin import StandIn

LONGEST_WAIT = 30.0  # long past Discord's deadline, to learn how late an answer is


class AttachedFile(NamedTuple):
    """A file for a command's option."""

    name: str
    data: bytes


async def card_in(discord: StandIn, actor: Actor) -> ChatMessage:
    """The first card in somebody's channel, once the bot has posted it."""

    def cards() -> list[ChatMessage]:
        return [board for board in discord.boards.values() if board.channel == actor.channel]

    await until("a challenge's card", cards)
    return cards()[0]


class ChatUser:
    """Each action returns at the bot's first answer, and turns to the message that it gave."""

    def __init__(self, discord: StandIn, actor: Actor, message: ChatMessage | None = None) -> None:
        self.discord, self.actor = discord, actor
        self.message = message or ChatMessage(0)
        self.slowest = 0.0

    async def _send(self, kind: InteractionType, data: Json) -> Interaction:
        is_command = kind is InteractionType.application_command
        sent = Interaction(self.actor, None if is_command else self.message)
        await self.discord.send(sent, kind, data)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                await sent.answered.wait()
        self.slowest = max(self.slowest, sent.seconds or LONGEST_WAIT)
        if sent.messages:
            self.message = sent.messages[-1]
        return sent

    async def run(self, command: str, **given: str | AttachedFile) -> Interaction:
        """Use a command, such as `challenge report`."""
        options: list[Json] = []
        files = {}
        for option, value in given.items():
            if isinstance(value, AttachedFile):
                file = self.discord.host(*value)
                files[file["id"]] = file
                kind, value = OptionType.attachment, file["id"]
            else:
                kind = OptionType.string
            options.append({"name": option, "type": kind.value, "value": value})
        name, _, subcommand = command.partition(" ")
        if subcommand:
            options = [
                {"name": subcommand, "type": OptionType.subcommand.value, "options": options}
            ]
        data = {"id": "1", "name": name, "type": 1, "options": options}
        return await self._send(
            InteractionType.application_command, data | {"resolved": {"attachments": files}}
        )

    async def use(self, control: Json, *entries: str) -> Interaction:
        """Press a button, or choose entries of a select."""
        data = {"component_type": control["type"], "custom_id": control["custom_id"]}
        if "options" in control:
            data["values"] = entries
        return await self._send(InteractionType.component, data)

    async def press(self, label: str) -> Interaction:
        """Press the first button whose label starts with this."""
        for control in self.message.controls:
            if control.get("label", "").startswith(label):
                return await self.use(control)
        raise BenchmarkError(f"There is no {label} button under: {self.message.text!r}.")

    async def submit(self, form: Json, text: str) -> Interaction:
        """Fill in a form that has one box."""
        box = next(part["component"] for part in form["components"] if "component" in part)
        filled = {"type": box["type"], "custom_id": box["custom_id"], "value": text}
        data = {"custom_id": form["custom_id"], "components": [{"type": 18, "component": filled}]}
        return await self._send(InteractionType.modal_submit, data)

    def controls(self, verb: Verb) -> list[Json]:
        every = self.message.controls
        return [one for one in every if custom_ids.decode(one["custom_id"]).verb is verb]

    async def expect(self, words: str) -> None:
        """Fail unless the message says this, once any deferred answer has come."""
        await until("an answer", lambda: self.message.text)
        if words not in self.message.text:
            raise BenchmarkError(f"{words!r} was expected in: {self.message.text!r}.")
