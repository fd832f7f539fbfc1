"""Any subject as a file."""

import io
from collections.abc import Mapping
from types import MappingProxyType
from typing import assert_never

from PIL import Image

from escape.content.art import drawings
from escape.content.art.close_up import draw_close_up
from escape.content.art.interior import draw_interior
from escape.content.art.subjects import (
    PICTURE_FORMAT,
    Banner,
    CloseUp,
    Interior,
    Subject,
    Trophy,
    pictures_in,
)
from escape.content.art.trophy import draw_trophy
from escape.content.pictures.limits import LARGEST_PREPARED
from escape.content.pictures.model import Plate
from escape.content.pictures.plate import draw_plate

NO_FILES: Mapping[str, bytes] = MappingProxyType({})
LARGEST = 80 * 1024
QUALITIES = (76, 62, 45)  # the first nearly always fits
EFFORT = 0  # more takes twice the time


def draw(subject: Subject, files: Mapping[str, bytes] = NO_FILES) -> Image.Image:
    """A subject's pixels, given the authors' pictures in it by id."""
    match subject:
        case Interior():
            return draw_interior(subject, files)
        case CloseUp():
            return draw_close_up(subject)
        case Banner():
            return drawings.scenery(subject.setting, "banner").convert("RGB")
        case Trophy():
            return draw_trophy(subject)
        case Plate():
            return draw_plate(subject, files)
        case _:
            assert_never(subject)


def render(
    subject: Subject, form: str = PICTURE_FORMAT, files: Mapping[str, bytes] = NO_FILES
) -> bytes:
    """A subject, in a format that Pillow writes."""
    image = draw(subject, files)
    for quality in QUALITIES:
        image.save(file := io.BytesIO(), form, quality=quality, method=EFFORT)
        if (
            file.tell() <= (LARGEST_PREPARED if pictures_in(subject) else LARGEST)
            or form != PICTURE_FORMAT
        ):
            break
    return file.getvalue()
