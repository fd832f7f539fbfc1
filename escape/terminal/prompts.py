"""Asking the player for something."""

import sys

from escape.answers import read_int
from escape.errors import BadInput


class Quit(SystemExit):
    """The player left. Uncaught, it ends the program quietly."""


def ask(prompt: str) -> str:
    """One line of input. `q`, the end of input and Ctrl-C say goodbye and raise `Quit`."""
    try:
        line = input(prompt)
    except (EOFError, KeyboardInterrupt):
        print()
        line = "q"
    else:
        if not sys.stdin.isatty():
            print()  # piped input is not echoed, so nothing else would end the prompt's line
    # A file saved on Windows may start with a byte-order mark.
    line = line.removeprefix("\ufeff")
    if line.strip().lower() == "q":
        print("Goodbye")
        raise Quit(0)
    return line


def get_int_range(prompt: str, low: int, high: int) -> int:
    """Ask until the player enters a whole number from `low` to `high`, and return it.

    `q`, the end of input and Ctrl-C raise `SystemExit(0)`.
    """
    if low > high:
        raise ValueError(f"No number lies from {low} to {high}.")
    while True:
        try:
            return read_int(ask(prompt), low, high)
        except BadInput as problem:
            print(problem)
