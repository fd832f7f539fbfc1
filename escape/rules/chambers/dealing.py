"""Dealing the plans of a game of chambers."""

import random
from collections.abc import Collection, Sequence
from contextlib import suppress

from escape.rules.chambers.casting import Casting, Stale, staleness, words_in
from escape.rules.chambers.plan import ChamberPlan, ClueRef, Combination, ItemLock, Thing
from escape.rules.chambers.plotting import DOOR, KEY, RELAY, Misdeal, Node, Outline, Plot
from escape.rules.chambers.sets import SLOTS, Berth, Prop, Purpose, StageSet, stage_sets

# For each difficulty, each chamber's possible shapes.
OUTLINES: dict[str, Sequence[Sequence[Outline]]] = {
    "classic": [[Outline(((1,),), last=1, holders=2, keypads=0)]],
    "easy": [[Outline(((1,), (1,)), last=2, holders=4), Outline(((1,), (2,)), last=2, holders=4)]],
    "normal": [
        [
            Outline(((1,), (DOOR, 2), (2,)), last=3, holders=4, twists=1, buried=True),
            Outline(((1,), (DOOR, 2), (2,)), last=3, holders=4, twists=1),
            Outline(((1,), (KEY, 2), (2,)), last=3, holders=4, twists=1),
        ]
    ],
    "hard": [
        [Outline(((1,), (DOOR,), (2,)), last=3, holders=4, twists=1, buried=True)],
        [Outline(((2,), (KEY,), (3,)), last=3, holders=4, twists=2)],
    ],
}
WRONG_CODES = {"classic": None, "easy": 6, "normal": 4, "hard": 2}
# For a crew of up to so many. Bigger ones get more locks that can be worked on at once, and
# a third player needs a riddle of their own while two are at a lock for two.
CREW_THREADS: dict[int, tuple[tuple[int | str, ...], ...]] = {
    2: ((1,), (RELAY, 2), (RELAY,)),
    5: ((1,), (RELAY, 2), (RELAY,), (2,)),
    8: ((1,), (RELAY, RELAY, 2), (RELAY,), (2,)),
}
CREW_TWISTS = {"classic": 0, "easy": 0, "normal": 1, "hard": 2}


def _shapes(difficulty: str, crew: int) -> Sequence[Sequence[Outline]]:
    if crew < 2:
        return OUTLINES[difficulty]
    threads = CREW_THREADS[min((most for most in CREW_THREADS if most >= crew), default=8)]
    twists = CREW_TWISTS[difficulty]
    last = 3 if twists else 2
    return [[Outline(threads, last, holders=4, keypads=2, twists=twists, buried=2 < crew < 6)]]


def deal_plans(
    difficulty: str, setting: str, rng: random.Random, stale: Stale = (), crew: int = 1
) -> list[ChamberPlan]:
    """A fresh game, which avoids what is `stale` where it can."""
    stage = stage_sets()[setting]
    story, shapes = _freshest_first(stage.stories, stale, rng)[0], _shapes(difficulty, crew)
    places = (
        list(stage.places) if len(shapes) > 1 else _freshest_first(stage.places, stale, rng)[:1]
    )
    outlines = [rng.choice(options) for options in shapes]
    while True:
        with suppress(Misdeal):
            casting = Casting(setting, rng, stale)
            plans: list[ChamberPlan] = []
            spent: set[str] = set()
            for outline, place in zip(outlines, places, strict=True):
                casting.next_chamber(outline.keypads)
                plot = Plot(setting, stage, casting, rng, spent)
                plot.weave(outline, opening=not plans)
                names = _freshest_first(stage.things, stale, rng)
                slots = _furnish(plot.nodes, names, stage, place, spent, casting.motifs, rng)
                plans.append(_plan(setting, place, story, plot, slots, is_sequel=bool(plans)))
            return plans


def _freshest_first(names: Collection[str], stale: Stale, rng: random.Random) -> list[str]:
    return sorted(rng.sample(list(names), len(names)), key=lambda name: staleness(name, stale))


def _misleads(prop: Prop, motifs: set[str]) -> bool:
    """Whether a thing's own words have a lock's motif in them, which would be a red herring."""
    return not motifs.isdisjoint(words_in(f"{prop.name} {prop.look} {prop.opens}"))


def _furnish(
    nodes: list[Node],
    names: list[str],
    stage: StageSet,
    place: str,
    spent: set[str],
    motifs: set[str],
    rng: random.Random,
) -> dict[Node, int]:
    """Give each node the first of the names that suits it, and a slot."""
    free: dict[Berth, list[int]] = {berth: [] for berth in Berth}
    for slot in rng.sample(range(len(SLOTS)), len(SLOTS)):
        free[SLOTS[slot]].append(slot)
    slots = {}
    for node in sorted(nodes, key=lambda node: (not node.name, node.purpose is Purpose.HOLDER)):
        if node.purpose is Purpose.EXIT:
            node.name = stage.places[place].exit
        suitable = (
            name
            for name in names
            if (prop := stage.things[name]).purpose is node.purpose
            and name not in spent
            and free[prop.berth]
            and not _misleads(prop, motifs)
        )
        node.name = node.name or next(suitable, "")
        if not node.name:
            raise Misdeal
        prop = stage.things[node.name]
        if not (spaces := free[prop.berth]) or (
            _misleads(prop, motifs) and node.purpose is not Purpose.FIXTURE
        ):
            raise Misdeal
        spent.add(node.name)
        slots[node] = spaces.pop()
    return slots


def _plan(
    setting: str, place: str, story: str, plot: Plot, slots: dict[Node, int], *, is_sequel: bool
) -> ChamberPlan:
    nodes = sorted(slots, key=lambda node: (node.behind is not None, slots[node]))
    index = {node: number for number, node in enumerate(nodes)}
    things = [
        Thing(
            node.name,
            slots[node],
            node.lock,
            tuple([ClueRef(index[lock], part) for lock, part in node.clues]),
            tuple(node.items),
            index[node.behind] if node.behind else None,
        )
        for node in nodes
    ]
    items = stage_sets()[setting].items
    needed = [node.lock.item for node in nodes if isinstance(node.lock, ItemLock)]
    combinations = [
        Combination(items[name].made_of, name) for name in needed if items[name].made_of
    ]
    locks = tuple([index[node] for node in plot.locks])
    return ChamberPlan(setting, place, story, tuple(things), locks, tuple(combinations), is_sequel)
