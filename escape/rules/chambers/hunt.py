"""A chamber whose things hold questions. It is saved with its game.

Each question sets one dial of a lock. The locks between them open the way out, which in the last
chamber also takes a riddle whose clues they held.
"""

import random
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from escape.rules.chambers.plan import CodeLock
from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.riddles import riddles
from escape.rules.chambers.sets import SLOTS, Berth, Purpose, StageSet, stage_sets
from escape.rules.chambers.state import Latch

DIALS_ON_A_LOCK, MOST_LOCKS = 4, 3
MOST_HOLDERS = 8
SMALL_HUNT = 4  # questions; up to this many, each has a thing of its own and nothing is hidden
HARDEST_RIDDLE = 2


class HuntThing(Struct, frozen=True, omit_defaults=True):
    """A thing in the chamber. Questions are known by their place in `Hunt.questions`."""

    name: str
    slot: int
    holds: tuple[int, ...] = ()  # the questions found in it or, if it is shut, that lock it
    dials: tuple[int, ...] = ()  # the questions that set its code
    is_hidden: bool = False  # until the first lock opens


class Hunt(Struct, frozen=True, omit_defaults=True):
    """Where a player stands in such a chamber."""

    setting: str
    place: str
    spots: tuple[HuntThing, ...]
    questions: tuple[tuple[str, int], ...]  # each one's scene and index
    digits: str  # what each sets its dial to
    since: int  # how many questions the game had asked before
    opened: tuple[int, ...] = ()  # the spots with dials
    focus: int | None = None
    riddle: CodeLock | None = None  # on the way out
    latch: Latch | None = None

    @property
    def locks(self) -> list[int]:
        """The spots that have dials."""
        return [number for number, spot in enumerate(self.spots) if spot.dials]

    @property
    def there(self) -> list[int]:
        """The spots that can be seen."""
        return [n for n, spot in enumerate(self.spots) if self.opened or not spot.is_hidden]

    @property
    def is_unbolted(self) -> bool:
        """Whether nothing but any riddle keeps the way out shut."""
        return len(self.opened) == len(self.locks)

    def is_exit(self, spot: int) -> bool:
        return SLOTS[self.spots[spot].slot] is Berth.EXIT

    def clues_in(self, lock: int) -> range:
        """The parts of the riddle that a lock holds."""
        parts = len(self.latch.clues) if self.latch else 0
        return range(self.locks.index(lock), parts, len(self.locks))


def setting_of(place: str) -> str:
    """The setting that a chamber belongs to."""
    return next(name for name, stage in stage_sets().items() if place in stage.places)


def choose_riddle(setting: str, rng: random.Random) -> CodeLock:
    """A riddle that is soon solved, takes a typed code, and needs no particular thing."""
    return rng.choice(
        [
            CodeLock(kind, name)
            for kind, riddle in riddles().items()
            if riddle.level <= HARDEST_RIDDLE and riddle.code in (CodeKind.DIGITS, CodeKind.WORD)
            for name, dressing in riddle.prose.dressings[setting].items()
            if not dressing.thing
        ]
    )


def deal_riddle(setting: str, lock: CodeLock, rng: random.Random) -> Latch:
    """One player's version of it."""
    riddle = riddles()[lock.riddle]
    deal = riddle.deal(rng, riddle.prose.dressings[setting][lock.dressing])
    (code,) = riddle.codes(deal)
    return Latch(0, deal.face, deal.clues, code)


class _Furnisher:
    """Hands out a setting's things, each once, to the slots that they fit."""

    def __init__(self, stage: StageSet, turn: int, rng: random.Random) -> None:
        # Chambers in turn prefer different halves of the things, so that few are met twice running.
        things = list(stage.things.items())
        halves = things[turn % 2 :: 2], things[1 - turn % 2 :: 2]
        self._things = [thing for half in halves for thing in rng.sample(half, len(half))]
        self._free = rng.sample(range(len(SLOTS)), len(SLOTS))

    def place(self, *purposes: Purpose, named: str = "") -> tuple[str, int]:
        """A thing of the first of these purposes that there is room for."""
        thing, slot = next(
            (thing, slot)
            for purpose in purposes
            for thing in self._things
            if thing[1].purpose is purpose and named in ("", thing[0])
            for slot in self._free
            if SLOTS[slot] is thing[1].berth
        )
        self._things.remove(thing)
        self._free.remove(slot)
        return thing[0], slot


def _in_groups(questions: Sequence[int], groups: int) -> list[tuple[int, ...]]:
    ends = [len(questions) * number // groups for number in range(groups + 1)] if groups else []
    return [tuple(questions[start:end]) for start, end in pairwise(ends)]


def lay_out(
    place: str, arranged: Sequence[bool], clues: int, turn: int, rng: random.Random
) -> tuple[HuntThing, ...]:
    """Things for some questions, of which those to be arranged are locks themselves."""
    stage, total = stage_sets()[setting_of(place)], len(arranged)
    furnisher = _Furnisher(stage, turn, rng)
    spots = [HuntThing(*furnisher.place(Purpose.EXIT, named=stage.places[place].exit))]
    plain = [number for number in range(total) if not arranged[number]]
    locking = [number for number in range(total) if arranged[number]]
    each = max(1 if total <= SMALL_HUNT else 2, -(-total // (MOST_HOLDERS - 1)))
    held = _in_groups(plain, -(-len(plain) // each))
    shut = _in_groups(locking, min(len(locking), MOST_HOLDERS - len(held)))
    locks = min(MOST_LOCKS, max(min(clues, total // 2), -(-total // DIALS_ON_A_LOCK)))
    # What is hidden sets only the last lock, so the first can always be opened without it.
    hidden = held.pop() if locks > 1 and total > SMALL_HUNT and len(held) > 1 else ()
    in_turn = [number for group in (*held, *shut, hidden) for number in group]
    spots += [
        HuntThing(*furnisher.place(Purpose.CONTAINER), dials=d) for d in _in_groups(in_turn, locks)
    ]
    if hidden:
        spots.append(HuntThing(*furnisher.place(Purpose.SECRET), hidden, is_hidden=True))
    spots += [
        HuntThing(*furnisher.place(Purpose.CONTAINER, Purpose.CLOSET, Purpose.HOLDER), g)
        for g in shut
    ]
    spots += [
        HuntThing(*furnisher.place(Purpose.HOLDER, Purpose.CONTAINER), group) for group in held
    ]
    return tuple(sorted(spots, key=lambda spot: (spot.is_hidden, spot.slot)))
