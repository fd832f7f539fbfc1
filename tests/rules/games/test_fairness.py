"""One mistake counts once, a slip is named, and luck is not praised."""

import random

import pytest
from msgspec.structs import replace

from escape.rules.doors.jugs import LARGEST, JugsDoor, Task, _tasks
from escape.rules.doors.lights import LightsDoor
from escape.rules.doors.panel import RESTART, TRY, Gesture, Touch
from escape.rules.doors.registry import CLASSIC, KINDS
from escape.rules.games import engine
from escape.rules.games.state import Call, Outcome, Terms
from escape.rules.rooms.runs import draw_run, run_of
from escape.screens.game import game_screen
from tests.support.door_screens import fumble
from tests.support.rules import after, game_at, solved, words
from tests.support.sizes import KINDS_AND_SIZES


def one_door(kind, size, seed=0, slack=4, **terms):
    return engine.start(run_of([(kind, size)], "manor", "hard", slack), seed, Terms(**terms))


def at_jugs(task, size, slack=4):
    game = one_door(JugsDoor, size, slack=slack)
    door = JugsDoor.restore(replace(game.visit.door.state, face=task))
    return game.with_visit(replace(game.visit, door=door))


def pour_on(game, source):
    """Refill one jug when it is dry, empty the other when it is full, and otherwise pour."""
    while not game.outcome:
        door, sink = game.visit.door, 1 - source
        levels = door.position()
        if not levels[source]:
            game = after(game, 1 + source)
        else:
            is_full = levels[sink] == door.state.face.capacities[sink]
            game = after(game, 5 + sink if is_full else 3 + source)
    return game


def test_the_long_way_round_the_jugs_is_one_slip():
    game = pour_on(at_jugs(Task((9, 11), 4), 2), source=0)
    assert (game.outcome, game.slips, game.stars, game.moves) == (Outcome.WON, 1, 2, 30)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_either_way_round_any_jugs_wins_with_one_spare_move(size):
    for task in _tasks(LARGEST[size - 1], JugsDoor.budget(size)):
        games = [pour_on(at_jugs(task, size, slack=1), source) for source in (0, 1)]
        assert {(game.outcome, game.slips) for game in games} == {("won", 0), ("won", 1)}, task


@pytest.mark.parametrize("kind", [JugsDoor, LightsDoor])
def test_starting_again_is_free_and_so_is_the_way_back(kind):
    start = one_door(kind, 3, slack=0)
    game = start
    for _ in range(2):
        game = after(game, game.visit.door.best_move() + 1)
    game = after(game, RESTART)
    assert "cost you nothing" in words(game_screen(game, 0))
    assert game.visit.door.position() == start.visit.door.position()
    assert (solved(game).outcome, solved(game).stars) == (Outcome.WON, 3)


def test_wandering_among_the_lamps_counts_once_for_a_while_and_burns_the_torch():
    game = one_door(LightsDoor, 3, slack=2)
    wrong = [n for n in range(1, 13) if after(game, n).slips]
    assert [after(game, *wrong[:moves]).slips for moves in (1, 4, 5)] == [1, 1, 2]
    game = after(game, *wrong[:5])
    assert game.torch == 1
    assert after(game, wrong[5]).outcome is Outcome.LOST
    assert after(game, RESTART).torch == 1


def test_a_student_who_wanders_can_pass_the_door():
    game = one_door(LightsDoor, 2, forgiving=True)
    wrong = [n for n in range(1, 10) if after(game, n).slips]
    assert [after(game, *wrong[:moves]).may_pass for moves in (5, 6)] == [False, True]


@pytest.mark.parametrize(("kind", "size"), KINDS_AND_SIZES)
def test_sound_play_after_a_first_slip_adds_none_and_the_slip_is_named(kind, size):
    for seed in range(6):
        game, rng = one_door(kind, size, seed, slack=None), random.Random(seed)
        while not (game.slips or game.outcome):
            game = after(game, fumble(game.door, rng))
        if game.slips:
            assert f"A slip. {game.door.fault()}" in words(game_screen(game, 0))
        assert solved(game).slips == game.slips


def weigh(left, right):
    return Touch(Gesture.LEFT, left), Touch(Gesture.RIGHT, right), TRY


@pytest.mark.parametrize(
    ("kind", "secret", "moves", "said"),
    [
        ("locked", 3, (1, 1), "You had already looked there."),
        ("deadbolt", 3, (1, 1), "this bolt was unlocked"),
        ("combo", 9, (5, 3), "already ruled out that number"),
        ("combo", 9, (1,), "nearer the middle"),
        ("code", 0b111, (1, 2, 2), "this character was right"),
        ("pegs", (4, 3, 2), (1, 2, 3) * 2, "did not fit your earlier clues"),
        ("scales", 7, weigh((1,), (2,)), "Three even groups"),
        ("scales", 7, (Touch(Gesture.OFFER, (1,)),), "still in doubt"),
        ("scales", 7, (*weigh((1, 2), (3, 4)), Touch(Gesture.OFFER, (1,))), "coin was real"),
        ("scales", 7, weigh((1, 2), (3, 4)) + weigh((1,), (2,)), "nothing new"),
        (
            "scales",
            7,
            weigh((1, 2, 3), (4, 5, 6)) + weigh((1,), (2,)) + weigh((1,), (3,)),
            "could already name the fake",
        ),
    ],
)
def test_a_slip_says_what_was_wrong(kind, secret, moves, said):
    assert said in words(game_screen(after(game_at(KINDS[kind], secret), *moves), 0))


@pytest.mark.parametrize("kind", CLASSIC)
def test_a_blind_first_press_is_called_luck(kind):
    ending = words(game_screen(after(game_at(kind, 1), 1), 0))
    assert "pure luck" in ending
    assert "A lucky first guess opened 1 of 1 door." in ending
    assert not kind.prose().praise or kind.prose().praise not in ending


@pytest.mark.parametrize(
    ("moves", "is_praised"),
    [
        ((5, 8, 6, 7), True),
        ((5, 8, 7), False),
        ((5, Call.HINT, 8, 6, 7), False),
        ((1, 8, 6, 7), False),
    ],
)
def test_praise_is_for_a_door_worked_out_unaided(moves, is_praised):
    ending = words(game_screen(after(game_at(KINDS["combo"], 7), *moves), 0))
    assert ("safe-cracker" in ending, "luck" in ending) == (is_praised, False)


def test_every_hard_door_is_larger_than_any_normal_one():
    normal, hard = (draw_run(level, random.Random(0)).doors for level in ("normal", "hard"))
    assert min(door.size for door in hard) > max(door.size for door in normal)
