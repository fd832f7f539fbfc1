"""Which scenes count toward a grade, and how much one walk through them can collect.

Only `has_a_walk_under` weighs conditions. Elsewhere every way is taken to be open.
"""

import heapq
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import assert_never

from escape.common.graphs import distances
from escape.rules.rooms.explore import Explorer, OutOfWork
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
    Scene,
    ways_of,
)

Onward = Mapping[str, set[str]]

MOST_WORK = 60_000  # for each of two searches, so that they fit within a command
_LEAST_WORK = 3000  # for one try


def winning_routes(room: Room) -> Onward:
    """The scenes on some way to a win for someone who answers rightly, with where each leads."""
    wins = [name for name, scene in room.scenes.items() if isinstance(scene, Ending) and scene.won]
    every_way = {name: {way.to for way in ways_of(scene)} for name, scene in room.scenes.items()}
    right_ways = {name: _right_targets(scene) for name, scene in room.scenes.items()}
    for onward in (right_ways, every_way):  # an odd room is won only by a wrong answer
        sources: dict[str, set[str]] = defaultdict(set)
        for name in distances([room.start], onward.__getitem__):
            for target in onward[name]:
                sources[target].add(name)
        reached_wins = [win for win in wins if win in sources or win == room.start]
        if useful := distances(reached_wins, sources.__getitem__).keys():
            return {name: onward[name] & useful for name in useful}
    return {room.start: set()}


def _right_targets(scene: Scene) -> set[str]:
    """Where a scene can lead someone who answers rightly."""
    match scene:
        case Quiz():
            return {scene.then}
        case Menu() | Ask() | Fork() | Chance() | DoorScene() | Chamber() | Ending():
            return {way.to for way in ways_of(scene)}
        case _:
            assert_never(scene)


def heaviest(onward: Onward, start: str, weights: Mapping[str | None, int]) -> int:
    """The most weight that one walk can collect."""
    reach = {name: frozenset(distances([name], onward.__getitem__)) for name in onward}
    # The scenes of a loop reach the same scenes, and one walk can pass them all.
    loops: dict[frozenset[str], list[str]] = defaultdict(list)
    for name, reached in reach.items():
        loops[reached].append(name)
    best: dict[frozenset[str], int] = {}
    for reached in sorted(loops, key=len):  # what lies beyond a loop reaches fewer
        beyond = {reach[to] for name in loops[reached] for to in onward[name]} - {reached}
        here = sum(weights.get(name, 0) for name in loops[reached])
        best[reached] = here + max((best[later] for later in beyond), default=0)
    return best[reach[start]]


def lightest(onward: Onward, start: str, weights: Mapping[str | None, int]) -> int:
    """The least weight on a walk to a scene that leads nowhere."""
    queue, seen = [(weights.get(start, 0), start)], {start}
    while True:
        weight, name = heapq.heappop(queue)
        if not onward[name]:
            return weight
        for target in onward[name] - seen:
            seen.add(target)
            heapq.heappush(queue, (weight + weights.get(target, 0), target))


def has_a_walk_under(
    room: Room, onward: Onward, weights: Mapping[str | None, int], most: int
) -> bool:
    """Whether a walk that can really be played wins with less weight than `most`.

    Where the states are too many to try them all, it tries leaving out each scene in turn.
    """
    if lightest(onward, room.start, weights) >= most:
        return False
    explorer = Explorer(room)
    explorer.work_left = MOST_WORK
    with suppress(OutOfWork):
        return _finds_a_walk(explorer, onward, weights, most, None)
    scenes = [name for name in room.scenes if name in onward and weights.get(name)]
    scenes = scenes[: MOST_WORK // _LEAST_WORK]
    for left_out in scenes:
        explorer.work_left = MOST_WORK // len(scenes)
        with suppress(OutOfWork):
            if _finds_a_walk(explorer, onward, weights, most, left_out):
                return True
    return False


def _finds_a_walk(
    explorer: Explorer,
    onward: Onward,
    weights: Mapping[str | None, int],
    most: int,
    left_out: str | None,
) -> bool:
    """Depth first, with the weighty scenes passed so far, since a second visit earns nothing."""
    nearness = explorer.nearness(explorer.wins)
    stack, seen = [(explorer.start, frozenset[str]())], set()
    while stack:
        place, passed = stack.pop()
        if weights.get(place.scene):
            passed |= {place.scene}
        state = explorer.key(place), passed
        if place.scene == left_out or state in seen or sum(weights[n] for n in passed) >= most:
            continue
        if place.scene in explorer.wins:
            return True
        seen.add(state)
        ways = explorer.ways[place.scene]
        moves = [m for m in explorer.outlook(place).moves if ways[m.way].to in onward[place.scene]]
        for move in sorted(moves, key=lambda move: -nearness.get(ways[move.way].to, 0)):
            if there := explorer.after(place, move):
                stack.append((there, passed))
    return False
