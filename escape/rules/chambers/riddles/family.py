"""Five likenesses with names, and a letter that orders them only by what they look like."""

import random
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from escape.common.wording import series
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

PLACES = range(5)


class LetterForm(IntEnum):
    """What a letter says of the traits that it gives no place. These numbers are saved."""

    PAIR = 0  # two came one straight after the other, and one is not mentioned
    TRIO = 1  # the order of three
    CHAIN = 2  # the order of four, of which the first two came one straight after the other


class FamilyLetter(NamedTuple):
    """What a letter says. A trait is a position in the dressing's list."""

    form: LetterForm
    places: tuple[int, ...]  # those that it gives outright
    placed: tuple[int, ...]  # the traits in those places
    related: tuple[int, ...]  # other traits, earliest first

    @classmethod
    def read(cls, facts: Facts) -> "FamilyLetter":
        form, rest = LetterForm(facts.numbers[0]), facts.numbers[1:]
        given = 1 if form is LetterForm.CHAIN else 2
        return cls(form, rest[:given], rest[given : 2 * given], rest[2 * given :])

    def orders(self) -> Iterator[list[int]]:
        """Every order of the traits that agrees with it."""
        for others in permutations(trait for trait in PLACES if trait not in self.placed):
            order = list(others)
            for place, trait in zip(self.places, self.placed, strict=True):
                order.insert(place, trait)
            gaps = [late - early for early, late in pairwise(map(order.index, self.related))]
            if min(gaps) > 0 and (self.form is LetterForm.TRIO or gaps[0] == 1):
                yield order


def _outlines(form: LetterForm) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The places that a letter can give and those it can relate, so as to allow one order."""
    for given in combinations(PLACES, 1 if form is LetterForm.CHAIN else 2):
        free = tuple(place for place in PLACES if place not in given)
        pairs = [pair for pair in pairwise(free) if pair[1] - pair[0] == 1]
        if form is LetterForm.PAIR:
            if len(pairs) == 1:
                yield given, pairs[0]
        elif form is LetterForm.TRIO or free[:2] in pairs:
            yield given, free


OUTLINES = [(form, *outline) for form in LetterForm for outline in _outlines(form)]


def _letter(outline: int, order: tuple[int, ...]) -> Facts:
    form, given, related = OUTLINES[outline]
    return Facts((form.value, *given, *(order[place] for place in (*given, *related))))


class Family(Riddle):
    """The code is the names in the letter's order. Clues: who has each trait, and the letter."""

    kind, code, level, parts = "family", CodeKind.ORDER, 2, 2

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        names = tuple(rng.sample(self.words(dressing, "names"), len(PLACES)))
        letter = _letter(rng.randrange(len(OUTLINES)), tuple(rng.sample(PLACES, len(PLACES))))
        return Deal(Facts(words=tuple(sorted(names))), (Facts(words=names), letter))

    def codes(self, deal: Deal) -> set[str]:
        likenesses, letter = deal.clues
        buttons = [str(deal.face.words.index(name)) for name in likenesses.words]
        orders = FamilyLetter.read(letter).orders()
        return {"".join(buttons[trait] for trait in order) for order in orders}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        if part == 0:
            return (Facts(words=names) for names in permutations(deal.face.words))
        outlines = range(len(OUTLINES))
        return (_letter(outline, order) for outline in outlines for order in permutations(PLACES))

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        if part == 0:
            return {"name": facts.words}
        return {"letter": self._worded(dressing, "letters", FamilyLetter.read(facts))}

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        likenesses, letter = deal.clues[0], FamilyLetter.read(deal.clues[1])
        (order,) = letter.orders()
        return {
            "reasoning": self._worded(dressing, "reasonings", letter),
            "traits": series(self.words(dressing, "traits")[trait] for trait in order),
            "names": series(likenesses.words[trait] for trait in order),
        }

    def _worded(self, dressing: Dressing, sentences: str, letter: FamilyLetter) -> str:
        traits, places = self.words(dressing, "traits"), self.words(dressing, "places")
        return self.words(dressing, sentences)[letter.form].format(
            place=[places[place] for place in letter.places],
            placed=[traits[trait] for trait in letter.placed],
            related=[traits[trait] for trait in letter.related],
            **dressing.terms,
        )


RIDDLE = Family()
