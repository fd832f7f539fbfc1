"""A worked example of each riddle that gives directions or an order."""

import random

import pytest

from escape.rules.chambers.riddle import Deal, Facts
from escape.rules.chambers.riddles import riddles


def words(text):
    return Facts(words=tuple(text.split()))


def told(kind, name, deal):
    """The clues' texts and the working, in one of the manor's dressings."""
    riddle = riddles()[kind]
    dressing = riddle.prose.dressings["manor"][name]
    clues = [riddle.clue_text(dressing, *pair) for pair in enumerate(deal.clues)]
    return *clues, riddle.hints(dressing, deal)[-1]


def pressed(kind, deal):
    (code,) = riddles()[kind].codes(deal)
    return " ".join(deal.face.words[int(button)] for button in code)


def test_a_route_is_traced_on_its_map():
    route = riddles()["route"]
    chart = words("Pond Stable Maze Lawn Shed Orchard Terrace Lodge Rockery")
    deal = Deal(Facts(), (chart, words("Lawn Pond Stable Shed Lodge Terrace")))
    _, diary, working = told("route", "peacock", deal)
    drawn = route.figure(route.prose.dressings["manor"]["peacock"], 0, chart)
    assert drawn.rows[0] == ("Pond", "Stable", "Maze")
    assert "from the Lawn, by the Pond, Stable, Shed and Lodge, to the Terrace" in diary
    assert route.codes(deal) == {"URDDL"}
    assert working.endswith("up, right, down, down, left.")


def test_a_route_does_not_wrap_round_the_edge_of_its_map():
    deal = Deal(Facts(), (words("A B C D E F G H I"), words("A B C D E F")))
    assert riddles()["route"].codes(deal) == set()


def test_gazes_are_taken_by_name():
    cast, order = words("Pip Mog Wink Grub Fizz"), words("Grub Pip Fizz Wink Mog")
    deal = Deal(Facts(), (Facts((3, 0, 2, 2, 1)), cast, order))
    poster, names, play, working = told("gazes", "puppets", deal)
    assert "wizard looks right, the sailor up, the queen left, the thief left" in poster
    assert "Grub picks pockets, Pip casts spells, Fizz drinks blood, Wink wears a crown" in names
    assert "Enter Grub, then Pip, Fizz, Wink and Mog." in play
    assert riddles()["gazes"].codes(deal) == {"LRDLU"}
    assert "Fizz, the vampire, looks down." in working


@pytest.mark.parametrize(
    ("numbers", "says", "order"),
    [
        (
            (0, 1, 4, 2, 0, 4, 1),
            "Plaits was born straight after Mumps. Freckles was second and Curls last.",
            "Edwin Cora Otto Hugh Mabel",
        ),
        (
            (1, 0, 3, 1, 0, 2, 3, 4),
            "Specs was born after Freckles but before Mumps. Plaits was first and Curls fourth.",
            "Hugh Cora Edwin Mabel Otto",
        ),
        (
            (2, 2, 3, 4, 0, 2, 1),
            "Curls was born straight after Mumps; Freckles after both, but before Plaits. "
            "Specs was third.",
            "Otto Mabel Edwin Cora Hugh",
        ),
    ],
)
def test_a_family_is_ordered_by_each_form_of_letter(numbers, says, order):
    likenesses = words("Mabel Hugh Cora Edwin Otto")
    deal = Deal(words("Cora Edwin Hugh Mabel Otto"), (likenesses, Facts(numbers)))
    sketch, letter, _ = told("family", "children", deal)
    assert "Mabel has curls, Hugh plaits, Cora freckles, Edwin specs and Otto mumps" in sketch
    assert says in letter
    assert pressed("family", deal) == order


def test_a_procession_leaves_one_to_be_deduced():
    reports = Facts((1, 4, 0, 2), ("Ada", "Giles", "Hetty", "Vera"))
    clues = words("Max Hetty Ada Vera Giles"), reports, Facts((2, 3, 0, 4, 1))
    deal = Deal(words("Ada Giles Hetty Max Vera"), clues)
    plan, complaints, diary, working = told("procession", "turret", deal)
    assert "Max at the top, then Hetty, Ada, Vera and Giles" in plan
    assert "Ada hears humming, Giles hears yodelling, Hetty hears snoring and Vera" in complaints
    assert "sneezing stopped first, then the pacing, snoring, yodelling and humming" in diary
    assert pressed("procession", deal) == "Ada Giles Max Vera Hetty"
    assert "Only Giles is left: pacing." in working


@pytest.mark.parametrize(
    ("end", "says", "order"),
    [
        (0, "very top", "Blue White Green Pink Grey"),
        (1, "very bottom", "White Green Pink Grey Blue"),
    ],
)
def test_a_meddler_swaps_two_and_moves_a_third(end, says, order):
    clues = words("Pink Green Blue White Grey"), Facts((end,), ("Pink", "White", "Blue"))
    deal = Deal(words("Blue Green Grey Pink White"), clues)
    _, confession, _ = told("meddler", "quilts", deal)
    assert f"swapped the Pink and White quilts, and dragged the Blue to the {says}" in confession
    assert pressed("meddler", deal) == order


def test_a_meddler_never_moves_a_thing_to_where_it_is():
    meddler, rng = riddles()["meddler"], random.Random(1)
    for _ in range(100):
        row, meddling = meddler.deal(rng, meddler.prose.dressings["manor"]["quilts"]).clues
        assert row.words.index(meddling.words[2]) != 4 * meddling.numbers[0]
