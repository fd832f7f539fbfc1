"""Taking values of the right type out of TOML tables, and noting a fault for each that is not."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from heapq import nlargest
from itertools import pairwise
from typing import Any

from escape.common.wording import series, shorten, suggestion
from escape.content.roomfile.faults import Fault, FaultyRoom
from escape.content.roomfile.limits import (
    LARGEST_EXPONENT,
    LARGEST_WHOLE,
    LONGEST_SCENE_NAME,
    MOST_DIGITS,
    MOST_FAULTS,
)
from escape.content.roomfile.source_lines import KeyPath, lines_of

# The paths through a room are the same with or without these.
_COSMETIC = frozenset(
    {"format", "title", "summary", "setting", "text", "label", "size", "weight", "hidden"}
    | {"question", "options", "answer", "hint", "explanation", "tolerance"}
    | {"need_all", "keep_order", "marking", "topic", "instruction", "picture", "alt"}
    | {
        "as_written",
        "not_right",
        "pictures",
        "order",
        "pairs",
        "extra",
        "pool",
        "pass_mark",
        "search",
    }
)
# Natural guesses at a key that are spelt nothing like it.
_SYNONYMS = {
    **dict.fromkeys(("next", "goto", "go", "then"), "to"),
    **dict.fromkeys(("when", "condition", "requires"), "if"),
    **dict.fromkeys(("correct", "right"), "answer"),
}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SHORTLIST = 30

Key = str | int


def quoted(text: str) -> str:
    """An author's words, short enough to repeat in a message."""
    plain = _CONTROL.sub("?", " ".join(shorten(text, 60).split()))
    return f'"{plain}"'


def nearest(name: str, known: Collection[str]) -> str:
    """`suggestion`, kept quick for long names and many of them."""
    name = name[:LONGEST_SCENE_NAME]
    for other in known:
        if other.casefold() == name.casefold():
            return f" Did you mean {quoted(other)}?"
    pairs = set(pairwise(name.lower()))
    short = (other for other in known if len(other) <= LONGEST_SCENE_NAME and other.isprintable())
    return suggestion(name, nlargest(_SHORTLIST, short, lambda n: len(pairs & set(pairwise(n)))))


class FileFindings:
    """The faults of one file so far."""

    def __init__(self, source: str) -> None:
        self.source_lines = source.split("\n")
        self.faults: list[Fault] = []
        self.paths_intact = True  # nothing that decides a path has been left out
        self._lines = lines_of(source)

    def line(self, place: KeyPath) -> int:
        """The line of a value, or of the table that lacks it."""
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines.get(place, 1)

    def add(self, place: KeyPath, message: str, line: int | None = None) -> None:
        """Note a fault. Raises `FaultyRoom` when there are too many to go on."""
        in_scene = len(place) > 1 and place[0] == "scenes"
        scene = _CONTROL.sub("?", shorten(str(place[1]), LONGEST_SCENE_NAME)) if in_scene else None
        if len(self.faults) == MOST_FAULTS:
            last = max(fault.line for fault in self.faults)
            more = f"Reading stopped after {MOST_FAULTS} faults. Mend these and check again."
            raise FaultyRoom([*self.faults, Fault(last, None, more)])
        self.faults.append(Fault(line or self.line(place), scene, message))


