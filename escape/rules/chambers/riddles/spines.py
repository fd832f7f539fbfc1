"""Titled things in a row, and a list that picks some of them by their labels."""

import random
from collections.abc import Iterable, Sequence
from itertools import permutations

from escape.rules.chambers.figures import Figure, Spines
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

LENGTH, SHELF = 5, 7
LABELS = range(71, 100)  # too high to be taken for places in the row, or in the alphabet


def _picked(deal: Deal) -> list[str]:
    shelf, order = deal.clues
    return [shelf.words[shelf.numbers.index(label)] for label in order.numbers]


class TitledSpines(Riddle):
    """The code is the initials of the titles picked."""

    kind, code, level, parts = "spines", CodeKind.WORD, 1, 2

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        words = self.words(dressing, "codes")
        word = rng.choice(words)
        # The spare titles complete a second word, so that an anagram cannot replace the list.
        letters = set(word)
        near = [other for other in words if len(letters.union(other)) == SHELF]
        initials = sorted(letters.union(rng.choice(near)))
        labels = dict(zip(initials, rng.sample(LABELS, SHELF), strict=True))
        order = Facts(tuple(labels[letter] for letter in word))
        return Deal(Facts(), (self._shelf(dressing, labels), order))

    def _shelf(self, dressing: Dressing, labels: dict[str, int]) -> Facts:
        """In alphabetical order, which gives nothing away."""
        titles = sorted(title for title in self.words(dressing, "titles") if title[0] in labels)
        return Facts(tuple(labels[title[0]] for title in titles), tuple(titles))

    def codes(self, deal: Deal) -> set[str]:
        return {"".join(title[0] for title in _picked(deal))}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        shelf, order = deal.clues
        if part:
            return map(Facts, permutations(shelf.numbers, LENGTH))
        return (
            self._shelf(dressing, dict(zip(word, order.numbers, strict=True)))
            for word in self.words(dressing, "codes")
        )

    def _labels(self, dressing: Dressing, numbers: Sequence[int]) -> tuple[str, ...]:
        (label,) = self.words(dressing, "label")
        return tuple(label.format(number=number) for number in numbers)

    def _listed(self, dressing: Dressing, titles: Sequence[str], numbers: Sequence[int]) -> str:
        return ", ".join(map(" ".join, zip(titles, self._labels(dressing, numbers), strict=True)))

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        if part:
            return {"order": ", ".join(self._labels(dressing, facts.numbers))}
        return {"shelf": self._listed(dressing, facts.words, facts.numbers)}

    def figure(self, dressing: Dressing, part: int, facts: Facts) -> Figure | None:
        return None if part else Spines(facts.words, self._labels(dressing, facts.numbers))

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        (code,) = self.codes(deal)
        picked = self._listed(dressing, _picked(deal), deal.clues[1].numbers)
        return {"picked": picked, "code": code}


RIDDLE = TitledSpines()
