"""Ways of playing, each of which gives the bot one kind of press."""

import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence

from cogs import custom_ids
from escape.common.actor import Actor
from escape.rules.chambers.state import Act
from escape.rules.doors.panel import Entry, Touch
from escape.screens.chambers.controls import value_of
from escape.screens.controls import Value, Verb, numbered
from escape.screens.door import touch_value

from .payloads import SERVERS, Interaction, Json, newcomer
from .people import ChatUser, card_in
from .process import BenchmarkError
from .standin import StandIn

SoundMove = Entry | Act
_luck = random.Random(1)


class BenchPlayer(ChatUser, ABC):
    """Only `play` is measured."""

    @abstractmethod
    async def get_ready(self) -> None:
        """Do whatever must come before the next press, such as starting a game."""

    @abstractmethod
    async def play(self) -> Interaction:
        """Make one press."""

    async def _choose(self, verb: Verb, value: Value) -> Interaction:
        for control in self.controls(verb):
            entries = [option["value"] for option in control.get("options", ())]
            if "max_values" in control and entries[0].startswith(f"{value.action}:"):
                chosen = (Value(value.action, (number,)) for number in value.numbers)
                return await self.use(control, *map(custom_ids.encode_value, chosen))
            if (entry := custom_ids.encode_value(value)) in entries:
                return await self.use(control, entry)
            if not entries and custom_ids.decode(control["custom_id"]).value == value:
                return await self.use(control)
        raise BenchmarkError(f"Nothing offers {value} under: {self.message.text!r}.")


class FloorPlayer(BenchPlayer):
    """Presses the floor bot's first button."""

    async def get_ready(self) -> None:
        if not self.message.controls:
            await self.run("escape")

    async def play(self) -> Interaction:
        return await self.use(self.message.controls[0])


class Guesser(BenchPlayer):
    """Picks options at random. When there are none, somebody new takes over with a new game."""

    def __init__(self, discord: StandIn, server: int = SERVERS[0], **options: str) -> None:
        super().__init__(discord, newcomer(server))
        self._server, self._options = server, options

    async def get_ready(self) -> None:
        while not self.controls(Verb.PICK):
            self.actor = newcomer(self._server)
            if (await self._begin()).messages and not self.message.controls:
                raise BenchmarkError(f"A game did not start: {self.message.text!r}.")

    async def _begin(self) -> Interaction:
        return await self.run("escape", **self._options)

    async def play(self) -> Interaction:
        return await self.use(_luck.choice(self.controls(Verb.PICK)))


class PartyOfGuessers(Guesser):
    """Three players of a co-op, any of whom may make the next press on its board."""

    async def _begin(self) -> Interaction:
        await self.run("party", **self._options)
        self._members = [self.actor, newcomer(self._server), newcomer(self._server)]
        for guest in self._members[1:]:
            await ChatUser(self.discord, guest, self.message).press("Join")
        return await self.press("Start")

    async def play(self) -> Interaction:
        self.actor = _luck.choice(self._members)
        return await super().play()


class Looker(BenchPlayer):
    """Looks round a chamber, at things that leave its picture as it is."""

    def __init__(self, discord: StandIn, actor: Actor, looks: Sequence[Value]) -> None:
        super().__init__(discord, actor)
        self._looks = looks

    async def get_ready(self) -> None:
        if not self.message.controls:
            await self.run("explore")
            await self.press("Continue")

    async def play(self) -> Interaction:
        return await self._choose(Verb.ACT, _luck.choice(self._looks))


class Pupil(BenchPlayer):
    """Plays on in a challenge, by moves that were worked out beforehand."""

    def __init__(self, discord: StandIn, actor: Actor, moves: Sequence[SoundMove]) -> None:
        super().__init__(discord, actor)
        self._moves = deque(moves)
        self._form: Json | None = None

    async def get_ready(self) -> None:
        if not self.message.controls:
            self.message = await card_in(self.discord, self.actor)
            await self.press("Play")

    async def play(self) -> Interaction:
        if not self._moves:
            raise BenchmarkError("A student ran out of moves: use more students or fewer presses.")
        if isinstance(self._moves[0], str) and not self._form:
            opened = await self.use(self.controls(Verb.TYPE)[0])
            self._form = opened.form
            return opened
        move, form, self._form = self._moves.popleft(), self._form, None
        if isinstance(move, str):
            assert form
            return await self.submit(form, move)
        if isinstance(move, Act):
            return await self._choose(Verb.ACT, value_of(move))
        if isinstance(move, Touch):
            return await self._choose(Verb.TOUCH, touch_value(move))
        return await self._choose(Verb.PICK, numbered(move))
