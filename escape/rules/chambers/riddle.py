"""A riddle: a way in which two or three clues, found apart, give one code.

A kind is a module in `riddles/` that defines `RIDDLE`, with its words in a data file of the same
name. What it deals is saved with the game, so a kind must always be able to read its old `Facts`.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, NamedTuple

from msgspec import Struct

from escape.rules.chambers.figures import Figure
from escape.rules.data_files import read_prose

Blanks = Mapping[str, object]


class CodeKind(StrEnum):
    """What a lock takes. Every code is a string with one character for each part."""

    DIGITS = "digits"
    WORD = "word"  # capital letters
    DIRECTIONS = "directions"  # U, D, L and R
    ORDER = "order"  # each of 0, 1, 2… once, standing for the words of the lock's face


class Facts(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """What a lock's face or one clue shows. All of it must be plain from that clue's own words."""

    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()


class Deal(NamedTuple):
    """One player's version of a riddle."""

    face: Facts
    clues: tuple[Facts, ...]


class Dressing(Struct, frozen=True, forbid_unknown_fields=True):
    """One way to tell a riddle in one setting."""

    motif: str  # one word, in the lock's text and every clue's: the only pointer between them
    emblem: str  # the motif as a mark on something, such as "a brass moth"
    lock: str
    clues: tuple[str, ...]
    terms: dict[str, str] = {}  # further blanks for the hints, in this dressing's nouns
    words: dict[str, tuple[str, ...]] = {}  # lists to deal from, and sentences to choose among
    thing: str = ""  # the thing that the first clue is; otherwise any thing may hold it


class RiddleProse(Struct, frozen=True, forbid_unknown_fields=True):
    """A riddle's data file."""

    title: str
    nudge: str  # the first hint: a question that starts the thought
    method: str  # the second: what to do, without doing it
    working: str  # the third, and the debrief: how these very clues give the code
    dressings: dict[str, dict[str, Dressing]]  # by setting, then by a name that is saved
    words: dict[str, tuple[str, ...]] = {}  # for every dressing that has no list of that name


class Riddle(ABC):
    """A kind of riddle."""

    kind: ClassVar[str]  # its module's name; saved, so it never changes
    code: ClassVar[CodeKind]
    level: ClassVar[int]  # 1 can teach a newcomer, and 3 needs real thought
    parts: ClassVar[int]  # how many clues

    @cached_property
    def prose(self) -> RiddleProse:
        """Its words."""
        return read_prose(f"{__package__}.riddles", self.kind, RiddleProse)

    def words(self, dressing: Dressing, name: str) -> tuple[str, ...]:
        """One of a dressing's lists, or else the riddle's own of that name."""
        return dressing.words.get(name) or self.prose.words[name]

    @abstractmethod
    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        """Draw a face, and clues that allow exactly one code."""

    @abstractmethod
    def codes(self, deal: Deal) -> set[str]:
        """Every code that a face and its clues allow."""

    @abstractmethod
    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        """What one clue could be, for all that a player who holds the others can tell.

        Between them these must allow at least 24 codes. They must not depend on the true clue.
        """

    def face_blanks(self, dressing: Dressing, face: Facts) -> Blanks:
        """The blanks of the lock's text."""
        return {}

    @abstractmethod
    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        """The blanks of a clue's text."""

    def figure(self, dressing: Dressing, part: int, facts: Facts) -> Figure | None:
        """A clue's close-up, if it has one."""
        return None

    @abstractmethod
    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        """The blanks of the explanation, beside the dressing's terms."""

    def lock_text(self, dressing: Dressing, face: Facts) -> str:
        """What the lock shows."""
        return dressing.lock.format_map(self.face_blanks(dressing, face))

    def clue_text(self, dressing: Dressing, part: int, facts: Facts) -> str:
        """A clue as the notebook records it: what was seen, never what it means."""
        return dressing.clues[part].format_map(self.clue_blanks(dressing, part, facts))

    def hints(self, dressing: Dressing, deal: Deal) -> Sequence[str]:
        """The nudge, the method and the working."""
        prose, terms = self.prose, {"emblem": dressing.emblem, **dressing.terms}
        working = prose.working.format_map({**terms, **self.working_blanks(dressing, deal)})
        return prose.nudge.format_map(terms), prose.method.format_map(terms), working
