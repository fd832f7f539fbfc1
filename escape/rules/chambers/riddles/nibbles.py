"""Labelled words, the same words with a letter gone from each, and the trail of the culprit."""

import random
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import permutations, product

from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

LENGTH, VICTIMS = 5, 7  # two are off the trail, so that the code is no plain anagram


@cache
def _bites(word: str) -> dict[str, str]:
    """Whatever one bite could leave of a word, and the letter that it would take."""
    return {word[:n] + word[n + 1 :]: letter for n, letter in enumerate(word)}


def _fitting(word: str, scraps: Sequence[str]) -> list[str]:
    bites = _bites(word)
    return [scrap for scrap in scraps if scrap in bites]


def _pair_off(words: Sequence[str], scraps: Sequence[str]) -> bool:
    """Whether no word comes twice, and each can be matched at sight with just one scrap."""
    return len(set(words)) == len(words) and all(len(_fitting(word, scraps)) == 1 for word in words)


class Nibbles(Riddle):
    """The code is the letters that were taken along the trail."""

    kind, code, level, parts = "nibbles", CodeKind.WORD, 3, 3

    @cached_property
    def _menu(self) -> dict[str, list[tuple[str, str]]]:
        """For each letter, the words that can lose it, with what is left of them."""
        menu: dict[str, list[tuple[str, str]]] = {}
        for word, *scraps in map(str.split, self.prose.words["victims"]):
            for scrap in scraps:
                menu.setdefault(_bites(word)[scrap], []).append((word, scrap))
        return menu

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        codes = self.words(dressing, "codes")
        code = rng.choice(codes)
        # The spare letters complete a second word, so that only the trail can tell which is meant.
        letters = set(code)
        near = [other for other in codes if len(letters.union(other)) == VICTIMS]
        taken = rng.sample(sorted(letters.union(rng.choice(near))), VICTIMS)
        words: list[str] = []
        scraps: list[str] = []
        for letter in taken:
            menu = self._menu[letter]
            word, scrap = next(
                (word, scrap)
                for word, scrap in rng.sample(menu, len(menu))
                if word != code and _pair_off([*words, word], [*scraps, scrap])
            )
            words.append(word)
            scraps.append(scrap)
        trail = Facts(tuple(map(taken.index, code)))
        return Deal(Facts(), (Facts(words=tuple(words)), Facts(words=tuple(sorted(scraps))), trail))

    def codes(self, deal: Deal) -> set[str]:
        before, after, trail = deal.clues
        visited = (before.words[n] for n in trail.numbers)
        taken = ([_bites(word)[scrap] for scrap in _fitting(word, after.words)] for word in visited)
        return set(map("".join, product(*taken)))

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        before, after, _ = deal.clues
        if part == 2:
            return map(Facts, permutations(range(VICTIMS), LENGTH))
        if part == 1:
            return (Facts(words=tuple(sorted(s))) for s in product(*map(_bites, before.words)))
        pairs = [pair for menu in self._menu.values() for pair in menu]
        sources = ([word for word, left in pairs if left == scrap] for scrap in after.words)
        return (
            Facts(words=order)
            for words in product(*sources)
            if _pair_off(words, after.words)
            for order in permutations(words)
        )

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        labels = self.words(dressing, "labels")
        if part == 0:
            return {"before": ", ".join(map("\u00a0".join, zip(labels, facts.words, strict=True)))}
        if part == 1:
            return {"after": ", ".join(facts.words)}
        return {"trail": ", ".join(labels[n] for n in facts.numbers)}

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        before, after, trail = deal.clues
        labels = self.words(dressing, "labels")
        (code,), (step,) = self.codes(deal), self.words(dressing, "step")
        steps = []
        for n, letter in zip(trail.numbers, code, strict=True):
            word = before.words[n]
            (scrap,) = _fitting(word, after.words)
            steps.append(step.format(label=labels[n], word=word, letter=letter, scrap=scrap))
        return {"steps": "; ".join(steps), "code": code}


RIDDLE = Nibbles()
