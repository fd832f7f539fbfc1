"""Walks over any graph, of scenes or of states."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def distances(
    starts: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]
) -> dict[Node, int]:
    """The steps from the nearest start to each node that can be reached, nearest first."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for node in queue:
        for neighbour in neighbours(node):
            if neighbour not in found:
                found[neighbour] = found[node] + 1
                queue.append(neighbour)
    return found


def roots(nodes: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """The fewest nodes from which all can be reached. Neighbours outside `nodes` are ignored."""
    ordered = list(nodes)

    def sweep(candidates: Iterable[Node]) -> list[Node]:
        left, chosen = set(ordered), []
        for node in candidates:
            if node in left:
                chosen.append(node)
                left.difference_update(
                    distances([node], lambda n: left.intersection(neighbours(n)))
                )
        return chosen

    # No node that a sweep picks leads to a later one, so a sweep back drops all the spare ones.
    return sweep(reversed(sweep(ordered)))[::-1]
