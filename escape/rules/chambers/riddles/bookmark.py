"""A counting rhyme, and a note of some places in it, by line and word."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product
from string import punctuation

from escape.common.wording import capitalised
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

COUNTS = range(2, 10)  # never one, so that every noun can be plural
Place = tuple[int, int]  # the line and the word, both from 1


def _marks(places: Iterable[Place]) -> Facts:
    return Facts(tuple(number for place in places for number in place))


def _places(marks: Facts) -> Iterator[Place]:
    return zip(marks.numbers[::2], marks.numbers[1::2], strict=True)


def _found(deal: Deal) -> Iterator[tuple[str, str]]:
    """The noun at each place, after the number that counts it."""
    verse, marks = deal.clues
    for line, word in _places(marks):
        number, noun = verse.words[line - 1].split()[word - 2 : word]
        yield number.lower(), noun.rstrip(punctuation)


class Bookmark(Riddle):
    """The code is how many there are of each thing marked."""

    kind, code, level, parts = "bookmark", CodeKind.DIGITS, 2, 2

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        verse = self._verse(dressing, rng.sample(COUNTS, len(COUNTS)))
        places = [rng.choice(nouns) for nouns in self._nouns(verse)]
        rng.shuffle(places)
        return Deal(Facts(), (verse, _marks(places)))

    def _verse(self, dressing: Dressing, counts: Sequence[int]) -> Facts:
        """Saved whole, so that rewording a rhyme cannot move the places in an old game."""
        names = [self.prose.words["numbers"][count] for count in counts]
        lines = "\n".join(self.words(dressing, "verse")).format(*names).split("\n")
        return Facts(words=tuple(map(capitalised, lines)))

    def _nouns(self, verse: Facts) -> list[list[Place]]:
        """For each line, the places that follow a number."""
        numbers = self.prose.words["numbers"]
        return [
            [(line, n + 1) for n, word in enumerate(text.lower().split(), 1) if word in numbers]
            for line, text in enumerate(verse.words, 1)
        ]

    def codes(self, deal: Deal) -> set[str]:
        numbers = self.prose.words["numbers"]
        return {"".join(str(numbers.index(number)) for number, _ in _found(deal))}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        if part == 0:
            return (self._verse(dressing, counts) for counts in permutations(COUNTS))
        choices = product(*self._nouns(deal.clues[0]))
        return (_marks(order) for places in choices for order in permutations(places))

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        if part == 0:
            return {"verse": "\n".join(f"{n}. {line}" for n, line in enumerate(facts.words, 1))}
        (place,) = self.words(dressing, "place")
        places = (place.format(line=line, word=word) for line, word in _places(facts))
        return {"places": ", ".join(places)}

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        (step,) = self.words(dressing, "step")
        found = zip(_places(deal.clues[1]), _found(deal), strict=True)
        steps = (
            step.format(line=line, word=word, number=number, noun=noun)
            for (line, word), (number, noun) in found
        )
        (code,) = self.codes(deal)
        return {"steps": " ".join(steps), "code": code}


RIDDLE = Bookmark()
