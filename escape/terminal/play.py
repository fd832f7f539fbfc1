"""`escape play`: the same games and screens as in Discord, printed as they change."""

import shutil
import sys
import textwrap
import time

from escape.doors.puzzle import numbered
from escape.errors import BadInput
from escape.games.engine import advance
from escape.games.screens import game_screen
from escape.games.state import Game, Move
from escape.screen import Role, Screen, Verb
from escape.terminal.prompts import ask, get_int_range

WIDEST = 100


def play(game: Game) -> Game:
    """Play a game to its end."""
    began, previous = time.monotonic(), None
    while True:
        screen = game_screen(game, time.monotonic() - began)
        _show(screen, previous)
        if game.outcome:
            return game
        game, previous = _take_turn(game, screen), screen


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


def _take_turn(game: Game, screen: Screen) -> Game:
    options = [button.label for row in screen.rows for button in row if button.verb is Verb.PICK]
    if options:
        print(numbered(options))
    while True:
        move: Move
        if screen.prompt:
            move = ask(f"{screen.prompt.wanted} (q to quit): ")
        else:
            move = get_int_range("Your choice (q to quit): ", 1, len(options))
        try:
            return advance(game, move)
        except BadInput as problem:
            print(problem)
