"""Setting out pictures and maths as one picture.

Discord shows it within about 400 by 300 pixels, so a plate keeps to that shape: the type shrinks
until everything fits, and only at the smallest legible size does the plate grow taller.
"""

from collections.abc import Mapping
from math import ceil, inf, prod

from PIL import Image, ImageDraw

from escape.content.maths.drawing import MOST_EFFORT, typeset_all
from escape.content.pictures import card
from escape.content.pictures.limits import MOST_PLATE_ENTRIES, MOST_PLATE_PICTURES
from escape.content.pictures.model import Plate
from escape.content.pictures.passage import Stanza, compose, cut_to, height_of, paint, wrap
from escape.content.pictures.tiles import GAP, Tile, best_grid

WIDTH, HEIGHT = 1000, 750
TALLEST = 1250
MARGIN = 24
TYPE_SIZES = (42, 38, 34, 31, 28)  # 17 to 11 pixels on screen
LEAST_PICTURES = 330  # the height that the type makes way for
LEAST_ENTRY_PICTURE = 170
MOST_PLATE_EFFORT = 2 * MOST_EFFORT
SMALLEST_ALONE = 480
WIDEST_SHAPE, NARROWEST_SHAPE = 4, 0.75


def draw_plate(plate: Plate, files: Mapping[str, bytes]) -> Image.Image:
    """A plate's pixels, given its pictures by id."""
    if len(plate.pictures) > MOST_PLATE_PICTURES or len(plate.entries) > MOST_PLATE_ENTRIES:
        raise ValueError(
            f"A plate holds {MOST_PLATE_PICTURES} pictures and {MOST_PLATE_ENTRIES} entries."
        )
    pictures = [card.open_prepared(files[name]) for name in plate.pictures]
    drawn, spent = typeset_all(plate.text)
    stanzas, tiles = compose(plate.text, drawn), _tiles(plate, files, MOST_PLATE_EFFORT - spent)
    if len(pictures) == 1 and not stanzas and not tiles:
        return _alone(pictures[0])
    has_pictures = pictures or any(tile.picture for tile in tiles)
    for em in TYPE_SIZES[2:] if has_pictures else TYPE_SIZES:
        if (layout := _PlateLayout(stanzas, pictures, tiles, em)).height <= HEIGHT:
            return layout.draw()
    if layout.height > WIDTH:
        # The message carries the words too, so they are what can be spared.
        stanzas = compose(plate.text, drawn, prose=False) or stanzas
        layout = _PlateLayout(stanzas, pictures, tiles, em)
    if layout.height > TALLEST:
        layout = _PlateLayout(stanzas, pictures, tiles, em, cut=True)
    return layout.draw()


def _tiles(plate: Plate, files: Mapping[str, bytes], allowed: int) -> list[Tile]:
    tiles = []
    for entry in plate.entries:
        drawn, spent = typeset_all(entry.text, min(allowed, MOST_EFFORT))
        allowed -= spent
        picture = card.open_prepared(files[entry.picture]) if entry.picture else None
        tiles.append(Tile(entry.label, compose(entry.text, drawn, centre=False), picture))
    return tiles


