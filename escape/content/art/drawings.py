"""The SVG files as pixels. Rasterising is slow, so each is done once and then composed."""

import io
from functools import lru_cache
from importlib.resources import files

import resvg_py
from PIL import Image

from escape.rules.chambers.figures import ClockFace


def rasterise(svg: str) -> Image.Image:
    """An SVG's pixels. It has no text, so no font is looked for."""
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def source(setting: str, name: str) -> str:
    """A drawing's file."""
    return files(__package__).joinpath(setting, f"{name}.svg").read_text(encoding="utf-8")


@lru_cache(maxsize=32)
def scenery(setting: str, name: str) -> Image.Image:
    """A backdrop, a light or a banner. Do not draw on it."""
    return rasterise(source(setting, name))


@lru_cache(maxsize=256)
def thing(setting: str, name: str, is_open: bool, dial: ClockFace | None = None) -> Image.Image:
    """A thing in one state. Its file marks what shows in only one with the class shut or open."""
    svg = source(setting, name).replace(
        f'class="{"shut" if is_open else "open"}"', 'display="none"'
    )
    if dial:
        svg = svg.replace("HOUR", str(dial.hour * 30 + dial.minute / 2))
        svg = svg.replace("MINUTE", str(dial.minute * 6))
    return rasterise(svg)
