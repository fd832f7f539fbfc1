"""Every kind of door on the screens that a player meets: arriving, fumbling and taking hints."""

import random

from escape.rules.doors.basic import BasicDoor
from escape.rules.doors.panel import Picker, Touch
from escape.rules.doors.puzzle import TextPuzzle
from escape.rules.games import engine
from escape.rules.games.hints import next_hint
from escape.rules.games.solver import right_input
from escape.rules.games.state import Call
from escape.rules.rooms.runs import run_of
from escape.rules.scenery import SETTINGS
from tests.support.sizes import aimless_input


def fumble(door, rng):
    """Anything that the panel offers."""
    if isinstance(door, TextPuzzle):
        return aimless_input(door, rng)
    panel, entries = door.panel(), []
    for row in (*panel.rows, panel.actions):
        if isinstance(row, Picker):
            many = 1 if row.most is None else rng.randint(1, min(3, row.most))
            entries.append(Touch(row.gesture, tuple(rng.sample(list(dict(row.entries)), many))))
        else:
            entries += [key.entry for key in row if key.enabled]
    return rng.choice(entries)


def door_games(kind, size, seed):
    """A game at each press. Odd seeds meet the door second, and even ones first."""
    rng, settings = random.Random(seed), list(SETTINGS)
    plan = [(BasicDoor, 1), (kind, size)] if seed % 2 else [(kind, size), (BasicDoor, 1)]
    game = engine.start(run_of(plan, settings[seed % len(settings)], "hard", 4), seed)
    while len(game.visits) < 1 + seed % 2:
        game = engine.advance(game, right_input(game))
    stop = game.stops
    for presses in range(60):
        if game.outcome or game.stops != stop:
            return
        yield game
        if presses % 4 == 3 and next_hint(game):
            move = Call.HINT
        else:
            move = fumble(game.door, rng) if rng.random() < 0.7 else right_input(game)
        game = engine.advance(game, move)
