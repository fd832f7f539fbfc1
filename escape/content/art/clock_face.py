"""The close-up of a clock."""

from functools import cache
from math import cos, radians, sin

from PIL import Image, ImageDraw

from escape.content.art.lettering import write
from escape.content.art.materials import MIDDLE, Material, Stock, line, place, render
from escape.rules.chambers.figures import ClockFace

SIDE = 600
# The minute marks are inside the numerals, so a hand can reach one and hide neither.
NUMERALS, MARKS = 201, 160
# The right half of each hand, as (across, along) from the pivot to its tip.
HOUR_HAND = ((9, 0), (7, 56), (18, 74), (0, 114))
MINUTE_HAND = ((7, 0), (6, 126), (0, 156))
SMOOTHING = 3  # hands are drawn large and shrunk, since Pillow's polygons have hard edges


def _turned(across: float, along: float, degrees: float) -> tuple[float, float]:
    angle = radians(degrees)
    return across * cos(angle) + along * sin(angle), across * sin(angle) - along * cos(angle)


def _around(count: int, shape: str) -> str:
    return "".join(f'<g transform="rotate({360 * n / count})">{shape}</g>' for n in range(count))


def _bezel(material: Material) -> str:
    match material.stock:
        case Stock.PAPER:
            return _around(60, f'<circle cy="-259" r="5.5" fill="{material.metal[1]}"/>')
        case Stock.PAPYRUS:
            ray = f'<path d="M-15-246L0-273L15-246Z" fill="{material.metal[1]}"/>'
            return _around(36, ray + '<circle cx="23" cy="-263" r="4" fill="#5cc7bd"/>')
        case Stock.SLATE:
            lamp = f'<path d="M-24-258Q0-261 24-258" {line(material.accent, 6)}/>'
            return _around(24, lamp)


@cache
def _face(material: Material) -> Image.Image:
    ink, accent = material.ink, material.accent
    petal = f'<path d="M0 0Q26-62 0-112Q-26-62 0 0" fill="{material.metal[1]}" opacity=".16"/>'
    rings = "".join(f'<circle r="{r}" {line(accent, 2, 0.2)}/>' for r in (52, 104))
    face = render(
        material,
        (SIDE, SIDE),
        f"""<circle cx="9" cy="13" r="282" opacity=".4"/><circle r="282" fill="url(#metal)"/>
        <circle r="274" fill="{material.casing}"/>{_bezel(material)}
        <circle r="246" fill="url(#metal)"/><circle r="236" fill="url(#face)"/>
        <circle r="235" {line(material.metal[2], 4)}/>
        <circle r="{MARKS + 38}" {line(material.plaque, 66, 0.55)}/>
        <circle r="{MARKS + 5}" {line(accent, 2, 0.8)}/>
        {rings if material.stock is Stock.SLATE else _around(12, petal)}
        {_around(60, f'<path d="M0 {-MARKS - 5}v11" {line(ink, 2, 0.7)}/>')}
        {_around(12, f'<path d="M0 {-MARKS - 5}v19" {line(accent, 6)}/>')}""",
    )
    for hour in range(1, 13):
        x, y = _turned(0, NUMERALS, hour * 30)
        write(face, (SIDE / 2 + x, SIDE / 2 + y), str(hour), 47, ink)
    return face


@cache
def _boss(material: Material) -> Image.Image:
    shapes = f'<circle r="17" fill="url(#metal)"/><circle r="6" fill="{material.metal[2]}"/>'
    return render(material, (40, 40), shapes)


def _hand(half: tuple[tuple[int, int], ...], degrees: float) -> Image.Image:
    outline = (*half, *((-across, along) for across, along in reversed(half)))
    points = (_turned(across, along, degrees) for across, along in outline)
    mask = Image.new("L", (2 * MARKS * SMOOTHING,) * 2)
    ImageDraw.Draw(mask).polygon(
        [((MARKS + x) * SMOOTHING, (MARKS + y) * SMOOTHING) for x, y in points], 255
    )
    return mask.reduce(SMOOTHING)


def draw_dial(picture: Image.Image, material: Material, dial: ClockFace) -> None:
    """The hour hand creeps on between the hours, as a real one does."""
    place(picture, _face(material))
    corner = MIDDLE[0] - MARKS, MIDDLE[1] - MARKS
    picture.paste(material.ink, corner, _hand(HOUR_HAND, dial.hour % 12 * 30 + dial.minute / 2))
    picture.paste(material.accent, corner, _hand(MINUTE_HAND, dial.minute * 6))
    place(picture, _boss(material))
