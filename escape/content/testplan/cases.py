"""A room's test plan: games for a tester to follow, each with what should happen."""

from collections.abc import Iterator
from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from escape.common.wording import capitalised, quote, series, shorten
from escape.content.proof.examples import some
from escape.content.proof.survey import MOST_STATES, MOST_WORK, Part, Survey
from escape.content.spreadsheets import Cell, csv_bytes
from escape.content.testplan.boundaries import Probe, probes
from escape.content.testplan.chambers import lock_checks, walkthrough
from escape.content.testplan.routes import Route, Routes
from escape.content.workbooks import xlsx_bytes
from escape.rules.rooms.explore import Explorer, OutOfWork, Place, SceneMove
from escape.rules.rooms.model import (
    Ask,
    Chamber,
    Chance,
    DoorScene,
    Ending,
    Fork,
    Menu,
    Question,
    Quiz,
    Room,
    Way,
)
from escape.rules.rooms.prose import fill, parts
from escape.rules.rooms.questions import key_of
from escape.rules.rooms.relevance import conditions_of
from escape.rules.rooms.steps import changed

HEADER = (
    *("Case", "What it tests", "Inputs", "Random outcomes assumed", "Expected ending"),
    *("Win or lose", "Ending text", "Result lines", "Scenes passed"),
)


class CaseStep(Struct, frozen=True):
    """Something the tester does, or that chance does."""

    scene: str
    kind: Literal["pick", "type", "refused", "random", "door", "right", "wrong"]
    words: str
    # The number of a pick among the open choices, the text typed, or the index of a random way.
    value: int | str | None = None


class Case(Struct, frozen=True):
    """One game, from the start to an ending."""

    purpose: str
    steps: tuple[CaseStep, ...]
    scenes: tuple[str, ...]
    won: bool
    text: str
    results: tuple[str, ...]

    @property
    def ending(self) -> str:
        """The name of the last scene."""
        return self.scenes[-1]


