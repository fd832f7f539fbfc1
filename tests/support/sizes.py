"""Every registered kind at every size, and aimless play for any of them."""

import pytest

from escape.rules.doors.puzzle import TextPuzzle
from escape.rules.doors.registry import KINDS
from tests.support.rules import feed


def _some(sizes):
    return sizes if len(sizes) <= 6 else (sizes[0], sizes[-1])


KINDS_AND_SIZES = [
    pytest.param(kind, size, id=f"{name}-{size}")
    for name, kind in KINDS.items()
    for size in _some(kind.sizes())
]


def aimless_input(door, rng):
    """Any option, or for a typed door the answer to some other deal."""
    if not isinstance(door, TextPuzzle):
        return rng.randint(1, door.get_menu_max())
    other = type(door)(rng, size=door.state.size)
    return other.inputs(other.state.secret)[0]


def wander(door, rng):
    return feed(door, aimless_input(door, rng))
