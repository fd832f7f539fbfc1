"""Five in a line, what each noticed of the one before, and the order of the things noticed."""

import random
from collections.abc import Iterable
from itertools import pairwise, permutations

from escape.common.wording import series
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

TRAITS = range(5)  # positions in the dressing's list


def _owners(deal: Deal) -> dict[int, str]:
    """Whose each trait is, or nothing if the head of the line claims to have somebody ahead."""
    line, reports, _ = deal.clues
    if line.words[0] in reports.words:
        return {}
    ahead = {witness: owner for owner, witness in pairwise(line.words)}
    noticed = dict(zip(reports.numbers, reports.words, strict=True))
    return {t: ahead[noticed[t]] if t in noticed else line.words[-1] for t in TRAITS}


def _reports(line: Facts, traits: Iterable[int]) -> Facts:
    # By name, since in any order that followed the line they would give it away.
    return Facts(tuple(traits), tuple(sorted(line.words[1:])))


class Procession(Riddle):
    """The code is the traits' owners in order. Nobody notices the last in line, who is deduced."""

    kind, code, level, parts = "procession", CodeKind.ORDER, 3, 3

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        line = Facts(words=tuple(rng.sample(self.words(dressing, "names"), len(TRAITS))))
        reports = _reports(line, rng.sample(TRAITS, len(TRAITS) - 1))
        order = Facts(tuple(rng.sample(TRAITS, len(TRAITS))))
        return Deal(Facts(words=tuple(sorted(line.words))), (line, reports, order))

    def codes(self, deal: Deal) -> set[str]:
        if not (owners := _owners(deal)):
            return set()
        buttons = (deal.face.words.index(owners[trait]) for trait in deal.clues[2].numbers)
        return {"".join(map(str, buttons))}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        if part == 0:
            witnesses = deal.clues[1].words
            (head,) = set(deal.face.words).difference(witnesses)
            return (Facts(words=(head, *rest)) for rest in permutations(witnesses))
        if part == 1:
            return (_reports(deal.clues[0], traits[1:]) for traits in permutations(TRAITS))
        return map(Facts, permutations(TRAITS))

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        traits = [self.words(dressing, "traits")[trait] for trait in facts.numbers]
        if part == 1:
            return {"name": facts.words, "trait": traits}
        first, *rest = traits if part else facts.words
        return {"first": first, "rest": series(rest)}

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        _, reports, order = deal.clues
        traits, owners = self.words(dressing, "traits"), _owners(deal)
        (step,) = self.words(dressing, "step")
        steps = (
            step.format(trait=traits[trait], witness=witness, owner=owners[trait], **dressing.terms)
            for trait, witness in zip(reports.numbers, reports.words, strict=True)
        )
        (spare,) = set(TRAITS).difference(reports.numbers)
        return {
            "steps": " ".join(steps),
            "spare": traits[spare],
            "last": owners[spare],
            "names": series(owners[trait] for trait in order.numbers),
        }


RIDDLE = Procession()
