"""A sample of what `scripts.prove_chambers` checks on ten thousand deals."""

import random
import statistics
from collections import Counter

import pytest
from msgspec.structs import replace

from escape.rules.chambers import searching
from escape.rules.chambers.plan import CodeLock, ItemLock
from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.riddles import riddles
from escape.rules.chambers.sets import SLOTS, stage_sets
from escape.rules.chambers.state import Act
from escape.rules.games import engine
from escape.rules.games.solver import right_input
from escape.rules.games.state import Outcome
from escape.rules.rooms.origins import DIFFICULTIES
from tests.support.chambers import chamber_game, keyed, prove, random_code

TABLE = {"classic": (2, 10, None), "easy": (3, 18, 6), "normal": (5, 30, 4), "hard": (8, 50, 2)}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_every_deal_keeps_its_promises_at_the_size_advertised(difficulty):
    locks, presses, wrong_codes = TABLE[difficulty]
    games = [chamber_game(difficulty, seed) for seed in range(60)]
    taken = [prove(game, random.Random(1)) for game in games]
    assert statistics.median(taken) == pytest.approx(presses, rel=0.15)
    assert {(game.room.locks, game.room.slack) for game in games} == {(locks, wrong_codes)}


def test_the_proof_fails_on_a_chamber_that_is_unfair():
    game = chamber_game("easy", 1)
    plan = game.here.plan
    holder = next(n for n, thing in enumerate(plan.things) if thing.clues and not thing.lock)
    things = [replace(t, clues=()) if n == holder else t for n, t in enumerate(plan.things)]
    scenes = game.room.scenes | {game.scene: replace(game.here, plan=replace(plan, things=things))}
    with pytest.raises((AssertionError, StopIteration)):
        prove(replace(game, room=replace(game.room, scenes=scenes)), random.Random(1))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_game_has_its_shape(difficulty):
    for seed in range(100):
        plans = chamber_game(difficulty, seed).room.chambers
        kinds = [kind for plan in plans for kind in plan.riddles]
        names = [thing.name for plan in plans for thing in plan.things]
        assert (len(set(kinds)), len(set(names))) == (len(kinds), len(names))
        first = plans[0].things[plans[0].locks[0]].lock
        assert (riddles()[first.riddle].level, first.twist) == (1, "")
        for plan in plans:
            props = stage_sets()[plan.setting].things
            assert 6 <= len({thing.slot for thing in plan.things}) == len(plan.things) <= 15
            assert all(SLOTS[thing.slot] is props[thing.name].berth for thing in plan.things)
            feeders = [t for t in plan.things if plan.exit in (clue.thing for clue in t.clues)]
            ways = [(isinstance(t.lock, ItemLock), t.behind is not None) for t in feeders]
            assert sorted(ways) == [(False, False), (False, True), (True, False)]


def test_the_way_out_needs_every_other_lock():
    for seed in range(30):
        game = chamber_game("normal", seed)
        while (search := game.search) and not search.is_over:
            found = {clue.part for clue in search.notebook if clue.thing == game.here.plan.exit}
            assert game.opened == 4 or not found >= {0, 1, 2}
            game = engine.advance(game, right_input(game))


def test_all_the_riddles_things_and_stories_get_dealt():
    games = (chamber_game(level, seed) for seed in range(200) for level in ("classic", "hard"))
    plans = [plan for game in games for plan in game.room.chambers]
    assert {kind for plan in plans for kind in plan.riddles} == set(riddles())
    assert (len(riddles()) >= 10, {r.code for r in riddles().values()}) == (True, set(CodeKind))
    for setting, stage in stage_sets().items():
        own = [plan for plan in plans if plan.setting == setting]
        assert {thing.name for plan in own for thing in plan.things} == set(stage.things)
        assert {plan.story for plan in own} == set(stage.stories)


@pytest.mark.parametrize("difficulty", ["easy", "normal"])
def test_the_next_game_avoids_the_last_ones_riddles(difficulty):
    last = []
    for seed in range(100):
        (plan,) = chamber_game(difficulty, seed, "manor", [last]).room.chambers
        assert not {plan.story, *plan.riddles} & set(last)
        last = plan.memorable


def test_pressing_everything_and_guessing_seldom_escapes():
    rng, outcomes = random.Random(1), Counter()
    for seed in range(300):
        game = chamber_game("easy", seed)
        while not game.outcome:
            move = right_input(game)  # for the searching, which is free
            if game.search.at_lock and not (isinstance(move, Act) and move.deed == "look"):
                game = keyed(game, random_code(game, rng))
            else:
                game = engine.advance(game, move)
        outcomes[game.outcome] += 1
    assert outcomes[Outcome.WON] < 3 < outcomes[Outcome.LOST]


def test_two_players_of_one_plan_seldom_share_a_code():
    shared = Counter()
    for seed in range(300):
        plan = chamber_game("normal", seed).here.plan
        one, other = (searching.begin(plan, "a", random.Random(f"{seed} {n}")) for n in range(2))
        for mine, theirs in zip(one.latches, other.latches, strict=True):
            if isinstance(plan.things[mine.thing].lock, CodeLock):
                shared[mine.code == theirs.code] += 1
    assert shared[True] / shared.total() < 0.02
