"""What plates and contact sheets have in common: their colours, tiles, badges and pictures."""

import io

from PIL import Image, ImageDraw

from escape.common.wording import shorten
from escape.content.art.lettering import write
from escape.content.fonts import font

CARD = "#eef0f4"
TILE = "#ffffff"
RULE = "#c3c8d2"
BADGE = "#27345c"
BADGE_HEIGHT = 1.4  # ems
LONGEST_LABEL = 12
MOST_ENLARGEMENT = 8
PIXEL_ART = 64  # a picture no longer than this is enlarged without smoothing

Frame = tuple[float, float, float, float]  # left, top, width, height


def open_prepared(data: bytes) -> Image.Image:
    """A picture that `prepare` made."""
    return Image.open(io.BytesIO(data)).convert("RGB")


def fitted_size(picture: Image.Image, width: float, height: float) -> tuple[int, int]:
    """As large as fits, short of blowing up a tiny picture beyond recognition."""
    scale = min(width / picture.width, height / picture.height, MOST_ENLARGEMENT)
    return max(1, round(picture.width * scale)), max(1, round(picture.height * scale))


def resized(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    if max(picture.size) <= PIXEL_ART and size[0] >= 3 * picture.width:
        return picture.resize(size, Image.Resampling.NEAREST)
    return picture.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def place_picture(image: Image.Image, picture: Image.Image, frame: Frame) -> None:
    """Put a picture in the middle of a frame."""
    left, top, width, height = frame
    size = fitted_size(picture, width, height)
    corner = round(left + (width - size[0]) / 2), round(top + (height - size[1]) / 2)
    image.paste(resized(picture, size), corner)


def draw_tile(image: Image.Image, frame: Frame, em: int) -> None:
    left, top, width, height = map(round, frame)
    box = left, top, left + width, top + height
    ImageDraw.Draw(image).rounded_rectangle(box, em // 4, TILE, RULE, width=2)


def badge_width(label: str) -> float:
    """In ems."""
    return max(BADGE_HEIGHT, font(True, 100).getlength(shorten(label, LONGEST_LABEL)) / 105 + 0.6)


def draw_badge(image: Image.Image, label: str, left: float, top: float, em: int) -> None:
    width, height = badge_width(label) * em, BADGE_HEIGHT * em
    box = round(left), round(top), round(left + width), round(top + height)
    ImageDraw.Draw(image).rounded_rectangle(box, em // 3, BADGE)
    centre = left + width / 2, top + height / 2
    write(image, centre, shorten(label, LONGEST_LABEL), round(em * 0.95), TILE)
