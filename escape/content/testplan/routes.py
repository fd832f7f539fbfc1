"""Choosing whole games that between them take every way through a room."""

from collections.abc import Iterator

from escape.content.proof.survey import NOWHERE, Part, Survey
from escape.rules.rooms.explore import OutOfWork, Place, SceneMove
from escape.rules.rooms.relevance import conditions_of

Route = tuple[SceneMove, ...]

MOST_PATHS = 40  # with more than this, a plan covers each way instead of listing each path
_LONG_ROUTE = 40  # moves, past which a tester would rather start a new game
_MOST_STEPS = 5000  # in listing the paths
_NEARBY = 500  # states looked at for something else that a route could cover
_DIVE = 3000  # states looked at beyond the survey, in a room too big for it


class Routes:
    """Routes from the start to an ending. Any method may raise `OutOfWork`."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.explorer = survey, survey.explorer
        self._endings = set(self.explorer.endings)
        ends = (state for state, scene in enumerate(survey.scenes) if scene in self._endings)
        self._to_an_end = survey.leading_to(ends)
        self._near_an_end = self.explorer.nearness(self.explorer.endings)

    def every_path(self) -> list[Route] | None:
        """A route for each control path, or None if there are too many, as in any loop."""
        survey = self.survey
        if survey.limit:
            return None
        paths: dict[tuple[tuple[int, ...], ...], Route] = {}
        stack: list[tuple[int, Route]] = [(0, ())]
        for _ in range(_MOST_STEPS):
            if len(paths) > MOST_PATHS:
                break
            if not stack:
                return list(paths.values())
            state, route = stack.pop()
            if len(route) > len(survey.scenes) or len(route) > 5 * _LONG_ROUTE:
                break
            if survey.scenes[state] in self._endings:
                ways = tuple(move.way for move in route)
                paths.setdefault((ways, survey.outlooks[state].results), route)
            distinct: dict[tuple[int, int], SceneMove] = {}
            for move, target in self._steps(state):
                distinct.setdefault((move.way, target), move)
            stack += [(target, (*route, move)) for (_, target), move in reversed(distinct.items())]
        return None

    def covering(self) -> Iterator[Route]:
        """A few routes that take every way and show every result line."""
        scenes, first_use = self.explorer.room.scenes, self.survey.first_use
        every = [(name, i) for name in scenes for i in range(len(conditions_of(scenes[name])))]
        left = set(every)
        # The deepest come first, since the routes to them cover much else.
        for part in [*reversed(first_use), *(every if self.survey.limit else ())]:
            if part not in left or (route := self._through(part)) is None:
                continue
            fresh = left - self.parts(route)
            while len(route) < _LONG_ROUTE and (more := self._on_to(route, fresh)):
                route += more
                fresh -= self.parts(route)
            if (whole := self.finished(route)) is not None:
                left -= self.parts(whole)
                yield whole

    def parts(self, route: Route) -> set[Part]:
        """The ways that a route takes, and the result lines that it ends on."""
        places = self.explorer.walk(route)
        taken = {(place.scene, move.way) for place, move in zip(places, route, strict=False)}
        return taken | {(places[-1].scene, i) for i in self.explorer.outlook(places[-1]).results}

    def finished(self, route: Route) -> Route | None:
        """A route carried on to the nearest ending, if one can be found."""
        place = self.explorer.walk(route)[-1]
        if (state := self._state_of(place)) not in self._to_an_end:
            rest = self._dive(place, self._near_an_end) if self.survey.limit else None
            return None if rest is None else route + rest
        moves = list(route)
        while self._to_an_end[state]:
            move, state = min(self._steps(state), key=lambda step: self._to_an_end[step[1]])
            moves.append(move)
        return tuple(moves)

    def _state_of(self, place: Place) -> int:
        return self.survey.numbers.get(self.explorer.key(place), NOWHERE)

    def _steps(self, state: int) -> list[tuple[SceneMove, int]]:
        """The known moves from a state after which there is still a way to an ending."""
        if not 0 <= state < len(self.survey.onward):
            return []
        steps = zip(self.survey.outlooks[state].moves, self.survey.onward[state], strict=True)
        self.explorer.spend(2 + len(self.survey.onward[state]))
        return [(move, target) for move, target in steps if target in self._to_an_end]

    def _through(self, part: Part) -> Route | None:
        """A route that ends by taking a way, or at a result line."""
        explorer, (scene, index) = self.explorer, part
        if explorer.ways[scene] and explorer.ways[scene][index].to not in explorer.ways:
            return None
        if part in self.survey.first_use:
            route: Route | None = tuple(self.survey.route(self.survey.first_use[part]))
        else:
            explorer.spend(sum(map(len, explorer.ways.values())))
            route = self._dive(explorer.start, explorer.nearness([scene]), index)
        if route is None:
            return None
        moves = explorer.outlook(explorer.walk(route)[-1]).moves
        return route + tuple(move for move in moves if move.way == index)[:1]

    def _on_to(self, route: Route, wanted: set[Part]) -> Route:
        """The fewest further moves that cover something wanted, if that is nearby."""
        survey, start = self.survey, self._state_of(self.explorer.walk(route)[-1])
        queue: list[tuple[int, Route]] = [(start, ())]
        seen, to_a_line = {start}, None
        for state, moves in queue:
            for move, target in self._steps(state):
                if (survey.scenes[state], move.way) in wanted:
                    return (*moves, move)
                if target not in seen and len(seen) < _NEARBY:
                    seen.add(target)
                    queue.append((target, (*moves, move)))
            # A result line ends the game, so it is the last resort.
            lines = survey.outlooks[state].results if 0 <= state < len(survey.outlooks) else ()
            if not to_a_line and any((survey.scenes[state], line) in wanted for line in lines):
                to_a_line = moves
        return to_a_line or ()

    def _dive(
        self, start: Place, nearness: dict[str, int], part: int | None = None
    ) -> Route | None:
        def offers(place: Place) -> bool:
            moves, results, _ = self.explorer.outlook(place)
            return part is None or part in results or any(move.way == part for move in moves)

        try:
            route = self.explorer.find(start, nearness, _DIVE, offers)
        except OutOfWork:
            if self.explorer.work_left < 0:
                raise
            return None
        return None if route is None else tuple(route)
