"""A worked example of each of five riddles whose code is digits, and what keeps them fair."""

import random
from itertools import product

import pytest

from escape.rules.chambers.riddle import Deal, Facts
from escape.rules.chambers.riddles import legend, prices, riddles
from tests.support.chambers import codes_without


def dressed(kind, name):
    riddle = riddles()[kind]
    return riddle, riddle.prose.dressings["manor"][name]


def words(text):
    return tuple(text.split())


def test_torn_labels_are_joined_by_their_words():
    riddle, dressing = dressed("legend", "picnic")
    left = Facts(words=words("⭐ 🔥 💧 🍀 🔺 BIS/CUIT TOF/FEE MUF/FIN PUD/DING SAND/WICH"))
    right = Facts((1, 3, 4, 7, 9), words("MUF/FIN SAND/WICH BIS/CUIT PUD/DING TOF/FEE"))
    deal = Deal(Facts(words=words("🔥 🔺 ⭐ 💧")), (left, right))
    assert "⭐\u00a0BIS…, 🔥\u00a0TOF…" in riddle.clue_text(dressing, 0, left)
    assert "…FIN\u00a01, …WICH\u00a03" in riddle.clue_text(dressing, 1, right)
    assert riddle.codes(deal) == {"9341"}
    assert "🔥\u00a0TOFFEE\u00a09, 🔺\u00a0SANDWICH\u00a03" in riddle.hints(dressing, deal)[2]


@pytest.mark.parametrize("setting", legend.RIDDLE.prose.dressings)
def test_no_two_labels_share_a_half(setting):
    for dressing in legend.RIDDLE.prose.dressings[setting].values():
        halves = [half for word in dressing.words["labels"] for half in word.split(legend.TEAR)]
        assert len(set(halves)) == 2 * len(dressing.words["labels"])


def test_counts_are_totalled_over_all_three_finds():
    riddle, dressing = dressed("counting", "thief")
    finds = ("💍 🥄 💍 💎", "🥄 🥄 💍 🥄", "💎 💍 💍 🥄 💍")
    deal = Deal(Facts(words=words("🥄 💎 💍")), tuple(Facts(words=words(find)) for find in finds))
    assert riddle.codes(deal) == {"526"}
    assert "💎 1 + 0 + 1 = 2" in riddle.hints(dressing, deal)[2]


def test_twin_sheets_give_the_digits_on_which_they_agree():
    riddle, dressing = dressed("overlay", "tracings")
    upper = Facts(words=words("12345 90817 24680 13579"))
    lower = Facts(words=words("67840 20345 13570 10246"))
    deal = Deal(Facts(), (upper, lower))
    assert riddle.figure(dressing, 0, upper).as_text().startswith("1 2 3 4 5\n9 0 8 1 7")
    assert riddle.codes(deal) == {"4001"}
    assert "In the first row, both have 4 in fourth place." in riddle.hints(dressing, deal)[2]


def test_twin_lines_share_no_digit_out_of_place():
    riddle, dressing = dressed("overlay", "tracings")
    for seed in range(50):
        upper, lower = riddle.deal(random.Random(seed), dressing).clues
        lines = zip(upper.words, lower.words, strict=True)
        assert all(len(set(one) & set(other)) == 1 for one, other in lines)


def bills(cheese, bread, honey):
    return Deal(
        Facts(words=words("🍯 🧀")),
        (
            Facts((bread + honey,), words("🍞 🍯")),
            Facts((cheese + bread + honey,), words("🧀 🍞 🍯")),
            Facts((cheese + 2 * bread,), words("🧀 🍞 🍞")),
        ),
    )


def test_three_bills_give_two_prices():
    riddle, dressing = dressed("prices", "groceries")
    deal = bills(cheese=31, bread=20, honey=25)
    assert "🧀 + 🍞 + 🍞 for 71 pence".replace(" ", "\u00a0") in riddle.clue_text(
        dressing, 2, deal.clues[2]
    )
    assert riddle.codes(deal) == {"2531"}
    working = riddle.hints(dressing, deal)[2]
    assert all(step in working for step in ("76 − 45 = 31", "71 − 31 = 40", "45 − 20 = 25"))


def test_no_total_is_an_answer():
    riddle, dressing = dressed("prices", "groceries")
    for seed in range(500):
        deal = riddle.deal(random.Random(seed), dressing)
        (code,) = riddle.codes(deal)
        assert {int(code[:2]), int(code[2:])}.isdisjoint(bill.numbers[0] for bill in deal.clues)


def test_two_bills_are_never_enough_at_the_extreme_prices():
    riddle, dressing = dressed("prices", "groceries")
    for extremes in product(*((span[0], span[-1]) for span in prices.PRICES)):
        deal = bills(*extremes)
        assert all(len(codes_without(riddle, dressing, deal, part)) == 24 for part in range(3))


def test_neighbours_fit_the_rack_in_one_way():
    riddle, dressing = dressed("neighbours", "roost")
    rack = Facts((4, 9, 2, 3, 5, 7, 8, 1, 6))
    first, second = Facts((0, 2), words("Dot Peg Flo")), Facts((1, 3), words("Enid Vera Flo"))
    deal = Deal(Facts(words=words("Vera Dot Enid Peg")), (rack, first, second))
    said = [riddle.clue_text(dressing, part, deal.clues[part]) for part in (1, 2)]
    assert "Dot is one box above Peg, and Peg is one box to the left of Flo" in said[0]
    assert "Enid is one box below Vera, and Vera is one box to the right of Flo" in said[1]
    assert riddle.codes(deal) == {"7463"}
    assert "Dot is top left (4), Peg is middle left (3)" in riddle.hints(dressing, deal)[2]
