"""`escape play`: the same games and screens as in Discord, printed as they change."""

import shutil
import sys
import textwrap
import time
from collections.abc import Mapping

from escape.doors.puzzle import numbered
from escape.errors import BadInput
from escape.games.debrief import debrief_pages, debrief_screen
from escape.games.engine import advance
from escape.games.hints import good_move
from escape.games.screens import game_screen
from escape.games.state import Call, Game, Move
from escape.screen import Role, Screen, Verb
from escape.terminal.prompts import ask, get_int_range

WIDEST = 100
KEYS = {Verb.HINT: ("?", Call.HINT)}


def play(game: Game, *, auto: bool = False) -> None:
    """Play a game to its end, or with `auto` watch the solver play it."""
    began, previous = time.monotonic(), None
    while True:
        screen = game_screen(game, time.monotonic() - began)
        _show(screen, previous)
        if game.outcome:
            break
        if game.torch is not None:
            print(screen.footer)
        game, previous = _solver_turn(game) if auto else _take_turn(game, screen), screen
    if game.torch is not None and game.slips:
        for page in range(debrief_pages(game)):
            screen = debrief_screen(game, page)
            print(f"\n== {screen.title} ==")
            for block in screen.blocks:
                _print_wrapped(block.plain)


def _show(screen: Screen, previous: Screen | None) -> None:
    """Print what is new. Earlier moves are left out, since they are still on the terminal."""
    arrived = previous is None or previous.title != screen.title
    seen = () if previous is None or arrived else previous.blocks
    fresh = [block for block in screen.blocks if block not in seen]
    for block in screen.blocks:
        if block.role is Role.NEWS or (block.role is Role.LEAD and block in fresh):
            _print_wrapped(block.plain)
    if arrived:
        print(f"\n== {screen.title} ==")
    for block in fresh:
        if block.role in (Role.TEXT, Role.PICTURE):
            _print_wrapped(block.plain)


def _print_wrapped(paragraph: str) -> None:
    if not sys.stdout.isatty():
        print(paragraph)
        return
    width = min(WIDEST, shutil.get_terminal_size().columns - 1)
    for line in paragraph.split("\n"):
        print(textwrap.fill(line, width))


def _solver_turn(game: Game) -> Game:
    assert game.visit
    door = game.visit.door
    _print_wrapped(f"🤖 {good_move(door)}")
    for entry in door.inputs(door.best_move()):
        game = advance(game, entry)
    return game


def _take_turn(game: Game, screen: Screen) -> Game:
    buttons = [button for row in screen.rows for button in row]
    options = [button.label for button in buttons if button.verb is Verb.PICK]
    extras = [(*KEYS[button.verb], button.label) for button in buttons if button.verb in KEYS]
    if options:
        print(numbered(options))
    for key, _, label in extras:
        print(f"{key}  {label}")
    calls = {key: call for key, call, _ in extras}
    while True:
        try:
            return advance(game, _read_move(screen, len(options), calls))
        except BadInput as problem:
            print(problem)


def _read_move(screen: Screen, options: int, calls: Mapping[str, Call]) -> Move:
    if screen.prompt:
        typed = ask(f"{screen.prompt.wanted} (q to quit): ")
        return calls.get(typed.strip(), typed)
    # Each key stands for a number past the end of the menu.
    keys = {key: number for number, key in enumerate(calls, options + 1)}
    choice = get_int_range("Your choice (q to quit): ", 1, options, keys=keys)
    return choice if choice <= options else list(calls.values())[choice - options - 1]
