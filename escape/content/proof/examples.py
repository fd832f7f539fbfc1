"""States and routes in an author's words."""

from collections.abc import Iterable
from typing import assert_never

from escape.common.wording import quote, series
from escape.content.proof.survey import Survey
from escape.rules.rooms.conditions import Facts
from escape.rules.rooms.explore import SceneMove
from escape.rules.rooms.model import (
    Ask,
    Chamber,
    Chance,
    DoorScene,
    Ending,
    Fork,
    Menu,
    Quiz,
    Room,
    ways_of,
)

_MOST_LISTED = 6
_LONGEST_ROUTE = 10


def some(names: Iterable[str]) -> str:
    """A series that is cut short when it is long."""
    listed = list(names)
    if len(listed) > _MOST_LISTED:
        listed[_MOST_LISTED - 1 :] = [f"{len(listed) - _MOST_LISTED + 1} more"]
    return series(listed)


def part_in_words(room: Room, scene_name: str, index: int) -> str:
    """A way or a result line, to start a sentence."""
    scene = room.scenes[scene_name]
    match scene:
        case Ending():
            return f"The result line {quote(scene.results[index].text)}"
        case Menu():
            return f"The choice {quote(scene.ways[index].label)}"
        case Ask() | Fork() | Chance() | DoorScene() | Chamber() | Quiz():
            return f"Branch {index + 1}, to {ways_of(scene)[index].to},"
        case _:
            assert_never(scene)


def facts_in_words(room: Room, facts: Facts, names: Iterable[str]) -> str:
    """`water is 0 and rope is not held`."""

    def fact(name: str) -> str:
        if name in room.flags or name in room.items:
            verb = "set" if name in room.flags else "held"
            return f"{name} is {verb}" if name in facts else f"{name} is not {verb}"
        return f"{name} is {facts[name]}" if name in facts else f"{name} has not been asked"

    return some(map(fact, dict.fromkeys(names)))


def route_in_words(survey: Survey, state: int) -> str:
    """A shortest route to a state, as a sentence after a space. The start has none."""
    if not state:
        return ""
    steps = [survey.scenes[state]]
    while state and len(steps) < _LONGEST_ROUTE:
        state, move = survey.came_by[state]
        steps.append(_step(survey.explorer.room, survey.scenes[state], move))
    return f" Route: {'… → ' if state else ''}{' → '.join(reversed(steps))}."


def _step(room: Room, name: str, move: SceneMove) -> str:
    scene = room.scenes[name]
    if move.typed is not None:
        return f"{name} (type {move.typed})"
    return f"{name} {quote(scene.ways[move.way].label)}" if isinstance(scene, Menu) else name
