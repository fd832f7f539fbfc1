import random
from collections import Counter

import pytest

from escape.rules.chambers.crew import Company
from escape.rules.chambers.plan import RelayLock
from escape.rules.chambers.relays import relays
from escape.rules.games import engine, together
from escape.rules.games.state import Outcome
from escape.rules.rooms.runs import draw_chambers
from tests.support.chambers import workable
from tests.support.crews import next_move


@pytest.mark.parametrize("relay", relays().values(), ids=relays())
def test_neither_half_tells_which_key_is_right(relay):
    rng = random.Random(1)
    for _ in range(20):
        panel, page = relay.draw_panel(rng), relay.draw_page(rng)
        operator = Counter(relay.answer(panel, relay.draw_page(rng)) for _ in range(400))
        panels = (relay.draw_panel(rng) for _ in range(400))
        reader = Counter(relay.answer(other, page) for other in panels)
        for guesses in (operator, reader):
            assert len(guesses) == len(relay.keys(panel)) >= 4
            assert max(guesses.values()) < 140


def crew_game(size, seed, difficulty="normal"):
    return engine.start(draw_chambers(difficulty, None, random.Random(seed), crew=size), seed)


@pytest.mark.parametrize("difficulty", ["classic", "easy", "normal", "hard"])
@pytest.mark.parametrize("size", [2, 4, 8])
def test_a_crew_gets_out_whoever_presses_when(size, difficulty):
    for seed in range(8):
        game, rng, seats = (
            crew_game(size, seed, difficulty),
            random.Random(seed),
            range(1, size + 1),
        )
        locks = [t.lock.kind for t in game.here.plan.things if isinstance(t.lock, RelayLock)]
        assert len(locks) == len(set(locks)) >= 2
        assert len(game.here.plan.things) <= 15
        for _ in range(3000):
            seat = rng.choice(seats)
            if not game.outcome and (move := next_move(game, seat)):
                mates = tuple(other for other in seats if other != seat)
                game = together.advance(game, move, Company(seat, mates, 1.0, 1.0))
        assert (game.outcome, game.slips) == (Outcome.WON, 0)


def test_a_bigger_crew_has_more_locks_to_work_on_at_once():
    games = (crew_game(size, 1) for size in (2, 3, 8))
    small, middling, large = (len(workable(g.here.plan, g.search)) for g in games)
    assert 3 <= small < middling < large
