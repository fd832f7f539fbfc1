"""Saves hold field names and enum values, and leave out many fields that have their default.

So a line of `shapes.txt` may go only with an upgrade in `codec.py`. New lines are simply added.
"""

import enum
from pathlib import Path
from typing import get_origin

import msgspec
from msgspec import inspect

from escape.rules.chambers.relays import relays
from escape.rules.chambers.riddles import riddles
from escape.rules.chambers.sets import stage_sets
from escape.rules.chambers.twists import TWISTS
from escape.rules.doors.registry import KINDS
from escape.storage import codec

PINNED = Path(__file__).parent / "fixtures/shapes.txt"


def lines_of(shape, path, within=()):
    if isinstance(shape, inspect.StructType) and shape.cls not in within:
        path += f"<{shape.tag}>" if shape.tag else ""
        config = (get_origin(shape.cls) or shape.cls).__struct_config__
        for index, field in enumerate(shape.fields):
            name = f"{path}.{index if shape.array_like else field.encode_name}"
            if field.default is not msgspec.NODEFAULT and config.omit_defaults:
                yield f"{name} = {msgspec.json.encode(field.default).decode()}"
            else:
                yield name
            if name not in ("Game.room", "Game.rulings"):  # which are saved apart
                yield from lines_of(field.type, name, (*within, shape.cls))
    elif isinstance(shape, inspect.EnumType) and issubclass(shape.cls, enum.Enum):
        yield from (f"{path} may be {one.value!r}" for one in shape.cls)
    elif isinstance(shape, inspect.LiteralType):
        yield from (f"{path} may be {value!r}" for value in shape.values)
    for holds in ("item_type", "value_type", "item_types", "types"):
        inner = getattr(shape, holds, ())
        for part in inner if isinstance(inner, tuple) else [inner]:
            yield from lines_of(part, path, within)


def saved_shapes():
    roots = {shape.__name__: shape for shape in codec.UPGRADES}
    roots |= {f"door {name}": kind.state_type for name, kind in KINDS.items()}
    return {
        line for name, root in roots.items() for line in lines_of(inspect.type_info(root), name)
    }


def test_no_saved_name_value_or_default_changes():
    assert saved_shapes() == set(PINNED.read_text(encoding="utf-8").splitlines())


def chamber_names():
    for setting, stage in stage_sets().items():
        for sort in ("places", "stories", "things", "items"):
            yield from (f"{setting} {sort} {name}" for name in getattr(stage, sort))
    for kind, riddle in riddles().items():
        for setting, named in riddle.prose.dressings.items():
            yield from (f"{setting} {kind} {name}" for name in named)
    yield from (f"twist {name}" for name in TWISTS)
    yield from (f"relay {name}" for name in relays())


def test_nothing_that_a_saved_chamber_may_name_is_gone():
    pinned = PINNED.with_name("chamber-names.txt").read_text(encoding="utf-8").splitlines()
    assert pinned
    assert set(pinned) - set(chamber_names()) == set()
