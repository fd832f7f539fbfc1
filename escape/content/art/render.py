"""Any subject as a file."""

import io
from typing import assert_never

from PIL import Image

from escape.content.art import drawings
from escape.content.art.close_up import draw_close_up
from escape.content.art.interior import draw_interior
from escape.content.art.subjects import PICTURE_FORMAT, Banner, CloseUp, Interior, Subject, Trophy
from escape.content.art.trophy import draw_trophy

LARGEST = 80 * 1024
QUALITIES = (76, 62, 45)  # the first nearly always fits
EFFORT = 0  # more takes twice the time


def draw(subject: Subject) -> Image.Image:
    """A subject's pixels."""
    match subject:
        case Interior():
            return draw_interior(subject)
        case CloseUp():
            return draw_close_up(subject)
        case Banner():
            return drawings.scenery(subject.setting, "banner").convert("RGB")
        case Trophy():
            return draw_trophy(subject)
        case _:
            assert_never(subject)


def render(subject: Subject, form: str = PICTURE_FORMAT) -> bytes:
    """A subject, in a format that Pillow writes."""
    image = draw(subject)
    for quality in QUALITIES:
        image.save(file := io.BytesIO(), form, quality=quality, method=EFFORT)
        if file.tell() <= LARGEST or form != PICTURE_FORMAT:
            break
    return file.getvalue()
