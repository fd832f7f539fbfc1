"""Games that type the values on both sides of each boundary, where the difference shows."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from escape.common.answers import write_number
from escape.content.proof.survey import Survey
from escape.content.testplan.routes import Route
from escape.rules.rooms import values
from escape.rules.rooms.explore import Explorer, Key, Place, SceneMove
from escape.rules.rooms.model import Ask

_MOST_ARRIVALS = 200  # states at the scene that asks
_MOST_PAIRS = 5000  # of states after it


class Probe(NamedTuple):
    """The start of a game that tries one value."""

    purpose: str
    route: Route
    refused: str | None = None  # typed, and asked again, just before the route's last move


def probes(survey: Survey) -> Iterator[Probe]:
    """Each scene's bounds, and the numbers that its value is compared with there or later."""
    explorer = survey.explorer
    asks = {name: scene for name, scene in explorer.room.scenes.items() if isinstance(scene, Ask)}
    arrivals: dict[str, list[int]] = {name: [] for name in asks}
    for state, outlook in enumerate(survey.outlooks):
        if outlook.moves and survey.scenes[state] in asks:
            arrivals[survey.scenes[state]].append(state)
    for name, states in arrivals.items():
        if states and asks[name].kind == "text":
            yield from _unlisted_word(survey, states[0], asks[name])
        elif states:
            yield from _bounds(survey, states[0], asks[name])
            yield from _comparisons(survey, states, asks[name])


def _unlisted_word(survey: Survey, state: int, scene: Ask) -> Iterator[Probe]:
    explorer, route = survey.explorer, survey.route(state)
    place = explorer.walk(route)[-1]
    *_, other = explorer.samples(place.scene)
    if explorer.typing(place, other) is None:
        moves = (*route, explorer.outlook(place).moves[0])
        yield Probe(f"{scene.into} = {other}, a word that is not listed", moves, other)


def _bounds(survey: Survey, state: int, scene: Ask) -> Iterator[Probe]:
    explorer, route = survey.explorer, survey.route(state)
    place = explorer.walk(route)[-1]
    for cut in filter(None, values.allowed(scene)):
        below, above = values.sides(cut, scene.kind == "integer", _neighbours(explorer, scene))
        inside, outside = map(write_number, (below, above) if cut.above else (above, below))
        if move := explorer.typing(place, inside):
            edge, beyond = ("highest", "high") if cut.above else ("lowest", "low")
            yield Probe(f"{scene.into} = {inside}, the {edge} allowed", (*route, move))
            yield Probe(f"{scene.into} = {outside}, just too {beyond}", (*route, move), outside)


def _neighbours(explorer: Explorer, scene: Ask) -> list[values.Cut]:
    cuts = explorer.relevance.cuts[scene.into]
    explorer.spend(100 + 10 * len(cuts))
    return [*cuts, *filter(None, values.allowed(scene))]


def _comparisons(survey: Survey, states: list[int], scene: Ask) -> Iterator[Probe]:
    explorer, whole = survey.explorer, scene.kind == "integer"
    done: set[tuple[Fraction, Fraction]] = set()
    for cut in sorted(explorer.relevance.cuts[scene.into]):
        pair = values.sides(cut, whole, _neighbours(explorer, scene))
        if pair in done or not all(map(values.allowed(scene).has, pair)):
            continue
        done.add(pair)
        low, high = map(write_number, pair)
        if routes := _telling_apart(survey, states, low, high):
            yield Probe(f"{scene.into} = {low}, across a boundary from {high}", routes[0])
            yield Probe(f"{scene.into} = {high}, across a boundary from {low}", routes[1])


def _telling_apart(
    survey: Survey, states: list[int], low: str, high: str
) -> tuple[Route, Route] | None:
    """Two games, alike but for the value, up to where they part. None if they never would."""
    explorer, fallback = survey.explorer, None
    seen: set[tuple[Key, Key]] = set()
    for state in states[:_MOST_ARRIVALS]:
        route = tuple(survey.route(state))
        place = explorer.walk(route)[-1]
        one, other = explorer.typing(place, low), explorer.typing(place, high)
        if one is None or other is None:
            continue
        if one.way != other.way:
            return (*route, one), (*route, other)
        fallback = fallback or ((*route, one), (*route, other))
        if rest := _in_step(
            explorer, explorer.after(place, one), explorer.after(place, other), seen
        ):
            return (*route, one, *rest[0]), (*route, other, *rest[1])
    return fallback if len(states) > _MOST_ARRIVALS or len(seen) >= _MOST_PAIRS else None


def _in_step(
    explorer: Explorer, first: Place | None, second: Place | None, seen: set[tuple[Key, Key]]
) -> tuple[Route, Route] | None:
    """Make the same moves from two places until they offer different things, and take those."""
    queue: deque[tuple[Place | None, Place | None, Route]] = deque([(first, second, ())])
    while queue and len(seen) < _MOST_PAIRS:
        first, second, route = queue.popleft()
        if first is None or second is None:
            continue
        keys = explorer.key(first), explorer.key(second)
        if keys[0] == keys[1] or keys in seen:
            continue
        seen.add(keys)
        one, other = explorer.outlook(first), explorer.outlook(second)
        if one != other:
            return route + _only(one.moves, other.moves), route + _only(other.moves, one.moves)
        explorer.spend(len(one.moves) * (1 + len(route) // 20))
        for move in one.moves:
            queue.append(
                (explorer.after(first, move), explorer.after(second, move), (*route, move))
            )
    return None


def _only(moves: tuple[SceneMove, ...], others: tuple[SceneMove, ...]) -> Route:
    """The first of some moves that is not among the others, if there is one."""
    shared = set(others)
    return tuple(move for move in moves if move not in shared)[:1]
