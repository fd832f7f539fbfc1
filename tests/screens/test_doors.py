"""What a door's screen shows, and that it fits a phone."""

import pytest

from escape.rules.doors.panel import TRY, Gesture, Touch
from escape.rules.doors.registry import KINDS, SPLIT
from escape.rules.games import engine
from escape.rules.games.solver import right_input
from escape.rules.rooms.runs import run_of
from escape.screens.controls import buttons_in
from escape.screens.game import game_screen
from escape.screens.model import Role
from escape.screens.phone import WITH_A_PICTURE, WITHOUT_A_PICTURE, height
from tests.support.door_screens import door_games
from tests.support.rules import after, game_at, room_from, words
from tests.support.sizes import KINDS_AND_SIZES

HINT_LINES = 50  # pixels more, which a bought hint may take


def start(kind, size=1):
    return engine.start(run_of([(KINDS[kind], size)] * 2, "tomb", "hard", 4), 0)


def pressable(game):
    return [button.label for button in buttons_in(game_screen(game, 0).rows) if button.enabled]


@pytest.mark.parametrize(("kind", "size"), [p for p in KINDS_AND_SIZES if p.values[0] not in SPLIT])
def test_every_screen_of_a_door_fits_a_phone(kind, size):
    for game in (game for seed in range(8) for game in door_games(kind, size, seed)):
        screen, allowed = game_screen(game, 0), HINT_LINES if game.visit.hints else 0
        assert height(screen) <= WITH_A_PICTURE, words(screen)
        assert height(screen, pictured=False) <= WITHOUT_A_PICTURE + allowed, words(screen)


def test_the_news_comes_first_and_what_has_been_read_folds_away():
    game = start("pegs", 3)
    while len(game.visits) == 1:
        game = after(game, right_input(game))
    door = game.door
    read = [*game.lead, door.scenery(), door.rules()]
    assert all(part in words(game_screen(game, 0)) for part in read)
    screen = game_screen(after(game, *door.inputs(door.best_move())), 0)
    assert not any(part in words(screen) for part in read)
    assert (screen.blocks[0].role, screen.blocks[1].plain) == (Role.NEWS, door.reminder())


def test_an_authors_door_has_none_of_our_scenery():
    room = room_from("""
        [scenes.start]
        door = "cipher"
        text = "A brass plate."
        to = "out"
        [scenes.out]
        text = "Out."
        ending = "win"
    """)
    game = engine.start(room, 0)
    shown = words(game_screen(game, 0))
    assert f"A brass plate.\n{game.door.rules()}" in shown
    assert game.door.scenery() not in shown


def test_what_is_ruled_out_cannot_be_pressed():
    assert pressable(after(game_at(KINDS["combo"], 7), 5, 9))[:-2] == ["6", "7", "8"]
    places = pressable(after(game_at(KINDS["locked"], 3), 2))
    assert places[:-2] == ["Under the mat", "Under the fake rock"]


@pytest.mark.parametrize("kind", ["pegs", "levers"])
def test_nothing_is_tried_until_try(kind):
    game = start(kind)
    *placings, last = game.door.inputs(game.door.best_move())
    assert "Try" not in pressable(after(game, *placings[:-1]))
    lined_up = after(game, *placings)
    assert (last, lined_up.moves, pressable(lined_up)[:2]) == (TRY, 0, ["Try", "Undo"])
    assert after(lined_up, TRY).moves == 1


@pytest.mark.parametrize(("kind", "most"), [("scales", 11), ("guards", 2)])
def test_the_largest_lists_take_few_presses(kind, most):
    game, presses = start(kind, 3), 0
    while not game.opened:
        game, presses = after(game, right_input(game)), presses + 1
    assert presses <= most


def test_a_lit_lamp_shines_and_is_named():
    screen = game_screen(start("lights", 3), 0)
    lamps = buttons_in(screen.rows[:-1])
    lit = [lamp.label.split()[1] for lamp in lamps if lamp.tone == "go"]
    assert lit == [lamp.label.split()[1] for lamp in lamps if "💡" in lamp.label]
    assert f"Lit: {', '.join(lit)}." in words(screen)


def test_the_code_and_the_fruit_are_told_in_words():
    assert "It shows X O O." in words(game_screen(after(game_at(KINDS["code"], 7), 1), 0))
    fruits = [Touch(Gesture.PLACE, (fruit,)) for fruit in (1, 2, 3)]
    game = after(game_at(KINDS["pegs"], (4, 2, 1)), *fruits, TRY, fruits[1])
    assert "Your row: banana." in words(game_screen(game, 0))
    assert "apple, banana, grapes → 1 and 1" in words(game_screen(game, 0))


@pytest.mark.parametrize(
    ("kind", "touches"),
    [
        ("pegs", [Touch(Gesture.PLACE, (fruit,)) for fruit in (1, 2, 3)]),
        ("guards", [Touch(Gesture.MARK, (0, 1, 2))]),
        ("scales", [Touch(Gesture.LEFT, (1, 2)), Touch(Gesture.RIGHT, (3, 4))]),
    ],
)
def test_the_same_try_cannot_be_made_twice(kind, touches):
    again = after(start(kind), *touches, TRY, *touches)
    assert "tried that already" in words(game_screen(again, 0))
    assert not {"Try", "Accuse", "Weigh"} & set(pressable(again))
