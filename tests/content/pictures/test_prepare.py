import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageCms, ImageDraw

from escape.common.errors import BadInput
from escape.content.pictures import limits
from escape.content.pictures.prepare import prepare

RED = (200, 30, 30)


def saved(image, form="PNG", **options):
    image.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def prepared(image, form="PNG", **options):
    result = Image.open(io.BytesIO(prepare(saved(image, form, **options))))
    assert (result.format, result.mode) == ("WEBP", "RGB")
    return result


def claiming(width, height):
    png = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("form", "mode"),
    [
        ("PNG", "P"),
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("GIF", "RGB"),
        ("WEBP", "RGBA"),
        ("BMP", "RGB"),
        ("TIFF", "CMYK"),
        ("TIFF", "LAB"),
    ],
)
def test_each_format_keeps_its_colour(form, mode):
    image = Image.new("RGB", (16, 16), RED)
    image = image.quantize() if mode == "P" else image.convert(mode)
    assert prepared(image, form).getpixel((8, 8)) == pytest.approx(RED, abs=6)


def test_an_animation_gives_its_first_frame():
    first, second = (Image.new("RGB", (8, 8), colour) for colour in (RED, "blue"))
    assert prepared(first, "GIF", save_all=True, append_images=[second]).getpixel((0, 0)) == RED


@pytest.mark.parametrize(("value", "white"), [(32896, 65535), (2056, 4095)])
def test_deep_greys_are_scaled_and_not_clipped(value, white):
    image = Image.new("I;16", (4, 4), value)
    image.putpixel((0, 0), white)
    assert prepared(image).getpixel((2, 2)) == (128, 128, 128)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_a_photo_is_set_upright_and_loses_its_metadata(form):
    image = Image.new("RGB", (40, 20), "white")
    image.paste("black", (0, 0, 20, 20))
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "the answer"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    result = prepared(image, form, exif=exif, icc_profile=profile)
    assert result.size == (20, 40)
    assert result.getpixel((10, 5))[0] < 20 < 235 < result.getpixel((10, 35))[0]
    assert not {"exif", "icc_profile", "xmp"} & set(result.info)


def test_a_colour_profile_is_applied_and_a_damaged_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    image = Image.new("RGB", (4, 4), RED)
    assert prepared(image, icc_profile=swapped).getpixel((0, 0)) == pytest.approx(RED[::-1], abs=3)
    assert prepared(image, icc_profile=b"nonsense").getpixel((0, 0)) == RED


@pytest.mark.parametrize("inks", [["black"], ["white"], ["yellow"], ["black", "white"]])
def test_line_art_on_nothing_stays_visible(inks):
    image = Image.new("RGBA", (40, 40))
    for row, ink in enumerate(inks, 1):
        ImageDraw.Draw(image).line((0, 10 * row, 40, 10 * row), ink)
    grey = prepared(image).convert("L")
    for row in range(1, len(inks) + 1):
        assert abs(grey.getpixel((20, 10 * row)) - grey.getpixel((20, 35))) > 100


def test_a_diagram_is_kept_exactly_and_preparing_it_again_changes_nothing():
    image = Image.new("RGB", (200, 60), "white")
    ImageDraw.Draw(image).text((5, 5), "mitochondrion", "red")
    assert prepared(image).tobytes() == image.tobytes()
    once = prepare(saved(image))
    assert prepare(once) == once


def test_a_large_photo_is_shrunk():
    assert prepared(Image.new("L", (2600, 650)), "JPEG").size == (1280, 320)


def test_even_noise_fits_the_limit():
    noise = Image.frombytes("RGB", (800, 700), random.Random(1).randbytes(800 * 700 * 3))
    assert len(prepare(saved(noise, "BMP"))) <= limits.LARGEST_PREPARED


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'<?xml version="1.0"?>\n<svg/>', "an SVG"),
        (b"\x01\0\0\0" + bytes(36) + b" EMF", "an EMF"),
        (b"\xd7\xcd\xc6\x9a", "a WMF"),
        (b"\0\0\0\x18ftypheic", "a HEIC"),
        (saved(Image.new("L", (16, 16)), "ICO"), "not a PNG"),
        (saved(Image.linear_gradient("L"))[:200], "damaged"),
        (b"\xff\xd8\xff junk", "damaged"),
        (claiming(6000, 6000), "25 million pixels"),
        (claiming(10_000, 10_000), "25 million pixels"),
        (claiming(90_000, 90_000), "25 million pixels"),
        (claiming(1, 40_000), "30,000 pixels long"),
        (bytes(limits.LARGEST_PICTURE + 1), "over 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        prepare(data)
