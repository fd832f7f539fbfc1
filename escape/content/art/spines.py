"""The close-up of a shelf. A case's size and colour come from its position, and tell nothing."""

from functools import lru_cache
from itertools import accumulate, cycle, islice

from PIL import Image

from escape.content.art.interior import SIZE
from escape.content.art.lettering import CONDENSED, fit, write
from escape.content.art.materials import MIDDLE, Material, Stock, line, place, render
from escape.rules.chambers.figures import Spines

ROW, THICKEST = 860, 132  # the most for all the spines, and for an average one
THICKNESSES = (104, 92, 110, 97, 90, 107, 94, 101)
HEIGHTS = (512, 494, 524, 502, 518, 490, 508, 498)
SHELF = 252  # below the middle of the picture
HEAD, FOOT, LABEL = 40, 100, 52  # what is kept clear of a title, and a label's height on a spine
LETTERING = "#fff6dc"


def _row(count: int) -> list[tuple[int, int, int]]:
    """Each spine's centre (from the middle of the picture), width and height."""
    shares = list(islice(cycle(THICKNESSES), count))
    length = min(ROW, THICKEST * count)
    widths = [share * length // sum(shares) for share in shares]
    return [
        (right - (width + sum(widths)) // 2, width - 4, height)
        for right, width, height in zip(accumulate(widths), widths, cycle(HEIGHTS))
    ]


def _trim(material: Material, x: float, height: int) -> str:
    """A lid with a clasp, and corner plates, to pass for a tin, a crate or a box."""
    shine, base, _ = material.metal
    clasp = material.accent if material.stock is Stock.SLATE else shine
    lid = f'x="{-x - 1}" y="{-height}" width="{2 * x + 2}"'
    return f"""<rect {lid} height="33" rx="4" opacity=".35"/>
        <rect {lid} height="26" rx="4" fill="{base}"/>
        <rect {lid} height="6" rx="3" fill="{shine}"/>
        <rect x="-11" y="{14 - height}" width="22" height="24" rx="5" fill="{clasp}"/>
        <path d="M{-x} 0v-18l18 18zM{x} 0v-18l-18 18z" fill="{base}"/>"""


@lru_cache(maxsize=12)
def _shelf(material: Material, count: int, foot: int) -> Image.Image:
    row, shapes = _row(count), []
    for (centre, width, height), cover in zip(row, cycle(material.covers)):
        x = width / 2
        body = f'x="{-x}" y="{-height}" width="{width}" height="{height}" rx="4"'
        label = f"""<rect x="{6 - x}" y="{-LABEL - 28}" width="{width - 12}" height="60" rx="9"
            fill="{material.plaque}" stroke="{material.metal[1]}" stroke-width="3"/>"""
        shapes.append(
            f"""<g transform="translate({centre} {SHELF})">
            <rect {body} transform="translate(10 6)" opacity=".45"/><rect {body} fill="{cover}"/>
            <path d="M{3 - x} {6 - height}V-4" {line("#fff", 4, 0.16)}/>
            <path d="M{x - 4} {3 - height}V-2" {line("#000", 8, 0.22)}/>
            {_trim(material, x, height)}
            {label if foot == FOOT else ""}</g>"""
        )
    reach = sum(width + 4 for _, width, _ in row) // 2 + 32
    board = f'x="{-reach}" y="{SHELF}" width="{2 * reach}"'
    shapes.append(
        f"""<rect {board} height="44" rx="12" opacity=".4"/>
        <rect {board} height="30" rx="7" fill="{material.casing}"/>
        <rect {board} height="8" rx="4" fill="{material.metal[1]}"/>"""
    )
    return render(material, SIZE, "".join(shapes))


def draw_spines(picture: Image.Image, material: Material, spines: Spines) -> None:
    """The titles run upwards, and the labels stay level."""
    row, foot = _row(len(spines.titles)), FOOT if spines.labels else HEAD
    place(picture, _shelf(material, len(row), foot))
    left, base = MIDDLE[0], MIDDLE[1] + SHELF
    for title, (centre, _, height) in zip(spines.titles, row, strict=True):
        size = fit([title], height - HEAD - foot - 12, 52)
        middle = left + centre, base - (height - HEAD + foot) / 2
        write(picture, middle, title, size, LETTERING, upwards=True)
    for label, (centre, width, _) in zip(spines.labels, row, strict=False):
        room = width - 24
        size = fit([label], room * CONDENSED, 42)
        write(picture, (left + centre, base - LABEL + 2), label, size, material.ink, within=room)
