"""Every state of a room whose flags and items make too many to list.

Scenes, counters and typed values are listed as in a survey. With each goes the whole set of ways
in which flags and items can be held there, so nothing is left out and nothing is assumed.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from escape.common.answers import word_key
from escape.common.graphs import distances
from escape.content.proof.diagrams import EVERY, NONE, Diagrams
from escape.content.proof.survey import Part
from escape.rules.rooms.conditions import Condition, Facts, Join, Name, Not, is_true, parse
from escape.rules.rooms.explore import Explorer, Key, OutOfWork, Place, SceneMove
from escape.rules.rooms.model import Ask, Effects, Ending, Fork, Room
from escape.rules.rooms.prose import placeholders
from escape.rules.rooms.relevance import conditions_of, names_in

MOST_WORK = 3_000_000
MOST_SWITCHES = 150  # a diagram is walked by recursion
_FEW = 4  # names in one way, which then probably belong together

Region = dict[Key, int]  # a set of states at each of some places


class _Unsuited(Exception):
    """The room has a fault that only a survey can put into words."""


class _Link(NamedTuple):
    source: Key
    way: int
    guard: int  # the states in which it can be taken
    changes: dict[int, bool]
    target: Key


class Swept(NamedTuple):
    """What is true of all a room's states."""

    states: int
    reached: list[str]
    used: set[Part]
    stuck: dict[str, Facts]  # an example for each scene
    loops: list[list[str]]  # the scenes of each trap


def sweep(explorer: Explorer) -> Swept | None:
    """What a complete survey would find, or None if this cannot tell."""
    if len(explorer.room.flags + explorer.room.items) > MOST_SWITCHES:
        return None
    explorer.work_left = MOST_WORK
    try:
        return _Sweep(explorer).swept()
    except (OutOfWork, _Unsuited):
        return None
    finally:
        explorer.work_left = float("inf")


def _switch_order(room: Room, explorer: Explorer) -> dict[str, int]:
    """A key beside the box that it opens, since that keeps diagrams small."""
    switches = dict.fromkeys(room.flags + room.items)
    near: dict[str, list[str]] = defaultdict(list)
    for way in (way for ways in explorer.ways.values() for way in ways):
        names = [name for name in {*names_in(way.when), *way.effects} if name in switches]
        for name in names if len(names) <= _FEW else ():
            near[name] += sorted(names)
    ordered: dict[str, int] = {}
    for name in switches:
        for other in () if name in ordered else distances([name], near.__getitem__):
            ordered[other] = len(ordered)
    return ordered


