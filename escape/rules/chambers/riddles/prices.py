"""Three bills, whose totals give away what each article is worth."""

import random
from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement

from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

# The articles are numbered as a player prices them. The first is all that sets two bills apart,
# the other bill then gives the second, and the shortest gives the last.
BILLS = ((1, 2), (0, 1, 2), (0, 1, 1))
ASKED = (0, 2)
# With anything cheaper, two bills would leave fewer than 24 codes.
PRICES = (range(28, 46), range(15, 25), range(24, 50))
TWO_DIGITS = range(10, 100)
PLUS = "\u00a0+\u00a0"  # no-break spaces keep a bill on one line


def _determinant(rows: Sequence[Sequence[int]]) -> int:
    (a, b, c), (d, e, f), (g, h, i) = rows
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)


def _articles(bills: Iterable[Facts]) -> list[str]:
    return sorted({article for bill in bills for article in bill.words})


def _prices(bills: Sequence[Facts]) -> dict[str, int]:
    """What each article is worth, by Cramer's rule. Empty unless the bills fix whole prices."""
    articles = _articles(bills)
    columns = [[bill.words.count(article) for bill in bills] for article in articles]
    totals = [bill.numbers[0] for bill in bills]
    if not (divisor := _determinant(columns)):
        return {}
    prices = {}
    for at, article in enumerate(articles):
        price, rest = divmod(_determinant([*columns[:at], totals, *columns[at + 1 :]]), divisor)
        if rest or price < 1:
            return {}
        prices[article] = price
    return prices


class ThreeBills(Riddle):
    """The code is the prices of the lock's two articles, side by side."""

    kind, code, level, parts = "prices", CodeKind.DIGITS, 3, 3

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        articles = rng.sample(self.words(dressing, "articles"), len(PRICES))
        while True:
            prices = [rng.choice(span) for span in PRICES]
            totals = [sum(prices[at] for at in bill) for bill in BILLS]
            # No total is also a price, or an answer would be there for the copying.
            if sum(prices) in TWO_DIGITS and len(set(prices).difference(totals)) == len(prices):
                break
        bills = (
            Facts((total,), tuple(articles[at] for at in bill))
            for total, bill in zip(totals, BILLS, strict=True)
        )
        asked = tuple(articles[at] for at in rng.sample(ASKED, len(ASKED)))
        return Deal(Facts(words=asked), tuple(bills))

    def codes(self, deal: Deal) -> set[str]:
        prices = _prices(deal.clues)
        asked = [prices.get(article) for article in deal.face.words]
        return {"".join(map(str, asked))} if all(n in TWO_DIGITS for n in asked) else set()

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        articles = _articles(bill for at, bill in enumerate(deal.clues) if at != part)
        for bought in combinations_with_replacement(articles, len(BILLS[part])):
            yield from (Facts((total,), bought) for total in range(1, 200))

    def face_blanks(self, dressing: Dressing, face: Facts) -> Blanks:
        return dict(zip(("first", "second"), face.words, strict=True))

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        return {"bought": PLUS.join(facts.words), "total": facts.numbers[0]}

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        short, long, other = (bill.numbers[0] for bill in deal.clues)
        extra, doubled, last = deal.clues[1].words
        prices = _prices(deal.clues)
        return {
            **self.face_blanks(dressing, deal.face),
            "short": short,
            "long": long,
            "other": other,
            "extra": extra,
            "doubled": doubled,
            "last": last,
            "extra_price": prices[extra],
            "pair_price": 2 * prices[doubled],
            "doubled_price": prices[doubled],
            "last_price": prices[last],
            "code": min(self.codes(deal)),
        }


RIDDLE = ThreeBills()
