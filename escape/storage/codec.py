"""Saved values as versioned JSON."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from escape.common.errors import Refusal, Unreadable
from escape.content.quizzes.kept import KeptQuiz
from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.progress import Progress
from escape.rules.doors.puzzle import Puzzle
from escape.rules.doors.registry import KINDS
from escape.rules.games.marks import Mark
from escape.rules.games.state import Game
from escape.rules.party import Party
from escape.rules.rooms.model import Room
from escape.rules.rooms.origins import Origin, read_origin

Shape = TypeVar("Shape")
Json = dict[str, Any]
Upgrade = Callable[[Json], Json]

_FIRST_SETTINGS = {"minutes": 40, "hints": 2, "team_size": 1, "named_board": False, "roster": ""}


def _type_origin(fields: Json) -> Json:
    return fields | {"origin": msgspec.to_builtins(read_origin(fields["origin"]))}


def _write_settings_out(fields: Json) -> Json:
    """Version 1 left out the settings that had their default of the time."""
    return _type_origin(fields) | {"settings": _FIRST_SETTINGS | fields["settings"]}


def _keep_first_rules(fields: Json) -> Json:
    """A challenge that has begun is marked to its end as it was at its start."""
    return fields | {"first_rules": fields.get("phase", "lobby") != "lobby"}


# For each saved shape, entry N turns version N + 1 into version N + 2. A new field with a default
# needs no entry.
UPGRADES: dict[type, list[Upgrade]] = {
    Game: [],
    Room: [],
    Party: [_type_origin],
    Challenge: [_write_settings_out, _keep_first_rules],
    Progress: [],
    KeptQuiz: [],
}


def _flatten_door(door: object) -> object:
    if not isinstance(door, Puzzle):
        raise NotImplementedError(type(door))
    return door.kind, door.state


def _rebuild_door(_: type, saved: Any) -> object:
    kind, state = saved
    return KINDS[kind].restore(msgspec.convert(state, KINDS[kind].state_type))


_encode = msgspec.json.Encoder(enc_hook=_flatten_door).encode
_decode_mark = msgspec.json.Decoder(Mark).decode


def dump(value: Struct, *, paged: int = 0) -> tuple[int, bytes]:
    """A value's version and bytes.

    A game's room is saved apart, since many games share one, and so are its `paged` questions.
    """
    version = len(UPGRADES[type(value)]) + 1
    if not isinstance(value, Game):
        return version, _encode(value)
    fields = asdict(value)
    del fields["room"], fields["rulings"]
    if paged:
        fields["asked"] = value.asked[paged:]
    return version, _encode(fields)


def dump_part(part: object) -> bytes:
    """A part of a value that is saved apart from it: a page of questions, or a mark."""
    return _encode(part)


@lru_cache(maxsize=1024)  # most of a class has one of a few
def load_mark(saved: bytes) -> Mark:
    """A mark that was saved apart."""
    try:
        return _decode_mark(saved)
    except msgspec.MsgspecError as error:
        raise Unreadable(repr(error)) from error


def load(
    shape: type[Shape], version: int, saved: bytes, pages: Sequence[bytes] = (), **more: Any
) -> Shape:
    """What `dump` saved, in this release or an earlier one, with `more` fields put back."""
    if version not in range(1, len(UPGRADES[shape]) + 2):
        raise Unreadable(f"version {version!r} is unknown")
    try:
        if version > len(UPGRADES[shape]) and not more:
            return msgspec.json.decode(saved, type=shape, dec_hook=_rebuild_door)
        fields = msgspec.json.decode(saved)
        if pages:
            fields["asked"][:0] = [one for page in pages for one in msgspec.json.decode(page)]
        for upgrade in UPGRADES[shape][version - 1 :]:
            fields = upgrade(fields)
        return msgspec.convert(fields | more, shape, dec_hook=_rebuild_door, str_keys=True)
    except (
        msgspec.MsgspecError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        Refusal,
    ) as error:
        raise Unreadable(repr(error)) from error


def load_game(version: int, saved: bytes, room: Room, pages: Sequence[bytes] = ()) -> Game:
    """A saved game, in its room."""
    game = load(Game, version, saved, pages, room=room)
    if game.scene not in room.scenes:
        raise Unreadable(f"its room has no scene {game.scene!r}")
    return game


def load_origin(saved: str) -> Origin | None:
    """A game's origin, if it has one."""
    try:
        return read_origin(saved) if saved else None
    except Refusal as error:
        raise Unreadable(f"its origin {saved!r} is unknown") from error