class _Sweep:
    def __init__(self, explorer: Explorer) -> None:
        self._explorer, self._room = explorer, explorer.room
        self._switches = _switch_order(explorer.room, explorer)
        self._sets = Diagrams(len(self._switches), explorer.spend)
        self._places: dict[Key, Place] = {}
        self._onward: dict[Key, list[_Link]] = {}
        self._backward: dict[Key, list[_Link]] = defaultdict(list)
        self._gaps: Region = defaultdict(int)

    def swept(self) -> Swept:
        sets, start = self._sets, self._explorer.start
        held = {number: name in start.facts for name, number in self._switches.items()}
        reached = self._forward({self._key(start): sets.after(EVERY, held)})
        used: set[Part] = set()
        stuck: dict[str, Facts] = {}
        stops: Region = {}
        for key, states in reached.items():
            name, facts = self._places[key]
            if self._explorer.uncovered or sets.both(states, self._gaps[key]):
                raise _Unsuited
            stops[key] = states
            for link in self._links(key):
                if sets.both(states, link.guard):
                    used.add((name, link.way))
                    stops[key] = sets.without(stops[key], link.guard)
            if isinstance(scene := self._room.scenes[name], Ending):
                shown = (sets.both(states, self._when(line.when, facts)) for line in scene.results)
                used.update((name, index) for index, some in enumerate(shown) if some)
            elif stops[key] and name not in stuck:
                example = sets.example(stops[key])
                stuck[name] = {**facts, **{n: 1 for n, at in self._switches.items() if example[at]}}
        scenes = list(dict.fromkeys(scene for scene, _ in reached))
        total = sum(map(sets.size, reached.values()))
        return Swept(total, scenes, used, stuck, list(self._traps(reached, stops)))

    def _traps(self, reached: Region, stops: Region) -> Iterator[list[str]]:
        """The scenes of each set of states that players can enter and never leave."""
        doomed, told = self._less(reached, self._back(stops, reached)), set[str]()
        while rest := doomed:
            while rest:  # go on to states from which there is no way back, until there are none
                key = next(reversed(rest))
                one = {key: self._sets.after(EVERY, self._sets.example(rest[key]))}
                trap = self._forward(one)
                rest = self._less(trap, self._back(one, trap))
            scenes = list(dict.fromkeys(scene for scene, _ in trap))
            if told.isdisjoint(scenes):
                yield scenes
            told.update(scenes)
            there = {key: states for key, states in doomed.items() if key[0] in told}
            doomed = self._less(doomed, self._back(there, doomed))

    def _less(self, region: Region, other: Region) -> Region:
        left = {
            key: self._sets.without(states, other.get(key, NONE)) for key, states in region.items()
        }
        return {key: states for key, states in left.items() if states}

    def _forward(self, seeds: Region) -> Region:
        sets, found, queue = self._sets, dict(seeds), deque(seeds)
        queued = set(seeds)
        while queue:
            queued.remove(key := queue.popleft())
            for link in self._links(key):
                self._explorer.spend(3)
                arriving = sets.after(sets.both(found[key], link.guard), link.changes)
                self._grow(found, link.target, arriving, queue, queued)
        return found

    def _back(self, seeds: Region, within: Region) -> Region:
        sets, found, queue = self._sets, dict(seeds), deque(seeds)
        queued = set(seeds)
        while queue:
            queued.remove(key := queue.popleft())
            for link in self._backward[key]:
                self._explorer.spend(3)
                leaving = sets.both(sets.before(found[key], link.changes), link.guard)
                leaving = sets.both(leaving, within.get(link.source, NONE))
                self._grow(found, link.source, leaving, queue, queued)
        return found

    def _grow(
        self, found: Region, key: Key, more: int, queue: deque[Key], queued: set[Key]
    ) -> None:
        if (grown := self._sets.either(old := found.get(key, NONE), more)) != old:
            found[key] = grown
            if key not in queued:
                queued.add(key)
                queue.append(key)

    def _key(self, place: Place) -> Key:
        listed = {name: fact for name, fact in place.facts.items() if name not in self._switches}
        key = self._explorer.key(place := Place(place.scene, listed))
        self._places.setdefault(key, place)
        return key

    def _links(self, key: Key) -> list[_Link]:
        if key not in self._onward:
            place, self._onward[key] = self._places[key], []
            self._require_asked(place)
            for move, guard in self._moves(key):
                if (there := self._explorer.after(place, move)) is None:
                    raise _Unsuited
                way = self._explorer.ways[place.scene][move.way]
                changes = self._changes(way.effects | self._room.scenes[there.scene].effects)
                link = _Link(key, move.way, guard, changes, self._key(there))
                self._onward[key].append(link)
                self._backward[link.target].append(link)
        return self._onward[key]

    def _changes(self, effects: Effects) -> dict[int, bool]:
        switches = self._switches
        return {switches[name]: bool(to) for name, to in effects.items() if name in switches}

    def _require_asked(self, place: Place) -> None:
        if not (missing := self._explorer.relevance.typed - place.facts.keys()):
            return
        scene, ways = self._room.scenes[place.scene], self._explorer.ways[place.scene]
        texts = [text for way in ways for text in (way.label, way.text)]
        texts += [line.text for line in scene.results] if isinstance(scene, Ending) else ()
        self._explorer.spend(sum(map(len, texts)) // 10)
        read = {name for text in texts for name in placeholders(text)}
        read.update(name for when in conditions_of(scene) for name in names_in(when))
        read -= {scene.into} if isinstance(scene, Ask) else set()
        if not missing.isdisjoint([*read, *placeholders(scene.text)]):
            raise _Unsuited

    def _moves(self, key: Key) -> Iterable[tuple[SceneMove, int]]:
        name, facts = self._places[key]
        scene, ways, sets = self._room.scenes[name], self._explorer.ways[name], self._sets
        samples = self._explorer.samples(name).items() if isinstance(scene, Ask) else [(None, None)]
        for typed, stretch in samples:
            self._explorer.spend(self._explorer.work_to_judge(name))
            known = {**facts, scene.into: typed} if isinstance(scene, Ask) and typed else facts
            left = EVERY
            for index, way in enumerate(ways):
                if way.words and word_key(typed or "") not in map(word_key, way.words):
                    continue
                if guard := sets.both(left, self._when(way.when, known)):
                    yield SceneMove(index, typed), guard
                if isinstance(scene, Ask | Fork):  # which take the first open way
                    left = sets.without(left, guard)
            if stretch:
                self._gaps[key] = sets.either(self._gaps[key], left)

    def _when(self, condition: str, facts: Facts) -> int:
        return self._states(parse(condition), facts) if condition else EVERY

    def _states(self, condition: Condition, facts: Facts) -> int:
        sets = self._sets
        if isinstance(condition, Name) and condition.name in self._switches:
            return sets.where(self._switches[condition.name], True)
        if isinstance(condition, Not):
            return sets.without(EVERY, self._states(condition.part, facts))
        if not isinstance(condition, Join):
            return EVERY if is_true(condition, facts) else NONE
        states, join = (EVERY, sets.both) if condition.every else (NONE, sets.either)
        for part in condition.parts:
            states = join(states, self._states(part, facts))
        return states
