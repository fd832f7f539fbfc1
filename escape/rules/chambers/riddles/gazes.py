"""Five figures that each look one way, a find that names them, and another that orders them."""

import random
from collections.abc import Iterable
from itertools import permutations, product

from escape.common.wording import series
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

ARROWS = "UDLR"
FIGURES = 5
# With every arrow in use, a player who lacks the names or the order is left with 60 codes.
LOOKS = [
    looks for looks in product(range(len(ARROWS)), repeat=FIGURES) if len(set(looks)) == len(ARROWS)
]


def _turns(deal: Deal) -> list[tuple[str, int, int]]:
    """Each name as it counts, with its figure and the way that it looks."""
    looks, cast, order = deal.clues
    figures = map(cast.words.index, order.words)
    return [(cast.words[figure], figure, looks.numbers[figure]) for figure in figures]


class Gazes(Riddle):
    """The code is the looks in order. Clues: each figure's look, each one's name, the order."""

    kind, code, level, parts = "gazes", CodeKind.DIRECTIONS, 2, 3

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        cast = tuple(rng.sample(self.words(dressing, "names"), FIGURES))
        order = tuple(rng.sample(cast, FIGURES))
        return Deal(Facts(), (Facts(rng.choice(LOOKS)), Facts(words=cast), Facts(words=order)))

    def codes(self, deal: Deal) -> set[str]:
        return {"".join(ARROWS[look] for _, _, look in _turns(deal))}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        if part == 0:
            return map(Facts, LOOKS)
        known = deal.clues[2 if part == 1 else 1].words
        return (Facts(words=names) for names in permutations(known))

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        if part == 0:
            return {"way": [self.words(dressing, "ways")[look] for look in facts.numbers]}
        if part == 1:
            return {"name": facts.words}
        return {"first": facts.words[0], "rest": series(facts.words[1:])}

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        figures, ways = self.words(dressing, "figures"), self.words(dressing, "ways")
        (step,) = self.words(dressing, "step")
        turns = _turns(deal)
        steps = (
            step.format(name=name, figure=figures[figure], way=ways[look])
            for name, figure, look in turns
        )
        return {"steps": " ".join(steps), "ways": ", ".join(ways[look] for _, _, look in turns)}


RIDDLE = Gazes()
