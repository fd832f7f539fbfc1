"""Proving a room, or telling its author what to mend. Each cause is reported once."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import assert_never

from msgspec import Struct

from escape.common.answers import word_key
from escape.common.graphs import distances, roots
from escape.common.wording import quote
from escape.content.proof.examples import facts_in_words, part_in_words, route_in_words, some
from escape.content.proof.findings import Findings
from escape.content.proof.survey import MOST_STATES, Part
from escape.content.roomfile.faults import Draft, Fault
from escape.content.roomfile.limits import MOST_FAULTS
from escape.rules.rooms import values
from escape.rules.rooms.conditions import Facts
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
)
from escape.rules.rooms.relevance import conditions_of, names_in

PROMISE = "Every scene can be reached, nobody can get stuck, and it can be won."


class Report(Struct, frozen=True):
    """A room is proven when there are no faults and no limit was reached."""

    faults: tuple[Fault, ...]
    unproven: str | None = None  # the limit that was reached
    states: int = 0


def check(draft: Draft, most_states: int = MOST_STATES) -> Report:
    """The draft's own faults and those in its room's states, by line."""
    faults, unproven, states = list(draft.faults), None, 0
    if draft.room is not None:
        found = Findings(draft.room, most_states)
        causes = _Diagnosis(draft, draft.room, found).faults()
        faults += islice(causes, MOST_FAULTS)
        if next(causes, None):
            more = f"There are more than {MOST_FAULTS} faults. Mend these and check again."
            faults.append(Fault(max(fault.line for fault in faults), None, more))
        unproven, states = found.limit, found.states
    return Report(tuple(sorted(faults, key=lambda fault: fault.line)), unproven, states)


class _Diagnosis:
    """Sorts findings into causes, which become faults, and what follows from them."""

    def __init__(self, draft: Draft, room: Room, found: Findings) -> None:
        self.draft, self.room, self.found = draft, room, found
        self.explorer = found.survey.explorer
        self.unexplained = set(found.unreached)
        self.unused = set(found.unused)
        self.loops = {tuple(scenes): state for state, scenes in found.loops}
        self.linked = distances([room.start, *found.unsure], self.explorer.targets)
        self._in = cache(names_in)
        self.happens = self._changes(found.unsure, found.used)
        self.happens.update(change for name in found.reached for change in self._on_entering(name))
        # Names with a change that is written but never happens, and those where we have said why.
        self.frozen = {name for name, _ in self._changes(room.scenes, []) - self.happens}
        self.excused: set[str] = set()

    def faults(self) -> Iterator[Fault]:
        yield from self._orphans()
        yield from self._unasked()
        yield from self._stuck()
        yield from self._gaps()
        yield from self._unused()
        yield from self._loops()
        if self.found.unwinnable and not self.explorer.wins:
            message = 'The room cannot be won. Add a scene with ending = "win".'
            yield self.draft.fault(self.room.start, None, message)

    def _orphans(self) -> Iterator[Fault]:
        unlinked = (name for name in self.found.unreached if name not in self.linked)
        for name in roots(unlinked, self.explorer.targets):
            kind = "ending" if isinstance(self.room.scenes[name], Ending) else "scene"
            message = (
                f"This {kind} cannot be reached: no way leads here from the start. "
                f'Add to = "{name}" somewhere, or delete it.'
            )
            yield self.draft.fault(name, None, message + self._behind([name], orphan=name))

    def _unasked(self) -> Iterator[Fault]:
        for name, uses in self.found.unasked.items():
            (scene, index), state = next(iter(uses.items()))
            asking = [n for n, s in self.room.scenes.items() if getattr(s, "into", None) == name]
            message = f"{name} is used here, but a player can arrive without being asked for it."
            message += route_in_words(self.found.survey, state)
            message += f" It is asked only in {some(asking)}."
            if others := [other for other in dict.fromkeys(s for s, _ in uses) if other != scene]:
                message += f" It is also missing in {some(others)}."
            # Where every player lacks the value, the ways that test it are never taken.
            shut = [(s, i) for s, i in uses if i is not None and (s, i) in self.unused]
            yield self.draft.fault(scene, index, message + self._shut(shut))

    def _stuck(self) -> Iterator[Fault]:
        for name, (state, facts) in self.found.stuck.items():
            trouble, what = _stuck_in_words(self.room.scenes[name])
            message = f"A player can be stuck here: {trouble}{self._when(name, facts)}."
            message += route_in_words(self.found.survey, state)
            message += f" Add a {what} with no condition."
            parts = [(name, index) for index in range(len(self.explorer.ways[name]))]
            if self.unused.issuperset(parts):
                if any(map(self._is_excused, parts)):
                    self._shut(parts)
                    continue
                message += self._shut(parts)
            yield self.draft.fault(name, None, message)

    def _gaps(self) -> Iterator[Fault]:
        for name, (_, facts, gaps) in self.found.gaps.items():
            scene = self.room.scenes[name]
            assert isinstance(scene, Ask)
            numbers = some(values.in_words(gaps, scene.kind == "integer"))
            message = (
                f"There is a gap in the ranges: no branch takes {numbers}{self._when(name, facts)}."
                " Widen a condition, end with a branch that has none, or set min and max."
            )
            yield self.draft.fault(name, None, message)

    def _unused(self) -> Iterator[Fault]:
        # A way that waits on something which never happens may only follow from another fault.
        def waits(part: Part) -> bool:
            return not self.frozen.isdisjoint(self._names_read(part))

        for part in sorted(self.found.unused, key=waits):
            if part not in self.unused:
                continue
            is_excused, effects = self._is_excused(part), self._shut([part])
            if not is_excused and not (self.draft.faults and self._repeats_words(*part)):
                verb = "shown" if isinstance(self.room.scenes[part[0]], Ending) else "taken"
                message = f"{part_in_words(self.room, *part)} can never be {verb}: "
                yield self.draft.fault(*part, f"{message}{self._why_unused(*part)}.{effects}")

    def _loops(self) -> Iterator[Fault]:
        for scenes, state in self.loops.items():
            ways = (way for scene in scenes for way in self.explorer.ways[scene])
            tested = dict.fromkeys(name for way in ways for name in self._in(way.when))
            message = f"A player can go round {some(scenes)} for ever and reach no ending."
            message += route_in_words(self.found.survey, state)
            message += " Add a way out"
            message += f", or look at the conditions on {some(tested)}." if tested else "."
            yield self.draft.fault(scenes[0], None, message)

    def _repeats_words(self, name: str, index: int) -> bool:
        """Whether a branch lists a word for the second time, which the reader reports."""
        if not isinstance(scene := self.room.scenes[name], Ask):
            return False
        *earlier, way = scene.ways[: index + 1]
        words = (word for other in earlier if other.when in ("", way.when) for word in other.words)
        return not set(map(word_key, way.words)).isdisjoint(map(word_key, words))

    def _why_unused(self, name: str, index: int) -> str:
        scene = self.room.scenes[name]
        when = conditions_of(scene)[index]
        if _takes_first_open_way(scene):
            ways = self.explorer.ways[name]
            for number, earlier in enumerate(ways[:index], 1):
                if not earlier.when and not earlier.words:
                    return f"branch {number} comes first and has no condition. Put that one last"
            if not when:
                words = some(map(quote, ways[index].words))
                return f"earlier branches take {words or 'every case'}"
        reason = f"{quote(when)} is never true here"
        if _takes_first_open_way(scene) and index:
            reason += ", unless an earlier branch is taken first"
        if isinstance(scene, Ask) and (scene.low or scene.high):
            reason += ". Check min and max too"
        held = [name for name in names_in(when) if name in self.room.flags + self.room.items]
        if never := [name for name in held if (name, True) not in self.happens]:
            reason += f". Nothing that a player can reach sets or gives {some(never)}"
        return reason

    def _when(self, name: str, facts: Facts) -> str:
        scene = self.room.scenes[name]
        names = [name for when in conditions_of(scene) for name in names_in(when)]
        names = [name for name in names if name != getattr(scene, "into", None)]
        return f" when {facts_in_words(self.room, facts, names)}" if names else ""

    def _shut(self, parts: list[Part]) -> str:
        """Account for ways that are never taken, and say what follows from that."""
        self.unused.difference_update(parts)
        self.excused.update(name for name, _ in self._changes([], parts))
        ways = self.explorer.ways
        exits = [(scene, ways[scene][index].to) for scene, index in parts if ways[scene]]
        said = self._behind([target for _, target in exits])
        for scene, target in exits:
            closed = [loop for loop in self.loops if scene in loop and target not in loop]
            for loop in closed:
                del self.loops[loop]
            if closed:
                said += f" Players can go round {some(closed[0])} for ever."
        return said

    def _behind(self, entrances: list[str], orphan: str | None = None) -> str:
        """Account for the unreached scenes that lie behind a fault, and name them."""

        def hidden(names: Iterable[str]) -> list[str]:
            # What an orphan shares with the rest of the room has a cause of its own.
            left = (name for name in names if name in self.unexplained)
            return [name for name in left if orphan is None or name not in self.linked]

        behind = distances(hidden(entrances), lambda name: hidden(self.explorer.targets(name)))
        self.unexplained.difference_update(behind)
        self.excused.update(name for name, _ in self._changes(behind, []))
        others = [name for name in behind if name != orphan]
        said = f" Because of this, {some(others)} cannot be reached." if others else ""
        if self.found.unwinnable and not behind.keys().isdisjoint(self.explorer.wins):
            said += " The room cannot be won."
        return said

    def _names_read(self, part: Part) -> list[str]:
        """The names that decide whether a way is taken, or a line shown."""
        scene, index = self.room.scenes[part[0]], part[1]
        first = 0 if _takes_first_open_way(scene) else index
        return [name for when in conditions_of(scene)[first : index + 1] for name in self._in(when)]

    def _is_excused(self, part: Part) -> bool:
        """Whether a part waits on a change that only some reported fault prevents."""
        return any(name in self.excused and name in self.frozen for name in self._names_read(part))

    def _changes(self, scenes: Iterable[str], parts: Iterable[Part]) -> set[tuple[str, bool]]:
        """The names that whole scenes and single ways change, each with whether it goes up."""
        ways = self.explorer.ways
        changes = {change for name in scenes for change in self._on_entering(name)}
        taken = [way for name in scenes for way in ways[name]]
        taken += [ways[scene][index] for scene, index in parts if ways[scene]]
        return changes | {(name, by > 0) for way in taken for name, by in way.effects.items()}

    def _on_entering(self, name: str) -> list[tuple[str, bool]]:
        scene = self.room.scenes[name]
        asked = [(scene.into, True)] if isinstance(scene, Ask) else []
        return asked + [(name, by > 0) for name, by in scene.effects.items()]


def _stuck_in_words(scene: Scene) -> tuple[str, str]:
    """Why a player cannot leave a scene, and what its author calls a way out of it."""
    match scene:
        case Menu():
            return "no choice is open", "choice"
        case Ask():
            return "no answer leads anywhere", "branch"
        case Fork() | Chance() | DoorScene() | Chamber() | Quiz() | Ending():
            return "no branch is open", "branch"
        case _:
            assert_never(scene)


def _takes_first_open_way(scene: Scene) -> bool:
    """Whether an open way keeps those after it from being taken."""
    match scene:
        case Ask() | Fork():
            return True
        case Menu() | Chance() | DoorScene() | Chamber() | Quiz() | Ending():
            return False
        case _:
            assert_never(scene)
