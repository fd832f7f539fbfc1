"""Everything that is certainly wrong in a room's states, causes and consequences alike."""

from collections import defaultdict
from collections.abc import Collection
from difflib import get_close_matches

from escape.common.graphs import distances, roots
from escape.content.proof.survey import MOST_STATES, NOWHERE, Part, Survey
from escape.content.proof.sweep import Swept, sweep
from escape.content.proof.unasked import unasked
from escape.rules.rooms.conditions import Facts
from escape.rules.rooms.explore import Explorer, Outlook, Place
from escape.rules.rooms.model import Ask, Ending, Room
from escape.rules.rooms.relevance import conditions_of
from escape.rules.rooms.values import Stretch

_MOST_GUESSES = 20  # each compares a name with that of every scene
FEW_STATES = 2000  # with more, a sweep is tried before a longer survey


class Findings:
    """Each finding keeps the first state in which it was met, to serve as an example."""

    def __init__(self, room: Room, most_states: int = MOST_STATES) -> None:
        self.room = room
        self.stuck: dict[str, tuple[int, Facts]] = {}
        self.gaps: dict[str, tuple[int, Facts, tuple[Stretch, ...]]] = {}
        # For each typed value, the scenes and parts that use it when it is missing.
        self.unasked: dict[str, dict[tuple[str, int | None], int]] = defaultdict(dict)
        survey, swept = Survey(room, min(most_states, FEW_STATES), self._inspect), None
        if survey.limit and min(most_states, len(survey.scenes)) > FEW_STATES:
            swept = sweep(survey.explorer)
            survey = survey if swept else Survey(room, most_states, self._inspect)
        self.survey, explorer = survey, survey.explorer
        self.limit = None if swept else survey.limit
        self.states = swept.states if swept else len(survey.scenes)
        self.used: Collection[Part] = swept.used if swept else survey.first_use

        self.reached = dict.fromkeys(swept.reached if swept else survey.scenes)
        # Names of no scene. The author may have meant an ending, or the scene with a like name.
        self.strays = [
            target
            for scene, index in survey.first_use
            if explorer.ways[scene]
            and (target := explorer.ways[scene][index].to) not in room.scenes
        ]
        # Scenes that may have states we have not seen, so that nothing there is "never".
        self.unsure = distances([] if swept else self._loose_ends(), explorer.targets)
        sure = [name for name in room.scenes if name not in self.unsure]
        self.unreached = [name for name in sure if name not in self.reached]
        self.unused: list[Part] = [
            (name, index)
            for name in self.reached
            if name not in self.unsure
            for index in range(len(conditions_of(room.scenes[name])))
            if (name, index) not in self.used
        ]
        may_win = any(win in self.reached or win in self.unsure for win in explorer.wins)
        self.unwinnable = not may_win and not self.strays and not self._may_stray()
        self.loops = [] if explorer.uncovered else self._loops()
        if swept:
            self._add(swept)

    def _add(self, swept: Swept) -> None:
        """What lay beyond the survey has no route to show, as if it were in the first state."""
        for scene, facts in swept.stuck.items():
            self.stuck.setdefault(scene, (0, facts))
        known = {scene for _, scenes in self.loops for scene in scenes}
        self.loops += [(0, scenes) for scenes in swept.loops if known.isdisjoint(scenes)]

    def _inspect(self, explorer: Explorer, state: int, place: Place, outlook: Outlook) -> None:
        missing = list(unasked(explorer, place, outlook))
        for index, name in missing:
            self.unasked[name].setdefault((place.scene, index), state)
        scene = self.room.scenes[place.scene]
        if isinstance(scene, Ending) or any(index is not None for index, _ in missing):
            return
        if isinstance(scene, Ask) and scene.into in explorer.uncovered:
            return
        if not outlook.moves:
            self.stuck.setdefault(place.scene, (state, place.facts))
        elif outlook.gaps:
            self.gaps.setdefault(place.scene, (state, place.facts, outlook.gaps))

    def _loose_ends(self) -> list[str]:
        survey, scenes, strays = self.survey, self.room.scenes, dict.fromkeys(self.strays)
        if len(strays) > _MOST_GUESSES:
            return list(scenes)
        ends = [survey.scenes[state] for state in survey.unexplored]
        for name in self.reached:
            if isinstance(scene := scenes[name], Ask) and scene.into in survey.explorer.uncovered:
                ends.append(name)
        return ends + [meant for to in strays for meant in get_close_matches(to.lower(), scenes, 1)]

    def _may_stray(self) -> bool:
        ways = self.survey.explorer.ways
        return any(way.to not in ways for name in self.unsure for way in ways[name])

    def _loops(self) -> list[tuple[int, list[str]]]:
        """Each set of states that players can enter and never leave: its first, and its scenes."""
        survey = self.survey
        stops = [s for s, targets in enumerate(survey.onward) if not targets or NOWHERE in targets]
        free = survey.leading_to([*stops, *survey.unexplored])
        doomed = [state for state in range(len(survey.onward)) if state not in free]
        loops = []
        for root in roots(doomed, survey.backward.__getitem__):
            states = sorted(distances([root], survey.onward.__getitem__))
            loops.append((states[0], list(dict.fromkeys(survey.scenes[s] for s in states))))
        # The same scenes may trap players in many states. One will do as an example.
        distinct, covered = [], set[str]()
        for state, scenes in sorted(loops):
            if covered.isdisjoint(scenes):
                covered.update(scenes)
                distinct.append((state, scenes))
        return distinct
