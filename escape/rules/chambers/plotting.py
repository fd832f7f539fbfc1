"""A chamber's threads: which lock gives what, before anything has a name or a place.

Each thread ends in something that the last lock needs. One reveals the secret, which holds a clue.
The others give an item, or its two halves, for a second look at a thing that holds another. The
third clue lies in the open from the start, unless a large crew has a fourth thread to hold it.
"""

import random
from dataclasses import dataclass, field
from typing import NamedTuple

from escape.rules.chambers import sight
from escape.rules.chambers.casting import Casting
from escape.rules.chambers.plan import TWIST, CodeLock, DoorLock, ItemLock, Lock, RelayLock
from escape.rules.chambers.relays import relays
from escape.rules.chambers.sets import Prop, Purpose, StageSet

DOORS = ("lights", "levers", "cipher")  # those that are over in a few presses
DOOR, KEY, RELAY = "door", "key", "relay"  # locks that are not riddles, in place of a level


class Outline(NamedTuple):
    """The shape of one chamber."""

    # Each lock's level. In a thread, the others hold clues to the last.
    threads: tuple[tuple[int | str, ...], ...]
    last: int
    holders: int
    keypads: int = 1  # the most locks whose code takes a press for each part
    twists: int = 0
    buried: bool = False  # a clue to the last thread needs an item too


class Misdeal(Exception):
    """These draws do not fit together, so the game is dealt again."""


@dataclass(eq=False)
class Node:
    """A thing to be."""

    purpose: Purpose
    name: str = ""  # unless any thing of that purpose will do
    lock: Lock | None = None
    clues: list[tuple["Node", int]] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    behind: "Node | None" = None


