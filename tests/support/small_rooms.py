"""Rooms for testing the checker, and a brute force that shares none of its shortcuts."""

import random
from collections import defaultdict
from fractions import Fraction

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.content.roomfile.room import read_room
from escape.rules.rooms import steps
from escape.rules.rooms.conditions import holds
from escape.rules.rooms.model import (
    Ask,
    Chance,
    Counter,
    DoorScene,
    Ending,
    Fork,
    Line,
    Menu,
    Question,
    Quiz,
    Room,
    Way,
    ways_of,
)

# Random rooms compare with 0 to 3 and with "a" and "b" only, so these leave no case out.
EVERY_INPUT = {
    "integer": [str(number) for number in range(-1, 5)],
    "decimal": [str(Fraction(halves, 2)) for halves in range(-1, 8)],
    "text": ["A", "b.", "z"],
}
WIN = '\n[scenes.out]\nending = "win"\n'
LOSE = '\n[scenes.dead]\nending = "lose"\n'


def draft_of(body):
    return read_room(f'format = 1\ntitle = "Test"\n{body}'.encode())


def room_of(body):
    draft = draft_of(body)
    assert draft.faults == ()
    return draft.room


def switches(number, last='{ label = "Leave", if = "ALL", to = "out" }'):
    """The file of a hall with this many switches, and so 2 ** number states."""
    names = [f"s{index}" for index in range(number)]
    choices = "".join(f'{{ label = "{n}", set = "{n}", to = "hall" }},\n' for n in names)
    last = last.replace("ALL", " and ".join(names))
    return f"flags = {names}\n[scenes.hall]\nchoices = [\n{choices}{last}]\n{WIN}"


def random_room(seed):
    """Few rooms are sound by chance, so every other one has its unused parts cut out."""
    room = _any_room(seed)
    if seed % 2:
        return room
    brute, scenes = BruteForce(room), {}
    for name, scene in room.scenes.items():
        if name in brute.reached:
            ways = [w for i, w in enumerate(getattr(scene, "ways", ())) if (name, i) in brute.used]
            scenes[name] = replace(scene, ways=tuple(ways)) if ways else scene
    asks = any(isinstance(scene, Ask) for scene in scenes.values())
    return replace(room, scenes=scenes) if asks and not brute.stuck else room


def _any_room(seed):
    rng = random.Random(seed)
    names = [f"s{index}" for index in range(rng.randint(2, 5))] + ["out", "dead"]
    kind = rng.choice(list(EVERY_INPUT))

    def condition(depth=0):
        if depth < 2 and rng.random() < 0.3:
            return f"({condition(depth + 1)} {rng.choice(['and', 'or'])} {condition(depth + 1)})"
        symbol = rng.choice(["==", "!=", "<", "<=", ">", ">="])
        typed = f"x {symbol} {rng.randint(0, 3)}"
        if kind == "text":
            typed = f"x {rng.choice(['==', '!='])} '{rng.choice('ab')}'"
        counted = f"water {symbol} {rng.randint(0, 2)}"
        return rng.choice(["", "not "]) + rng.choice(["lit", "rope", counted, typed, typed])

    def effects():
        every = {"lit": rng.random() < 0.6, "rope": rng.random() < 0.6}
        every["water"] = rng.choice([-1, 1])
        return {name: change for name, change in every.items() if rng.random() < 0.3}

    def ways(listing=False):
        return tuple(
            Way(
                rng.choice(names),
                f"Way {index}",
                condition() if rng.random() < 0.55 else "",
                (rng.choice("ab"),) if listing and rng.random() < 0.5 else (),
                effects=effects(),
            )
            for index in range(rng.randint(1, 3))
        )

    def scene(shape):
        shared = {"effects": effects(), "text": "{x}" if rng.random() < 0.1 else ""}
        if shape is Ask:
            bounds = [None if kind == "text" else rng.choice([None, end]) for end in "03"]
            return Ask(kind, "x", ways(kind == "text"), *bounds, **shared)
        if shape is DoorScene:
            return DoorScene("locked", 1, rng.choice(names), **shared)
        if shape is Quiz:
            question = Question("Which?", ("This", "That"), (0,))
            return Quiz((question,), rng.choice(names), rng.choice(names), **shared)
        return shape(ways(), **shared)

    shapes = rng.choices([Menu, Ask, Fork, Chance, DoorScene, Quiz], [8, 2, 3, 3, 1, 1], k=5)
    shapes[rng.choice([0, 0, 1])] = Ask
    scenes = {name: scene(shape) for name, shape in zip(names[:-2], shapes, strict=False)}
    scenes["out"] = Ending(True, (Line("Well done", condition() if seed % 2 else ""),))
    scenes["dead"] = Ending(False)
    counters = {"water": Counter(1, 0, 2)}
    return Room("Random", scenes, flags=("lit",), items=("rope",), counters=counters)


class BruteForce:
    """Tries every input and keeps every fact."""

    def __init__(self, room):
        self.room, self.onward = room, {}
        self.used, self.stuck, self.refused = set(), set(), defaultdict(set)
        waiting = [self._entered(room.start, steps.start_facts(room))]
        while waiting:
            if (state := waiting.pop()) not in self.onward:
                self.onward[state] = set(self._steps(state[0], dict(state[1])))
                waiting += self.onward[state]
        self.reached = {name for name, _ in self.onward}
        self.winning = self.leading_to({state for state in self.onward if state[0] == "out"})
        stopping = self.leading_to({state for state, after in self.onward.items() if not after})
        self.looping = {name for name, _ in self.onward.keys() - stopping}

    def leading_to(self, states):
        while more := {s for s, after in self.onward.items() if after & states} - states:
            states = states | more
        return states

    def _entered(self, name, facts):
        facts = steps.changed(self.room, facts, self.room.scenes[name].effects)
        return name, frozenset(facts.items())

    def _steps(self, name, facts):
        scene = self.room.scenes[name]
        if isinstance(scene, Ending):
            self.used |= {(name, i) for i, r in enumerate(scene.results) if holds(r.when, facts)}
            return
        ways = ways_of(scene)
        taken = [(facts, way) for way in ways if holds(way.when, facts)]
        if isinstance(scene, Ask):
            taken = list(self._answers(name, scene, facts))
        if not taken:
            self.stuck.add(name)
        for after, way in taken[:1] if isinstance(scene, Fork) else taken:
            self.used.add((name, ways.index(way)))
            yield self._entered(way.to, steps.changed(self.room, after, way.effects))

    def _answers(self, name, scene, facts):
        for typed in EVERY_INPUT[scene.kind]:
            try:
                yield steps.answer(scene, facts, typed)
            except BadInput as error:
                if scene.kind != "text" and "leads nowhere" in str(error):
                    self.refused[name].add(typed)
