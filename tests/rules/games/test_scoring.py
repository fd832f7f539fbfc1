"""Slips, stars, hints and the torch."""

from itertools import permutations

import pytest

from escape import BasicDoor, CodeDoor, ComboDoor, DeadboltDoor, LockedDoor
from escape.common.errors import BadInput
from escape.rules.games import engine
from escape.rules.games.state import Call, Outcome
from escape.rules.rooms.runs import run_of
from escape.screens.controls import Verb
from escape.screens.debrief import debrief_pages, debrief_screen
from escape.screens.game import game_screen
from tests.support.rules import after, best_input, game_at, labels, words


@pytest.mark.parametrize(
    ("kind", "secret", "moves", "slips"),
    [
        (BasicDoor, 2, [1, 2], ()),  # bad luck
        (BasicDoor, 2, [1, 1, 2], (1,)),
        (DeadboltDoor, 2, [1, 2, 1], ()),
        (DeadboltDoor, 3, [1, 1, 2, 1], (1,)),
        (ComboDoor, 10, [3, 7, 9, 10], ()),  # not the solver's line, but it leaves 7, 3, 1
        (ComboDoor, 10, [2, 6, 8, 9, 10], (0,)),  # 8 left needs 4 more; careful after that
        (ComboDoor, 1, [2, 1], ()),  # the same risk, but it came off
        (ComboDoor, 10, [5, 5, 5, 8, 9, 10], (1,)),  # the same mistake again
        (ComboDoor, 10, [5, 5, 4, 8, 9, 10], (1, 2)),
        (CodeDoor, 0b110, [1, 1, 2, 3], ()),
    ],
)
def test_slips(kind, secret, moves, slips):
    game = after(game_at(kind, secret), *moves)
    assert (game.outcome, game.visits[0].slips) == (Outcome.WON, slips)
    assert game.stars == 3 - len(slips)


def test_every_order_of_searching_is_sound():
    for order in permutations((1, 2, 3)):
        assert after(game_at(LockedDoor, order[-1]), *order).stars == 3


def test_hints_come_in_three_steps_and_show_their_cost():
    game, seen = after(game_at(ComboDoor, 9, slack=0), 5), []
    for _ in range(3):
        seen += labels(game_screen(game, 0), Verb.HINT)
        game = after(game, Call.HINT)
        seen.append(words(game_screen(game, 0)).rsplit("💡 ", 1)[1].split(".")[0])
    assert seen == [
        *("Hint (−1 ★)", "Your clues fence the number in"),
        *("Hint (−1 ★)", "The number is from 6 to 10"),
        *("Hint (−1 ★)", "A good move: Dial 8"),
    ]
    assert (game.torch, labels(game_screen(game, 0), Verb.HINT)) == (3, ["No hint"])
    with pytest.raises(BadInput):
        after(game, Call.HINT)
    assert "A good move: Dial 9" in words(game_screen(after(game, 8), 0))
    assert after(game, 9).stars == 0


def test_a_hint_is_free_when_no_star_is_left():
    game = after(game_at(ComboDoor, 9), 5, 4, 3, 2)
    assert labels(game_screen(game, 0), Verb.HINT) == ["Hint (free)"]
    assert after(game, Call.HINT, 9).stars == 0


def test_the_last_move_of_the_torch_can_win_or_lose():
    game = after(game_at(ComboDoor, 7, slack=1), 1, 1, 1, 1)
    assert "1 move left" in words(game_screen(game, 0))
    assert after(game, 7).outcome is Outcome.WON
    lost = game_screen(after(game, 8), 0)
    assert lost.title == "Game over"
    assert "The number was 7." in words(lost)


def test_a_torch_that_dies_between_doors_loses_the_game():
    game = engine.start(run_of([(BasicDoor, 1)] * 2, "tomb", "easy", slack=0), seed=1)
    wrong = 3 - game.visit.door.state.secret
    game = after(game, wrong, wrong, wrong)
    game = after(game, best_input(game))
    assert (game.outcome, game.opened) == (Outcome.LOST, 1)


def test_the_debrief_shows_what_was_known_and_a_better_move():
    game = after(game_at(ComboDoor, 9), 5, 3, 8, 9)
    assert debrief_pages(game) == 2
    assert "4 moves (budget 4), 1 slip" in words(debrief_screen(game, 0))
    page = words(debrief_screen(game, 1))
    for part in ("door 1, move 2", "from 6 to 10", "Dial 3 → Too low.", "A better move\nDial 8."):
        assert part in page
    assert debrief_screen(game, 99) == debrief_screen(game, 1)


def test_a_clean_game_is_praised():
    assert "no slips" in words(debrief_screen(after(game_at(ComboDoor, 8), 5, 8), 0))


def test_a_slip_is_named_when_it_happens_and_bad_luck_is_not():
    game = game_at(BasicDoor, 2)
    shown = [words(game_screen(after(game, *[1] * moves), 0)) for moves in (1, 2)]
    assert ["slip" in screen for screen in shown] == [False, True]


def test_the_code_door_lists_patterns_and_not_keys():
    shown = words(game_screen(after(game_at(CodeDoor, 0b110), 1, 2, 3), 0))
    assert "X O O → 0 characters are right.\nX X O → 1 character is right." in shown
