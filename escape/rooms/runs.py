"""Generated rooms: a run of doors, one after another."""

import random
from collections.abc import Sequence

from escape.doors.guess import MOST_BUTTONS, GuessDoor, TypedGuessDoor
from escape.doors.registry import CLASSIC, Kind
from escape.errors import Refusal
from escape.rooms.model import DoorScene, Ending, Room, Scene
from escape.scenery import SETTINGS
from escape.wording import quote

Plan = Sequence[tuple[Kind, int]]

CLASSIC_DOORS = 3


def run_of(plan: Plan, setting: str, difficulty: str, slack: int | None = None) -> Room:
    """A room of these kinds and sizes, in order."""
    names = [*(str(number) for number in range(1, len(plan) + 1)), "out"]
    scenes: dict[str, Scene] = {
        name: DoorScene(door.kind, size, then)
        for (door, size), name, then in zip(plan, names, names[1:], strict=False)
    }
    scenes["out"] = Ending(won=True)
    return Room(SETTINGS[setting].name, scenes, setting, difficulty, slack)


def draw_run(difficulty: str, rng: random.Random) -> Room:
    """A fresh plan at this difficulty."""
    if difficulty != "classic":
        raise Refusal(f"There is no difficulty called {quote(difficulty)}.")
    plan = [(door, 1) for door in rng.choices(CLASSIC, k=CLASSIC_DOORS)]
    return run_of(plan, rng.choice(list(SETTINGS)), difficulty)


def guess_room(highest: int, rng: random.Random) -> Room:
    """The secret number, as a room of one door."""
    door = GuessDoor if highest <= MOST_BUTTONS else TypedGuessDoor
    return run_of([(door, highest)], rng.choice(list(SETTINGS)), "guess")
