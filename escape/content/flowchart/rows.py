"""Layered graph drawing: which row a thing is in, its order there, and its place along the row."""

import math
from bisect import bisect_right, insort
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import fmean, median

_SPACING = 22
_SQUEEZED = 14  # the spacing that a line may come down to, to stay straight
# Effort is counted in visits to cells, so a big chart gets fewer passes rather than more time.
_ORDERING_EFFORT = 60_000
_PLACING_EFFORT = 150_000


@dataclass(eq=False)
class ChartCell:
    """A place in a row: for a box, for a label, or for a line that passes through."""

    row: int
    width: float = 0
    height: float = 0
    x: float = 0
    above: list["ChartCell"] = field(default_factory=list, repr=False)
    below: list["ChartCell"] = field(default_factory=list, repr=False)


Rows = list[list[ChartCell]]


def levels(targets: Sequence[Sequence[int]]) -> list[int]:
    """A level for each node, such that only the links that close a loop run upwards."""
    finished: list[int] = []
    seen: set[int] = set()
    stack = [(-1, iter(range(len(targets))))]
    while stack:
        node = next((target for target in stack[-1][1] if target not in seen), None)
        if node is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(node)
            stack.append((node, iter(targets[node])))
    turn = {node: index for index, node in enumerate(reversed(finished[:-1]))}
    # The first node has the top level to itself.
    level = [min(node, 1) for node in range(len(targets))]
    for node in turn:
        for target in targets[node]:
            if turn[target] > turn[node]:
                level[target] = max(level[target], level[node] + 1)
    return level


def untangle(rows: Rows) -> None:
    """Reorder each row so that few lines cross."""
    for row in rows:
        _number(row)
    best, fewest = [list(row) for row in rows], math.inf
    for sweep in range(max(2, min(24, _ORDERING_EFFORT // sum(map(len, rows))))):
        downwards = sweep % 2 == 0
        for row in rows if downwards else reversed(rows):
            _sort_by_neighbours(row, downwards)
        for row in rows:
            _swap_pairs(row, on_ties=sweep % 4 > 1)
        if (crossings := sum(map(_crossings_below, rows))) < fewest:
            best, fewest = [list(row) for row in rows], crossings
        if not fewest:
            break
    rows[:] = best


def _number(row: list[ChartCell]) -> None:
    for index, cell in enumerate(row):
        cell.x = index


def _sort_by_neighbours(row: list[ChartCell], downwards: bool) -> None:
    """A cell with no neighbour on that side keeps its place."""
    pulls = {
        cell: fmean([other.x for other in others])
        for cell in row
        if (others := cell.above if downwards else cell.below)
    }
    moved = iter(sorted(pulls, key=pulls.__getitem__))
    row[:] = [next(moved) if cell in pulls else cell for cell in row]
    _number(row)


def _swap_pairs(row: list[ChartCell], on_ties: bool) -> None:
    for index in range(len(row) - 1):
        left, right = row[index], row[index + 1]
        crossed = [
            one.x > other.x
            for ones, others in ((left.above, right.above), (left.below, right.below))
            for one in ones
            for other in others
            if one is not other
        ]
        gain = 2 * sum(crossed) - len(crossed)
        if gain > 0 or (on_ties and gain == 0 and crossed):
            row[index], row[index + 1] = right, left
    _number(row)


def _crossings_below(row: list[ChartCell]) -> int:
    ends: list[float] = []
    crossings = 0
    for cell in row:
        for end in sorted(other.x for other in cell.below):
            crossings += len(ends) - bisect_right(ends, end)
            insort(ends, end)
    return crossings


def spread(rows: Rows) -> None:
    """Give each cell an x near its neighbours', keeping each row's order and spacing."""
    offsets = [
        [0.0, *accumulate((a.width + b.width) / 2 + _SPACING for a, b in pairwise(row))]
        for row in rows
    ]
    for row, packed in zip(rows, offsets, strict=True):
        for cell, offset in zip(row, packed, strict=False):
            cell.x = offset - packed[-1] / 2
    sweeps = max(4, min(200, _PLACING_EFFORT // sum(map(len, rows))))
    for sweep in range(sweeps):
        # At first lines pull like springs. Later the nearly upright pull hardest, and straighten.
        slack = 400 ** min(1, 2 - 2 * (sweep + 1) / sweeps)
        for row, packed in list(zip(rows, offsets, strict=True))[:: -1 if sweep % 2 else 1]:
            _settle(row, packed, slack)
    _straighten(rows)


def _settle(row: list[ChartCell], offsets: list[float], slack: float) -> None:
    """The best places for one row. Cells that would collide are pooled, and move as one."""
    pools: list[tuple[float, float, int]] = []
    for cell, offset in zip(row, offsets, strict=False):
        weight, size = 1e-9, 1
        moment = weight * (cell.x - offset)
        for other in (*cell.above, *cell.below):
            stiffness = 1 if cell.width or other.width else 4
            pull = stiffness / (slack + abs(other.x - cell.x))
            weight += pull
            moment += pull * (other.x - offset)
        while pools and pools[-1][0] / pools[-1][1] > moment / weight:
            last = pools.pop()
            moment, weight, size = moment + last[0], weight + last[1], size + last[2]
        pools.append((moment, weight, size))
    shifts = (moment / weight for moment, weight, size in pools for _ in range(size))
    for cell, offset, shift in zip(row, offsets, shifts, strict=False):
        cell.x = offset + shift


def _straighten(rows: Rows) -> None:
    """Stand each long line upright, for as far as the cells on either side leave room."""
    places = {cell: index for row in rows for index, cell in enumerate(row)}
    done: set[ChartCell] = set()
    for top in places:
        run: list[ChartCell] = []
        low, high = -math.inf, math.inf
        cell: ChartCell | None = top
        while cell and not cell.width and cell not in done:
            left, right = _leeway(rows[cell.row], places[cell])
            if run and max(low, left) > min(high, right):
                break
            low, high = max(low, left), min(high, right)
            run.append(cell)
            cell = next((other for other in cell.below if not other.width), None)
        if run:
            x = min(high, max(low, median(member.x for member in run)))
            for member in run:
                member.x = x
            done.update(run)


def _leeway(row: list[ChartCell], index: int) -> tuple[float, float]:
    """The least and greatest x for a line at this place in a row."""
    low, high = -math.inf, math.inf
    if index:
        low = row[index - 1].x + row[index - 1].width / 2 + _SQUEEZED
    if index + 1 < len(row):
        high = row[index + 1].x - row[index + 1].width / 2 - _SQUEEZED
    return low, high