@dataclass(frozen=True)
class Table:
    """A table, or a list by its indexes. A value that is absent or faulty gives the default."""

    findings: FileFindings
    place: KeyPath = ()
    values: dict[Any, Any] = field(default_factory=dict)

    def __contains__(self, key: Key) -> bool:
        return key in self.values

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)

    def __len__(self) -> int:
        return len(self.values)

    def line(self, *keys: Key) -> int:
        """The line of this table, or of something in it."""
        return self.findings.line((*self.place, *keys))

    def fault(self, key: Key | None, message: str) -> None:
        """Note a fault that leaves the room's paths as they were meant."""
        self.findings.add(self.place if key is None else (*self.place, key), message)

    def reject(self, key: Key | None, message: str) -> None:
        """Note a fault for which a value is left out."""
        self.fault(key, message)
        if key is None or self._name(key) not in _COSMETIC:
            self.findings.paths_intact = False

    def _name(self, key: Key) -> str:
        return key if isinstance(key, str) else str(self.place[-1])

    def _subject(self, key: Key) -> str:
        name = quoted(self._name(key))
        return name if isinstance(key, str) else f"Each entry of {name}"

    def must_be(self, key: Key, wanted: str) -> None:
        """Reject a value, saying what it should have been."""
        self.reject(key, f"{self._subject(key)} must be {wanted}.")

    def allow(self, keys: Collection[str], misplaced: dict[str, str]) -> None:
        """Reject other keys. `misplaced` has advice for those that belong somewhere else."""
        for key in self:
            if key in keys:
                continue
            if key in misplaced:
                self.reject(key, f'"{key}" does not belong here. {misplaced[key]}')
                continue
            meant = _SYNONYMS.get(key, key)
            guess = nearest(meant, keys) or nearest(meant, misplaced)
            advice = guess or f" Here you can use {series(keys)}."
            self.fault(key, f"{quoted(key)} is not a known key.{advice}")
            if not any(f'"{cosmetic}"' in guess for cosmetic in _COSMETIC):
                self.findings.paths_intact = False

    def require(self, key: str, example: str) -> None:
        """Reject the lack of a key."""
        if key not in self:
            self.reject(key, f'"{key}" is missing. Add it, as in {key} = {example}.')

    def text(self, key: Key, *, may_be_empty: bool = False) -> str:
        """Text, without blank lines at its ends."""
        if (value := self.values.get(key)) is None:
            return ""
        if not isinstance(value, str):
            self.must_be(key, "text in double quotes")
        elif control := _CONTROL.search(value):
            self.reject(
                key,
                f"{quoted(self._name(key))} holds an invisible character (U+{ord(control[0]):04X})."
                " If you meant a backslash, write it twice: \\\\.",
            )
        elif value.strip():
            return value.strip("\n")
        elif not may_be_empty:
            self.reject(key, f"{self._subject(key)} needs something between its quotes.")
        return ""

    def one_line(self, key: str, longest: int, *, may_be_empty: bool = False) -> str:
        """Text on a single line, of a limited length."""
        text = " ".join(self.text(key, may_be_empty=may_be_empty).split())
        if len(text) > longest:
            self.fault(key, f'"{key}" has {len(text)} characters. Shorten it to {longest}.')
        return shorten(text, longest)

    def one_of(self, key: str, known: Collection[str]) -> str:
        """One of a few fixed words."""
        if not (word := self.text(key)) or word in known:
            return word
        listed = series((f'"{one}"' for one in known), "or")
        self.fault(key, f'"{key}" can be {listed}, but not {quoted(word)}.{nearest(word, known)}')
        return ""

    def switch(self, key: str) -> bool:
        """True or false."""
        if not isinstance(value := self.values.get(key, False), bool):
            self.must_be(key, "true or false, without quotes")
        return value is True

    def whole(self, key: str, low: int = -LARGEST_WHOLE, high: int = LARGEST_WHOLE) -> int | None:
        """A whole number within bounds."""
        value = self.values.get(key)
        if value is None or (type(value) is int and low <= value <= high):
            return value
        wanted = str(low) if low == high else f"a whole number from {low} to {high}"
        self.must_be(key, wanted + (", without quotes" if isinstance(value, str) else ""))
        return None

    def number(self, key: Key) -> Fraction | None:
        """An exact number."""
        if (value := self.values.get(key)) is None:
            return None
        if type(value) not in (int, Decimal):
            self.must_be(key, "a number such as 2.5, without quotes")
            return None
        number = Decimal(value)
        digits = "".join(map(str, number.as_tuple().digits)).rstrip("0")
        in_range = number.is_finite() and abs(number.adjusted()) <= LARGEST_EXPONENT
        if in_range and len(digits) <= MOST_DIGITS:
            return Fraction(number)
        self.must_be(
            key,
            f"an ordinary number: not inf or nan, with at most {MOST_DIGITS} digits, and with an "
            f"exponent from -{LARGEST_EXPONENT} to {LARGEST_EXPONENT}",
        )
        return None

    def table(self, key: Key, example: str) -> "Table | None":
        """A table inside this one."""
        if isinstance(value := self.values.get(key), dict):
            return Table(self.findings, (*self.place, key), value)
        if value is not None:
            self.must_be(key, f"written like {example}")
        return None

    def entries(self, key: str, most: int, *, may_be_empty: bool = False) -> "Table":
        """A list. A lone value counts as a list of one."""
        value = self.values.get(key, [])
        values = value if isinstance(value, list) else [value]
        if len(values) > most:
            self.reject(key, f'"{key}" has {len(values)} entries, and can have {most} at most.')
        elif key in self and not values and not may_be_empty:
            self.reject(key, f'"{key}" is an empty list. Put something between its [ ].')
        return Table(self.findings, (*self.place, key), dict(enumerate(values[:most])))
