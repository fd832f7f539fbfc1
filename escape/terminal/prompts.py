"""Asking the player for something."""

import sys
from collections.abc import Mapping

from escape.common.answers import read_int
from escape.common.errors import BadInput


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


def get_int_range(
    prompt: str, low: int, high: int, *, keys: Mapping[str, int] | None = None
) -> int:
    """Ask until the player enters a whole number from `low` to `high`, and return it.

    `keys` are other entries to accept, each with the number to return for it.
    `q`, the end of input and Ctrl-C raise `SystemExit(0)`.
    """
    if low > high:
        raise ValueError(f"No number lies from {low} to {high}.")
    while True:
        line = ask(prompt)
        if keys and line.strip() in keys:
            return keys[line.strip()]
        try:
            return read_int(line, low, high)
        except BadInput as problem:
            print(problem)
