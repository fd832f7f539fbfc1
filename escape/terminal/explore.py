"""`escape explore`: a chamber in words."""

import time
from pathlib import Path

from escape.common.errors import BadInput
from escape.rules.games.at_chamber import may_finish, unranked
from escape.rules.games.state import Game
from escape.screens.game import game_screen
from escape.terminal.files import write_file
from escape.terminal.play import chamber_turn, print_debrief, print_screen
from escape.terminal.prompts import ask

PICTURE_FORMS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}


def save_picture(game: Game, path: Path) -> None:
    """Write a game's opening picture."""
    if (form := PICTURE_FORMS.get(path.suffix.lower())) is None:
        raise BadInput(f"--picture writes .png, .jpg or .webp, so it cannot write {path}.")
    from escape.content.art.render import render  # late, since it would double start-up

    picture = game_screen(game, 0).picture
    assert picture
    write_file(path, render(picture.subject, form))


def explore(game: Game, *, auto: bool) -> None:
    """Play chambers to their end, or with `auto` watch the solver play them."""
    began = time.monotonic()
    while True:
        screen = game_screen(game, time.monotonic() - began)
        if not game.outcome:
            game = chamber_turn(game, screen, auto=auto)
            continue
        print_screen(screen)
        if may_finish(game) and ask("Finish the room, unranked? (y/n): ").strip().lower() == "y":
            game = unranked(game)
        else:
            break
    print_debrief(game)
