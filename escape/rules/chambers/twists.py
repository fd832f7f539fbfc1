"""Twists: a further note changes how a code is entered, so knowing the riddle is not enough."""

from collections.abc import Callable, Container
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from escape.rules.chambers.riddle import CodeKind
from escape.rules.data_files import read_prose

# "The first part" of two numbers set side by side could be a whole number.
PARTS = {CodeKind.DIGITS: "digit", CodeKind.DIRECTIONS: "arrow", CodeKind.ORDER: "choice"}


class Twist(NamedTuple):
    """No two codes twist into the same one, so a twist leaves as many codes open as before."""

    suits: Container[CodeKind]
    apply: Callable[[str], str]


class TwistProse(Struct, frozen=True):
    """A twist's words."""

    working: str
    notes: dict[str, str]  # by setting

    def note(self, setting: str, emblem: str, kind: CodeKind) -> str:
        """The note that a player finds."""
        return self.notes[setting].format(emblem=emblem, part=PARTS[kind])

    def explained(self, code: str, kind: CodeKind) -> str:
        """The last line of the lock's working."""
        return self.working.format(code=code, part=PARTS[kind])


def _swapping(old: str, new: str) -> Callable[[str], str]:
    return lambda code: code.translate(str.maketrans(old, new))


# The names are saved, so they never change.
TWISTS = {
    "backwards": Twist(set(CodeKind) - {CodeKind.WORD}, lambda code: code[::-1]),
    "first-last": Twist(set(CodeKind) - {CodeKind.WORD}, lambda code: code[1:] + code[0]),
    "one-up": Twist({CodeKind.DIGITS}, _swapping("0123456789", "1234567890")),
    "mirrored": Twist({CodeKind.DIRECTIONS}, _swapping("LR", "RL")),
    "opposite": Twist({CodeKind.DIRECTIONS}, _swapping("UDLR", "DURL")),
}


def twisted(code: str, twist: str) -> str:
    """A code as it must be entered. An empty twist changes nothing."""
    return TWISTS[twist].apply(code) if twist else code


@cache
def twist_prose() -> dict[str, TwistProse]:
    """Each twist's words."""
    return read_prose(__package__, "twists", dict[str, TwistProse])
