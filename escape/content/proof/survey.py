"""Every state of a room that a player can reach, nearest first, as far as the limits allow."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import cached_property

from escape.common.graphs import distances
from escape.common.wording import series
from escape.rules.rooms.explore import (
    WORK_PER_STATE,
    Explorer,
    Outlook,
    OutOfWork,
    Place,
    SceneMove,
)
from escape.rules.rooms.model import Room

MOST_STATES = 200_000
MOST_WORK = MOST_STATES * WORK_PER_STATE
_MOST_FACTS_WAITING = 3_000_000  # about 100 MB

NOWHERE = -1  # in place of a state, after a way that names no scene

Part = tuple[str, int]  # a scene, and the index of one of its ways or result lines
Inspector = Callable[[Explorer, int, Place, Outlook], None]


class Survey:
    """States are numbered as they are found, from 0 for the start.

    `inspect` is shown the first state of each kind that a scene can tell apart.
    """

    def __init__(
        self, room: Room, most_states: int = MOST_STATES, inspect: Inspector | None = None
    ) -> None:
        self.explorer = Explorer(room)
        self.numbers = {self.explorer.key(self.explorer.start): 0}
        self.scenes = [room.start]  # of each state
        self.onward: list[list[int]] = []  # for each state explored, where each of its moves leads
        self.outlooks: list[Outlook] = []
        self.first_use: dict[Part, int] = {}  # the first state to offer a way or show a line
        self.limit: str | None = None  # why not everything is known
        self.came_by: list[tuple[int, SceneMove]] = [(NOWHERE, SceneMove(0))]
        self.explorer.work_left = MOST_WORK
        try:
            self._explore(most_states, inspect)
        except OutOfWork:
            self.limit = (
                f"The limit on work was reached after {len(self.scenes):,} states. "
                "Use fewer or simpler conditions, or narrower counters."
            )
        self.explorer.work_left = float("inf")
        if self.explorer.uncovered and not self.limit:
            self.limit = (
                f"Only some values of {series(sorted(self.explorer.uncovered))} were tried. "
                "Use numbers with fewer digits in the conditions."
            )

    def _explore(self, most_states: int, inspect: Inspector | None) -> None:
        explorer, kinds = self.explorer, set()
        waiting = deque([explorer.start])
        while waiting:
            state, place = len(self.onward), waiting.popleft()
            if len(self.scenes) > most_states:
                self.limit = (
                    f"The room has more than {most_states:,} states. "
                    "Use fewer flags and items, or narrower counters."
                )
                return
            if len(waiting) * len(place.facts) > _MOST_FACTS_WAITING:
                raise OutOfWork
            outlook = explorer.outlook(place)
            if (kind := explorer.local_key(place)) not in kinds:
                kinds.add(kind)
                explorer.spend(5 + len(kind[1]) // 2 + len(outlook.moves) + len(outlook.results))
                for index in (*(move.way for move in outlook.moves), *outlook.results):
                    self.first_use.setdefault((place.scene, index), state)
                if inspect:
                    inspect(explorer, state, place, outlook)
            self.onward.append([self._reach(state, place, m, waiting) for m in outlook.moves])
            self.outlooks.append(outlook)

    def _reach(self, state: int, place: Place, move: SceneMove, waiting: deque[Place]) -> int:
        if (there := self.explorer.after(place, move)) is None:
            return NOWHERE
        if (number := self.numbers.get(key := self.explorer.key(there))) is None:
            self.explorer.spend(5 + len(key[1]) // 2)
            number = self.numbers[key] = len(self.scenes)
            self.scenes.append(there.scene)
            self.came_by.append((state, move))
            waiting.append(there)
        return number

    @property
    def unexplored(self) -> range:
        """The states that were found, but not looked into before a limit was reached."""
        return range(len(self.onward), len(self.scenes))

    @cached_property
    def backward(self) -> list[list[int]]:
        """For each state, those that lead to it."""
        sources: list[list[int]] = [[] for _ in self.scenes]
        for state, targets in enumerate(self.onward):
            for target in targets:
                if target != NOWHERE:
                    sources[target].append(state)
        return sources

    def leading_to(self, states: Iterable[int]) -> dict[int, int]:
        """The states that lead to any of these, each with its distance."""
        return distances(states, self.backward.__getitem__)

    def route(self, state: int) -> list[SceneMove]:
        """A shortest route from the start to a state."""
        moves = []
        while state:
            state, move = self.came_by[state]
            moves.append(move)
        return moves[::-1]
