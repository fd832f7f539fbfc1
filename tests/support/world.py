"""The real bot in a simulated Discord, and people to use it."""

import pickle
import random
import re
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.results import ResponseMessage

from cogs import custom_ids
from cogs.client import EscapeBot
from escape.common.errors import Refusal
from escape.config import Config
from escape.rules.chambers.state import Act
from escape.rules.doors.panel import Touch
from escape.screens.chambers.controls import value_of
from escape.screens.controls import Verb
from escape.screens.door import touch_value
from escape.services.pipeline.boards import MERGE_SECONDS
from escape.services.wiring import Services
from escape.storage.database import Database
from tests.support.rules import Clock, best_input, run_for


def markdown_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def text_of(message):
    """What a reader sees: the message, less the backslashes and ids that Discord hides."""
    shown = re.sub(r"(?<!\\)<(/[a-z ]+):[0-9]+>", r"\1", markdown_of(message))
    return re.sub(r"\\(\W|_)", r"\1", shown)


async def files_of(result):
    """The files of every message that answered a command, by name."""
    messages = filter(None, [result.response, *result.followups])
    return {file.filename: await file.read() for one in messages for file in one.attachments}


def _parts(value):
    """Two items can be combined either way round."""
    return sorted(re.split("[:+]", value))


def buttons_of(message):
    return [button for row in message.components for button in row["components"]]


class Person:
    """Someone with a Discord client, looking at one message at a time."""

    def __init__(self, world, member):
        self.world, self.member, self.id = world, member, member.id
        self.message = None

    async def run(self, command, /, channel=None, **options):
        result = await self.member.slash(channel or self.world.channel, command, **options)
        self.message = result.followups[-1] if result.followups else result.response
        return result

    async def press(self, label, message=None):
        """Press the button with this label, or the only one that contains it."""
        message = message or self.message
        buttons = buttons_of(message)
        found = [b for b in buttons if b.get("label") == label]
        found = found or [b for b in buttons if label in b.get("label", "")]
        assert len(found) == 1, f"{label!r} is not one of {[b.get('label') for b in buttons]}"
        return await self.click(found[0], message)

    async def click(self, button, message=None):
        result = await self.member.click(message or self.message, custom_id=button["custom_id"])
        assert result.acknowledged
        return result

    async def open(self, label, message=None):
        """Press a button that answers with a new message, and turn to that."""
        result = await self.press(label, message)
        self.message = result.followups[-1] if result.followups else result.response
        return result

    async def send(self, custom_id):
        """Send any `custom_id`, as a client does that has not yet seen an edit."""
        stored = self.world.env.backend.get_message(self.message.channel_id, self.message.id)
        stored.components[0]["components"][0]["custom_id"] = custom_id
        buttons = stored.components[0]["components"]
        for row in stored.components:
            row["components"][:] = [
                b for b in row["components"] if b is buttons[0] or b["custom_id"] != custom_id
            ]
        return await self.click({"custom_id": custom_id})

    async def submit(self, opened, text):
        return await self.member.submit_modal(opened, {"answer": text})

    async def fill(self, opened, **fields):
        """Submit a form, leaving its other fields as they were filled in."""
        boxes = (part["component"] for part in opened.modal["components"] if "component" in part)
        shown = {box["custom_id"]: box["value"] for box in boxes if "value" in box}
        return await self.member.submit_modal(opened, shown | fields)

    async def choose(self, label, row=None):
        """Choose the entry that starts with this, from any select or from that in one row."""
        selects = [part for part in self.buttons if "options" in part]
        select, entry = next(
            (select, option["value"])
            for select in (selects if row is None else [selects[row]])
            for option in select["options"]
            if option["label"].startswith(label)
        )
        return await self.member.select(self.message, [entry], custom_id=select["custom_id"])

    async def enter(self, entry):
        """Choose an option by its number, type text, or act in a chamber."""
        if isinstance(entry, Act):
            return await self._act(custom_ids.encode_value(value_of(entry)))
        if isinstance(entry, Touch):
            return await self._touch(entry)
        verb = Verb.TYPE if isinstance(entry, str) else Verb.PICK
        options = [b for b in self.buttons if custom_ids.decode(b["custom_id"]).verb is verb]
        if isinstance(entry, str):
            return await self.submit(await self.click(options[0]), entry)
        return await self.click(options[entry - 1])

    async def _touch(self, touch):
        for part in self.buttons:
            if "label" in part:
                if custom_ids.decode(part["custom_id"]).value == touch_value(touch):
                    return await self.click(part)
            elif part["options"][0]["value"].startswith(f"{touch.gesture}:"):
                chosen = [f"{touch.gesture}:{thing}:" for thing in touch.things]
                return await self.member.select(self.message, chosen, custom_id=part["custom_id"])
        raise AssertionError(f"Nothing makes {touch}.")

    async def _act(self, value):
        for part in self.buttons:
            if "label" in part and _parts(part["custom_id"].split(":", 4)[4]) == _parts(value):
                return await self.click(part)
            for option in part.get("options", ()):
                if _parts(option["value"]) == _parts(value):
                    chosen = [option["value"]]
                    return await self.member.select(
                        self.message, chosen, custom_id=part["custom_id"]
                    )
        await self.press("Back")  # items are used from the room's own screen
        return await self._act(value)

    async def open_door(self):
        opened = self.game.opened
        while self.game.opened == opened:
            await self.enter(best_input(self.game))

    async def win(self):
        while not self.game.outcome:
            await self.open_door()

    @property
    def text(self):
        return text_of(self.message)

    @property
    def buttons(self):
        return buttons_of(self.message)

    @property
    def labels(self):
        return [button["label"] for button in self.buttons if "label" in button]

    @property
    def record(self):
        presses = [custom_ids.decode(button["custom_id"]) for button in self.buttons]
        target = next(press.target for press in presses if press.turn)
        return self.world.services.referee.live.get(target)

    @property
    def game(self):
        return self.record.game


