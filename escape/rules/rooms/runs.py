"""Generated rooms: a run of doors, or of chambers, one after another."""

import random
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Literal, NamedTuple

from escape.rules.chambers.casting import Stale
from escape.rules.chambers.dealing import WRONG_CODES, deal_plans
from escape.rules.chambers.sets import stage_sets
from escape.rules.doors.guess import MOST_BUTTONS, GuessDoor, TypedGuessDoor
from escape.rules.doors.registry import CLASSIC, PUZZLES, Kind
from escape.rules.doors.split.kinds import SPLIT
from escape.rules.rooms.model import Chamber, Difficulty, DoorScene, Ending, Room, Scene
from escape.rules.scenery import SETTINGS

Plan = Sequence[tuple[Kind, int]]


class Level(NamedTuple):
    """How a difficulty that can be lost is dealt. No kind comes twice."""

    warm_ups: int  # classic doors, which come first
    sizes: tuple[int, ...]  # of the puzzles that follow
    slack: int


CLASSIC_DOORS = 3
LEVELS = {
    "easy": Level(warm_ups=2, sizes=(1, 1), slack=10),
    "normal": Level(warm_ups=1, sizes=(1, 2, 2, 2), slack=7),
    "hard": Level(warm_ups=0, sizes=(3, 3, 3, 3, 3, 3), slack=4),
}
# The number of split locks, and the wrong tries that the torch allows.
SPLIT_LEVELS = {"classic": (3, None), "easy": (3, 4), "normal": (4, 2), "hard": (6, 1)}


def run_of(
    plan: Plan, setting: str, difficulty: Literal[Difficulty, "guess"], slack: int | None = None
) -> Room:
    """A room of these kinds and sizes, in order."""
    names = [*(str(number) for number in range(1, len(plan) + 1)), "out"]
    scenes: dict[str, Scene] = {
        name: DoorScene(door.kind, size, then)
        for (door, size), name, then in zip(plan, names, names[1:], strict=False)
    }
    scenes["out"] = Ending(won=True)
    return Room(SETTINGS[setting].name, scenes, setting, difficulty, slack)


def draw_run(difficulty: Difficulty, rng: random.Random) -> Room:
    """A fresh plan at this difficulty."""
    setting = rng.choice(list(SETTINGS))
    if (level := LEVELS.get(difficulty)) is None:
        return run_of(
            [(door, 1) for door in rng.choices(CLASSIC, k=CLASSIC_DOORS)], setting, difficulty
        )
    plan = [(door, 1) for door in rng.sample(CLASSIC, level.warm_ups)]
    plan += zip(rng.sample(PUZZLES, len(level.sizes)), level.sizes, strict=True)
    return run_of(plan, setting, difficulty, level.slack)


def split_run(difficulty: Difficulty, players: int, rng: random.Random) -> Room:
    """Locks whose clues are shared out among this many players, with the kinds in rotation."""
    locks, slack = SPLIT_LEVELS[difficulty]
    kinds = islice(cycle(rng.sample(SPLIT, len(SPLIT))), locks)
    return run_of(
        [(kind, players) for kind in kinds], rng.choice(list(SETTINGS)), difficulty, slack
    )


def guess_room(highest: int, rng: random.Random) -> Room:
    """The secret number, as a room of one door."""
    door = GuessDoor if highest <= MOST_BUTTONS else TypedGuessDoor
    return run_of([(door, highest)], rng.choice(list(SETTINGS)), "guess")


def draw_chambers(
    difficulty: Difficulty,
    setting: str | None,
    rng: random.Random,
    stale: Stale = (),
    crew: int = 1,
) -> Room:
    """Fresh chambers, in any setting unless one is given, avoiding what is `stale`."""
    setting = setting or rng.choice(list(stage_sets()))
    plans = deal_plans(difficulty, setting, rng, stale, crew)
    names = [*(plan.place for plan in plans), "out"]
    scenes: dict[str, Scene] = {
        plan.place: Chamber(plan, then) for plan, then in zip(plans, names[1:], strict=True)
    }
    scenes["out"] = Ending(won=True)
    title = stage_sets()[setting].stories[plans[0].story].title
    return Room(title, scenes, setting, difficulty, WRONG_CODES[difficulty])
