import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from escape.content.art import drawings
from escape.content.art.interior import SIZE
from escape.content.art.subjects import Trophy
from escape.content.art.trophy import draw_trophy

CARD = Trophy("manor", "I escaped", "Night Owl", (3, 2, 0), "5 of 9 stars · normal · 12 min 5 s")
POSTER = (40, 90, 160)


@pytest.fixture(autouse=True)
def plain_poster(monkeypatch):
    poster = Image.new("RGBA", SIZE, POSTER)
    monkeypatch.setattr(drawings, "scenery", lambda setting, name: poster)


def test_different_facts_give_different_cards():
    changes = (
        *({}, {"setting": "station"}, {"heading": "We escaped"}, {"title": "Lark"}),
        *({"stars": stars} for stars in ((3, 2, 1), (2, 3, 0), (3, 2, 0, 0))),
        {"caption": "5 of 9 stars · hard · 12 min 5 s"},
    )
    pictures = [draw_trophy(replace(CARD, **change)) for change in changes]
    assert {(picture.mode, picture.size) for picture in pictures} == {("RGB", SIZE)}
    assert len({picture.tobytes() for picture in pictures}) == len(changes)
    assert draw_trophy(CARD) == pictures[0]


def test_the_fullest_card_stays_inside_the_frame_and_below_the_subject():
    empty = Trophy("manor", "", "", (), "")
    full = Trophy("manor", "W" * 60, "W" * 28, (3,) * 8, "gy" * 40)
    difference = ImageChops.difference(draw_trophy(empty), draw_trophy(full))
    left, top, right, bottom = difference.getbbox()
    assert 40 < left < right < SIZE[0] - 40 and 370 <= top < bottom < SIZE[1] - 16


def test_the_posters_subject_is_left_alone():
    subject = draw_trophy(CARD).crop((70, 20, SIZE[0] - 70, 330))
    assert [colour for _, colour in subject.getcolors()] == [POSTER]
