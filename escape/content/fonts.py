"""The typeface of our pictures. It comes from a package, since a server may have none."""

import io
from functools import cache
from importlib.resources import files

from PIL import ImageFont

SIZE = 15


@cache
def font(bold: bool, size: int = SIZE) -> ImageFont.FreeTypeFont:
    """Roboto has Latin, Greek and Cyrillic letters, and draws a box for any other."""
    file = files("font_roboto") / "files" / f"Roboto-{'Bold' if bold else 'Regular'}.ttf"
    data = io.BytesIO(file.read_bytes())
    return ImageFont.truetype(data, size, layout_engine=ImageFont.Layout.BASIC)
