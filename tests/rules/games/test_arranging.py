"""Ordering and matching, and the free retry of a near miss."""

import pytest

from escape.content.roomfile.faults import FaultyRoom
from escape.rules.games import engine
from escape.rules.games.state import Outcome
from escape.rules.rooms.questions import share_of
from escape.screens.controls import buttons_in
from escape.screens.game import game_screen
from tests.support.rules import after, pick, room_from, solved, words

ORDER = 'order = ["egg", "larva", "pupa", "adult"]'
PAIRS = 'pairs = [["dog", "perro"], ["cat", "gato"], ["hound", "perro"]]\nextra = ["pez"]'


def begin(key, seed=1):
    scenes = f'[scenes.a]\nquestion = "Well?"\n{key}\nto = "z"\n[scenes.z]\nending = "win"'
    return engine.start(room_from(scenes), seed)


def enabled(game):
    return [b.label for b in buttons_in(game_screen(game, 0).rows) if b.enabled]


def test_an_order_is_built_a_step_at_a_time_with_undo():
    game = pick(begin(ORDER), "egg", "pupa")
    assert "1 · egg\n2 · pupa\n3 · 👈\n4 · …" in words(game_screen(game, 0))
    assert {"egg", "pupa", "Submit"}.isdisjoint(enabled(game))
    game = pick(game, "Undo", "larva", "pupa", "adult")
    assert game.outcome is None
    assert (pick(game, "Submit").outcome, pick(game, "Submit").stars) == (Outcome.WON, 3)


def test_items_never_start_in_the_right_order():
    starts = {begin('order = ["a", "b", "c"]', seed).asking.order for seed in range(40)}
    assert len(starts) == 5
    assert (0, 1, 2) not in starts


def test_a_match_can_serve_twice_and_the_first_try_earns_its_part():
    game = pick(begin(PAIRS), "perro", "pez", "perro", "Submit")
    assert "Partly right. Try again" in words(game_screen(game, 0))
    assert (solved(game).outcome, solved(game).stars) == (Outcome.WON, 1)


@pytest.mark.parametrize(
    ("answer", "share"),
    [((0, 1, 2, 3), 100), ((0, 2, 1, 3), 66), ((3, 0, 1, 2), 0), ((3, 2, 1, 0), 0)],
)
def test_part_marks_for_an_order(answer, share):
    assert share_of(begin(ORDER).room.questions[0], answer) == share


@pytest.mark.parametrize(
    ("key", "fault"),
    [
        (f"order = {[str(n) for n in range(11)]}", "10 at most"),
        ('order = ["a", "a"]', "listed twice"),
        ('order = ["a", "b"]\nanswer = "a"', "does not go with"),
        ('pairs = [["a", "b"], ["a", "c"]]', "two pairs"),
        ('pairs = ["a", "b"]', "a pair, like"),
        ('pairs = [["a", "b"]]', "at least two"),
    ],
)
def test_a_faulty_arrangement_says_why(key, fault):
    with pytest.raises(FaultyRoom, match=fault):
        begin(key)


def test_an_almost_gets_one_free_retry_and_is_not_told_where():
    game = after(begin('answer = "photosynthesis"'), "photosynthsis")
    assert "Almost!" in words(game_screen(game, 0))
    assert after(game, "Photosynthsis", "photosynthesis").stars == 3
    assert after(game, "photosinthesis", "photosynthesis").stars == 0


@pytest.mark.parametrize(
    "branches",
    [
        '{ words = ["NNEE"], to = "z" }',
        '{ words = ["NNEE"], to = "z" }, { words = ["back"], to = "a" }',
    ],
)
def test_a_password_is_never_shown(branches):
    scenes = (
        f'[scenes.a]\nask = "text"\ninto = "w"\nbranches = [{branches}]\n[scenes.z]\nending = "win"'
    )
    game = engine.start(room_from(scenes), 1)
    with pytest.raises(ValueError, match="leads nowhere") as refusal:
        after(game, "up")
    assert "NNEE" not in f"{game_screen(game, 0)}{refusal.value}"
