"""A chart of letters, and two signallers: one gives each letter's row, and the other its column."""

import random
from collections.abc import Iterable, Sequence
from itertools import product

from escape.rules.chambers.figures import Figure, Grid
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle
from escape.rules.chambers.riddles.grille import reads_cleanly

SIDE, LENGTH = 4, 5  # narrower than a grille, so that no card with holes fits the chart


def _chart(letters: Sequence[str]) -> Facts:
    starts = range(0, SIDE * SIDE, SIDE)
    return Facts(words=tuple("".join(letters[start : start + SIDE]) for start in starts))


class Knocking(Riddle):
    """The code is the letters at which the calls and the replies cross."""

    kind, code, level, parts = "knocking", CodeKind.WORD, 2, 3

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        word = rng.choice(self.words(dressing, "codes"))
        (alphabet,) = self.words(dressing, "alphabet")
        while True:
            letters = rng.sample(alphabet, len(alphabet))
            chart = _chart(letters)
            if reads_cleanly(chart.words):
                break
        cells = [letters.index(letter) for letter in word]
        calls = Facts(tuple(cell // SIDE + 1 for cell in cells))
        replies = Facts(tuple(cell % SIDE + 1 for cell in cells))
        return Deal(Facts(), (chart, calls, replies))

    def codes(self, deal: Deal) -> set[str]:
        chart, calls, replies = deal.clues
        pairs = zip(calls.numbers, replies.numbers, strict=True)
        return {"".join(chart.words[row - 1][column - 1] for row, column in pairs)}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        if part:
            return map(Facts, product(range(1, SIDE + 1), repeat=LENGTH))
        # A spread of charts: the first few of all their orders would differ only in one corner.
        (alphabet,) = self.words(dressing, "alphabet")
        size = len(alphabet)
        return (
            _chart([alphabet[(start + cell * step) % size] for cell in range(size)])
            for start, step in product(range(size), range(1, size, 2))
        )

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        return {"counts": ", ".join(map(str, facts.numbers))}

    def figure(self, dressing: Dressing, part: int, facts: Facts) -> Figure | None:
        return None if part else Grid(tuple(map(tuple, facts.words)))

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        _, calls, replies = deal.clues
        (code,), (step,) = self.codes(deal), self.words(dressing, "step")
        steps = (
            step.format(row=row, column=column, letter=letter)
            for row, column, letter in zip(calls.numbers, replies.numbers, code, strict=True)
        )
        return {"steps": " ".join(steps), "code": code}


RIDDLE = Knocking()
