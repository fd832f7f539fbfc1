"""Where everything in a flowchart goes, in pixels.

Rows of boxes alternate with rows of labels. A line has a cell of its own in each row that it
passes, and moves sideways only between rows, so it never runs through a box or another's label.
Lines bound for the same box join, which keeps a room with many ways to one ending narrow.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

from escape.common.errors import Refusal
from escape.content.flowchart.graph import Arrow, BoxKind, Chart
from escape.content.flowchart.rows import ChartCell, Rows, levels, spread, untangle
from escape.content.flowchart.shapes import Point, Text, outline, reach, set_text

MOST_PIXELS = 25_000_000
MOST_ARROWS = 1500
_MOST_CELLS = 15_000
_MARGIN = 28
_PORT_SPACING = 18
_ARROWHEAD_ROOM = 10


class TooLarge(Refusal):
    """The picture would be too big to send or to read."""

    def __init__(
        self, message: str = "This room is too large to draw. Use the Mermaid text instead."
    ) -> None:
        super().__init__(message)


@dataclass(frozen=True)
class Placed:
    """A text and the outline around it."""

    centre: Point
    text: Text
    corners: list[Point]


@dataclass(frozen=True)
class ArrowRoute:
    """An arrow's line, from its source to its tip."""

    points: list[Point]
    label: Placed | None
    target: int
    goes_back: bool


@dataclass(frozen=True)
class ChartLayout:
    """Boxes and routes are in the chart's order."""

    width: int
    height: int
    title: Placed
    boxes: list[tuple[BoxKind, Placed]]
    routes: list[ArrowRoute]


def lay_out(chart: Chart) -> ChartLayout:
    """Place a chart, or raise `TooLarge`."""
    if len(chart.arrows) > MOST_ARROWS:
        raise TooLarge
    grid = _Grid(chart)
    untangle(grid.rows)
    spread(grid.rows)
    title = set_text(chart.title, (), columns=60)
    width = grid.centre_in(title.width)
    height = grid.stack(top=_MARGIN + title.height + 16) + _MARGIN
    if width * height > MOST_PIXELS:
        raise TooLarge
    heading = _placed((width / 2, _MARGIN + title.height / 2), title, _frame(title))
    boxes = [
        (box.kind, grid.place(cell)) for box, cell in zip(chart.boxes, grid.boxes, strict=True)
    ]
    routes = [grid.route(arrow, path) for arrow, path in zip(chart.arrows, grid.paths, strict=True)]
    return ChartLayout(width, height, heading, boxes, routes)


def _placed(centre: Point, text: Text, corners: list[Point]) -> Placed:
    return Placed(centre, text, [(centre[0] + x, centre[1] + y) for x, y in corners])


def _frame(text: Text) -> list[Point]:
    x, y = max(text.width / 2 + 6, _PORT_SPACING), text.height / 2 + 3
    return [(-x, -y), (x, -y), (x, y), (-x, y)]