async def run_here(function, *arguments):
    """A worker's job without its process, which takes a second to start."""
    function, arguments = pickle.loads(pickle.dumps((function, arguments)))
    try:
        return pickle.loads(pickle.dumps(function(*arguments)))
    except Refusal as refusal:
        raise Refusal(str(refusal)) from None


class BriskEnv(simcord.Env):
    """simcord sleeps for 50 ms whenever a background loop has run, and has no setting for it."""

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"idle": 0.004})


class World:
    def __init__(self, folder, seed, shards, pictures):
        self.shards, self.pictures = shards, pictures
        self.folder, self.clock, self.rng = folder, Clock(), random.Random(seed)
        self.real_workers = False
        self.env = self.guild = self.channel = self.services = None

    def make_bot(self):
        self.services = Services(
            Database(self.folder), self.clock, self.rng, pictures=self.pictures
        )
        if not self.real_workers:
            self.services.workers.run = run_here
        self.services.painter.patience = 60  # so that a slow machine changes no screen
        return EscapeBot(self.services, Config(self.folder, shard_count=self.shards))

    def person(self, name, guild=None, **details):
        return Person(self, (guild or self.guild).add_member(self.env.create_user(name), **details))

    def manager(self, name):
        role = self.guild.create_role(name, permissions=discord.Permissions(manage_guild=True))
        return self.person(name, roles=[role])

    async def restart(self):
        """A new bot, which has only the data folder to go on."""
        self.services.db.close()
        await self.services.painter.close()
        await self.env.restart_bot(self.make_bot())

    async def wait(self, seconds):
        """Let time pass with the bot up, then let its boards catch up."""
        run_for(self.services, seconds)
        await self.env.advance_time(1)

    async def settle_boards(self):
        await self.wait(MERGE_SECONDS)

    async def tidy(self):
        await self.env.advance_time(301)

    def public(self):
        """The channel's messages as everybody sees them."""
        return [m for m in self.channel.history() if not m.flags.ephemeral]

    def board(self):
        """The newest public message that has buttons."""
        latest = next(m for m in reversed(self.public()) if m.components)
        return ResponseMessage(self.env, self.env.backend.get_message(self.channel.id, latest.id))


@asynccontextmanager
async def open_world(folder, seed=1, shards=1, pictures=True):
    world = World(folder, seed, shards, pictures)
    # Not simcord.run, which must be left in the task that entered it; a fixture is not.
    world.env = BriskEnv(world.make_bot(), settle_timeout=60)
    await world.env.start()
    try:
        world.guild = world.env.create_guild()
        world.channel = world.guild.create_text_channel("general")
        yield world
    finally:
        await world.services.painter.close()
        await world.env.shutdown()
        world.services.db.close()
    # simcord counts every exception out of a command, but a refusal is an answer.
    causes = [getattr(error, "original", error) for error in world.env.errors]
    assert [cause for cause in causes if not isinstance(cause, Refusal)] == []
