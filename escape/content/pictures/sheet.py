"""Many pictures on one page, for a teacher to look over."""

from math import inf

from PIL import Image

from escape.content.pictures import card
from escape.content.pictures.limits import MOST_ON_SHEET
from escape.content.pictures.prepare import as_webp
from escape.content.pictures.tiles import Tile, best_grid

WIDTH, HEIGHT = 1200, 900
EM = 36
MARGIN = 0.5  # ems


def contact_sheet(labelled: list[tuple[str, bytes]]) -> bytes:
    """A WebP grid of prepared pictures, each with a short label such as Q3."""
    if not 1 <= len(labelled) <= MOST_ON_SHEET:
        raise ValueError(f"A contact sheet holds from 1 to {MOST_ON_SHEET} pictures.")
    tiles = [Tile(label, [], card.open_prepared(data)) for label, data in labelled]
    room = HEIGHT / EM - 2 * MARGIN
    grid = best_grid(tiles, WIDTH / EM - 2 * MARGIN, room, inf)
    picture_height = grid.picture_height(room)
    height = round((grid.height(picture_height) + 2 * MARGIN) * EM)
    image = Image.new("RGB", (WIDTH, height), card.CARD)
    grid.paint(image, MARGIN, MARGIN, picture_height, EM)
    return as_webp(image)
