import pytest
from PIL import Image, ImageChops

from escape.content.art import close_up, drawings
from escape.content.art.close_up import draw_close_up
from escape.content.art.interior import SIZE
from escape.content.art.subjects import CloseUp
from escape.rules.chambers.figures import ClockFace, Grid, Spines, Stencil

SETTINGS = ("manor", "tomb", "station")
TITLES = ("Tides", "Owls", "Rope", "Clocks", "Herons")


@pytest.fixture(autouse=True)
def plain_backdrop(monkeypatch):
    backdrop = Image.new("RGBA", SIZE, "magenta")
    monkeypatch.setattr(drawings, "scenery", lambda setting, name: backdrop)
    close_up._darkened.cache_clear()
    yield
    close_up._darkened.cache_clear()


def draw(figure, setting="manor"):
    return draw_close_up(CloseUp(setting, "study", figure))


def changed(one, other, setting="manor"):
    """The box around the pixels in which two figures differ."""
    return ImageChops.difference(draw(one, setting), draw(other, setting)).getbbox()


def cells(rows, columns, usual, odd=None, at=None):
    return tuple(
        tuple(odd if (row, column) == at else usual for column in range(columns))
        for row in range(rows)
    )


@pytest.mark.parametrize("setting", SETTINGS)
def test_different_facts_give_different_pictures(setting):
    figures = (
        *(ClockFace(3, 50), ClockFace(3, 51), ClockFace(4, 50)),
        *(Spines(TITLES), Spines(TITLES[::-1])),
        *(Spines(TITLES, tuple("12345")), Spines(TITLES, tuple("12354"))),
        *(Grid(cells(2, 2, "A")), Grid(cells(2, 2, "A", "B", (1, 1)))),
        *(Grid(cells(2, 2, "Well")), Grid(cells(2, 2, "Well"), is_map=True)),
        *(Stencil(cells(2, 2, False, True, at)) for at in ((0, 1), (1, 0))),
    )
    pictures = [draw(figure, setting) for figure in figures]
    assert {(picture.mode, picture.size) for picture in pictures} == {("RGB", SIZE)}
    assert len({picture.tobytes() for picture in pictures}) == len(figures)
    assert [draw(figure, setting) for figure in figures] == pictures


def test_a_setting_with_no_material_borrows_the_manors():
    assert (
        draw(ClockFace(1, 5), "library")
        == draw(ClockFace(1, 5), "manor")
        != draw(ClockFace(1, 5), "tomb")
    )


def test_the_hands_point_at_the_time():
    x, y = SIZE[0] // 2, SIZE[1] // 2
    left, top, right, bottom = changed(ClockFace(9, 0), ClockFace(6, 0))
    assert left < x - 100 and bottom > y + 100 and right < x + 25 and top > y - 25
    left, top, right, bottom = changed(ClockFace(12, 0), ClockFace(12, 15))
    assert right > x + 140 and top < y - 140 and left > x - 25 and bottom < y + 25


def test_the_longest_title_stays_on_its_spine():
    blank = Spines(("",) * 8, ("",) * 8)
    left, top, right, bottom = changed(blank, Spines(("W" * 16, *blank.titles[1:]), blank.labels))
    label = changed(blank, Spines(blank.titles, ("VIII", *blank.labels[1:])))
    assert 50 < left < right < 160 and 70 < top < bottom < label[1]
    assert 50 < label[0] < label[2] < 160


@pytest.mark.parametrize("is_map", [False, True])
def test_the_longest_word_stays_in_its_cell(is_map):
    one, other = (Grid(cells(4, 4, "W" * 9, word, (3, 3)), is_map) for word in ("W" * 9, "I"))
    left, _, right, bottom = changed(one, other)
    assert 692 < left < right < 904 and bottom < 528


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("shape", [(2, 2), (3, 5), (4, 8)])
def test_a_hole_shows_the_backdrop_exactly_where_its_letter_is(setting, shape):
    for at in ((0, 0), (1, 0), (shape[0] - 1, shape[1] - 1)):
        letter = changed(Grid(cells(*shape, "I")), Grid(cells(*shape, "I", "H", at)), setting)
        punched = draw(Stencil(cells(*shape, False, True, at)), setting)
        whole = draw(Stencil(cells(*shape, False)), setting)
        backdrop = punched.getpixel((0, 0))
        assert [colour for _, colour in punched.crop(letter).getcolors()] == [backdrop]
        assert backdrop not in [colour for _, colour in whole.crop(letter).getcolors(9999)]
