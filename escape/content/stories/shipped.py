"""The rooms that come with the bot. A new one is a file in this folder."""

from functools import cache
from importlib.resources import files

from escape.content.roomfile.room import read_room
from escape.rules.rooms.model import Room


@cache
def sources() -> dict[str, bytes]:
    """Each room's file, by name."""
    folder = files(__package__)
    found = sorted((f for f in folder.iterdir() if f.name.endswith(".toml")), key=lambda f: f.name)
    return {file.name.removesuffix(".toml"): file.read_bytes() for file in found}


@cache
def room(name: str) -> Room:
    """A shipped room."""
    return read_room(sources()[name]).require_room()


def starter() -> bytes:
    """A commented file for a new author to begin from."""
    return files("escape.content.roomfile").joinpath("starter.toml").read_bytes()


def chamber_starter() -> bytes:
    """A short, commented chamber for a teacher to adapt."""
    return files("escape.content.roomfile").joinpath("chamber-starter.toml").read_bytes()
