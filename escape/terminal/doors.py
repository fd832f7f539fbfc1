"""Playing one door, anybody's, in the terminal."""

from escape.doors.door import Door
from escape.doors.puzzle import Puzzle, TextPuzzle
from escape.errors import BadInput
from escape.terminal.prompts import ask, get_int_range


def open_door(door: Door) -> None:
    """Play a door until it opens. `q`, the end of input and Ctrl-C raise `SystemExit(0)`."""
    print(door.examine_door())
    while not door.is_unlocked():
        if isinstance(door, Puzzle):
            print(door.picture())
        print(_take_turn(door))
        mid_move = isinstance(door, Puzzle) and door.state.draft
        if not (door.is_unlocked() or mid_move):
            print(door.clue())
    print(door.success())


def _take_turn(door: Door) -> str:
    if not isinstance(door, TextPuzzle):
        print(door.menu_options())
        return door.attempt(get_int_range("Your choice (q to quit): ", 1, door.get_menu_max()))
    while True:
        try:
            return door.answer(ask(f"{door.wanted()} (q to quit): "))
        except BadInput as problem:
            print(problem)
