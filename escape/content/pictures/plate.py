"""Setting out pictures and maths as one picture."""

from collections.abc import Mapping
from io import BytesIO

from PIL import Image

from escape.content.pictures.model import Plate


def draw_plate(plate: Plate, files: Mapping[str, bytes]) -> Image.Image:
    """A plate's pixels, given its pictures by id."""
    return Image.open(BytesIO(files[plate.pictures[0]]))
