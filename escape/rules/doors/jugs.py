"""Measuring water with two unmarked jugs."""

import random
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations

from msgspec import Struct

from escape.common.wording import count
from escape.rules.doors.maze import AFRESH, Bearing, Maze
from escape.rules.doors.panel import Panel, PanelKey, rows_of
from escape.rules.doors.puzzle import OPEN, State, Try

Litres = tuple[int, int]  # of the small jug, then the big one
Route = tuple[int, ...]

JUGS = ("small", "big")
# A move is twice its action, plus the jug that it is done to or pours from.
FILL, POUR, EMPTY = range(3)
LABELS = (
    *("Fill small", "Fill big"),
    *("Pour small into big", "Pour big into small"),
    *("Empty small", "Empty big"),
)
LARGEST = (11, 13, 13)  # for each size; a longer row of squares would wrap on a phone
BASE = 100  # a reply holds the moves to go and the two levels, as digits in this base


class Task(Struct, frozen=True, array_like=True):
    """What the jugs can hold, and the amount to measure."""

    capacities: Litres
    target: int


def _after(capacities: Litres, levels: Litres, move: int) -> Litres:
    action, jug = divmod(move, 2)
    this, other = levels[jug], levels[1 - jug]
    if action == POUR:
        poured = min(this, capacities[1 - jug] - other)
        this, other = this - poured, other + poured
    else:
        this = capacities[jug] if action == FILL else 0
    return (other, this) if jug else (this, other)


@lru_cache(maxsize=512)
def _routes(capacities: Litres, start: Litres) -> dict[int, Route]:
    """A shortest way to each amount that can be measured."""
    routes: dict[int, Route] = {}
    queue: list[tuple[Litres, Route]] = [(start, ())]
    seen = {start}
    for levels, route in queue:
        for amount in levels:
            routes.setdefault(amount, route)
        for move in range(len(LABELS)):
            if (reached := _after(capacities, levels, move)) not in seen:
                seen.add(reached)
                queue.append((reached, (*route, move)))
    return routes


def _sum_length(added: int, taken: int, target: int) -> int:
    """The terms in the shortest sum that makes `target` by adding one number and taking another."""
    total = terms = 0
    while total != target:
        total += added if total < target else -taken
        terms += 1
    return terms


def _advice_holds(task: Task, route: Route) -> bool:
    """Whether the shorter sum names the jug that the shortest route fills, as the nudge says."""
    jug = route[0] % 2
    filled, other = task.capacities[jug], task.capacities[1 - jug]
    return _sum_length(filled, other, task.target) < _sum_length(other, filled, task.target)