class _Grid:
    """A chart as rows of cells, with each arrow as a path through them."""

    def __init__(self, chart: Chart) -> None:
        targets: list[list[int]] = [[] for _ in chart.boxes]
        for arrow in chart.arrows:
            targets[arrow.source].append(arrow.target)
        level = levels(targets)
        self.rows: Rows = [[] for _ in range(2 * max(level) + 2)]
        self.boxes = [self._cell(2 * depth) for depth in level]
        self._contents: dict[ChartCell, tuple[Text, list[Point]]] = {}
        self._trunks: dict[tuple[int, int], ChartCell] = {}
        self._bands: list[tuple[float, float]] = []  # the top and bottom of each row
        self._ports: dict[
            tuple[ChartCell, ChartCell], float
        ] = {}  # where one cell's line to another starts
        self.paths = [self._path(arrow) for arrow in chart.arrows]
        for one, other in dict.fromkeys(link for path in self.paths for link in pairwise(path)):
            upper, lower = (one, other) if one.row < other.row else (other, one)
            upper.below.append(lower)
            lower.above.append(upper)
        for box, cell in zip(chart.boxes, self.boxes, strict=True):
            text = set_text(box.name, box.notes, columns=24)
            ports = max(len(cell.above), len(cell.below))
            self._fill(cell, text, outline(box.kind, text, ports * _PORT_SPACING))

    def _cell(self, row: int) -> ChartCell:
        self.rows[row].append(cell := ChartCell(row))
        return cell

    def _fill(self, cell: ChartCell, text: Text, corners: list[Point]) -> None:
        self._contents[cell] = text, corners
        cell.width = 2 * max(x for x, _ in corners)
        cell.height = 2 * max(y for _, y in corners)

    def _path(self, arrow: Arrow) -> list[ChartCell]:
        """The label comes first, beside the scene where the way is picked."""
        source, target = self.boxes[arrow.source], self.boxes[arrow.target]
        step = 1 if target.row >= source.row else -1
        label = self._cell(source.row + step)
        if arrow.label:
            text = set_text("", arrow.label, columns=22)
            self._fill(label, text, _frame(text))
        path = [source, label]
        for row in range(label.row + step, target.row, step):
            if (arrow.target, row) not in self._trunks:
                self._trunks[arrow.target, row] = self._cell(row)
            path.append(self._trunks[arrow.target, row])
        if len(self._trunks) > _MOST_CELLS:
            raise TooLarge
        return [*path, target]

    def centre_in(self, least_width: float) -> int:
        """Move the cells between the margins, and give the picture's width."""
        cells = [cell for row in self.rows for cell in row]
        left = min(cell.x - cell.width / 2 for cell in cells)
        right = max(cell.x + cell.width / 2 for cell in cells)
        width = math.ceil(max(right - left, least_width)) + 2 * _MARGIN
        for cell in cells:
            cell.x += (width - left - right) / 2
        for box in self.boxes:
            self._share_side(box, box.above)
            self._share_side(box, box.below)
        return width

    def _share_side(self, box: ChartCell, others: list[ChartCell]) -> None:
        spacing = max(_PORT_SPACING, min(44, (box.width - 40) / (len(others) + 1)))
        for index, other in enumerate(sorted(others, key=lambda cell: cell.x)):
            # A loop is listed twice. It keeps the second place, and returns to the left of that.
            self._ports[box, other] = box.x + (index - (len(others) - 1) / 2) * spacing

    def stack(self, top: float) -> int:
        """Give each row its height, and say where the last one ends."""
        for number, row in enumerate(self.rows):
            height = max((cell.height for cell in row), default=0)
            if number % 2 == 0:
                height += 2 * _ARROWHEAD_ROOM
            self._bands.append((top, top + height))
            # Lines that go far sideways need depth, or they would run together.
            runs = [abs(cell.x - other.x) for cell in row for other in cell.below]
            top += height + min(170, 6 + 2 * math.sqrt(max(runs, default=0)) + 0.03 * sum(runs))
        return math.ceil(self._bands[-1][1])

    def _middle(self, cell: ChartCell) -> float:
        return sum(self._bands[cell.row]) / 2

    def place(self, cell: ChartCell) -> Placed:
        return _placed((cell.x, self._middle(cell)), *self._contents[cell])

    def route(self, arrow: Arrow, path: list[ChartCell]) -> ArrowRoute:
        source, label, target = path[0], path[1], path[-1]
        xs = [self._ports[source, label], *(cell.x for cell in path[1:-1])]
        xs.append(self._ports[target, path[-2]])
        if source is target:
            half = _PORT_SPACING / 2
            path = [source, label, label, source]
            xs = [xs[0], label.x + half, label.x - half, xs[0] - _PORT_SPACING]
        points = [self._on_outline(source, xs[0], label)]
        for (one, x1), (other, x2) in pairwise(zip(path, xs, strict=True)):
            if one is other:
                points += [(x1, self._middle(one)), (x2, self._middle(one))]
            else:
                down = one.row < other.row
                y1, y2 = self._bands[one.row][down], self._bands[other.row][not down]
                points += _curve((x1, y1), (x2, y2))
        points.append(self._on_outline(target, xs[-1], path[-2]))
        placed = self.place(label) if arrow.label else None
        return ArrowRoute(points, placed, arrow.target, goes_back=target.row <= source.row)

    def _on_outline(self, box: ChartCell, x: float, towards: ChartCell) -> Point:
        extent = reach(self._contents[box][1], x - box.x)
        return x, self._middle(box) + math.copysign(extent, towards.row - box.row)


def _curve(start: Point, end: Point) -> list[Point]:
    """A Bézier curve that is upright at both ends."""
    (x1, y1), (x2, y2) = start, end
    steps = 1 if abs(x2 - x1) < 1 else 8 if abs(x2 - x1) < 30 else 24
    return [
        (x1 + (x2 - x1) * t * t * (3 - 2 * t), y1 + (y2 - y1) * t * (1.5 - 1.5 * t + t * t))
        for t in (step / steps for step in range(steps + 1))
    ]
