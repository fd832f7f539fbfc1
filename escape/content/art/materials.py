"""What each setting's clues are made of, and the means to draw shapes in it."""

from dataclasses import dataclass
from enum import Enum, auto

from PIL import Image

from escape.content.art import drawings
from escape.content.art.interior import SIZE
from escape.rules.scenery import DEFAULT_SETTING

MIDDLE = (SIZE[0] // 2, SIZE[1] // 2)


class Stock(Enum):
    """A kind of sheet, which also decides the style of the ornaments."""

    PAPER = auto()
    PAPYRUS = auto()
    SLATE = auto()


@dataclass(frozen=True)
class Material:
    """A setting's palette."""

    stock: Stock
    face: tuple[str, str]  # lit, shaded
    metal: tuple[str, str, str]  # highlight, base, shade
    ink: str
    accent: str
    plaque: str  # behind a name
    casing: str
    night: str
    covers: tuple[str, ...]  # no two alike, so that nobody looks for pairs


MATERIALS = {
    "manor": Material(
        stock=Stock.PAPER,
        face=("#fdf5de", "#e6d3a8"),
        metal=("#f8df94", "#d0a043", "#8d6425"),
        ink="#2c1f2b",
        accent="#93303c",
        plaque="#fffaec",
        casing="#5a3524",
        night="#120c1d",
        covers=(
            *("#862b36", "#245a4b", "#4f3673", "#8a4f22"),
            *("#25476f", "#565d28", "#732d5a", "#3a3947"),
        ),
    ),
    "tomb": Material(
        stock=Stock.PAPYRUS,
        face=("#f6e0a8", "#ddb872"),
        metal=("#ffe58c", "#e6b23a", "#a4701f"),
        ink="#33200f",
        accent="#1a6872",
        plaque="#fcefc8",
        casing="#23407a",
        night="#190e0a",
        covers=(
            *("#9a4426", "#1c6266", "#875a20", "#2b4278"),
            *("#77291f", "#4d5e30", "#563c2f", "#65385a"),
        ),
    ),
    "station": Material(
        stock=Stock.SLATE,
        face=("#17648a", "#0e3a5e"),
        metal=("#dcebf4", "#93a9bd", "#53667e"),
        ink="#effdff",
        accent="#63e6f5",
        plaque="#0a2640",
        casing="#2b394f",
        night="#050a17",
        covers=(
            *("#1d5c8a", "#8f4526", "#1b6862", "#54428f"),
            *("#475569", "#852f55", "#3f662f", "#2b3b84"),
        ),
    ),
}


def material_of(setting: str) -> Material:
    """A setting with no material of its own borrows the default's."""
    return MATERIALS.get(setting, MATERIALS[DEFAULT_SETTING])


def render(material: Material, size: tuple[int, int], shapes: str) -> Image.Image:
    """Shapes around the origin, which may be filled with url(#face) or url(#metal)."""
    width, height = size
    (lit, shaded), (shine, base, shade) = material.face, material.metal
    return drawings.rasterise(
        f"""<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"
        viewBox="{-width / 2} {-height / 2} {width} {height}">
        <radialGradient id="face" cx=".35" cy=".3" r=".9">
        <stop offset=".2" stop-color="{lit}"/><stop offset="1" stop-color="{shaded}"/>
        </radialGradient>
        <linearGradient id="metal" x2="1" y2="1"><stop stop-color="{shine}"/>
        <stop offset=".5" stop-color="{base}"/><stop offset="1" stop-color="{shade}"/>
        </linearGradient>{shapes}</svg>"""
    )


def place(picture: Image.Image, drawn: Image.Image, centre: tuple[int, int] = MIDDLE) -> None:
    """Lay a translucent drawing on a picture."""
    picture.paste(drawn, (centre[0] - drawn.width // 2, centre[1] - drawn.height // 2), drawn)


def box(x: float, y: float, radius: float, paint: str) -> str:
    """A rounded rectangle that reaches `x` and `y` each way from the origin."""
    return f'<rect x="{-x}" y="{-y}" width="{2 * x}" height="{2 * y}" rx="{radius}" {paint}/>'


def line(colour: str, width: float, opacity: float = 1) -> str:
    """The paint for a shape that is only its edge."""
    return f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}"'


def in_corners(x: float, y: float, shapes: str) -> str:
    """An ornament for the top left corner of a `box`, mirrored into all four."""
    return "".join(
        f'<g transform="scale({flip}) translate({-x} {-y})">{shapes}</g>'
        for flip in ("1 1", "-1 1", "1 -1", "-1 -1")
    )
