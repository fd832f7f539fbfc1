"""Labels torn through a word, with a symbol on one half and a digit on the other."""

import random
from collections.abc import Iterable
from itertools import permutations

from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

LABELS, DIGITS = 5, 4
TEAR = "/"  # where a listed word breaks; either half of it fits no other word in its list


def _left_halves(facts: Facts) -> dict[str, str]:
    """Each symbol's word."""
    return dict(zip(facts.words[:LABELS], facts.words[LABELS:], strict=True))


def _mended(deal: Deal) -> list[tuple[str, str, int]]:
    """The lock's symbols, each with its word and its digit."""
    left, right = deal.clues
    words = _left_halves(left)
    digits = dict(zip(right.words, right.numbers, strict=True))
    return [(symbol, words[symbol], digits[words[symbol]]) for symbol in deal.face.words]


class TornLegend(Riddle):
    """The code is the digit of each symbol on the lock."""

    kind, code, level, parts = "legend", CodeKind.DIGITS, 1, 2

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        symbols = rng.sample(self.words(dressing, "symbols"), LABELS)
        words = rng.sample(self.words(dressing, "labels"), LABELS)
        digits = sorted(rng.sample(range(1, 10), LABELS))
        left = Facts(words=(*symbols, *words))
        right = Facts(tuple(digits), tuple(rng.sample(words, LABELS)))
        return Deal(Facts(words=tuple(rng.sample(symbols, DIGITS))), (left, right))

    def codes(self, deal: Deal) -> set[str]:
        return {"".join(str(digit) for _, _, digit in _mended(deal))}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        if part:
            words = deal.clues[0].words[LABELS:]
            return (Facts(digits, words) for digits in permutations(range(1, 10), LABELS))
        shown = deal.face.words
        spare = next(each for each in self.words(dressing, "symbols") if each not in shown)
        return (Facts(words=(*shown, spare, *words)) for words in permutations(deal.clues[1].words))

    def face_blanks(self, dressing: Dressing, face: Facts) -> Blanks:
        return {"symbols": "\u00a0".join(face.words)}

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        marked = (
            zip(facts.numbers, facts.words, strict=True) if part else _left_halves(facts).items()
        )
        half = self.words(dressing, "halves")[part]
        halves = (half.format(word.split(TEAR)[part], mark=mark) for mark, word in marked)
        return {"halves": ", ".join(halves)}

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        labels = (
            "\u00a0".join((symbol, word.replace(TEAR, ""), str(n)))
            for symbol, word, n in _mended(deal)
        )
        return {"labels": ", ".join(labels), "code": min(self.codes(deal))}


RIDDLE = TornLegend()
