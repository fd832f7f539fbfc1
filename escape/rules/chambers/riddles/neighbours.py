"""A rack of nine numbered places, and two notes on who is next to whom, which fit it one way."""

import random
from collections.abc import Iterable, Iterator
from itertools import pairwise, permutations, product

from escape.rules.chambers.figures import Figure, Grid
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

Place = tuple[int, int]  # row and column

SIDE = 3
PLACES = [(row, column) for row in range(SIDE) for column in range(SIDE)]
# From one name to the next, when the first is above, below, left of and right of the second.
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def _runs(steps: tuple[int, ...]) -> Iterator[tuple[Place, ...]]:
    """Everywhere in the rack that a note's names could be."""
    for start in PLACES:
        run = [start]
        for step in steps:
            (row, column), (down, across) = run[-1], STEPS[step]
            run.append((row + down, column + across))
        if len(set(run).intersection(PLACES)) == len(run):
            yield tuple(run)


def _is_wedged(places: set[Place]) -> bool:
    """Whether five places touch every side of the rack, so that their shape cannot slide."""
    return len(places) == 5 and all(len(set(axis)) == SIDE for axis in zip(*places, strict=True))


RUNS = {steps: list(_runs(steps)) for steps in product(range(len(STEPS)), repeat=2)}
NOTES = [(steps, run) for steps, runs in RUNS.items() for run in runs]
LAYOUTS = [pair for pair in product(NOTES, repeat=2) if _is_wedged({*pair[0][1], *pair[1][1]})]


def _fits(deal: Deal) -> Iterator[dict[str, Place]]:
    """Each way to give every name a place of its own that both notes allow."""
    _, first, second = deal.clues
    for one, other in product(RUNS[first.numbers], RUNS[second.numbers]):
        pairs = set(zip(first.words + second.words, one + other, strict=True))
        homes = dict(pairs)
        if len(pairs) == len(homes) == len(set(homes.values())):
            yield homes


def _number(rack: Facts, place: Place) -> int:
    return rack.numbers[PLACES.index(place)]


class Neighbours(Riddle):
    """The code is the number of the place of each name on the lock."""

    kind, code, level, parts = "neighbours", CodeKind.DIGITS, 2, 3

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        layout = rng.choice(LAYOUTS)
        one, other = (set(run) for _, run in layout)
        places = sorted(one | other)
        names = dict(zip(places, rng.sample(self.words(dressing, "names"), 5), strict=True))
        notes = (Facts(steps, tuple(names[place] for place in run)) for steps, run in layout)
        # The lock leaves out the name that the notes share, so each note is plainly needed.
        asked = tuple(names[place] for place in rng.sample(sorted(one ^ other), 4))
        rack = Facts(tuple(rng.sample(range(1, 10), len(PLACES))))
        return Deal(Facts(words=asked), (rack, *notes))

    def codes(self, deal: Deal) -> set[str]:
        return {
            "".join(str(_number(deal.clues[0], homes[name])) for name in deal.face.words)
            for homes in _fits(deal)
        }

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        if part == 0:
            # Seeded shuffles, since permutations in order would vary only the last few places.
            rng = random.Random(0)
            return (Facts(tuple(rng.sample(range(1, 10), len(PLACES)))) for _ in range(100))
        known = deal.clues[3 - part].words
        unplaced = [name for name in deal.face.words if name not in known]
        orders = (words for shared in known for words in permutations((shared, *unplaced)))
        return (Facts(steps, words) for words in orders for steps in RUNS)

    def face_blanks(self, dressing: Dressing, face: Facts) -> Blanks:
        return {"names": ", ".join(face.words)}

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        if part == 0:
            return {}
        relations = self.words(dressing, "relations")
        links = zip(facts.numbers, pairwise(facts.words), strict=True)
        first, second = (relations[step].format(*names, **dressing.terms) for step, names in links)
        return {"first": first, "second": second}

    def figure(self, dressing: Dressing, part: int, facts: Facts) -> Figure | None:
        if part:
            return None
        cells = tuple(map(str, facts.numbers))
        return Grid(tuple(cells[start : start + SIDE] for start in range(0, len(cells), SIDE)))

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        (homes,) = _fits(deal)
        (sentence,), spots = self.words(dressing, "home"), self.words(dressing, "places")
        told = (
            sentence.format(name, spots[PLACES.index(place)], _number(deal.clues[0], place))
            for name, place in sorted(homes.items(), key=lambda home: home[1])
        )
        return {
            **self.face_blanks(dressing, deal.face),
            "homes": ", ".join(told),
            "code": min(self.codes(deal)),
        }


RIDDLE = Neighbours()
