"""Labelled entries in a grid. Lengths are in ems until they are painted."""

from math import ceil, prod

from msgspec import Struct
from PIL import Image

from escape.content.pictures import card
from escape.content.pictures.passage import (
    SetLine,
    Stanza,
    cut_to,
    height_of,
    paint,
    widest_run,
    wrap,
)

GAP = 0.35
PADDING = 0.3
MOST_COLUMNS = 5


class Tile(Struct):
    """An entry, ready to be laid out."""

    label: str
    stanzas: list[Stanza]
    picture: Image.Image | None


class TileGrid:
    """Tiles in some number of columns. Each has a badge, words beside it and a picture."""

    def __init__(self, tiles: list[Tile], columns: int, width: float, tallest_text: float) -> None:
        self.tiles = tiles
        self.columns = columns
        self.tile_width = (width + GAP) / columns - GAP
        self.indent = max(card.badge_width(tile.label) for tile in tiles) + 0.4
        self.text_width = max(1, self.tile_width - self.indent - 2 * PADDING)
        self.lines = [cut_to(wrap(tile.stanzas, self.text_width), tallest_text) for tile in tiles]
        self.rows = [
            range(start, min(start + columns, len(tiles)))
            for start in range(0, len(tiles), columns)
        ]
        # With no words, a picture goes beside its badge unless that would leave it too narrow.
        self.beside = not any(tile.stanzas for tile in tiles if tile.picture) and columns <= 3
        self.picture_width = self.text_width if self.beside else self.tile_width - 2 * PADDING

    def squeeze(self) -> float:
        """How far the widest formula or word is shrunk; 1 if it is not."""
        widest = max(widest_run(tile.stanzas) for tile in self.tiles)
        return min(1, self.text_width / max(widest, 0.1))

    def height(self, picture_height: float) -> float:
        return sum(self._row_height(row, picture_height) + GAP for row in self.rows) - GAP

    def picture_rows(self) -> int:
        return sum(any(self.tiles[n].picture for n in row) for row in self.rows)

    def picture_height(self, height: float) -> float:
        """How tall pictures may be in a grid of this height."""
        rows = self.picture_rows()
        if not rows:
            return 0
        return max(0, (height - self.height(0)) / rows + (card.BADGE_HEIGHT if self.beside else 0))

    def picture_size(self, picture_height: float) -> float:
        """The product of the pictures' heights, by which grids are compared."""
        shapes = [tile.picture.width / tile.picture.height for tile in self.tiles if tile.picture]
        return prod(min(self.picture_width / shape, picture_height) for shape in shapes)

    def _heading(self, row: range) -> float:
        return max(card.BADGE_HEIGHT, *(height_of(self.lines[n]) for n in row))

    def _row_height(self, row: range, picture_height: float) -> float:
        pictures = [picture for n in row if (picture := self.tiles[n].picture)]
        wanted = max((self.picture_width * p.height / p.width for p in pictures), default=0)
        used = min(wanted, picture_height)
        if self.beside or not pictures:
            return max(self._heading(row), used) + 2 * PADDING
        return self._heading(row) + used + 3 * PADDING

    def paint(self, image: Image.Image, x: float, y: float, picture_height: float, em: int) -> None:
        """Draw the grid with its top left corner at `x`, `y` ems."""
        for row in self.rows:
            height, heading = self._row_height(row, picture_height), self._heading(row)
            for column, n in enumerate(row):
                left = x + column * (self.tile_width + GAP)
                card.draw_tile(image, (left * em, y * em, self.tile_width * em, height * em), em)
                inside = left + PADDING, y + PADDING, heading, height - 2 * PADDING
                self._fill(image, self.tiles[n], self.lines[n], inside, em)
            y += height + GAP

    def _fill(
        self,
        image: Image.Image,
        tile: Tile,
        lines: list[SetLine],
        inside: tuple[float, float, float, float],
        em: int,
    ) -> None:
        left, top, heading, height = inside
        card.draw_badge(
            image, tile.label, left * em, (top + (heading - card.BADGE_HEIGHT) / 2) * em, em
        )
        text_top = top + (heading - height_of(lines)) / 2
        paint(image, lines, (left + self.indent) * em, text_top * em, self.text_width * em, em)
        if not tile.picture:
            return
        if self.beside:
            left += self.indent
        else:
            top, height = top + heading + PADDING, height - heading - PADDING
        frame = left * em, top * em, self.picture_width * em, height * em
        card.place_picture(image, tile.picture, frame)


def best_grid(tiles: list[Tile], width: float, height: float, tallest_text: float) -> TileGrid:
    """The grid with the largest pictures, or else one that fits unwrapped, or else the lowest."""
    counts = range(1, min(len(tiles), MOST_COLUMNS) + 1)
    # Four entries in three columns would only be narrower than in two.
    fewest = {ceil(len(tiles) / columns): columns for columns in reversed(counts)}
    grids = [TileGrid(tiles, columns, width, tallest_text) for columns in sorted(fewest.values())]
    grids = [grids[0], *(grid for grid in grids[1:] if grid.squeeze() > 0.9)]
    if any(tile.picture for tile in tiles):
        return max(
            grids,
            key=lambda grid: (grid.picture_size(grid.picture_height(height)), -grid.height(0)),
        )
    for grid in grids[1:]:
        if grid.height(0) <= height and all(len(lines) <= 1 for lines in grid.lines):
            return grid
    return min(grids, key=lambda grid: grid.height(0))