class CasePlan:
    """Every control path, or for a big room enough to take every way; then the boundaries."""

    def __init__(self, room: Room, most_states: int) -> None:
        survey = Survey(room, most_states)
        self._explorer, self._routes = survey.explorer, Routes(survey)
        self.cases: dict[tuple[Route, str | None], Case] = {}
        self.covered: set[Part] = set()
        self.cut_short = False
        for stage in (self._paths(), probes(survey)):
            self._explorer.work_left = MOST_WORK // 3
            try:
                for probe in stage:
                    self._add(probe)
            except OutOfWork:
                self.cut_short = True

    def _paths(self) -> Iterator[Probe]:
        if (paths := self._routes.every_path()) is not None:
            for number, route in enumerate(paths, 1):
                yield Probe(f"Path {number} of {len(paths)}", route)
        else:
            for route in self._routes.covering():
                fresh = {scene for scene, _ in self._routes.parts(route) - self.covered}
                passed = dict.fromkeys(place.scene for place in self._explorer.walk(route))
                yield Probe(f"Branches at {some(name for name in passed if name in fresh)}", route)

    def _add(self, probe: Probe) -> None:
        explorer = self._explorer
        if len(explorer.walk(probe.route)) <= len(probe.route):
            return  # by a way that names no scene
        if (route := self._routes.finished(probe.route)) is None:
            return
        if same := self.cases.get(key := (route, probe.refused)):
            self.cases[key] = replace(same, purpose=f"{same.purpose}\n{probe.purpose}")
            return
        places, steps = explorer.walk(route), []
        for number, (place, move) in enumerate(zip(places, route, strict=False), 1):
            if probe.refused is not None and number == len(probe.route):
                words = f"type {quote(probe.refused)}, and expect to be asked again"
                steps.append(CaseStep(place.scene, "refused", words, probe.refused))
            if step := _step(explorer, place, move):
                explorer.spend(30 + len(step.words) // 2)
                steps.append(step)
        ending, facts = explorer.room.scenes[places[-1].scene], places[-1].facts
        assert isinstance(ending, Ending)
        lines = (ending.results[index].text for index in explorer.outlook(places[-1]).results)
        text, *results = (fill(text, facts) for text in (ending.text, *lines))
        explorer.spend(100 + 10 * len(places) + sum(map(len, (text, *results))) // 2)
        scenes = tuple(place.scene for place in places)
        self.covered |= self._routes.parts(route)
        self.cases[key] = Case(
            probe.purpose, tuple(steps), scenes, ending.won, text, tuple(results)
        )


def _step(explorer: Explorer, place: Place, move: SceneMove) -> CaseStep | None:
    name, way = place.scene, explorer.ways[place.scene][move.way]
    scene = explorer.room.scenes[name]
    match scene:
        case Menu():
            number = explorer.outlook(place).moves.index(move) + 1
            return CaseStep(name, "pick", f"choose {quote(fill(way.label, place.facts))}", number)
        case Ask():
            return CaseStep(name, "type", f"type “{move.typed}”", move.typed)
        case Chance(ways=ways):
            words = f"outcome {move.way + 1} of {len(ways)}, to {way.to}"
            return CaseStep(name, "random", words + _told(explorer.room, place, way), move.way)
        case DoorScene(kind=kind):
            return CaseStep(name, "door", f"open the door ({kind})")
        case Chamber(plan=plan):
            deeds = "".join(f"\n   • {deed}" for deed in walkthrough(plan))
            return CaseStep(name, "door", f"search it, and open its way out{deeds}")
        case Quiz() if move.way:
            return CaseStep(name, "wrong", "give a wrong answer")
        case Quiz(questions=[question]):
            return CaseStep(name, "right", f"answer {_key(question)}")
        case Quiz(questions=questions):
            keys = "".join(f"\n   • {_gist(q.text)} → {_key(q)}" for q in questions)
            return CaseStep(
                name, "right", f"answer each question, in whatever order they come:{keys}"
            )
        case Fork() | Ending():
            return None
        case _:
            assert_never(scene)


def _gist(question: str) -> str:
    return shorten(" ".join(" ".join(part for part, _ in parts(question)).split()), 200)


def _key(question: Question) -> str:
    if not question.options:
        return key_of(question)
    right = (quote(question.options[index]) for index in question.right)
    return series(right, "and" if question.need_all else "or")


def _told(room: Room, place: Place, way: Way) -> str:
    """The words by which a tester knows which outcome fell."""
    text = fill(way.text or room.scenes[way.to].text, changed(room, place.facts, way.effects))
    return f": {quote(text)}" if text else ""


def plan_rows(room: Room, most_states: int = MOST_STATES) -> list[list[Cell]]:
    """The plan as a table. A last row owns up to anything that it leaves out."""
    plan = CasePlan(room, most_states)
    rows: list[list[Cell]] = [list(HEADER)]
    rows += [_row(number, case) for number, case in enumerate(plan.cases.values(), 1)]
    for name, scene in room.scenes.items():
        if isinstance(scene, Chamber) and scene.plan.script:
            for lock, steps in lock_checks(scene.plan):
                inputs = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
                rows.append([len(rows), capitalised(lock), inputs, *[None] * 5, name])
    left_out = [
        f"{name} ({'line' if isinstance(scene, Ending) else 'way'} {index + 1})"
        for name, scene in room.scenes.items()
        for index in range(len(conditions_of(scene)))
        if (name, index) not in plan.covered
    ]
    notes = [f"Not covered: {some(left_out)}."] if left_out else []
    notes += ["The room is too big for a full plan."] if plan.cut_short else []
    if notes:
        rows.append(["Note", " ".join(notes), *[None] * (len(HEADER) - 2)])
    return rows


def _row(number: int, case: Case) -> list[Cell]:
    inputs: list[str] = []
    chances = []
    for step in case.steps:
        if step.kind == "random":
            when = f"After input {len(inputs)}" if inputs else "At the start"
            chances.append(f"{when}, {step.scene} gives {step.words}")
        else:
            inputs.append(f"{len(inputs) + 1}. At {step.scene}, {step.words}")
    return [
        *(number, case.purpose, "\n".join(inputs), "\n".join(chances), case.ending),
        *("win" if case.won else "lose", case.text, "\n".join(case.results)),
        " → ".join(case.scenes),
    ]


def cases_csv(room: Room) -> bytes:
    """The plan as a CSV file."""
    return csv_bytes(plan_rows(room))


def cases_xlsx(room: Room) -> bytes:
    """The plan as an Excel workbook."""
    return xlsx_bytes({"Test plan": plan_rows(room)})
