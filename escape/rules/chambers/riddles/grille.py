"""A card with holes in it, and a grid of letters to lay it on."""

import codecs
import random
import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

from escape.rules.chambers.figures import Figure, Grid, Stencil
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

HEIGHT, WIDTH, LENGTH = 4, 5, 5
CELLS = [range(row * WIDTH, (row + 1) * WIDTH) for row in range(HEIGHT)]


@cache
def _rude() -> re.Pattern[str]:
    return re.compile(codecs.decode("|".join(RIDDLE.prose.words["rude"]), "rot13"))


def reads_cleanly(rows: Sequence[str]) -> bool:
    """Whether shuffled letters are fit for a classroom, both across and down."""
    columns = map("".join, zip(*rows, strict=True))
    return not _rude().search(" ".join((*rows, *columns)))


def _weave(rng: random.Random, words: Sequence[str]) -> tuple[Facts, Facts]:
    """The first word's holes, and a grid that some card could read as any of the words."""
    # Each word has a letter in every row, and its fifth in a row of its own.
    owners = [
        owner
        for doubled in rng.sample(range(HEIGHT), HEIGHT)
        for owner in rng.sample([*range(HEIGHT), doubled], WIDTH)
    ]
    unused = [iter(word) for word in words]
    rows = tuple("".join(next(unused[owners[cell]]) for cell in row) for row in CELLS)
    return Facts(tuple(cell for cell, owner in enumerate(owners) if owner == 0)), Facts(words=rows)


class Grille(Riddle):
    """The code is what shows through the holes, which are numbered in reading order."""

    kind, code, level, parts = "grille", CodeKind.WORD, 1, 2

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        while True:
            card, grid = _weave(rng, rng.sample(self.words(dressing, "codes"), HEIGHT))
            if reads_cleanly(grid.words):
                return Deal(Facts(), (card, grid))

    def codes(self, deal: Deal) -> set[str]:
        card, grid = deal.clues
        letters = "".join(grid.words)
        return {"".join(letters[hole] for hole in card.numbers)}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        if part == 0:
            yield from map(Facts, combinations(range(HEIGHT * WIDTH), LENGTH))
            return
        for word in self.words(dressing, "codes"):
            shown = dict(zip(deal.clues[0].numbers, word, strict=True))
            yield Facts(words=tuple("".join(shown.get(cell, "X") for cell in row) for row in CELLS))

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        return {}

    def figure(self, dressing: Dressing, part: int, facts: Facts) -> Figure | None:
        if part:
            return Grid(tuple(map(tuple, facts.words)))
        return Stencil(tuple(tuple(cell in facts.numbers for cell in row) for row in CELLS))

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        card, grid = deal.clues
        letters = "".join(grid.words)
        rows = (" and ".join(letters[n] for n in row if n in card.numbers) for row in CELLS)
        (code,) = self.codes(deal)
        return {"rows": list(rows), "code": code}


RIDDLE = Grille()
