"""What can be pressed or chosen on a screen, and what each carries back."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from itertools import islice
from typing import TypeVar

from msgspec import Struct

Listed = TypeVar("Listed")


class Verb(StrEnum):
    """What a button does. The values are in buttons already sent, so they never change."""

    PICK = "pick"
    TYPE = "type"
    HINT = "hint"
    PASS = "pass"
    MORE = "more"
    ASK_TO_GIVE_UP = "quit?"
    GIVE_UP = "quit"
    SHOW = "show"
    AGAIN = "again"
    AFRESH = "afresh"
    DEBRIEF = "debrief"
    SHARE = "share"
    BOARD = "board"
    ROOM = "room"
    PARTY = "party"
    ENROL = "enrol"
    TEACH = "teach"
    PRIVACY = "privacy"
    ACT = "act"
    FINISH = "finish"
    START = "start"
    SETTINGS = "settings"
    READ = "read"
    EDIT = "edit"
    PRACTISE = "practise"
    TOUCH = "touch"
    STATS = "stats"


class Tone(StrEnum):
    """How much a button stands out."""

    MAIN = auto()
    QUIET = auto()
    GO = auto()
    DANGER = auto()


class Value(Struct, frozen=True):
    """What a control says beyond its verb. Each part may be left out."""

    action: str = ""  # one word
    numbers: tuple[int, ...] = ()  # options, pages, ids and switches
    name: str = ""  # any text

    def number(self, index: int = 0) -> int:
        """One of the numbers, or 0 if there are too few."""
        return self.numbers[index] if index < len(self.numbers) else 0

    def plus(self, *numbers: int) -> "Value":
        """This value with more numbers."""
        return Value(self.action, (*self.numbers, *numbers), self.name)


NO_VALUE = Value()


def numbered(*numbers: int) -> Value:
    """A value of numbers alone."""
    return Value(numbers=numbers)


class Button(Struct, frozen=True):
    """Something to press."""

    label: str
    verb: Verb
    value: Value = NO_VALUE
    tone: Tone = Tone.MAIN
    enabled: bool = True
    target: int | None = None  # when it acts on something other than its screen's target


class Option(Struct, frozen=True):
    """An entry of a select."""

    label: str
    value: Value
    description: str = ""
    is_chosen: bool = False


class Several(Struct, frozen=True):
    """What lets a select take any number of entries, even none."""

    value: Value  # of the press, which gains the numbers of each entry chosen
    most: int


class Select(Struct, frozen=True):
    """A list to choose one entry from. That is like pressing a button with the entry's value."""

    label: str  # shown until something is chosen
    verb: Verb
    options: Sequence[Option]
    several: Several | None = None


ControlRow = Sequence[Button] | Select


def buttons_in(rows: Iterable[ControlRow]) -> list[Button]:
    """Every button, in reading order."""
    return [button for row in rows if not isinstance(row, Select) for button in row]


def in_rows(buttons: Iterable[Button], lengths: Iterable[int]) -> list[list[Button]]:
    """Buttons in rows of these lengths."""
    remaining = iter(buttons)
    return [row for length in lengths if (row := list(islice(remaining, length)))]


def paged(everything: Sequence[Listed], page: int, size: int) -> tuple[Sequence[Listed], int, int]:
    """What is on a page, that page's number (the last, if it asked for more) and the total."""
    pages = max(1, -(-len(everything) // size))
    page = min(page, pages - 1)
    return everything[page * size : (page + 1) * size], page, pages


def page_buttons(verb: Verb, page: int, pages: int, value: Value = NO_VALUE) -> list[Button]:
    """Back and Next, which add a page counted from 0 to a value. One page needs neither."""
    if pages < 2:
        return []
    return [
        Button("◀ Back", verb, value.plus(max(page - 1, 0)), Tone.QUIET, page > 0),
        Button("Next ▶", verb, value.plus(page + 1), Tone.MAIN, page + 1 < pages),
    ]
