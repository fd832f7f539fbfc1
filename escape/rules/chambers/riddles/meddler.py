"""Five things as they were, and word that two were swapped and a third was moved to an end."""

import random
from collections.abc import Iterable, Sequence
from itertools import permutations

from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

LENGTH = 5
START, END = 0, 1


def _changes(row: Sequence[str], meddling: Facts) -> bool:
    """Whether the moved thing has anywhere to go. A move that did nothing would read as a slip."""
    return meddling.words[2] != row[0 if meddling.numbers == (START,) else -1]


def _meddlings(row: Sequence[str]) -> list[Facts]:
    # The moved thing is never a swapped one, so it does not matter which was done first.
    every = (Facts((end,), things) for things in permutations(row, 3) for end in (START, END))
    return [meddling for meddling in every if _changes(row, meddling)]


def _stages(deal: Deal) -> tuple[list[str], list[str]]:
    """The row after the swap, and after the move as well."""
    row, meddling = deal.clues
    one, other, moved = meddling.words
    swapped = [{one: other, other: one}.get(thing, thing) for thing in row.words]
    rest = [thing for thing in swapped if thing != moved]
    return swapped, [moved, *rest] if meddling.numbers == (START,) else [*rest, moved]


class Meddler(Riddle):
    """The code is the row as it is now. Clues: the row as it was, and what was done to it."""

    kind, code, level, parts = "meddler", CodeKind.ORDER, 1, 2

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        row = tuple(rng.sample(self.words(dressing, "things"), LENGTH))
        clues = Facts(words=row), rng.choice(_meddlings(row))
        return Deal(Facts(words=tuple(sorted(row))), clues)

    def codes(self, deal: Deal) -> set[str]:
        _, row = _stages(deal)
        return {"".join(str(deal.face.words.index(thing)) for thing in row)}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        if part:
            return _meddlings(deal.clues[0].words)
        rows = permutations(deal.face.words)
        return (Facts(words=row) for row in rows if _changes(row, deal.clues[1]))

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        if part == 0:
            return {"row": ", ".join(facts.words)}
        one, other, moved = facts.words
        end = self.words(dressing, "ends")[facts.numbers[0]]
        return {"one": one, "other": other, "moved": moved, "end": end}

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        swapped, now = _stages(deal)
        return {
            **self.clue_blanks(dressing, 0, deal.clues[0]),
            **self.clue_blanks(dressing, 1, deal.clues[1]),
            "swapped": ", ".join(swapped),
            "now": ", ".join(now),
        }


RIDDLE = Meddler()
