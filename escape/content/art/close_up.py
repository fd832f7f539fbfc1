"""A clue's picture: the clue held up, large, in front of its darkened chamber."""

from functools import lru_cache
from typing import assert_never

from PIL import Image

from escape.content.art import drawings
from escape.content.art.clock_face import draw_dial
from escape.content.art.grids import draw_grid, draw_stencil
from escape.content.art.materials import material_of
from escape.content.art.spines import draw_spines
from escape.content.art.subjects import CloseUp
from escape.rules.chambers.figures import ClockFace, Grid, Spines, Stencil


@lru_cache(maxsize=8)
def _darkened(setting: str, place: str) -> Image.Image:
    return drawings.scenery(setting, place).convert("RGB").point(lambda level: level * 3 // 5)


def draw_close_up(view: CloseUp) -> Image.Image:
    """The clue, in its setting's material."""
    picture = _darkened(view.setting, view.place).copy()
    material = material_of(view.setting)
    match view.figure:
        case ClockFace():
            draw_dial(picture, material, view.figure)
        case Spines():
            draw_spines(picture, material, view.figure)
        case Grid():
            draw_grid(picture, material, view.figure)
        case Stencil():
            draw_stencil(picture, material, view.figure)
        case _:
            assert_never(view.figure)
    return picture
