import io

import pytest
from PIL import Image

from escape.content.pictures.model import Plate, PlateEntry
from escape.content.pictures.plate import HEIGHT, TALLEST, WIDTH, draw_plate
from escape.content.pictures.prepare import as_webp
from escape.content.pictures.sheet import contact_sheet

COLOURS = {"r": (255, 0, 0), "g": (0, 255, 0), "b": (0, 0, 255), "y": (255, 255, 0)}


def picture(colour, size=(120, 90)):
    return as_webp(Image.new("RGB", size, colour), try_lossless=True)


FILES = {name: picture(colour) for name, colour in COLOURS.items()}


def shares(image):
    pixels = {colour: count for count, colour in image.getcolors(10**6)}
    return [pixels.get(colour, 0) / (image.width * image.height) for colour in COLOURS.values()]


def drawn(text):
    return draw_plate(Plate(text), {})


@pytest.mark.parametrize(
    "plate",
    [
        Plate("Compare them.", tuple(COLOURS)),
        Plate("Which?", entries=tuple(PlateEntry(name, picture=name) for name in COLOURS)),
        Plate("", ("r",), tuple(PlateEntry(name, "$x$", name) for name in "gby")),
    ],
)
def test_every_picture_is_shown_at_a_useful_size(plate):
    image = draw_plate(plate, FILES)
    assert image.mode == "RGB"
    assert image.height <= HEIGHT + 1
    assert min(shares(image)) > 0.04


@pytest.mark.parametrize(
    ("size", "shown"),
    [((600, 400), (600, 400)), ((60, 40), (480, 320)), ((1200, 20), (1200, 300))],
)
def test_a_picture_alone_is_itself_enlarged_or_padded(size, shown):
    assert draw_plate(Plate(pictures=("p",)), {"p": picture("red", size)}).size == shown


def test_twenty_short_entries_fit_discords_frame():
    entries = tuple(PlateEntry(str(n), r"$\sqrt{x+1}$") for n in range(20))
    assert draw_plate(Plate("Match them.", entries=entries), {}).height <= HEIGHT


def test_far_too_many_words_are_cut_short():
    entries = (PlateEntry("A", "mitochondrion " * 300),) * 4
    assert draw_plate(Plate("mitochondrion " * 2000, entries=entries), {}).height <= TALLEST


@pytest.mark.parametrize(
    "text", ["$$" + "x+" * 30 + "1$$", r"\(\sqrt{" + "x+" * 18 + r"1}\)", "W" * 90]
)
def test_nothing_runs_off_the_card(text):
    ink = drawn(text).convert("L").point(lambda tone: 255 if tone < 100 else 0)
    left, top, right, bottom = ink.getbbox()
    assert 15 < left < right < WIDTH - 15
    assert 15 < top < bottom < ink.height - 15


def test_an_undrawable_formula_is_shown_in_its_plain_form():
    assert drawn(r"Find \(\foo+x^2\) now") == drawn(r"Find \foo + x² now")


def test_a_script_that_our_fonts_lack_leaves_only_the_formulas():
    assert drawn(r"求 $\frac{x}{2}$") == drawn(r"أوجد $\frac{x}{2}$") != drawn(r"求 $\frac{x}{3}$")
    assert drawn(r"Найдите → $x$") != drawn(r"Решите → $x$")


@pytest.mark.parametrize("plate", [Plate("", ("z",)), Plate(entries=(PlateEntry("A", "", "z"),))])
def test_a_missing_picture_is_a_key_error(plate):
    with pytest.raises(KeyError):
        draw_plate(plate, FILES)


def test_a_contact_sheet_shows_its_pictures_in_order():
    sheet = Image.open(io.BytesIO(contact_sheet([(f"Q{n}", FILES[n]) for n in COLOURS])))
    assert sheet.format == "WEBP"
    middles = [(sheet.width * x // 4, sheet.height * y // 4) for y in (1, 3) for x in (1, 3)]
    for middle, colour in zip(middles, COLOURS.values(), strict=True):
        assert sheet.getpixel(middle) == pytest.approx(colour, abs=8)
    with pytest.raises(ValueError, match="1 to 12"):
        contact_sheet([("Q", FILES["r"])] * 13)
