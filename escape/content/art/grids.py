"""Close-ups in rows and columns: letters, words, a map, and a stencil that fits the letters."""

from collections.abc import Sequence, Sized
from functools import lru_cache

from PIL import Image, ImageDraw

from escape.content.art.lettering import CONDENSED, fit, write
from escape.content.art.materials import MIDDLE, Material, box, line, place, render
from escape.content.art.sheets import sheet
from escape.rules.chambers.figures import Grid, Stencil

WIDTH, HEIGHT = 848, 456  # the most that the cells may cover
LETTER_CELL, WORD_CELL = 136, (300, 152)  # at their largest


class GridLines:
    """Where the cells are. It depends only on the shape, so a stencil fits its grid."""

    def __init__(self, rows: Sequence[Sized], *, words: bool = False) -> None:
        self.rows, self.columns = len(rows), max(len(row) for row in rows)
        across, down = WIDTH // self.columns, HEIGHT // self.rows
        if words:
            self.across, self.down = min(across, WORD_CELL[0]), min(down, WORD_CELL[1])
        else:
            self.across = self.down = min(across, down, LETTER_CELL)

    def centre(self, row: int, column: int) -> tuple[int, int]:
        """The middle of a cell, in the picture."""
        return (
            MIDDLE[0] + (2 * column + 1 - self.columns) * self.across // 2,
            MIDDLE[1] + (2 * row + 1 - self.rows) * self.down // 2,
        )


def _lay_sheet(picture: Image.Image, material: Material, ruling: GridLines, is_map: bool) -> None:
    width, height = ruling.columns * ruling.across, ruling.rows * ruling.down
    place(picture, sheet(material, width, height, is_map))


@lru_cache(maxsize=32)
def _tile(material: Material, across: int, down: int) -> Image.Image:
    x, y = across / 2 - 4, down / 2 - 4
    tile = box(x, y, 10, f'fill="{material.plaque}" opacity=".5"')
    return render(material, (across, down), tile + box(x, y, 10, line(material.accent, 2, 0.35)))


@lru_cache(maxsize=16)
def _plaque(material: Material, width: int, height: int) -> Image.Image:
    x, y = width / 2, height / 2
    shadow = box(x, y, 18, 'opacity=".2" transform="translate(3 6)"')
    plaque = box(x, y, 18, f'fill="{material.plaque}" stroke="{material.accent}" stroke-width="3"')
    return render(material, (width + 16, height + 16), shadow + plaque)


@lru_cache(maxsize=16)
def _punch(material: Material, side: int) -> tuple[Image.Image, Image.Image, Image.Image]:
    """A hole's mask, its eyelet, and a cell with no hole."""
    radius = side * 0.35
    hole = f'<circle r="{radius}"/>'
    tint = f'fill="{material.metal[1]}" stroke="{material.accent}" stroke-width="2" opacity=".3"'
    cell = box(side / 2 - 4, side / 2 - 4, 10, tint)
    eyelet = f"""<circle r="{radius}" {line("url(#metal)", side * 0.08)}/>
        <circle r="{radius - side * 0.04}" {line(material.metal[2], 2)}/>"""
    dot = cell + f'<circle r="5" fill="{material.accent}" opacity=".55"/>'
    mask, ring, mark = (render(material, (side, side), shape) for shape in (hole, eyelet, dot))
    return mask.getchannel("A"), ring, mark


def _draw_paths(
    picture: Image.Image, material: Material, ruling: GridLines, places: set[tuple[int, int]]
) -> None:
    draw = ImageDraw.Draw(picture)
    for row, column in places:
        for neighbour in places & {(row + 1, column), (row, column + 1)}:
            ends = ruling.centre(row, column), ruling.centre(*neighbour)
            draw.line(ends, material.plaque, 21)
            draw.line(ends, material.accent, 9)


def draw_grid(picture: Image.Image, material: Material, grid: Grid) -> None:
    """Every cell is in the same size of type, so that none looks special."""
    cells = {
        (row, column): text
        for row, texts in enumerate(grid.rows)
        for column, text in enumerate(texts)
        if text.strip()
    }
    words = grid.is_map or any(len(text) > 1 for text in cells.values())
    ruling = GridLines(grid.rows, words=words)
    _lay_sheet(picture, material, ruling, grid.is_map)
    if grid.is_map:
        _draw_paths(picture, material, ruling, set(cells))
        width = ruling.across * 13 // 16
        ground, room = _plaque(material, width, ruling.down * 3 // 5), width - 22
    else:
        ground, room = _tile(material, ruling.across, ruling.down), ruling.across - 26
    size = fit(
        cells.values(), room * CONDENSED, ruling.down // 3 if words else ruling.down * 3 // 5
    )
    for cell, text in cells.items():
        place(picture, ground, ruling.centre(*cell))
        write(picture, ruling.centre(*cell), text, size, material.ink, within=room)


def draw_stencil(picture: Image.Image, material: Material, stencil: Stencil) -> None:
    """Cells with no hole are marked too, so that a player can count along to one that has."""
    behind, ruling = picture.copy(), GridLines(stencil.rows)
    _lay_sheet(picture, material, ruling, is_map=False)
    side = ruling.across
    mask, eyelet, dot = _punch(material, side)
    for row, holes in enumerate(stencil.rows):
        for column, is_hole in enumerate(holes):
            x, y = centre = ruling.centre(row, column)
            if is_hole:
                left, top = x - side // 2, y - side // 2
                picture.paste(behind.crop((left, top, left + side, top + side)), (left, top), mask)
            place(picture, eyelet if is_hole else dot, centre)
