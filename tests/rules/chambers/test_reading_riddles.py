"""The spines, the grille, the bookmark, the knocking and the missing letters."""

import random

import pytest

from escape.rules.chambers.figures import Spines
from escape.rules.chambers.riddle import Deal, Facts
from escape.rules.chambers.riddles import riddles
from escape.rules.chambers.riddles.grille import reads_cleanly

SPINES, GRILLE, BOOKMARK, KNOCKING, NIBBLES = (
    riddles()[kind] for kind in ("spines", "grille", "bookmark", "knocking", "nibbles")
)


def dressings(riddle):
    return [each for named in riddle.prose.dressings.values() for each in named.values()]


def deals(riddle):
    rng = random.Random(1)
    return [riddle.deal(rng, dressing) for dressing in dressings(riddle) for _ in range(30)]


def words(text):
    return Facts(words=tuple(text.split()))


def test_the_postcard_picks_five_diaries_by_year():
    dressing = SPINES.prose.dressings["manor"]["travels"]
    titles = ("Athens", "Cairo", "Dublin", "Egypt", "Havana", "Malta", "Rome")
    shelf = Facts((79, 74, 86, 95, 85, 97, 91), titles)
    deal = Deal(Facts(), (shelf, Facts((86, 91, 95, 79, 97))))
    assert SPINES.codes(deal) == {"DREAM"}
    years = ("1879", "1874", "1886", "1895", "1885", "1897", "1891")
    assert SPINES.figure(dressing, 0, shelf) == Spines(titles, years)
    assert "Dublin 1886, Rome 1891, Egypt 1895," in SPINES.hints(dressing, deal)[2]


def test_every_shelf_spells_more_than_one_word():
    for deal in deals(SPINES):
        initials = {title[0] for title in deal.clues[0].words}
        assert sum(initials >= set(code) for code in SPINES.prose.words["codes"]) >= 2


def test_every_dressing_has_one_title_for_each_letter():
    letters = sorted(set("".join(SPINES.prose.words["codes"])))
    for dressing in dressings(SPINES):
        assert [title[0] for title in dressing.words["titles"]] == letters


@pytest.mark.parametrize("riddle", [SPINES, NIBBLES], ids=lambda riddle: riddle.kind)
def test_every_code_has_five_letters_and_a_decoy_that_adds_two(riddle):
    codes = riddle.prose.words["codes"]
    for code in codes:
        assert len(code) == len(set(code)) == 5
        assert any(len(set(code + other)) == 7 for other in codes)


def test_the_holes_are_read_like_a_page():
    dressing = GRILLE.prose.dressings["station"]["punchcard"]
    card = Facts((0, 4, 7, 13, 19))
    deal = Deal(Facts(), (card, words("PRSCA HLIEI VLENI FRFLT")))
    assert GRILLE.codes(deal) == {"PAINT"}
    drawn = GRILLE.figure(dressing, 0, card).as_text()
    assert drawn.split("\n") == ["O · · · O", "· · O · ·", "· · · O ·", "· · · · O"]
    assert "the top row shows P and A, the second I," in GRILLE.hints(dressing, deal)[2]


def test_every_grid_hides_several_words():
    def hides(grid, code):
        letters = iter("".join(grid.words))
        return all(letter in letters for letter in code)

    for deal in deals(GRILLE):
        assert sum(hides(deal.clues[1], code) for code in GRILLE.prose.words["codes"]) >= 4


def test_shuffled_letters_are_checked_across_and_down():
    assert reads_cleanly(["TB", "UM"])
    assert not reads_cleanly(["TBUM", "AAAA"])
    assert not reads_cleanly(["AB", "AU", "AM"])
    assert all(reads_cleanly(deal.clues[1].words) for deal in deals(GRILLE))
    assert all(reads_cleanly(deal.clues[0].words) for deal in deals(KNOCKING))


def test_the_bookmark_counts_the_things_that_it_marks():
    dressing = BOOKMARK.prose.dressings["manor"]["nursery"]
    verse = (
        "Four aunts in six hats",
        "Fed two buns to nine brats,",
        "Then hid seven socks and three pears",
        "Under eight rugs on five stairs.",
    )
    marks = Facts((2, 6, 4, 3, 1, 2, 3, 7))
    deal = Deal(Facts(), (Facts(words=verse), marks))
    assert BOOKMARK.codes(deal) == {"9843"}
    assert ":\n1. Four aunts in six hats\n2. Fed" in BOOKMARK.clue_text(dressing, 0, deal.clues[0])
    assert "line\u00a02\u00a0word\u00a06, line\u00a04" in BOOKMARK.clue_text(dressing, 1, marks)
    assert "word 6 is “brats”, and there are nine." in BOOKMARK.hints(dressing, deal)[2]


def test_the_knocks_give_the_row_and_the_taps_the_column():
    dressing = KNOCKING.prose.dressings["manor"]["twins"]
    chart = words("PEOS NATR MBIL WHCD")
    deal = Deal(Facts(), (chart, Facts((4, 4, 1, 1, 3)), Facts((1, 2, 2, 2, 4))))
    assert KNOCKING.codes(deal) == {"WHEEL"}
    assert "Row 4, column 1 is W." in KNOCKING.hints(dressing, deal)[2]


def test_the_chart_can_spell_every_code():
    (alphabet,) = KNOCKING.prose.words["alphabet"]
    assert len(alphabet) == len(set(alphabet)) == 16
    assert set("".join(KNOCKING.prose.words["codes"])) <= set(alphabet)


def test_the_dormouse_eats_a_letter_from_each_cake_on_its_trail():
    dressing = NIBBLES.prose.dressings["manor"]["cakes"]
    before = words("BEARD RAISE PLANE CHART MINCE GRAIN REALM")
    after = words("BEAR CART GAIN MINE PLAN REAL RISE")
    trail = Facts((0, 5, 2, 1, 6))
    deal = Deal(Facts(), (before, after, trail))
    assert NIBBLES.codes(deal) == {"DREAM"}
    assert "plum, lime, fudge, toffee, ginger" in NIBBLES.clue_text(dressing, 2, trail)
    assert "plum BEARD lost D to become BEAR;" in NIBBLES.hints(dressing, deal)[2]


def test_the_missing_letters_never_show_their_code():
    for deal in deals(NIBBLES):
        assert NIBBLES.codes(deal).isdisjoint(deal.clues[0].words)
    labels = {label.upper() for each in dressings(NIBBLES) for label in each.words["labels"]}
    assert labels.isdisjoint(NIBBLES.prose.words["codes"])


def test_every_letter_has_a_victim_that_no_other_can_crowd_out():
    def leaves(word, scrap):
        return any(word[:n] + word[n + 1 :] == scrap for n in range(len(word)))

    victims = map(str.split, NIBBLES.prose.words["victims"])
    bites = [(word, scrap) for word, *scraps in victims for scrap in scraps]
    assert all(leaves(*bite) for bite in bites)
    safe = set()
    for word, scrap in bites:
        if sum(leaves(word, left) or leaves(other, scrap) for other, left in bites) == 1:
            safe |= {(letter, word) for letter in set(word) - set(scrap)}
    for code in NIBBLES.prose.words["codes"]:
        assert {letter for letter, word in safe if word != code} >= set(code)
