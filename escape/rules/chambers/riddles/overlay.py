"""Two sheets of digits which, laid together, agree once in each line."""

import random
from collections.abc import Iterable
from itertools import product
from string import digits

from escape.rules.chambers.figures import Figure, Grid
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

# Wider than it is long, so that a code of four digits cannot be one from each column.
LINES, WIDTH = 4, 5


def _twin(line: str, place: int, spare: str) -> str:
    """A line that shares one digit with another, and has it in the same place."""
    return spare[:place] + line[place] + spare[place + 1 :]


class TwinSheets(Riddle):
    """The code is the digits on which the sheets agree, from the top."""

    kind, code, level, parts = "overlay", CodeKind.DIGITS, 2, 2

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        upper, lower = [], []
        for place in rng.sample(range(WIDTH), LINES):
            # No other digit is in both lines, so comparing by place or by value comes out alike.
            drawn = "".join(rng.sample(digits, 2 * WIDTH))
            upper.append(drawn[:WIDTH])
            lower.append(_twin(drawn[:WIDTH], place, drawn[WIDTH:]))
        return Deal(Facts(), (Facts(words=tuple(upper)), Facts(words=tuple(lower))))

    def codes(self, deal: Deal) -> set[str]:
        upper, lower = ("".join(clue.words) for clue in deal.clues)
        return {"".join(one for one, other in zip(upper, lower, strict=True) if one == other)}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        choices = []
        for line in deal.clues[1 - part].words:
            spare = "".join(digit for digit in digits if digit not in line)
            choices.append([_twin(line, place, spare) for place in range(WIDTH)])
        return (Facts(words=lines) for lines in product(*choices))

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        return {}

    def figure(self, dressing: Dressing, part: int, facts: Facts) -> Figure | None:
        return Grid(tuple(tuple(line) for line in facts.words))

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        code = min(self.codes(deal))
        (sentence,) = self.words(dressing, "agreement")
        ordinals = self.words(dressing, "ordinals")
        lines = (
            sentence.format(row=ordinals[row], digit=digit, place=ordinals[line.index(digit)])
            for row, (line, digit) in enumerate(zip(deal.clues[0].words, code, strict=True))
        )
        return {"lines": " ".join(lines), "code": code}


RIDDLE = TwinSheets()
