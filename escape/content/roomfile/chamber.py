"""Reading a chamber scene into the same kind of plan that the dealer makes."""

import re

from escape.common.wording import capitalised
from escape.content.roomfile import limits
from escape.content.roomfile.chamber_layout import laid_out
from escape.content.roomfile.chamber_locks import ReadLock, read_lock
from escape.content.roomfile.chamber_parts import read_clue, read_item, read_thing, refer
from escape.content.roomfile.chamber_proof import Sources, prove
from escape.content.roomfile.faults import FaultyRoom
from escape.content.roomfile.references import Names
from escape.content.roomfile.tables import Table, quoted
from escape.rules.chambers.dependencies import Gain, Goal
from escape.rules.chambers.plan import ChamberPlan, ClueRef, Combination, ItemLock, Thing
from escape.rules.chambers.script import Script
from escape.rules.chambers.sets import stage_sets

CHAMBER_KEYS = ("chamber", "way_out", "things", "clues", "items", "locks", "to")


def backdrops() -> dict[str, str]:
    """The setting of each place that a chamber can be drawn in."""
    return {place: setting for setting, stage in stage_sets().items() for place in stage.places}


def _group(scene: Table, key: str, most: int) -> dict[str, Table]:
    """A chamber's things, clues, items or locks, by name."""
    example = f"[scenes.{scene.place[1]}.{key}.name], with its keys below it"
    if (listed := scene.table(key, example)) is None:
        return {}
    if len(listed) > most:
        advice = "Split it into two chambers, one leading to the other."
        listed.fault(list(listed)[most], f"A chamber can have {most} {key} at most. {advice}")
        raise FaultyRoom(scene.findings.faults)
    tables = {}
    for name in listed:
        if not (name.strip() and name.isprintable() and len(name) <= limits.LONGEST_NAME):
            listed.fault(name, f"This name must be 1 to {limits.LONGEST_NAME} plain characters.")
        if (table := listed.table(name, example)) is not None:
            tables[name] = table
    return tables


def _numbers(tables: dict[str, Table]) -> dict[str, int]:
    return {name: number for number, name in enumerate(tables)}


def read_chamber(scene: Table, names: Names) -> ChamberPlan:
    """A chamber's plan. If anything in it is faulty, the plan is only an empty room."""
    faults = len(scene.findings.faults)
    # A fault inside a chamber leaves the paths between scenes as they were meant.
    paths_intact = scene.findings.paths_intact
    place = scene.one_of("chamber", backdrops())
    empty = ChamberPlan(backdrops().get(place, ""), place, "", (), ())
    plan = None
    if place:
        reader = _ChamberReader(scene, names, empty.setting, place)
        plan = reader.plan()
        if plan and len(scene.findings.faults) == faults:
            prove(plan, reader.sources)
        if plan and len(scene.findings.faults) == faults:
            plan = laid_out(plan, reader.sources)
    scene.findings.paths_intact = paths_intact
    return plan if plan and len(scene.findings.faults) == faults else empty


