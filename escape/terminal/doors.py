"""Playing one door, anybody's, in the terminal."""

from escape.common.errors import BadInput
from escape.rules.doors.door import Door
from escape.rules.doors.puzzle import Puzzle, TextPuzzle
from escape.terminal.prompts import ask, get_int_range


def open_door(door: Door) -> None:
    """Play a door until it opens. `q`, the end of input and Ctrl-C raise `SystemExit(0)`."""
    print(door.examine_door())
    while not door.is_unlocked():
        if isinstance(door, Puzzle):
            print(door.picture())
        moves = _moves_made(door)
        print(_take_turn(door))
        free_press = moves is not None and moves == _moves_made(door)
        if not (door.is_unlocked() or free_press):
            print(door.clue())
    print(door.success())


def _moves_made(door: Door) -> int | None:
    return len(door.state.tries) if isinstance(door, Puzzle) else None


def _take_turn(door: Door) -> str:
    if not isinstance(door, TextPuzzle):
        print(door.menu_options())
        return door.attempt(get_int_range("Your choice (q to quit): ", 1, door.get_menu_max()))
    while True:
        try:
            return door.answer(ask(f"{door.wanted()} (q to quit): "))
        except BadInput as problem:
            print(problem)
