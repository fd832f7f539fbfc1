"""A room as data. Rooms are saved, so these shapes are part of the storage format."""

import hashlib
from functools import cached_property

import msgspec
from msgspec import Struct

from escape.scenery import DEFAULT_SETTING


class DoorScene(Struct, frozen=True, omit_defaults=True, tag="door"):
    """A door stands in the way."""

    kind: str
    size: int
    then: str
    text: str = ""


class Ending(Struct, frozen=True, omit_defaults=True, tag="ending"):
    """The game is over."""

    won: bool
    text: str = ""


Scene = DoorScene | Ending


class Room(Struct, frozen=True, omit_defaults=True, dict=True, weakref=True):
    """Scenes by name, starting at the first. A room never changes once it is made."""

    title: str
    scenes: dict[str, Scene]
    setting: str = DEFAULT_SETTING
    difficulty: str | None = None  # set when the room is a generated run of doors
    slack: int | None = None  # spare moves in the torch; None when there is no torch

    @cached_property
    def id(self) -> str:
        """A hash of the content, by which games refer to the room."""
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:32]

    @property
    def start(self) -> str:
        """The name of the first scene."""
        return next(iter(self.scenes))

    @property
    def doors(self) -> list[DoorScene]:
        """The plan: every door, in the order written."""
        return [scene for scene in self.scenes.values() if isinstance(scene, DoorScene)]