class _ChamberReader:
    """Turns the names in one chamber into numbers."""

    def __init__(self, scene: Table, names: Names, setting: str, place: str) -> None:
        self._scene, self._names, self._setting, self._place = scene, names, setting, place
        things = _group(scene, "things", limits.MOST_THINGS)
        # Hidden things come last, so that no gap in the numbers gives them away.
        self._things = dict(sorted(things.items(), key=lambda pair: "hidden_until" in pair[1]))
        self._clues = _group(scene, "clues", limits.MOST_CLUES)
        self._items = _group(scene, "items", limits.MOST_ITEMS)
        self._numbers = _numbers(self._things)
        self._locks: dict[int, Table] = {}
        for name, table in _group(scene, "locks", limits.MOST_THINGS).items():
            if (
                number := refer(_as_a_value(table, name), name, self._numbers, "thing")
            ) is not None:
                self._locks[number] = table
        self.sources: Sources = {Goal(Gain.LOCK, n): table for n, table in self._locks.items()}
        groups = (Gain.THING, self._things), (Gain.CLUE, self._clues), (Gain.ITEM, self._items)
        for gain, tables in groups:
            self.sources |= {Goal(gain, n): table for n, table in enumerate(tables.values())}

    def plan(self) -> ChamberPlan | None:
        way_out, locale = self._way_out(), stage_sets()[self._setting].places[self._place]
        words = [
            read_thing(
                table,
                key,
                self._names,
                self._setting,
                self._place,
                locale.exit if n == way_out else key,
            )
            for n, (key, table) in enumerate(self._things.items())
        ]
        locks: dict[int, ReadLock] = {}
        for number, table in self._locks.items():
            locks[number] = read_lock(
                table, words[number], _numbers(self._clues), _numbers(self._items)
            )
            words[number] = locks[number].words
        clues = [
            read_clue(table, key, self._names, tuple([t for t in locks if n in locks[t].needs]))
            for n, (key, table) in enumerate(self._clues.items())
        ]
        items = {str(n): read_item(t, key) for n, (key, t) in enumerate(self._items.items())}
        things, recipes = self._furnished(locks), self._recipes()
        if way_out is None:
            return None
        scoring = [n for n, read in locks.items() if _scores(read) and n != way_out]
        if way_out in locks and not _scores(locks[way_out]):
            self._locks[way_out].fault("scored", 'The way out is always scored. Remove "scored".')
        title = self._scene.one_line("title", limits.LONGEST_TITLE, may_be_empty=True)
        script = Script(title or self._untitled(locale.title), tuple(words), tuple(clues), items)
        return ChamberPlan(
            self._setting, self._place, "", things, (*scoring, way_out), recipes, script=script
        )

    def _untitled(self, backdrop: str) -> str:
        """The scene's name, since a cabin that is drawn as a study is still a cabin."""
        name = " ".join(re.split(r"[\s_-]+", str(self._scene.place[1]))).strip()
        is_the_backdrop = name.lower() == self._place.replace("-", " ")
        return backdrop if is_the_backdrop or not name else capitalised(name)

    def _way_out(self) -> int | None:
        self._scene.require("way_out", '"door"')
        way_out = refer(self._scene, "way_out", self._numbers, "thing")
        if way_out is not None and way_out not in self._locks:
            self._scene.fault("way_out", f"The way out has no lock. {self._add_a_lock(way_out)}")
        return way_out

    def _add_a_lock(self, thing: int) -> str:
        heading = f"[scenes.{self._scene.place[1]}.locks.{list(self._things)[thing]}]"
        return f"Add one under a heading {heading}."

    def _furnished(self, locks: dict[int, ReadLock]) -> tuple[Thing, ...]:
        clues, items = (
            [refer(table, "found_in", self._numbers, "thing") for table in tables.values()]
            for tables in (self._clues, self._items)
        )
        things = []
        for number, (key, table) in enumerate(self._things.items()):
            behind = refer(table, "hidden_until", self._numbers, "thing")
            if behind is not None and behind not in self._locks:
                problem = f"{quoted(list(self._things)[behind])} has no lock, so it never opens."
                table.fault("hidden_until", f"{problem} {self._add_a_lock(behind)}")
            thing = Thing(
                key,
                slot=0,
                lock=locks[number].lock if number in locks else None,
                clues=tuple([ClueRef(number, n) for n, at in enumerate(clues) if at == number]),
                items=tuple([str(n) for n, at in enumerate(items) if at == number]),
                behind=behind,
            )
            things.append(thing)
        return tuple(things)

    def _recipes(self) -> tuple[Combination, ...]:
        recipes: dict[frozenset[int | None], Combination] = {}
        for number, table in enumerate(self._items.values()):
            if "made_from" not in table:
                continue
            listed = table.entries("made_from", limits.MOST_ITEMS)
            parts = [refer(listed, index, _numbers(self._items), "item") for index in listed]
            if None in parts:
                continue
            if len(parts) != 2 or parts[0] == parts[1]:
                table.fault(
                    "made_from",
                    "An item is made from two different items. For three, make one from two of "
                    "them, and combine that with the third.",
                )
            elif same := recipes.get(frozenset(parts)):
                other = quoted(list(self._items)[int(same.made)])
                table.fault("made_from", f"These two make {other} already. Change one.")
            else:
                recipes[frozenset(parts)] = Combination(tuple(map(str, parts)), str(number))
        return tuple(recipes.values())


def _scores(read: ReadLock) -> bool:
    return not isinstance(read.lock, ItemLock) or read.lock.scores


def _as_a_value(table: Table, name: str) -> Table:
    """A heading's name, where it can be read and faulted like any value."""
    return Table(table.findings, table.place[:-1], {name: name})
