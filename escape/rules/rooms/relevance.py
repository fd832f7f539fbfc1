"""Which facts can still matter at each scene. States that differ only in the others are one."""

import re
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import assert_never

from escape.common.answers import number_in, word_key
from escape.rules.rooms.conditions import Compare, Facts, Name, atoms, parse
from escape.rules.rooms.model import (
    Ask,
    Chamber,
    Chance,
    DoorScene,
    Effects,
    Ending,
    Fork,
    Menu,
    Quiz,
    Room,
    Scene,
    ways_of,
)
from escape.rules.rooms.prose import placeholders
from escape.rules.rooms.values import Cut, cuts_of

_QUOTED = re.compile(r"""["“]([^"“”]*)["”]|['‘]([^'‘’]*)['’]""")

# Something a room can learn about a name. For a typed value that is which side of a cut it lies,
# whether it is a given word, or (None) just whether it was asked. Anything else is known whole.
Detail = tuple[str, Cut | str | None]


def conditions_of(scene: Scene) -> list[str]:
    """The condition of each way or result line, in order. Some are empty."""
    return [part.when for part in (scene.results if isinstance(scene, Ending) else ways_of(scene))]


def names_in(condition: str) -> list[str]:
    """The names that a condition reads, each once."""
    names = []
    for atom in atoms(parse(condition)) if condition else ():
        names.append(atom.name)
        if isinstance(atom, Compare) and isinstance(atom.other, Name):
            names.append(atom.other.name)
    return list(dict.fromkeys(names))


class Lens:
    """Sees only some details of the facts."""

    def __init__(self, details: Iterable[Detail], typed: set[str]) -> None:
        tests: dict[str, list[Cut | str | None]] = defaultdict(list)
        for name, test in details:
            tests[name].append(test)
        self._whole = [name for name in tests if name not in typed]
        self._typed = [(name, _Kinds(tests[name])) for name in tests if name in typed]
        self.cost = len(self._whole) // 10 + len(self._typed) // 3

    def look(self, facts: Facts) -> tuple[Hashable, ...]:
        """Equal for any two sets of facts that agree in those details."""
        seen: tuple[Hashable, ...] = tuple(map(facts.get, self._whole))
        if self._typed:
            seen += tuple([kinds[facts.get(name)] for name, kinds in self._typed])
        return seen


class _Kinds(dict[int | str | None, Hashable]):
    """For each typed value, what the tests can tell about it."""

    REMEMBERED = 1000  # in a live game, players bring new values without end

    def __init__(self, tests: list[Cut | str | None]) -> None:
        super().__init__({None: None})
        self._cuts = sorted(test for test in tests if isinstance(test, Cut))
        self._words = {test for test in tests if isinstance(test, str)}

    def __missing__(self, value: str) -> Hashable:
        number = number_in(value) if self._cuts else None
        stretch = None if number is None else bisect_right(self._cuts, Cut(number, False))
        kind = (stretch, key if (key := word_key(value)) in self._words else None)
        if len(self) < self.REMEMBERED:
            self[value] = kind
        return kind


class Relevance:
    """What a room asks about its facts, and where. Sets of details are held as bits.

    As the reader ensures, a typed value is compared only with constants of its own kind.
    """

    def __init__(self, room: Room) -> None:
        self._room = room
        self.typed = {scene.into for scene in room.scenes.values() if isinstance(scene, Ask)}
        self.cuts: dict[str, set[Cut]] = defaultdict(set)
        self.words: dict[str, dict[str, str]] = defaultdict(dict)  # by key, as they were written
        self._spellings: dict[str, str] = {}
        self._bits: dict[Detail, int] = {}
        self._of_name: dict[str, int] = defaultdict(int)
        self._read = {name: self._read_by(scene) for name, scene in room.scenes.items()}
        self._live = self._spread()
        self._lens = cache(self._new_lens)

    def now(self, scene: str) -> Lens:
        """What decides this scene's ways and texts."""
        return self._lens(self._read[scene])

    def ahead(self, scene: str) -> Lens:
        """What can matter at this scene or after it."""
        return self._lens(self._live[scene])

    @property
    def size(self) -> int:
        """How many details there are."""
        return len(self._bits)

    def _new_lens(self, bits: int) -> Lens:
        chosen = zip(self._bits, reversed(f"{bits:b}"), strict=False)
        return Lens((detail for detail, bit in chosen if bit == "1"), self.typed)

    def _bit(self, name: str, test: Cut | str | None = None) -> int:
        bit = 1 << self._bits.setdefault((name, test), len(self._bits))
        self._of_name[name] |= bit
        if isinstance(test, Cut):
            self.cuts[name].add(test)
        elif test is not None:
            self.words[name][test] = self._spellings.get(test, test)
        return bit

    def _read_by(self, scene: Scene) -> int:
        texts = [text for way in ways_of(scene) for text in (way.label, way.text)]
        match scene:
            case Ending():
                texts += [line.text for line in scene.results]
            case Menu() | Ask() | Fork() | Chance() | DoorScene() | Chamber() | Quiz():
                pass  # no other text of theirs has placeholders
            case _:
                assert_never(scene)
        bits = self._shown(texts)
        for condition in dict.fromkeys(filter(None, conditions_of(scene))):
            for quoted in map("".join, _QUOTED.findall(condition)):
                self._spellings.setdefault(word_key(quoted), quoted)
            for atom in atoms(parse(condition)):
                for part in self._tested(atom):
                    bits |= part
        if isinstance(scene, Ask):
            bits &= ~self._of_name[scene.into]
        return bits | self._shown([scene.text])

    def _shown(self, texts: Iterable[str]) -> int:
        names = {name: None for text in texts for name in placeholders(text)}
        return sum(self._bit(name) for name in names if name in self.typed)

    def _tested(self, atom: Name | Compare) -> Iterator[int]:
        yield self._bit(atom.name)
        if isinstance(atom, Name):
            return
        if isinstance(atom.other, Name):
            yield self._bit(atom.other.name)
        elif atom.name in self.typed:
            other = atom.other
            tests: Iterable[Cut | str] = (
                [other] if isinstance(other, str) else cuts_of(atom.symbol, other)
            )
            yield from (self._bit(atom.name, test) for test in tests)

    def _overwritten(self, effects: Effects) -> int:
        return sum(self._of_name[name] for name in effects if name not in self._room.counters)

    def _spread(self) -> dict[str, int]:
        """Carry each detail back from where it is read to where it is overwritten."""
        scenes = self._room.scenes
        on_entry = {name: self._overwritten(scene.effects) for name, scene in scenes.items()}
        sources: dict[str, dict[str, int]] = {name: {} for name in scenes}
        for name, scene in scenes.items():
            asked = self._of_name[scene.into] if isinstance(scene, Ask) else 0
            for way in ways_of(scene):
                if way.to in scenes:
                    kept = ~(asked | self._overwritten(way.effects) | on_entry[way.to])
                    sources[way.to][name] = sources[way.to].get(name, 0) | kept
        live = dict(self._read)
        queue, queued = deque(reversed(scenes)), set(scenes)
        while queue:
            queued.remove(name := queue.popleft())
            for source, kept in sources[name].items():
                if (more := live[source] | live[name] & kept) != live[source]:
                    live[source] = more
                    if source not in queued:
                        queued.add(source)
                        queue.append(source)
        return live
