"""What every riddle must do, in every dressing. A new one is tested by being there."""

import random
import re
from collections import Counter

import pytest

from escape.rules.chambers.figures import Grid, Stencil
from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.riddles import riddles
from tests.support.chambers import codes_without, with_clue

SETTINGS = ("manor", "tomb", "station")
SHAPES = {
    CodeKind.DIGITS: "[0-9]{3,5}",
    CodeKind.WORD: "[A-Z]{4,6}",
    CodeKind.DIRECTIONS: "[UDLR]{4,6}",
    CodeKind.ORDER: "[0-4]{5}",
}
LONGEST_LOCK, LONGEST_CLUE, LONGEST_CLUES, LONGEST_HINT = 130, 165, 350, 330
each_dressing = pytest.mark.parametrize(
    ("riddle", "dressing"),
    [
        pytest.param(riddle, dressing, id=f"{kind}-{setting}-{name}")
        for kind, riddle in riddles().items()
        for setting, named in riddle.prose.dressings.items()
        for name, dressing in named.items()
    ],
)


def deals(riddle, dressing, how_many):
    rng = random.Random(1)
    return [riddle.deal(rng, dressing) for _ in range(how_many)]


def as_read(riddle, dressing, part, facts):
    figure = riddle.figure(dressing, part, facts)
    drawn = figure.as_text() if isinstance(figure, Grid | Stencil) else ""
    return riddle.clue_text(dressing, part, facts), drawn


@pytest.mark.parametrize("kind", riddles())
def test_each_setting_has_several_dressings(kind):
    riddle = riddles()[kind]
    assert (riddle.kind, riddle.parts in (2, 3), riddle.level in (1, 2, 3)) == (kind, True, True)
    assert all(len(riddle.prose.dressings[setting]) >= 2 for setting in SETTINGS)


@each_dressing
def test_the_clues_allow_one_code_and_each_is_needed(riddle, dressing):
    for deal in deals(riddle, dressing, 20):
        (code,) = riddle.codes(deal)
        assert re.fullmatch(SHAPES[riddle.code], code)
        assert len(deal.clues) == len(dressing.clues) == riddle.parts
        if riddle.code is CodeKind.ORDER:
            assert (len(set(code)), len(set(deal.face.words))) == (5, 5)
            assert max(map(len, deal.face.words)) <= 10
        for part in range(riddle.parts):
            assert len(codes_without(riddle, dressing, deal, part)) == 24


@each_dressing
def test_the_words_alone_tell_one_clue_from_another(riddle, dressing):
    for deal in deals(riddle, dressing, 2):
        for part in range(riddle.parts):
            meanings = {}
            for _, rival in zip(range(200), riddle.rivals(dressing, deal, part), strict=False):
                codes = riddle.codes(with_clue(deal, part, rival))
                assert meanings.setdefault(as_read(riddle, dressing, part, rival), codes) == codes


@each_dressing
def test_two_players_seldom_share_a_code(riddle, dressing):
    tally = Counter(min(riddle.codes(deal)) for deal in deals(riddle, dressing, 150))
    assert sum(n * (n - 1) for n in tally.values()) / (150 * 149) < 0.035


@each_dressing
def test_it_reads_briefly_and_carries_its_motif(riddle, dressing):
    motif = re.compile(rf"\b{dressing.motif}s?\b", re.IGNORECASE)
    assert re.fullmatch("[a-z]+", dressing.motif)
    for deal in deals(riddle, dressing, 20):
        lock = riddle.lock_text(dressing, deal.face)
        clues = [as_read(riddle, dressing, *pair) for pair in enumerate(deal.clues)]
        assert all(motif.search(text) for text in (dressing.emblem, lock, *dict(clues)))
        assert len(lock) <= LONGEST_LOCK
        assert max(len(text) for text, _ in clues) <= LONGEST_CLUE
        assert sum(len(text) for text, _ in clues) <= LONGEST_CLUES
        for _, drawn in clues:
            assert len(lines := drawn.split("\n")) <= 4
            assert max(map(len, lines)) <= 30
        assert all(0 < len(hint) <= LONGEST_HINT for hint in riddle.hints(dressing, deal))
