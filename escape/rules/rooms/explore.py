"""A room's states, and the steps between them.

Every random outcome is taken, doors and questions can be passed, and a few typed values stand
for all. Facts are always real ones, so any route found here can be played.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple, assert_never

from escape.common.answers import word_key
from escape.common.errors import BadInput
from escape.common.graphs import distances
from escape.rules.rooms import values
from escape.rules.rooms.conditions import Facts, atoms, holds, parse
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
from escape.rules.rooms.relevance import Lens, Relevance, conditions_of
from escape.rules.rooms.steps import answer, changed, start_facts
from escape.rules.rooms.values import Stretch

# Work is counted rather than timed, so that a room gets the same verdict on every machine. A unit
# is about a microsecond.
WORK_PER_STATE = 60
_LEAST_WORK = 100_000
_OUTLOOKS_KEPT = 20_000

Key = tuple[str, tuple[Hashable, ...]]


class OutOfWork(Exception):
    """The explorer has done as much as it was allowed."""


class Place(NamedTuple):
    """Standing at a scene, with its effects applied."""

    scene: str
    facts: Facts


class SceneMove(NamedTuple):
    """Leaving a scene by one of `ways_of` it, after typing something if it asks."""

    way: int
    typed: str | None = None


class Outlook(NamedTuple):
    """What a scene offers in one state."""

    moves: tuple[SceneMove, ...] = ()
    results: tuple[int, ...] = ()  # the result lines that an ending shows
    gaps: tuple[Stretch, ...] = ()  # numbers within the bounds that lead nowhere


class Explorer:
    """Walks one room. It remembers what it works out, so keep it for as long as the room."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.relevance = Relevance(room)
        self.ways = {name: ways_of(scene) for name, scene in room.scenes.items()}
        self.work_left = float("inf")
        # Typed values with a stretch in which we found no number short enough to type.
        self.uncovered: set[str] = set()
        self._sources: dict[str, set[str]] = defaultdict(set)
        for name in room.scenes:
            for target in self.targets(name):
                self._sources[target].add(name)
        self.endings = [name for name, scene in room.scenes.items() if isinstance(scene, Ending)]
        self.wins = [n for n, s in room.scenes.items() if isinstance(s, Ending) and s.won]
        self._to_a_win = self.nearness(self.wins)
        self._lenses: dict[str, tuple[Lens, Lens]] = {}
        self._samples: dict[str, dict[str, Stretch | None]] = {}
        self._outlooks: dict[Key, Outlook] = {}
        self._work_to_judge: dict[str, int] = {}
        written = {when for scene in room.scenes.values() for when in conditions_of(scene)}
        # With more conditions than `parse` remembers, each may be read afresh whenever it is used.
        self._work_per_letter = 0 if len(written) < (parse.cache_info().maxsize or 0) else 20

    def targets(self, scene: str) -> list[str]:
        """The scenes that a scene's ways name, open or not."""
        return [way.to for way in self.ways[scene] if way.to in self.ways]

    def nearness(self, scenes: Iterable[str]) -> dict[str, int]:
        """How few ways lead from each scene to one of these, if all were open."""
        return distances(scenes, self._sources.__getitem__)

    def spend(self, work: int) -> None:
        """Count some work, or raise `OutOfWork`."""
        self.work_left -= work
        if self.work_left < 0:
            raise OutOfWork

    @property
    def start(self) -> Place:
        """Where every game begins."""
        room = self.room
        return Place(room.start, changed(room, start_facts(room), room.scenes[room.start].effects))

    def key(self, place: Place) -> Key:
        """Equal for two places that have the same future."""
        lens = self._lenses_at(place.scene)[1]
        self.spend(2 + lens.cost)
        return place.scene, lens.look(place.facts)

    def local_key(self, place: Place) -> Key:
        """Equal for two places that are alike as far as their own scene can tell."""
        lens = self._lenses_at(place.scene)[0]
        self.spend(2 + lens.cost)
        return place.scene, lens.look(place.facts)

    def outlook(self, place: Place) -> Outlook:
        """What can happen at a place. Places with the same key list the same moves."""
        key = self.local_key(place)
        if (outlook := self._outlooks.get(key)) is None:
            if len(self._outlooks) >= _OUTLOOKS_KEPT:
                self._outlooks.clear()
            outlook = self._outlooks[key] = self._look(place)
        return outlook

    def after(self, place: Place, move: SceneMove) -> Place | None:
        """Where a move leads, or None if its way names no scene."""
        room, facts, way = self.room, place.facts, self.ways[place.scene][move.way]
        if (target := room.scenes.get(way.to)) is None:
            self.spend(1)
            return None
        self.spend(3 + len(way.effects) + len(target.effects) + len(facts) // 20)
        if isinstance(scene := room.scenes[place.scene], Ask) and move.typed is not None:
            facts = {**facts, scene.into: move.typed}
        return Place(way.to, changed(room, changed(room, facts, way.effects), target.effects))

    def walk(self, route: Iterable[SceneMove]) -> list[Place]:
        """Each place along a route, with its first and last."""
        places = [self.start]
        for move in route:
            if place := self.after(places[-1], move):
                places.append(place)
        return places

    def samples(self, name: str) -> dict[str, Stretch | None]:
        """What to type at a scene, each with the numbers it stands for if numbers are asked."""
        if name in self._samples:
            return self._samples[name]
        scene = self.room.scenes[name]
        assert isinstance(scene, Ask)
        samples: dict[str, Stretch | None] = {}
        if scene.kind == "text":
            words = [word for way in scene.ways for word in way.words]
            words += self.relevance.words[scene.into].values()
            self.spend(20 * len(words))
            by_key = {word_key(word): word for word in reversed(words)}
            samples = dict.fromkeys(by_key[word_key(word)] for word in words)
            samples[values.other_word(by_key)] = None
        else:
            self.spend(400 * len(cuts := self.relevance.cuts[scene.into]))
            for stretch in values.stretches(scene, cuts):
                if typed := values.sample(stretch, scene.kind == "integer"):
                    samples[typed] = stretch
                else:
                    self.uncovered.add(scene.into)
        self._samples[name] = samples
        return samples

    def typing(self, place: Place, typed: str) -> SceneMove | None:
        """The move that typing makes at a scene that asks, or None if it is asked again."""
        scene = self.room.scenes[place.scene]
        assert isinstance(scene, Ask)
        self.spend(30 + self.work_to_judge(place.scene) + len(place.facts) // 20)
        try:
            facts, taken = answer(scene, place.facts, typed)
        except BadInput:
            return None
        index = next(index for index, way in enumerate(scene.ways) if way is taken)
        return SceneMove(index, str(facts[scene.into]))

    def work_to_judge(self, scene: str) -> int:
        """The work of testing each of a scene's conditions and words once."""
        if scene not in self._work_to_judge:
            conditions = conditions_of(self.room.scenes[scene])
            tested = [atom.name for when in conditions if when for atom in atoms(parse(when))]
            # A typed value is read afresh for each comparison.
            work = sum(15 if name in self.relevance.typed else 3 for name in tested)
            work += sum(1 + len(when) * self._work_per_letter for when in conditions)
            work += sum(4 + len(word) // 4 for way in self.ways[scene] for word in way.words)
            self._work_to_judge[scene] = 5 + work
        return self._work_to_judge[scene]

    def can_win(self, scene_name: str, facts: Facts, limit: int) -> bool | None:
        """Whether a player at a scene can still win, or None if `limit` states do not tell."""
        self.work_left = _LEAST_WORK + limit * WORK_PER_STATE
        try:
            if self.find(Place(scene_name, facts), self._to_a_win, limit) is not None:
                return True
        except OutOfWork:
            return None
        finally:
            self.work_left = float("inf")
        return None if self.uncovered and scene_name in self._to_a_win else False

    def find(
        self,
        start: Place,
        nearness: dict[str, int],
        limit: int,
        accept: Callable[[Place], bool] = lambda place: True,
    ) -> list[SceneMove] | None:
        """Some route to an accepted place in a scene of nearness 0, or None if there is none.

        It goes depth first. Raises `OutOfWork` rather than look at more than `limit` states.
        """
        tried: Counter[tuple[str, int]] = Counter()

        if nearness.get(start.scene) == 0 and accept(start):
            return []
        seen, stack = {self.key(start)}, [self._onward(start, nearness, tried)]
        route: list[SceneMove] = []
        while stack:
            if (step := next(stack[-1], None)) is None:
                stack.pop()
                del route[-1:]
            elif (key := self.key(there := step[1])) not in seen:
                route.append(step[0])
                if nearness[there.scene] == 0 and accept(there):
                    return route
                if len(seen) >= limit:
                    raise OutOfWork
                seen.add(key)
                stack.append(self._onward(there, nearness, tried))
        return None

    def _onward(
        self, place: Place, nearness: dict[str, int], tried: Counter[tuple[str, int]]
    ) -> Iterator[tuple[SceneMove, Place]]:
        ways, moves = self.ways[place.scene], self.outlook(place).moves
        self.spend(5 + len(moves))

        # Ways tried least come first, or a loop beside a locked goal would use up the limit.
        def promise(move: SceneMove) -> tuple[bool, int, int]:
            distance = nearness[ways[move.way].to]
            return distance > 0, tried[place.scene, move.way], distance

        for move in sorted((move for move in moves if ways[move.way].to in nearness), key=promise):
            tried[place.scene, move.way] += 1
            if there := self.after(place, move):
                yield move, there

    def _lenses_at(self, scene: str) -> tuple[Lens, Lens]:
        if scene not in self._lenses:
            self.spend(self.relevance.size * 2)
            self._lenses[scene] = self.relevance.now(scene), self.relevance.ahead(scene)
        return self._lenses[scene]

    def _look(self, place: Place) -> Outlook:
        scene = self.room.scenes[place.scene]
        match scene:
            case Menu() | Chance() | DoorScene() | Chamber() | Quiz():
                return Outlook(tuple(map(SceneMove, self._open_parts(place))))
            case Fork():
                return Outlook(tuple(map(SceneMove, self._open_parts(place)[:1])))
            case Ask():
                samples = self.samples(place.scene).items()
                tried = [(self.typing(place, typed), stretch) for typed, stretch in samples]
                gaps = tuple(stretch for move, stretch in tried if stretch and not move)
                return Outlook(tuple(move for move, _ in tried if move), gaps=gaps)
            case Ending():
                return Outlook(results=tuple(self._open_parts(place)))
            case _:
                assert_never(scene)

    def _open_parts(self, place: Place) -> list[int]:
        """The indexes of the ways or result lines whose conditions hold."""
        self.spend(self.work_to_judge(place.scene))
        conditions = conditions_of(self.room.scenes[place.scene])
        return [index for index, when in enumerate(conditions) if holds(when, place.facts)]
