import random

import pytest

from escape import ComboDoor
from escape.common.errors import BadInput, Refusal
from escape.rules.doors.registry import CLASSIC
from escape.rules.games import engine
from escape.rules.games.state import Call, Outcome
from escape.rules.rooms.runs import draw_run
from escape.screens.game import game_screen
from escape.storage.codec import dump
from tests.support.rules import after, game_at, words


def test_classic_is_any_three_of_the_five_with_repeats():
    plans = {
        tuple(door.kind for door in draw_run("classic", random.Random(seed)).doors)
        for seed in range(2000)
    }
    assert len(plans) == 5**3
    assert {kind for plan in plans for kind in plan} == {door.kind for door in CLASSIC}


def test_classic_cannot_be_lost():
    rng = random.Random(0)
    for seed in range(100):
        game = engine.start(draw_run("classic", rng), seed)
        while not game.outcome:
            game = engine.advance(game, rng.randint(1, len(engine.options(game))))
        assert (game.outcome, game.opened) == (Outcome.WON, 3)


def test_a_move_leaves_the_old_state_alone():
    game = game_at(ComboDoor, 7)
    before = dump(game)
    assert after(game, 3, 7).outcome is Outcome.WON
    assert dump(game) == before


@pytest.mark.parametrize("move", [0, 11, "7"])
def test_a_move_that_the_door_does_not_offer_is_bad_input(move):
    with pytest.raises(BadInput):
        engine.advance(game_at(ComboDoor, 7), move)


@pytest.mark.parametrize("last", [7, Call.GIVE_UP])
def test_a_finished_game_takes_no_move(last):
    with pytest.raises(Refusal, match="over"):
        after(game_at(ComboDoor, 7), last, 1)


def test_the_screen_lists_earlier_moves_and_tells_the_latest():
    shown = words(game_screen(after(game_at(ComboDoor, 7), 2, 9, 5), 0))
    assert "door\nYou turn the dial to 5. Too low.\n" in shown
    assert "Dial 2 → Too low.\nDial 9 → Too high." in shown


def test_a_move_made_again_and_again_pushes_no_clue_off_the_screen():
    shown = words(game_screen(after(game_at(ComboDoor, 7), 9, *[1] * 500), 0))
    assert (shown.count("Dial 1"), shown.count("Dial 9")) == (1, 1)
