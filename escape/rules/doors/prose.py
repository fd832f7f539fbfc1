"""What doors say, from `prose.toml`."""

from functools import cache

from msgspec import Struct

from escape.rules.data_files import read_prose


class DoorProse(Struct, frozen=True, forbid_unknown_fields=True):
    """The words of one kind of door. The file explains each."""

    scenes: tuple[str, ...]
    rules: str
    reminder: str
    openings: tuple[str, ...]
    slips: dict[str, str]
    menu: str = ""
    praise: str = ""


class _File(Struct, frozen=True, forbid_unknown_fields=True):
    luck: str
    plain_opening: str
    tried_already: str
    adrift: str
    free_move: str
    kinds: dict[str, DoorProse]


@cache
def door_prose() -> _File:
    """The whole file."""
    return read_prose("escape.rules.doors", "prose", _File)
