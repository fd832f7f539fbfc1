"""Saved values as versioned JSON."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from escape.rules.challenges.challenge import Challenge, Progress
from escape.rules.doors.puzzle import Puzzle
from escape.rules.doors.registry import KINDS
from escape.rules.games.state import Game
from escape.rules.party import Party
from escape.rules.rooms.model import Room

Shape = TypeVar("Shape")
Json = dict[str, Any]
Upgrade = Callable[[Json], Json]

# For each saved shape, entry N turns version N + 1 into version N + 2. A new field with a default
# needs no entry.
UPGRADES: dict[type, list[Upgrade]] = {Game: [], Room: [], Party: [], Challenge: [], Progress: []}


class Unreadable(Exception):
    """Saved bytes that do not make a game or a room."""


def _flatten_door(door: object) -> object:
    if not isinstance(door, Puzzle):
        raise NotImplementedError(type(door))
    return door.kind, door.state


def _rebuild_door(_: type, saved: Any) -> object:
    kind, state = saved
    return KINDS[kind].restore(msgspec.convert(state, KINDS[kind].state_type))


_encode = msgspec.json.Encoder(enc_hook=_flatten_door).encode


def dump(value: Struct) -> tuple[int, bytes]:
    """A value's version and bytes. A game's room is saved apart, since many games share one."""
    version = len(UPGRADES[type(value)]) + 1
    if not isinstance(value, Game):
        return version, _encode(value)
    fields = asdict(value)
    del fields["room"]
    return version, _encode(fields)


def load(shape: type[Shape], version: int, saved: bytes, **more: Any) -> Shape:
    """What `dump` saved, in this release or an earlier one, with `more` fields put back."""
    if version not in range(1, len(UPGRADES[shape]) + 2):
        raise Unreadable(f"version {version!r} is unknown")
    try:
        fields = msgspec.json.decode(saved)
        for upgrade in UPGRADES[shape][version - 1 :]:
            fields = upgrade(fields)
        return msgspec.convert(fields | more, shape, dec_hook=_rebuild_door)
    except (msgspec.MsgspecError, LookupError, TypeError, ValueError) as error:
        raise Unreadable(repr(error)) from error


def load_game(version: int, saved: bytes, room: Room) -> Game:
    """A saved game, in its room."""
    game = load(Game, version, saved, room=room)
    if game.scene not in room.scenes:
        raise Unreadable(f"its room has no scene {game.scene!r}")
    return game
