import pytest

from escape.content.art.render import render
from escape.content.art.subjects import Banner, CloseUp, Interior
from escape.rules.chambers.figures import ClockFace
from escape.rules.chambers.sets import stage_sets
from escape.rules.scenery import SETTINGS
from escape.screens.controls import buttons_in
from escape.screens.game import game_screen
from tests.support.chambers import chamber_game, positions


@pytest.mark.parametrize("setting", stage_sets())
def test_every_picture_of_a_game_is_small_and_has_words(setting):
    pictures = {
        game_screen(game, 0).picture for game in positions(chamber_game("hard", 1, setting))
    } - {None}  # a screen whose words fill a phone has none
    assert len(pictures) > 10
    assert all(picture.alt for picture in pictures)
    assert max(len(render(subject)) for subject in {p.subject for p in pictures}) <= 80 * 1024


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_setting_has_a_banner(setting):
    assert 2000 < len(render(Banner(setting))) <= 40 * 1024


def test_the_picture_shows_the_true_state():
    start = next(
        g for s in range(99) if "clock" in (g := chamber_game("easy", s)).here.plan.riddles
    )
    plan, close_ups = start.here.plan, []
    (time,) = (
        latch.clues[0].numbers[0]
        for latch in start.latches
        if plan.things[latch.thing].lock.riddle == "clock"
    )
    for game in list(positions(start))[:-1]:
        subject, search = game_screen(game, 0).picture.subject, game.search
        if isinstance(subject, CloseUp):
            close_ups.append(subject.figure)
            continue
        assert isinstance(subject, Interior)
        revealed = search.is_open(plan.things[-1].behind)
        assert (subject.lit, len(subject.sprites)) == (revealed, len(plan.things) - (not revealed))
        assert [s.is_open for s in subject.sprites] == [
            search.is_open(n) for n in range(len(subject.sprites))
        ]
        assert [s.dial for s in subject.sprites if s.dial] == [ClockFace(*divmod(time, 60))]
    assert ClockFace(*divmod(time, 60)) in close_ups


def test_buttons_keep_their_places_between_locks():
    for seed in range(20):
        places = {}
        for game in list(positions(chamber_game("normal", seed)))[:-1]:
            screen = game_screen(game, 0)
            things = [b.value.numbers for b in buttons_in(screen.rows) if b.value.action == "look"]
            assert not things or places.setdefault(game.opened, things) == things
