"""A map of nine places, and a record of a walk between them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from escape.common.wording import series
from escape.rules.chambers.figures import Figure, Grid
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

SIDE, STEPS = 3, 5
CELLS = range(SIDE * SIDE)
ARROWS = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}


def _arrow(start: int, end: int) -> str | None:
    return ARROWS.get((end // SIDE - start // SIDE, end % SIDE - start % SIDE))


@cache
def _walks() -> list[tuple[int, ...]]:
    # None returns to a place, so the record alone gives away no step as the reverse of another.
    walks: list[tuple[int, ...]] = [(cell,) for cell in CELLS]
    for _ in range(STEPS):
        walks = [
            (*walk, cell)
            for walk in walks
            for cell in CELLS
            if cell not in walk and _arrow(walk[-1], cell)
        ]
    return walks


def _code(deal: Deal) -> str:
    chart, visits = (clue.words for clue in deal.clues)
    return "".join(_arrow(*step) or "" for step in pairwise(map(chart.index, visits)))


def _charts(places: Sequence[str], visits: Sequence[str]) -> Iterator[Facts]:
    """A map for each shape that the walk could have."""
    for walk in _walks():
        visited = dict(zip(walk, visits, strict=True))
        others = (place for place in places if place not in visits)
        yield Facts(words=tuple(visited.get(cell) or next(others) for cell in CELLS))


class MappedWalk(Riddle):
    """The code is the way that each step goes. Clues: the places by rows, then as visited."""

    kind, code, level, parts = "route", CodeKind.DIRECTIONS, 1, 2

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        chart = tuple(rng.sample(self.words(dressing, "places"), len(CELLS)))
        visits = tuple(chart[cell] for cell in rng.choice(_walks()))
        return Deal(Facts(), (Facts(words=chart), Facts(words=visits)))

    def codes(self, deal: Deal) -> set[str]:
        code = _code(deal)
        return {code} if len(code) == STEPS else set()

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        known = deal.clues[1 - part].words
        if part == 0:
            return _charts(self.words(dressing, "places"), known)
        return (Facts(words=tuple(known[cell] for cell in walk)) for walk in _walks())

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        if part == 0:
            return {}
        start, *between, end = facts.words
        return {"start": start, "between": series(between), "end": end}

    def figure(self, dressing: Dressing, part: int, facts: Facts) -> Figure | None:
        if part:
            return None
        return Grid(tuple(facts.words[cell : cell + SIDE] for cell in CELLS[::SIDE]), is_map=True)

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        start, *stops = deal.clues[1].words
        names = dict(zip(ARROWS.values(), self.words(dressing, "ways"), strict=True))
        ways = [names[arrow] for arrow in _code(deal)]
        (step,) = self.words(dressing, "step")
        steps = (step.format(way=way, place=stop) for way, stop in zip(ways, stops, strict=True))
        return {"start": start, "steps": series(steps), "ways": ", ".join(ways)}


RIDDLE = MappedWalk()