def _alone(picture: Image.Image) -> Image.Image:
    if max(picture.size) < SMALLEST_ALONE:
        picture = card.resized(picture, card.fitted_size(picture, SMALLEST_ALONE, SMALLEST_ALONE))
    width, height = picture.size
    if NARROWEST_SHAPE / 1.5 <= width / height <= WIDEST_SHAPE:
        return picture
    size = max(width, ceil(height * NARROWEST_SHAPE)), max(height, ceil(width / WIDEST_SHAPE))
    padded = Image.new("RGB", size, card.CARD)
    padded.paste(picture, ((size[0] - width) // 2, (size[1] - height) // 2))
    return padded


class _PlateLayout:
    """Where everything goes at one size of type. Lengths are in ems, but for `height`."""

    def __init__(
        self,
        stanzas: list[Stanza],
        pictures: list[Image.Image],
        tiles: list[Tile],
        em: int,
        cut: bool = False,
    ) -> None:
        self.em = em
        self.width = (WIDTH - 2 * MARGIN) / em
        tallest_text = tallest_entry = inf
        if cut:
            tallest_text = (HEIGHT / 2 if tiles or pictures else HEIGHT) / em
            tallest_entry = max(1.4, HEIGHT / em / max(1, len(tiles)))
        self.lines = cut_to(wrap(stanzas, self.width), tallest_text)
        gaps = GAP * max(0, sum(map(bool, (stanzas, pictures, tiles))) - 1)
        room = (HEIGHT - 2 * MARGIN) / em - height_of(self.lines) - gaps
        least = _gallery_height(_gallery(pictures, self.width, LEAST_PICTURES / em))

        self.grid = None
        self.entry_picture = grid_height = 0.0
        if tiles:
            wanted = 0 if pictures else room  # words give way to a diagram
            if any(tile.picture for tile in tiles):
                wanted = max(room - least, HEIGHT / 2 / em)
            self.grid = best_grid(tiles, self.width, wanted, tallest_entry)
            smallest = LEAST_ENTRY_PICTURE / em / max(1, self.grid.picture_rows() / 2) ** 0.8
            self.entry_picture = max(smallest, self.grid.picture_height(room - least))
            grid_height = self.grid.height(self.entry_picture)
        self.gallery = _gallery(pictures, self.width, max(least, room - grid_height))
        used = height_of(self.lines) + _gallery_height(self.gallery) + grid_height + gaps
        self.height = round(used * em) + 2 * MARGIN

    def draw(self) -> Image.Image:
        em = self.em
        image = Image.new("RGB", (WIDTH, self.height), card.CARD)
        pen = ImageDraw.Draw(image)
        # Without an edge, the card would melt into the light theme.
        pen.rectangle((0, 0, WIDTH - 1, self.height - 1), outline=card.RULE, width=2)
        y = MARGIN / em
        if self.lines:
            paint(image, self.lines, MARGIN, MARGIN, self.width * em, em)
            y += height_of(self.lines) + GAP
        for height, row in self.gallery:
            sizes = [card.fitted_size(picture, WIDTH, height * em) for picture in row]
            x = round((WIDTH - sum(size[0] for size in sizes) - GAP * em * (len(row) - 1)) / 2)
            for picture, size in zip(row, sizes, strict=True):
                top = round(y * em + (height * em - size[1]) / 2)
                pen.rectangle((x - 2, top - 2, x + size[0] + 1, top + size[1] + 1), card.RULE)
                image.paste(card.resized(picture, size), (x, top))
                x += size[0] + round(GAP * em)
            y += height + GAP
        if self.grid:
            self.grid.paint(image, MARGIN / em, y, self.entry_picture, em)
        return image


_Gallery = list[tuple[float, list[Image.Image]]]  # rows, each with its height


def _gallery(pictures: list[Image.Image], width: float, height: float) -> _Gallery:
    """The rows in which the pictures come out largest."""
    if not pictures:
        return []
    choices = []
    for columns in sorted({1, ceil(len(pictures) / 2), len(pictures)}):
        rows = [pictures[start : start + columns] for start in range(0, len(pictures), columns)]
        full = [
            (width - GAP * (len(row) - 1)) / sum(p.width / p.height for p in row) for row in rows
        ]
        scale = min(1, max(0.1, height - GAP * (len(rows) - 1)) / sum(full))
        choices.append([(tall * scale, row) for tall, row in zip(full, rows, strict=True)])
    return max(choices, key=lambda rows: prod(tall ** len(row) for tall, row in rows))


def _gallery_height(gallery: _Gallery) -> float:
    return max(0, sum(height + GAP for height, _ in gallery) - GAP)
