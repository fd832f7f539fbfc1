"""Games and rooms as versioned JSON."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict

from escape.doors.puzzle import Puzzle
from escape.doors.registry import KINDS
from escape.games.state import Game
from escape.rooms.model import Room

Json = dict[str, Any]
Upgrade = Callable[[Json], Json]

# Entry N turns version N + 1 into version N + 2. A new field with a default needs none.
GAME_UPGRADES: list[Upgrade] = []
ROOM_UPGRADES: list[Upgrade] = []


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


def dump_game(game: Game) -> tuple[int, bytes]:
    """The version and bytes of a game. Its room is saved apart, since many games share one."""
    fields = asdict(game)
    del fields["room"]
    return len(GAME_UPGRADES) + 1, _encode(fields)


def dump_room(room: Room) -> tuple[int, bytes]:
    """The version and bytes of a room."""
    return len(ROOM_UPGRADES) + 1, _encode(room)


def load_game(version: int, saved: bytes, room: Room) -> Game:
    """The game that `dump_game` saved, in this release or an earlier one."""
    game: Game = _load(Game, GAME_UPGRADES, version, saved, room=room)
    if game.scene not in room.scenes:
        raise Unreadable(f"its room has no scene {game.scene!r}")
    return game


def load_room(version: int, saved: bytes) -> Room:
    """The room that `dump_room` saved, in this release or an earlier one."""
    room: Room = _load(Room, ROOM_UPGRADES, version, saved)
    return room


def _load(shape: type, upgrades: Sequence[Upgrade], version: int, saved: bytes, **more: Any) -> Any:
    if version not in range(1, len(upgrades) + 2):
        raise Unreadable(f"version {version!r} is unknown")
    try:
        fields = msgspec.json.decode(saved)
        for upgrade in upgrades[version - 1 :]:
            fields = upgrade(fields)
        return msgspec.convert(fields | more, shape, dec_hook=_rebuild_door)
    except (msgspec.MsgspecError, LookupError, TypeError, ValueError) as error:
        raise Unreadable(repr(error)) from error
