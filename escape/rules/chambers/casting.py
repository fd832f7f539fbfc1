"""Choosing a game's riddles: none twice, none from the last game if possible, no motif shared."""

import random
import re
from collections.abc import Collection, Sequence
from functools import cache

from escape.rules.chambers.figures import Grid, Stencil
from escape.rules.chambers.plan import CodeLock
from escape.rules.chambers.riddle import CodeKind, Riddle
from escape.rules.chambers.riddles import riddles
from escape.rules.chambers.twists import TWISTS, twist_prose

KEYED = (CodeKind.DIRECTIONS, CodeKind.ORDER)
LAST_LOCK_PARTS = 3  # one seen at the start, and one each for the secret and the second look

Stale = Sequence[Collection[str]]  # what a player met in their latest games, the last one first


def staleness(name: str, stale: Stale) -> float:
    """How much it counts against a riddle, a story or a thing that it was met lately."""
    return next((100 if not ago else 4 / ago for ago, met in enumerate(stale) if name in met), 0)


@cache
def words_in(prose: str) -> frozenset[str]:
    """The words of some of our prose, outside its blanks, and each without a final s."""
    words = re.findall("[a-z]+", re.sub(r"\{\w*\}", "", prose).lower())
    return frozenset([*words, *(word.removesuffix("s") for word in words)])


@cache
def _vocabulary(setting: str, kind: str, name: str) -> frozenset[str]:
    """Every word that a dressing's lock, clues or twist could show."""
    prose = riddles()[kind].prose
    dressing = prose.dressings[setting][name]
    texts = [dressing.lock, dressing.emblem, *dressing.clues]
    texts += [word for words in (prose.words | dressing.words).values() for word in words]
    texts += [twist.notes[setting] for twist in twist_prose().values()]
    return words_in(" ".join(texts))


@cache
def _has_grids(kind: str) -> bool:
    riddle = riddles()[kind]
    (dressing, *_), *_ = (named.values() for named in riddle.prose.dressings.values())
    clues = riddle.deal(random.Random(0), dressing).clues
    return any(isinstance(riddle.figure(dressing, *c), Grid | Stencil) for c in enumerate(clues))


class Casting:
    """The riddles of one game."""

    def __init__(self, setting: str, rng: random.Random, stale: Stale) -> None:
        self._setting, self._rng, self._stale = setting, rng, stale
        self._used: set[str] = set()
        self._twists: set[str] = set()
        self._kinds_of_code: list[CodeKind] = []
        self.motifs: set[str] = set()
        self._words: set[str] = set()
        self._keypads = 0
        # One riddle's card could be laid on another's grid, and two would overfill the notebook.
        self._has_grids = False

    def next_chamber(self, keypads: int) -> None:
        """Forget the motifs, since the notebook starts afresh, and allow this many keypads."""
        self.motifs, self._words, self._keypads = set(), set(), keypads
        self._has_grids = False

    def lock(
        self, level: int, *, first: bool = False, last: bool = False, twist: bool = False
    ) -> CodeLock | None:
        """A lock of about this level, or None if every riddle left would clash with another."""
        fitting = [
            riddle
            for riddle in riddles().values()
            if riddle.kind not in self._used
            and not (self._has_grids and _has_grids(riddle.kind))
            and not (twist and riddle.code is CodeKind.WORD)  # a twisted word is no word
            and (self._keypads or riddle.code not in KEYED)
            and (riddle.parts == LAST_LOCK_PARTS or not last)
            and ((riddle.level, riddle.parts) == (1, 2) or not first)
        ]
        for riddle in sorted(fitting, key=lambda riddle: self._objection(riddle, level, last)):
            names = list(riddle.prose.dressings[self._setting])
            for name in self._rng.sample(names, len(names)):
                if self._admit(riddle, name):
                    return CodeLock(riddle.kind, name, self._twist(riddle.code) if twist else "")
        return None

    def _twist(self, kind: CodeKind) -> str:
        """A twist that this game has not had, if there is one."""
        fresh = [n for n, twist in TWISTS.items() if kind in twist.suits and n not in self._twists]
        self._twists.add(name := self._rng.choice(fresh or [""]))
        return name

    def _objection(self, riddle: Riddle, level: int, last: bool) -> float:
        long_winded = riddle.parts > 2 and not last  # the notebook must fit a phone
        return (
            staleness(riddle.kind, self._stale)
            + 1.5 * abs(riddle.level - level)
            + self._kinds_of_code.count(riddle.code)
            + long_winded
            + 2.5 * self._rng.random()
        )

    def _admit(self, riddle: Riddle, name: str) -> bool:
        motif = riddle.prose.dressings[self._setting][name].motif
        words = _vocabulary(self._setting, riddle.kind, name)
        if motif in self._words or not self.motifs.isdisjoint(words):
            return False
        self.motifs.add(motif)
        self._words |= words
        self._used.add(riddle.kind)
        self._has_grids |= _has_grids(riddle.kind)
        self._keypads -= riddle.code in KEYED
        self._kinds_of_code.append(riddle.code)
        return True
