"""Painting a flowchart that has been laid out."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageDraw

from escape.common.direction import undirected
from escape.content.flowchart.graph import FILLS, BoxKind
from escape.content.flowchart.layout import ArrowRoute, ChartLayout, Placed, TooLarge
from escape.content.flowchart.shapes import LINE_HEIGHT, Point
from escape.content.fonts import font

LARGEST_PICTURE = 8_000_000  # bytes
_INK = "#1b1f24"
_PAPER = "#ffffff"
# Lines to one box share a colour, which helps the eye where they cross others.
_LINE_COLOURS = ("#37474f", "#1565c0", "#d35400", "#2e7d32", "#6a1b9a", "#8a6d00", "#d81b60")
# Pillow's lines are jagged, so they are drawn large and reduced, a strip at a time to save memory.
_ZOOM = 2
_STRIP = 512


@dataclass(frozen=True)
class _Stroke:
    """A line, which is closed and filled if it has a fill."""

    points: list[Point]
    colour: str
    width: int = 2
    fill: str | None = None


def paint(layout: ChartLayout) -> bytes:
    """A PNG file. Raises `TooLarge`."""
    image = Image.new("RGB", (layout.width, layout.height), _PAPER)
    strips: dict[int, list[_Stroke]] = {}
    for stroke in _strokes(layout):
        ys = [y for _, y in stroke.points]
        for strip in range(int(min(ys) - 4) // _STRIP, int(max(ys) + 4) // _STRIP + 1):
            strips.setdefault(strip, []).append(stroke)
    for strip, strokes in strips.items():
        image.paste(_strip(strokes, layout.width, strip * _STRIP), (0, strip * _STRIP))
    draw = ImageDraw.Draw(image)
    labels = [route.label for route in layout.routes if route.label]
    for placed in [layout.title, *(box for _, box in layout.boxes), *labels]:
        _write(draw, placed)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    if file.tell() > LARGEST_PICTURE:
        raise TooLarge
    return file.getvalue()


def _strokes(layout: ChartLayout) -> Iterator[_Stroke]:
    drawn: set[tuple[Point, Point]] = set()
    for route in layout.routes:
        # Once a line has joined another, the rest of it is already there.
        fresh = [part for part in pairwise(route.points) if part not in drawn]
        drawn.update(fresh)
        points = [route.points[0], *(end for _, end in fresh)]
        for piece in _dashes(points) if route.goes_back else [points]:
            yield _Stroke(piece, _colour(route))
    for kind, box in layout.boxes:
        yield _Stroke(box.corners, _INK, fill=FILLS[kind])
        if kind is BoxKind.DOOR:
            (left, top), _, (right, bottom), _ = box.corners
            yield from (_Stroke([(x, top), (x, bottom)], _INK) for x in (left + 9, right - 9))
    for route in layout.routes:
        colour = _colour(route)
        if route.label:
            yield _Stroke(route.label.corners, colour, width=1, fill=_PAPER)
        (_, before), (x, y) = route.points[-2:]
        base = y + math.copysign(11, before - y)
        yield _Stroke([(x, y), (x - 5, base), (x + 5, base)], colour, width=1, fill=colour)


def _colour(route: ArrowRoute) -> str:
    return _LINE_COLOURS[route.target % len(_LINE_COLOURS)]


def _dashes(points: list[Point], dash: int = 9, period: int = 14) -> Iterator[list[Point]]:
    done = 0.0
    for (x1, y1), (x2, y2) in pairwise(points):
        length = math.hypot(x2 - x1, y2 - y1)
        for start in range(int(done // period) * period, math.ceil(done + length), period):
            ends = max(start - done, 0), min(start + dash - done, length)
            if ends[0] < ends[1]:
                yield [(x1 + (x2 - x1) * at / length, y1 + (y2 - y1) * at / length) for at in ends]
        done += length


def _strip(strokes: list[_Stroke], width: int, top: int) -> Image.Image:
    image = Image.new("RGB", (width * _ZOOM, _STRIP * _ZOOM), _PAPER)
    draw = ImageDraw.Draw(image)
    for stroke in strokes:
        points = [(round(x * _ZOOM), round((y - top) * _ZOOM)) for x, y in stroke.points]
        if stroke.fill:
            draw.polygon(points, stroke.fill)
            points.append(points[0])
        draw.line(points, stroke.colour, stroke.width * _ZOOM)
    return image.reduce(_ZOOM)


def _write(draw: ImageDraw.ImageDraw, placed: Placed) -> None:
    x, middle = placed.centre
    for index, (line, bold) in enumerate(placed.text.lines):
        y = middle - placed.text.height / 2 + (index + 0.5) * LINE_HEIGHT
        draw.text((round(x), round(y)), undirected(line), _INK, font(bold), anchor="mm")
