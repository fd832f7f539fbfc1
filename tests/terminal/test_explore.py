import pytest
from PIL import Image

from escape.rules.chambers import sight
from escape.rules.chambers.state import Act, Deed
from escape.rules.doors.panel import Touch
from escape.rules.games import engine
from escape.rules.games.solver import right_input
from escape.screens.game import game_screen
from escape.terminal.chambers import menu_of
from escape.terminal.cli import main
from escape.terminal.explore import explore
from tests.support.chambers import chamber_game, keyed
from tests.support.written import at_the_door


@pytest.mark.parametrize("difficulty", ["classic", "hard"])
def test_the_solver_escapes_and_a_seed_repeats(difficulty, capsys):
    outputs = []
    for _ in range(2):
        assert main(["explore", "--auto", "--seed", "4", "--difficulty", difficulty]) == 0
        outputs.append(
            [line for line in capsys.readouterr().out.split("\n") if "stars ·" not in line]
        )
    assert outputs[0] == outputs[1]
    assert "== You escaped ==" in outputs[0]


@pytest.mark.parametrize("seed", range(6))
def test_a_chamber_can_be_won_by_typing(seed, keyboard, capsys):
    start = game = chamber_game("normal", seed)
    lines = ["nonsense!"]
    while not game.outcome:
        move, latch = right_input(game), game.search.at_lock
        if isinstance(move, Act) and move.deed is Deed.KEY:
            lines += ["x y", sight.face_of(game.here.plan, latch).written(latch.code).upper()]
            game = keyed(game, latch.code)
            continue
        if isinstance(move, Touch):  # levers, whose menu pulls them by number
            for lever in game.door.best_move():
                lines.append(str(lever + 1))
                game = engine.advance(game, lever + 1)
            continue
        menu = menu_of(game, game_screen(game, 0))
        if isinstance(move, Act) and move.deed is Deed.COMBINE:
            move = Act(Deed.COMBINE, names=tuple(i for i in game.search.bag if i in move.names))
        keys = [key for key, (_, offered) in menu.items() if offered == move]
        if not (keys or isinstance(move, str)):
            move = Act(Deed.BACK)
            keys = [key for key, (_, offered) in menu.items() if offered == move]
        lines.append(keys[0] if keys else move)
        game = engine.advance(game, move)
    keyboard(*lines)
    explore(start, auto=False)
    assert "15 of 15 stars" in capsys.readouterr().out


@pytest.mark.parametrize("kind", ["lights", "levers"])
def test_a_door_is_drawn_since_a_terminal_has_no_panel(kind, capsys):
    game = at_the_door(f'door = "{kind}"')
    explore(game, auto=True)
    printed = capsys.readouterr().out
    assert game.door.picture() in printed
    assert game.door.prose().menu in printed


def test_the_opening_picture_is_saved(tmp_path, capsys):
    assert main(["explore", "--chamber", "tomb", "--picture", str(tmp_path / "room.PNG")]) == 0
    with Image.open(tmp_path / "room.PNG") as picture:
        assert (picture.format, picture.size) == ("PNG", (960, 600))
    assert main(["explore", "--picture", str(tmp_path / "room.doc")]) == 1
    assert ".png, .jpg or .webp" in capsys.readouterr().err
