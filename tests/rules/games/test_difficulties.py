import math
import random
from itertools import permutations

import pytest

from escape.rules.doors.registry import CLASSIC, KINDS, PUZZLES
from escape.rules.games import engine
from escape.rules.games.state import Outcome
from escape.rules.rooms.origins import DIFFICULTIES
from escape.rules.rooms.runs import LEVELS, draw_run, run_of
from escape.screens.debrief import debrief_pages, debrief_screen
from tests.support.rules import solved
from tests.support.sizes import aimless_input


def mashed(game, rng):
    while not game.outcome:
        game = engine.advance(game, aimless_input(game.visit.door, rng))
    return game


def test_there_are_twelve_kinds_and_all_are_dealt():
    rooms = [draw_run(level, random.Random(seed)) for level in LEVELS for seed in range(40)]
    assert len({door.kind for room in rooms for door in room.doors}) == len(CLASSIC + PUZZLES)
    assert len(CLASSIC + PUZZLES) >= 12
    assert len({room.setting for room in rooms}) == 5


def test_harder_means_more_doors_and_less_slack():
    games = [engine.start(draw_run(level, random.Random(1)), 1) for level in LEVELS]
    budgets = [sum(KINDS[d.kind].budget(d.size) for d in game.room.doors) for game in games]
    assert [len(game.room.doors) for game in games] == [4, 5, 6]
    assert [game.torch - sum_ for game, sum_ in zip(games, budgets, strict=True)] == [10, 7, 4]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_sound_play_earns_every_star(difficulty):
    for seed in range(30):
        game = solved(engine.start(draw_run(difficulty, random.Random(seed)), seed))
        assert (game.outcome, game.stars) == (Outcome.WON, game.possible_stars)


def test_random_pressing_loses_on_the_easiest_hard_plan():
    rng, level = random.Random(1), LEVELS["hard"]

    def chance(kind, size):
        """Of opening one door by mashing, given all of the slack."""
        room = run_of([(kind, size)], "tomb", "hard", level.slack)
        return sum(mashed(engine.start(room, n), rng).opened for n in range(60)) / 60

    chances = {(kind, size): chance(kind, size) for kind in PUZZLES for size in set(level.sizes)}
    plans = (list(zip(kinds, level.sizes, strict=True)) for kinds in permutations(PUZZLES, 6))
    easiest = max(plans, key=lambda plan: math.prod(chances[door] + 0.01 for door in plan))
    room = run_of(easiest, "tomb", "hard", level.slack)
    wins = sum(mashed(engine.start(room, n), rng).outcome is Outcome.WON for n in range(300))
    assert wins <= 3


@pytest.mark.parametrize("difficulty", LEVELS)
def test_every_slip_of_a_mashed_game_has_a_page_with_another_move(difficulty):
    rng = random.Random(2)
    for seed in range(10):
        game = mashed(engine.start(draw_run(difficulty, rng), seed), rng)
        assert game.slips
        for page in range(1, debrief_pages(game)):
            tried, better = (b.plain.split("\n")[1] for b in debrief_screen(game, page).blocks[-2:])
            assert not better.startswith(tried.split(" → ")[0] + ".")
