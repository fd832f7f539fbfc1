"""What each setting has to furnish a chamber with. Saves hold these names, so they all stay."""

from enum import StrEnum
from functools import cache

from msgspec import Struct

from escape.rules.data_files import names_in, read_prose


class Berth(StrEnum):
    """The sort of place that a thing stands in."""

    EXIT = "exit"
    TALL = "tall"
    WALL = "wall"
    FLOOR = "floor"


_E, _T, _W, _F = Berth
# A chamber's slots, in the order that things are numbered: along the back, then the front.
SLOTS = (_T, _W, _W, _F, _E, _W, _W, _F, _T, _F, _F, _F, _F, _F)


class Purpose(StrEnum):
    """What a thing can be dealt as."""

    HOLDER = "holder"  # gives up what it holds at a look
    CONTAINER = "container"  # shut by a code
    CLOSET = "closet"  # shut by one of the doors
    SNAG = "snag"  # holds something that needs an item
    SECRET = "secret"  # appears when a lock opens
    EXIT = "exit"
    FIXTURE = "fixture"  # is itself a clue of some riddle


class Prop(Struct, frozen=True, forbid_unknown_fields=True):
    """A thing's words. Its drawing has the same name."""

    name: str  # on its button
    called: str  # in a sentence, such as "the desk"
    purpose: Purpose
    berth: Berth
    look: str
    opens: str = ""  # for anything that can be shut
    appears: str = ""  # for a secret
    needs: str = ""  # for a snag, the item that frees it
    is_lock: bool = False  # a snag that is plainly locked, rather than out of reach or unreadable


class Tool(Struct, frozen=True, forbid_unknown_fields=True):
    """An item's words."""

    name: str
    called: str
    emoji: str
    found: str  # on taking it or, if it is made, on making it
    wrong: str  # on trying it on the wrong {thing}
    made_of: tuple[str, ...] = ()  # two other items


class Locale(Struct, frozen=True, forbid_unknown_fields=True):
    """One of a setting's chambers. Its backdrop has the same name."""

    title: str
    exit: str


class Tale(Struct, frozen=True, forbid_unknown_fields=True):
    """Whose room it is, and why you are shut in."""

    title: str
    opening: str
    turn: str  # when the secret appears
    onward: str  # on coming into a second chamber
    ending: str


class StageSet(Struct, frozen=True, forbid_unknown_fields=True):
    """A setting's data file."""

    places: dict[str, Locale]
    stories: dict[str, Tale]
    things: dict[str, Prop]
    items: dict[str, Tool]


@cache
def stage_sets() -> dict[str, StageSet]:
    """Each setting that has chambers, by name."""
    return {name: read_prose(__name__, name, StageSet) for name in names_in(__name__)}
