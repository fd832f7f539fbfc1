"""The card that an escape ends on: the way out, a title, and the stars won at each lock."""

from functools import cache, lru_cache
from math import cos, pi, sin

from PIL import Image

from escape.content.art import drawings
from escape.content.art.interior import SIZE
from escape.content.art.lettering import fit, write
from escape.content.art.materials import (
    MIDDLE,
    Material,
    box,
    in_corners,
    line,
    material_of,
    place,
    render,
)
from escape.content.art.subjects import Trophy

WIDTH = 860  # for a line of text, or of stars
HEADING, TITLE, STARS, CAPTION = 388, 437, 508, 558  # how far down the middle of each is
GROUP = 150  # a lock's share of the line, at most
GOLD, PALE_GOLD, WHITE = "#ffc93c", "#ffe9a3", "#fffaf0"


@cache
def _mount(material: Material) -> Image.Image:
    """The scrim and the frame."""
    (x, y), night, shine = MIDDLE, material.night, material.metal[0]
    corner = f"""<path d="M10 52V24L24 10H52" {line(shine, 1.5, 0.8)}/>
        <path d="M0-7L7 0L0 7L-7 0Z" transform="translate(8 8) scale(.7)" fill="{shine}"/>"""
    return render(
        material,
        SIZE,
        f"""<linearGradient id="scrim" x2="0" y2="1"><stop stop-color="{night}" stop-opacity="0"/>
        <stop offset=".2" stop-color="{night}" stop-opacity=".72"/>
        <stop offset="1" stop-color="{night}" stop-opacity=".94"/></linearGradient>
        <rect x="{-x}" y="{y - 266}" width="{2 * x}" height="266" fill="url(#scrim)"/>
        {box(x - 12, y - 12, 6, line(material.metal[1], 3))}{in_corners(x - 12, y - 12, corner)}""",
    )


def _star(is_won: bool) -> str:
    """A star of radius 20."""
    angles = ((n * pi / 5, 10 if n % 2 else 20) for n in range(10))
    points = [f"{radius * sin(angle):.1f} {-radius * cos(angle):.1f}" for angle, radius in angles]
    outline = f'd="M{"L".join(points)}Z" stroke-linejoin="round"'
    if not is_won:
        return f"<path {outline} {line(WHITE, 3, 0.7)}/>"
    facets = "".join(f"M0 0L{points[n]}L{points[n - 1]}Z" for n in range(0, 10, 2))
    return f"""<path {outline} fill="{GOLD}" stroke="{GOLD}" stroke-width="2.5"/>
        <path d="{facets}" fill="{PALE_GOLD}"/>"""


@lru_cache(maxsize=64)
def _group(material: Material, won: int, width: int) -> Image.Image:
    """One lock's three stars, in an arch so that the groups read apart."""
    poses = (
        "translate(-41 6) rotate(-14) scale(.9)",
        "translate(0 -4) scale(1.15)",
        "translate(41 6) rotate(14) scale(.9)",
    )
    stars = "".join(f'<g transform="{pose}">{_star(n < won)}</g>' for n, pose in enumerate(poses))
    return render(material, (width, 64), f'<g transform="scale({width / GROUP})">{stars}</g>')


def draw_trophy(card: Trophy) -> Image.Image:
    """The card, over its setting's poster."""
    picture = drawings.scenery(card.setting, "outside").convert("RGB")
    material, middle = material_of(card.setting), MIDDLE[0]
    place(picture, _mount(material))
    for text, y, largest, colour, bold in (
        (card.heading, HEADING, 30, material.metal[0], True),
        (card.title, TITLE, 60, WHITE, True),
        (card.caption, CAPTION, 30, WHITE, False),
    ):
        write(picture, (middle, y), text, fit([text], WIDTH, largest, bold), colour, bold=bold)
    for lock, won in enumerate(card.stars):
        width = min(GROUP, WIDTH // len(card.stars))
        x = middle + (2 * lock + 1 - len(card.stars)) * width // 2
        place(picture, _group(material, won, width), (x, STARS))
    return picture
