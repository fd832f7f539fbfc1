"""`escape play`: the same games and screens as in Discord, printed as they change."""

import shutil
import sys
import textwrap
import time
from collections.abc import Mapping, Sequence

from escape.common.direction import contained
from escape.common.errors import BadInput
from escape.rules.doors.maze import Maze
from escape.rules.doors.panel import RESTART
from escape.rules.doors.puzzle import AnyPuzzle, numbered
from escape.rules.games.engine import advance, options
from escape.rules.games.hints import good_move
from escape.rules.games.solver import right_input
from escape.rules.games.state import Call, Game, Move
from escape.screens.controls import Verb, buttons_in
from escape.screens.debrief import debrief_pages, debrief_screen
from escape.screens.game import game_screen
from escape.screens.model import Block, Role, Screen
from escape.screens.plates import without_picture
from escape.terminal import chambers
from escape.terminal.prompts import ask, get_int_range

WIDEST = 100
_NOT_AGAIN = (Role.NEWS, Role.LOG, Role.MENU, Role.REMINDER)
KEYS = {Verb.HINT: ("?", Call.HINT), Verb.PASS: (">>", Call.PASS)}


def play(game: Game, *, auto: bool = False) -> None:
    """Play a game to its end, or with `auto` watch the solver play it."""
    began, stop = time.monotonic(), None
    seen: Sequence[Block] = ()
    while True:
        screen = without_picture(game_screen(game, time.monotonic() - began), is_late=False)
        if game.search and not game.outcome:
            game = chamber_turn(game, screen, auto=auto)
            continue
        _show(screen, None if game.outcome or game.stops != stop else seen)
        if game.outcome:
            break
        _print_door(game.door, is_new=game.stops != stop)
        if screen.footer and game.room.difficulty != "classic":
            print(screen.footer)
        stop, seen = game.stops, screen.blocks
        game = _solver_turn(game, screen) if auto else _take_turn(game, screen)
    if game.room.difficulty != "classic" and (game.slips or game.asked or game.searches):
        print_debrief(game)


def chamber_turn(game: Game, screen: Screen, *, auto: bool) -> Game:
    """Print a chamber's screen, and make the player's move or the solver's."""
    print_screen(screen)
    _print_door(game.door, is_new=True)
    print(screen.footer)
    return chambers.solver_turn(game, screen) if auto else chambers.take_turn(game, screen)


def _print_door(door: AnyPuzzle | None, *, is_new: bool) -> None:
    """What a menu needs beside it, where buttons and lists would show it themselves."""
    if door and is_new and door.prose().menu:
        _print_wrapped(door.prose().menu)
    if door and not door.is_pictured:
        print(door.picture())


def print_debrief(game: Game) -> None:
    """Print every page of a finished game's debrief."""
    for page in range(debrief_pages(game)):
        print_screen(without_picture(debrief_screen(game, page), is_late=False))


def print_screen(screen: Screen) -> None:
    """Print the whole of a screen."""
    _print_title(screen)
    for block in screen.blocks:
        print_block(block)


def _print_title(screen: Screen) -> None:
    print(f"\n== {contained(screen.title)} ==")


def _show(screen: Screen, seen: Sequence[Block] | None) -> None:
    """Print what is new since `seen`, or everything on arriving somewhere.

    Earlier moves are left out, since they are still on the terminal.
    """
    blocks = list(screen.blocks)
    if seen is None:
        while blocks and blocks[0].role is Role.LEAD:
            print_block(blocks.pop(0))
        _print_title(screen)
    for block in blocks:
        if block.role is Role.NEWS:
            print_block(block)
    for block in blocks:
        if block.role not in _NOT_AGAIN and block not in (seen or ()):
            print_block(block)


def print_block(block: Block) -> None:
    """Print a paragraph."""
    if block.role is Role.CODE:
        print(textwrap.indent(contained(block.plain), "    "))
    else:
        _print_wrapped(contained(block.plain))


def _print_wrapped(paragraph: str) -> None:
    if not sys.stdout.isatty():
        print(paragraph)
        return
    width = min(WIDEST, shutil.get_terminal_size().columns - 1)
    for line in paragraph.split("\n"):
        print(textwrap.fill(line, width))


def _solver_turn(game: Game, screen: Screen) -> Game:
    """Solve a door or a question. A story's decisions are still the player's."""
    if game.visit and not game.visit.door.state.draft:
        _print_wrapped(f"🤖 {good_move(game.visit.door)}")
    moves, stops = game.moves, game.stops
    while (game.moves, game.stops) == (moves, stops):
        entry = right_input(game)
        game = _take_turn(game, screen) if entry is None else advance(game, entry)
    return game


def _menu(game: Game, screen: Screen) -> list[str]:
    """Every option in full, where Discord would have pages or letters."""
    labels = [] if screen.prompt else list(options(game))
    if game.hunt and not game.asking:  # its buttons say how each thing stands
        return [b.label.partition(" ")[2] for b in buttons_in(screen.rows) if b.verb is Verb.PICK]
    if game.asking:
        for index in set(game.asking.draft):
            labels[game.asking.order.index(index)] += " ✅"
    return labels


def _take_turn(game: Game, screen: Screen) -> Game:
    buttons = buttons_in(screen.rows)
    extras: list[tuple[str, Move, str]] = [
        (*KEYS[button.verb], button.label) for button in buttons if button.verb in KEYS
    ]
    if isinstance(door := game.door, Maze) and (restart := door.restart_key()).enabled:
        extras.append((chambers.RESTART_KEY, RESTART, restart.label))
    if menu := _menu(game, screen):
        print(contained(numbered(menu)))
    for key, _, label in extras:
        print(f"{key}  {label}")
    calls = {key: call for key, call, _ in extras}
    while True:
        try:
            return advance(game, _read_move(screen, len(menu), calls))
        except BadInput as problem:
            print(problem)


def _read_move(screen: Screen, last: int, calls: Mapping[str, Move]) -> Move:
    if screen.prompt:
        typed = ask(f"{screen.prompt.wanted} (q to quit): ")
        return calls.get(typed.strip(), typed)
    # Each key stands for a number past the end of the menu.
    keys = {key: number for number, key in enumerate(calls, last + 1)}
    choice = get_int_range("Your choice (q to quit): ", 1, last, keys=keys)
    return choice if choice <= last else list(calls.values())[choice - last - 1]
