"""Text that is shrunk to fit its place in a picture."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from escape.content.fonts import font

SMALLEST = 8
CONDENSED = 1.3  # how far a long word may be squeezed and still read well


def fit(texts: Iterable[str], width: float, largest: int, bold: bool = True) -> int:
    """One type size at which each of the texts is no wider than `width`."""
    size = largest
    for text in texts:
        while size > SMALLEST and (length := font(bold, size).getlength(text)) > width:
            size = max(SMALLEST, int(size * width / length))
    return size


@lru_cache(maxsize=256)
def _mask(text: str, size: int, bold: bool, within: int | None) -> Image.Image:
    face = font(bold, size)
    length = face.getlength(text)
    mask = Image.new("L", (int(length) + size // 2, size * 3 // 2))
    # Capitals are about 0.72 of the size, and it is they that should look centred.
    baseline = (mask.width // 2, round(mask.height / 2 + size * 0.36))
    ImageDraw.Draw(mask).text(baseline, text, 255, face, anchor="ms")
    if within and length > within:
        return mask.resize((int(mask.width * within / length), mask.height))
    return mask


def write(
    picture: Image.Image,
    centre: tuple[float, float],
    text: str,
    size: int,
    colour: str,
    *,
    bold: bool = True,
    upwards: bool = False,
    within: int | None = None,
) -> None:
    """Put one line on a picture, condensed if it is longer than `within`."""
    mask = _mask(text, size, bold, within)
    if upwards:
        mask = mask.transpose(Image.Transpose.ROTATE_90)
    corner = round(centre[0] - mask.width / 2), round(centre[1] - mask.height / 2)
    picture.paste(colour, corner, mask)
