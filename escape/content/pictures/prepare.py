"""An author's picture, made safe and small enough to keep and to show on a phone."""

import io

from PIL import Image

from escape.content.pictures.colours import in_eight_bits, in_srgb
from escape.content.pictures.decoding import decode, kept_size, turn_needed
from escape.content.pictures.limits import LARGEST_PREPARED

MOST_DIAGRAM_COLOURS = 8192
QUALITIES = (82, 60, 40)
EFFORT = 1  # more takes twice the time, to save a tenth


def prepare(data: bytes) -> bytes:
    """An upright, opaque WebP with no metadata. Raises `BadInput` if there can be none."""
    original = decode(data)
    turn, profile = turn_needed(original), original.info.get("icc_profile")
    image = in_srgb(_shrunk(in_eight_bits(original), kept_size(original.size)), profile)
    if turn is not None:
        image = image.transpose(turn)
    return as_webp(image, try_lossless=original.format not in ("JPEG", "MPO"))


def as_webp(image: Image.Image, try_lossless: bool = False) -> bytes:
    """The best WebP that fits the limit. A diagram is kept exactly if it can be."""
    if try_lossless and image.getcolors(MOST_DIAGRAM_COLOURS):
        webp = _saved(image, lossless=True, quality=25)
        if len(webp) <= LARGEST_PREPARED:
            return webp
    for quality in QUALITIES:
        webp = _saved(image, lossless=False, quality=quality)
        if len(webp) <= LARGEST_PREPARED:
            return webp
        if len(webp) > 2 * LARGEST_PREPARED:
            break  # no quality that is worth having would halve it
    scale = min(0.85, (LARGEST_PREPARED / len(webp)) ** 0.5)
    return as_webp(_shrunk(image, kept_size(image.size, int(max(image.size) * scale))))


def _shrunk(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)


def _saved(image: Image.Image, lossless: bool, quality: int) -> bytes:
    image.save(file := io.BytesIO(), "WEBP", lossless=lossless, quality=quality, method=EFFORT)
    return file.getvalue()