class Plot:
    """The nodes of one chamber. `spent` is the names of things that it may not use."""

    def __init__(
        self, setting: str, stage: StageSet, casting: Casting, rng: random.Random, spent: set[str]
    ) -> None:
        self._setting, self._stage, self._casting = setting, stage, casting
        self._rng, self._spent = rng, spent
        self.nodes: list[Node] = []
        self.locks: list[Node] = []
        self._loose: list[tuple[Node, int] | str] = []  # clues and items for the open room

    def weave(self, outline: Outline, *, opening: bool) -> None:
        """Lay out the threads. Only a game's `opening` chamber has a lock that teaches."""
        rng = self._rng
        levels = [level for thread in outline.threads for level in thread]
        later = [
            n for n, level in enumerate(levels) if isinstance(level, int) and (n or not opening)
        ]
        twisted = rng.sample([*later, len(levels)], outline.twists)
        way_out = self._code(Purpose.EXIT, outline.last, last=True, twist=len(levels) in twisted)
        for number, level in enumerate(levels):
            first = opening and not number
            self.locks.append(self._lock(level, first=first, twist=number in twisted))
        ends, start = [], 0
        for thread in outline.threads:
            chain = self.locks[start : start + len(thread)]
            heads = chain[:-1] or chain
            for head in heads:
                bury = outline.buried and head is self.locks[-1]
                self._scatter(head, [self._snag(halves=False, loose=True)] if bury else [])
            if len(chain) > 1:
                # Its clues wait in two earlier locks, which also keeps the notebook short.
                self._scatter(chain[-1], [*heads, self.locks[0]][:2])
            ends.append(chain[-1])
            start += len(thread)
        self._meet(rng.sample(ends, len(ends)), way_out)
        self.locks.append(way_out)
        self._hide_loose(outline.holders)

    def _add(self, node: Node) -> Node:
        self.nodes.append(node)
        return node

    def _code(self, purpose: Purpose, level: int, **how: bool) -> Node:
        if (lock := self._casting.lock(level, **how)) is None:
            raise Misdeal
        return self._add(Node(purpose, lock=lock))

    def _lock(self, level: int | str, **how: bool) -> Node:
        if isinstance(level, int):
            return self._code(Purpose.CONTAINER, level, **how)
        if level == RELAY:
            used = [node.lock.kind for node in self.locks if isinstance(node.lock, RelayLock)]
            kind = self._rng.choice([kind for kind in relays() if kind not in used])
            return self._add(Node(Purpose.CONTAINER, lock=RelayLock(kind)))
        if level == DOOR:
            return self._add(Node(Purpose.CLOSET, lock=DoorLock(self._rng.choice(DOORS), 1)))
        node = self._snag(halves=True, is_lock=True)
        first, second = self._rng.sample(self._parts_for(node), 2)
        self._loose.append(first)
        self._snag(halves=False, loose=True).items.append(second)
        return node

    def _snag(self, *, halves: bool, is_lock: bool = False, loose: bool = False) -> Node:
        def suits(name: str, prop: Prop) -> bool:
            if prop.purpose is not Purpose.SNAG or name in self._spent:
                return False
            return (prop.is_lock, bool(self._stage.items[prop.needs].made_of)) == (is_lock, halves)

        name = self._rng.choice([n for n, prop in self._stage.things.items() if suits(n, prop)])
        self._spent.add(name)
        item = self._stage.things[name].needs
        if loose:
            self._loose.append(item)
        return self._add(Node(Purpose.SNAG, name, ItemLock(item, scores=is_lock)))

    def _parts_for(self, snag: Node) -> tuple[str, ...]:
        item = self._stage.things[snag.name].needs
        return self._stage.items[item].made_of or (item,)

    def _meet(self, ends: list[Node], way_out: Node) -> None:
        secret = self._add(Node(Purpose.SECRET, behind=ends[0]))
        givers = ends[1:3] or ends
        snag = self._snag(halves=len(givers) > 1 or (len(ends) > 1 and self._rng.random() < 0.6))
        parts = self._parts_for(snag)
        parts = tuple(self._rng.sample(parts, len(parts)))
        for giver, part in zip(givers, parts, strict=False):
            giver.items.append(part)
        self._loose += parts[len(givers) :]
        self._scatter(way_out, [secret, snag, *ends[3:]])

    def _scatter(self, node: Node, hiding_places: list[Node]) -> None:
        """Put a lock's clues in these places, one each, and the rest in the open room."""
        if not isinstance(node.lock, CodeLock):
            return
        riddle, dressing = sight.riddle_of(self._setting, node.lock)
        parts = list(range(riddle.parts))
        if dressing.thing:
            self._add(Node(Purpose.FIXTURE, dressing.thing, clues=[(node, parts.pop(0))]))
        self._rng.shuffle(parts)
        if len(hiding_places) > len(parts) and self.locks[0] not in hiding_places[len(parts) :]:
            raise Misdeal  # or some lock would hold nothing
        for place in hiding_places[: len(parts)]:
            place.clues.append((node, parts.pop()))
        self._loose += [(node, part) for part in parts]

    def _hide_loose(self, most: int) -> None:
        # A lock's clues are neighbours in the list, so dealing them round keeps them apart.
        holders = [self._add(Node(Purpose.HOLDER)) for _ in range(min(most, len(self._loose)))]
        in_turn = sorted(self._loose, key=lambda found: isinstance(found, str))
        for number, found in enumerate(in_turn):
            holder = holders[number % len(holders)]
            if isinstance(found, str):
                holder.items.append(found)
            else:
                holder.clues.append(found)
        for node in self.locks:
            if isinstance(node.lock, CodeLock) and node.lock.twist:
                # It comes with another clue, so nobody can hold a whole riddle and not its twist.
                places = (n for n in self.nodes if n.purpose is not Purpose.FIXTURE)
                carriers = [n for n in places if any(lock is node for lock, _ in n.clues)]
                min(
                    self._rng.sample(carriers, len(carriers)), key=lambda n: len(n.clues)
                ).clues.append((node, TWIST))