def _is_trivial(task: Task, route: Route) -> bool:
    """Whether it is only counting: adding up the small jug, or bailing again and again."""
    fills = sum(move // 2 == FILL for move in route)
    return task.target % task.capacities[0] == 0 or (fills == 1 and len(route) > 4)


@cache
def _tasks(largest: int, moves: int) -> tuple[Task, ...]:
    return tuple(
        task
        for capacities in combinations(range(2, largest + 1), 2)
        for target, route in _routes(capacities, (0, 0)).items()
        if len(route) == moves
        and _advice_holds(task := Task(capacities, target), route)
        and not _is_trivial(task, route)
    )


class JugsDoor(Maze[Task, Litres]):
    """Two jugs to fill, empty and pour until one holds an exact amount. Nothing is hidden."""

    kind = "jugs"
    title = "The thirsty door"
    state_type = State[Task, None, int]
    budgets = (4, 6, 8)

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[Task, None]:
        """Draw jugs and an amount that take exactly the budget."""
        return rng.choice(_tasks(LARGEST[size - 1], cls.budget(size))), None

    def origin(self) -> Litres:
        """Both jugs are empty."""
        return 0, 0

    def step(self, position: Litres, move: int) -> Litres:
        """Fill, pour or empty."""
        return _after(self.state.face.capacities, position, move)

    def distance(self, position: Litres) -> int:
        """The length of the shortest route."""
        return len(self._route(position))

    def is_methodical(self, position: Litres, move: int) -> bool:
        """Pouring from one jug, which is refilled when dry, into one that is emptied when full."""
        action, jug = divmod(move, 2)
        if action == FILL:
            return not position[jug]
        return action == POUR or position[jug] == self.state.face.capacities[jug]

    def _next_levels(self, move: int) -> Litres:
        return self.after(self.position(), move)

    def _route(self, levels: Litres) -> Route:
        return _routes(self.state.face.capacities, levels)[self.state.face.target]

    def details(self) -> dict[str, object]:
        """The amount, and the number of moves that it takes."""
        target = count(self.state.face.target, "litre")
        return {"target": target, "moves": self.budget(self.state.size)}

    def labels(self) -> Sequence[str]:
        """Fill, pour and empty, for each jug."""
        return LABELS

    def panel(self) -> Panel:
        """A row for each action, and a column for each jug."""
        levels = self.position()
        keys = [
            PanelKey(label, move + 1, self.step(levels, move) != levels)
            for move, label in enumerate(LABELS)
        ]
        return Panel(rows_of(keys, len(JUGS)), (self.restart_key(),))

    def picture(self) -> str:
        """Each jug, with a square for every litre that it can hold."""
        return "\n".join(
            f"{jug.capitalize()} jug: {level} of {capacity} litres\n"
            f"{'🟦' * level}{'⬜' * (capacity - level)}"
            for jug, level, capacity in zip(
                JUGS, self.position(), self.state.face.capacities, strict=True
            )
        )

    def press(self, option: int) -> str:
        """Each press is one move, unless no water would move."""
        move = option - 1
        action, jug = divmod(move, 2)
        this, other = JUGS[jug], JUGS[1 - jug]
        level = self.position()[jug]
        moved = abs(self._next_levels(move)[jug] - level)
        if not moved:
            if action != FILL and not level:
                return f"The {this} jug has nothing in it. That costs no move."
            return f"The {this if action == FILL else other} jug is full. That costs no move."
        self.make(move)
        if action == POUR:
            return f"You pour {count(moved, 'litre')} from the {this} jug into the {other} one."
        return f"You {'fill' if action == FILL else 'empty'} the {this} jug."

    def judge(self, move: int) -> int:
        """The moves to go after this one, and the levels that it leaves."""
        small, big = levels = self._next_levels(move)
        to_go = len(self._route(levels))
        return (to_go * BASE + small) * BASE + big if to_go else OPEN

    def name(self, move: int) -> str:
        """The button's label."""
        return "Start again" if move == AFRESH else LABELS[move]

    def meaning(self, tried: Try[int]) -> str:
        """The levels, and how far there is to go, so that a wrong turn shows at once."""
        rest, big = divmod(tried.reply, BASE)
        to_go, small = divmod(rest, BASE)
        return f"Small {small}, big {big} ({count(to_go, 'move')} to go, at best)."

    def inputs(self, move: int) -> Sequence[int]:
        """Each move is one press."""
        return (move + 1,)

    def best_move(self) -> int:
        """The first move of the shortest route."""
        return self._route(self.position())[0]

    def nudge(self) -> str:
        """Point at the sum, the rhythm of pouring, or a wrong turn."""
        needed = self.moves_needed()
        if needed == 1:
            return "One pour is enough. Work out what each pour would leave in both jugs."
        if self.position() == self.origin():
            (small, big), target = self.state.face.capacities, self.state.face.target
            return (
                f"Keep pouring one jug into the other. To choose which, ask what reaches {target} "
                f"sooner: adding {small}s and taking away {big}s, or the other way round."
            )
        if needed >= self.budget(self.state.size):
            return "You are no nearer than when you began. It is quicker to start again."
        if self.bearing() is Bearing.WRONG_TURN:
            return "Your last move brought the answer no nearer. Can you take it back?"
        return (
            "Refill the jug that you pour from when it runs dry, and empty the other when it is "
            "full. Watch the moves to go."
        )

    def _changes(self) -> Iterator[int]:
        """The water that the shortest route adds and takes away, ending with what is spare."""
        levels = self.position()
        for move in self._route(levels):
            before, levels = levels, _after(self.state.face.capacities, levels, move)
            yield sum(levels) - sum(before)
        yield self.state.face.target - sum(levels)

    def proven(self) -> str:
        """The sum behind the shortest route."""
        held, target = sum(self.position()), self.state.face.target
        terms = " ".join(f"{'+' if n > 0 else '−'} {abs(n)}" for n in self._changes() if n)
        if not terms:
            return f"The jugs hold exactly {count(target, 'litre')} between them."
        opening = (
            f"With {count(held, 'litre')} in the jugs, the shortest way on is {held} {terms}"
            if held
            else f"The shortest way is {terms.removeprefix('+ ')}"
        )
        return (
            f"{opening} = {target}. What you add comes from the tap. What you take away is "
            "tipped out, or left in the other jug."
        )

    def reason(self, move: int) -> str:
        """What the move achieves."""
        action, jug = divmod(move, 2)
        this, other = JUGS[jug], JUGS[1 - jug]
        levels = self._next_levels(move)
        if action == FILL:
            gain = f"The shortest way on needs a full {this} jug."
        elif action == EMPTY:
            gain = f"The water in the {this} jug is in the way, and emptying it makes room."
        elif levels[jug]:
            gain = f"The {other} jug fills up, leaving {count(levels[jug], 'litre')} in the {this}."
        else:
            gain = f"That gathers {count(levels[1 - jug], 'litre')} in the {other} jug."
        if to_go := len(self._route(levels)):
            return f"{gain} From there it takes {count(to_go, 'more move')}."
        return f"{gain} That is the amount that the door wants."

    def solution(self) -> str:
        """The moves that were left."""
        steps = ", ".join(LABELS[move].lower() for move in self._route(self.position()))
        return f"The shortest way on was: {steps}."
