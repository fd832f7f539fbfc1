"""What every setting must have, in words and in drawings."""

from collections import Counter

import pytest

from escape.content.art import drawings
from escape.content.art.interior import SIZE, SIZES
from escape.rules.chambers.figures import ClockFace
from escape.rules.chambers.sets import Berth, Purpose, stage_sets

LEAST = {
    Purpose.HOLDER: 10,
    Purpose.CONTAINER: 7,
    Purpose.CLOSET: 2,
    Purpose.SNAG: 8,
    Purpose.SECRET: 3,
    Purpose.EXIT: 2,
    Purpose.FIXTURE: 1,
}
SHUT = (Purpose.CONTAINER, Purpose.CLOSET, Purpose.SNAG, Purpose.EXIT)


@pytest.fixture(params=stage_sets())
def setting(request):
    return request.param


def test_there_is_enough_to_stay_fresh(setting):
    stage = stage_sets()[setting]
    purposes = Counter(prop.purpose for prop in stage.things.values())
    assert [purpose for purpose, least in LEAST.items() if purposes[purpose] < least] == []
    assert (len(stage.stories) >= 3, len(stage.places)) == (True, 2)
    assert stage.things["clock"].purpose is Purpose.FIXTURE
    assert {stage.things[place.exit].berth for place in stage.places.values()} == {Berth.EXIT}


def test_every_item_has_one_use(setting):
    stage = stage_sets()[setting]
    snags = [prop for prop in stage.things.values() if prop.purpose is Purpose.SNAG]
    used = [prop.needs for prop in snags] + [p for i in stage.items.values() for p in i.made_of]
    assert sorted(used) == sorted(stage.items)
    kinds = Counter((prop.is_lock, len(stage.items[prop.needs].made_of)) for prop in snags)
    assert (kinds[False, 2] >= 3, kinds[False, 0] >= 3, kinds[True, 2] >= 2) == (True, True, True)
    assert all("{thing}" in item.wrong for item in stage.items.values())


def test_the_words_fit_a_phone(setting):
    stage = stage_sets()[setting]
    named = [*stage.things.values(), *stage.items.values()]
    assert len({one.name for one in named}) == len(named)
    for prop in stage.things.values():
        assert len(prop.name) <= 9
        assert max(map(len, (prop.look, prop.opens, prop.appears))) <= 120
        assert bool(prop.opens) == (prop.purpose in SHUT)
        assert bool(prop.appears) == (prop.purpose is Purpose.SECRET)
    for item in stage.items.values():
        assert (len(item.name) <= 16, max(len(item.found), len(item.wrong)) <= 100) == (True, True)
    for tale in stage.stories.values():
        assert max(len(tale.opening), len(tale.ending)) <= 260
        assert (len(tale.title) <= 28, len(tale.turn) <= 140, len(tale.onward) <= 200) == (
            True,
        ) * 3


def test_every_thing_is_drawn_in_every_state(setting):
    for key, prop in stage_sets()[setting].things.items():
        shut, opened = (
            drawings.thing(setting, key, state, ClockFace(3, 50)) for state in (False, True)
        )
        assert (key, shut.size, shut.getbbox() is not None) == (key, SIZES[prop.berth], True)
        assert (key, shut.tobytes() != opened.tobytes()) == (key, bool(prop.opens))
    times = (
        drawings.thing(setting, "clock", False, ClockFace(hour, 5)).tobytes() for hour in (3, 8)
    )
    assert len(set(times)) == 2


def test_every_place_has_a_backdrop_and_two_lights(setting):
    for place in stage_sets()[setting].places:
        for name in (place, f"{place}-dim", f"{place}-lit", "outside"):
            assert drawings.scenery(setting, name).size == SIZE
