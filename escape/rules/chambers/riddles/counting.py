"""Three finds, each showing a few of the three things that the lock asks about."""

import random
from collections.abc import Iterable, Sequence
from itertools import product

from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

SORTS = 3
# At most three of a sort, so that a total is one digit, and few enough to count at a glance.
HANDFULS = [counts for counts in product(range(4), repeat=SORTS) if 4 <= sum(counts) <= 7]


def _laid_out(sorts: Sequence[str], counts: Sequence[int]) -> list[str]:
    return [sort for sort, times in zip(sorts, counts, strict=True) for _ in range(times)]


def _counts(deal: Deal, sort: str) -> list[int]:
    return [clue.words.count(sort) for clue in deal.clues]


class ScatteredCount(Riddle):
    """The code is how many there are of each, in all."""

    kind, code, level, parts = "counting", CodeKind.DIGITS, 1, 3

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        sorts = tuple(rng.sample(self.words(dressing, "sorts"), SORTS))
        while True:
            finds = [_laid_out(sorts, counts) for counts in rng.sample(HANDFULS, self.parts)]
            # A sort that was seldom or never seen would suggest a fourth find.
            if all(sum(sort in find for find in finds) >= 2 for sort in sorts):
                break
        clues = (Facts(words=tuple(rng.sample(find, len(find)))) for find in finds)
        return Deal(Facts(words=sorts), tuple(clues))

    def codes(self, deal: Deal) -> set[str]:
        return {"".join(str(sum(_counts(deal, sort))) for sort in deal.face.words)}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        return (Facts(words=tuple(_laid_out(deal.face.words, counts))) for counts in HANDFULS)

    def face_blanks(self, dressing: Dressing, face: Facts) -> Blanks:
        return {"sorts": " ".join(face.words)}

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        return {"seen": " ".join(facts.words)}

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        counted = ((sort, _counts(deal, sort)) for sort in deal.face.words)
        sums = (f"{sort} {' + '.join(map(str, each))} = {sum(each)}" for sort, each in counted)
        return {"sums": ", ".join(sums), "code": min(self.codes(deal))}


RIDDLE = ScatteredCount()
