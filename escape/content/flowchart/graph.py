"""What a flowchart says: a box for each scene, and a labelled arrow for each way.

A written chamber is set out in full, with its codes, which makes the chart its answer key.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import assert_never

from escape.common.graphs import distances
from escape.common.wording import count, series, shorten
from escape.rules.chambers.answer_key import key_to
from escape.rules.chambers.dependencies import Gain, Goal, needs_of
from escape.rules.chambers.figures import Grid
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.script import Script
from escape.rules.rooms.model import (
    Ask,
    Chamber,
    Chance,
    DoorScene,
    Effects,
    Ending,
    Fork,
    Menu,
    Quiz,
    Room,
    Scene,
    Way,
    ways_of,
)
from escape.rules.rooms.steps import wanted


class BoxKind(StrEnum):
    """Each kind of box has a shape of its own."""

    START = "start"
    DECISION = "decision"
    INPUT = "input"
    RANDOM = "random"
    DOOR = "door"
    QUESTION = "question"
    PASSAGE = "passage"
    WIN = "win"
    LOSE = "lose"
    MISSING = "missing"
    THING = "thing"
    CLUE = "clue"
    ITEM = "item"


FILLS = {
    BoxKind.START: "#d9dee5",
    BoxKind.DECISION: "#fff0b8",
    BoxKind.INPUT: "#d3e8ff",
    BoxKind.RANDOM: "#e9dcff",
    BoxKind.DOOR: "#f2dcc2",
    BoxKind.QUESTION: "#cdf1ee",
    BoxKind.PASSAGE: "#f1f3f5",
    BoxKind.WIN: "#c4efc0",
    BoxKind.LOSE: "#ffd0cc",
    BoxKind.MISSING: "#ffffff",
    BoxKind.THING: "#e4ecdc",
    BoxKind.CLUE: "#fffbe0",
    BoxKind.ITEM: "#dcdfff",
}
_LONGEST_CLUE = 200


@dataclass(frozen=True)
class Box:
    """A scene, the start, or a name that a way leads to and no scene has."""

    kind: BoxKind
    name: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Arrow:
    """A way, between indexes into the boxes."""

    source: int
    target: int
    label: tuple[str, ...] = ()


@dataclass(frozen=True)
class Chart:
    """The first box is the start. Every text is one line with no control characters."""

    title: str
    boxes: list[Box]
    arrows: list[Arrow]


def chart_of(room: Room) -> Chart:
    """The chart of any room, a faulty one included."""
    numbers = {name: number for number, name in enumerate(room.scenes, start=1)}
    reached = _reached(room)
    boxes = [Box(BoxKind.START, "Start")]
    for name, scene in room.scenes.items():
        kind, caption = _describe(scene)
        warning = "" if name in reached else "Never reached"
        notes = _lines(caption, _changes(room, scene.effects), warning)
        boxes.append(Box(kind, _line(name), notes))
    arrows = [Arrow(0, 1)] if room.scenes else []
    for name, scene in room.scenes.items():
        source = numbers[name]
        if isinstance(scene, Chamber) and scene.plan.script:
            source = _add_chamber(scene.plan, scene.plan.script, source, boxes, arrows)
        for way, label in zip(ways_of(scene), _labels(scene), strict=True):
            if way.to not in numbers:
                numbers[way.to] = len(boxes)
                boxes.append(Box(BoxKind.MISSING, _line(way.to), ("No such scene",)))
            lines = _lines(*label, _changes(room, way.effects))
            arrows.append(Arrow(source, numbers[way.to], lines))
    return Chart(_line(room.title), boxes, arrows)


def _add_chamber(
    plan: ChamberPlan, script: Script, entrance: int, boxes: list[Box], arrows: list[Arrow]
) -> int:
    """Add what is in a chamber and what opens what. Returns the box of its way out."""
    needs, numbers = needs_of(plan), dict[Goal, int]()
    for goal in needs:
        if goal.gain is Gain.LOCK:  # a lock shares its thing's box
            numbers[goal] = numbers[Goal(Gain.THING, goal.number)]
        else:
            numbers[goal] = len(boxes)
            boxes.append(_chamber_box(plan, script, goal))
    links = [
        Arrow(numbers[other], numbers[goal], ("reveals",) if goal.gain is Gain.THING else ())
        for goal, others in needs.items()
        for other in others
        if numbers[other] != numbers[goal]
    ]
    waiting = {link.target for link in links}
    arrows += [
        Arrow(entrance, box) for box in dict.fromkeys(numbers.values()) if box not in waiting
    ]
    arrows += links
    return numbers[Goal(Gain.LOCK, plan.exit)]


def _chamber_box(plan: ChamberPlan, script: Script, goal: Goal) -> Box:
    if goal.gain is Gain.ITEM:
        return Box(BoxKind.ITEM, _line(script.items[str(goal.number)].name), ("Item",))
    if goal.gain is Gain.CLUE:
        clue = script.clues[goal.number]
        grid = clue.figure.as_text().splitlines() if isinstance(clue.figure, Grid) else []
        shown = f"Picture: {clue.picture.alt}" if clue.picture else ""
        notes = (shorten(text, _LONGEST_CLUE) for text in (clue.text, shown, *grid))
        return Box(BoxKind.CLUE, _line(f"Clue: {clue.name}"), _lines(*notes))
    name = _line(f"{goal.number + 1} {script.things[goal.number].name}")
    if plan.things[goal.number].lock is None:
        return Box(BoxKind.THING, name)
    return Box(BoxKind.DOOR, name, _lines(f"Opens to: {key_to(plan, goal.number)}"))


def _reached(room: Room) -> set[str]:
    """The scenes that arrows lead to from the start, whatever their conditions."""

    def targets(name: str) -> list[str]:
        return [way.to for way in ways_of(room.scenes[name]) if way.to in room.scenes]

    return set(distances([room.start] if room.scenes else [], targets))


def _describe(scene: Scene) -> tuple[BoxKind, str]:
    match scene:
        case Menu():
            return BoxKind.DECISION, "Choice"
        case Ask():
            return BoxKind.INPUT, f"Type {scene.into}: {_typed(scene)}"
        case Chance():
            return BoxKind.RANDOM, "Random"
        case DoorScene():
            return BoxKind.DOOR, f"Door: {scene.kind}"
        case Chamber():
            return BoxKind.DOOR, f"Chamber: {scene.plan.place}"
        case Quiz():
            return BoxKind.QUESTION, count(len(scene.questions), "question")
        case Ending():
            return (BoxKind.WIN, "Win") if scene.won else (BoxKind.LOSE, "Lose")
        case Fork():
            branches = len(scene.ways) > 1 or any(way.when for way in scene.ways)
            return (BoxKind.DECISION, "Condition") if branches else (BoxKind.PASSAGE, "")
        case _:
            assert_never(scene)


def _typed(scene: Ask) -> str:
    return "text" if scene.kind == "text" else wanted(scene).lower()


def _labels(scene: Scene) -> Iterator[tuple[str, ...]]:
    ways = ways_of(scene)
    match scene:
        case Ask() | Fork():
            yield from (_branch(way, first=index == 0) for index, way in enumerate(ways))
        case Chance():
            # A closed way drops out of the draw, and then the odds are not fixed.
            fixed = not any(way.when for way in ways)
            total = sum(way.weight for way in ways)
            for way in ways:
                yield f"{way.weight} in {total}" if fixed else f"weight {way.weight}", _if(way)
        case Menu() | DoorScene() | Chamber() | Quiz() | Ending():
            yield from ((way.label, _if(way)) for way in ways)
        case _:
            assert_never(scene)


def _branch(way: Way, first: bool) -> tuple[str, ...]:
    """The first open branch is taken, so the later ones read as `else`."""
    if way.words:
        return series((f"“{word}”" for word in way.words), "or"), _if(way)
    if way.when:
        return (_if(way) if first else f"else {_if(way)}",)
    return () if first else ("otherwise",)


def _if(way: Way) -> str:
    return f"if {way.when}" if way.when else ""


def _changes(room: Room, effects: Effects) -> str:
    changes = []
    for name, change in effects.items():
        if not isinstance(change, bool):
            changes.append(f"{name} {change:+}")
        elif name in room.items:
            changes.append(f"{'give' if change else 'take'} {name}")
        else:
            changes.append(f"{'set' if change else 'clear'} {name}")
    return f"[{', '.join(changes)}]" if changes else ""


def _lines(*texts: str) -> tuple[str, ...]:
    return tuple(line for text in texts if (line := _line(text)))


def _line(text: str) -> str:
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if line.isprintable():
        return line
    return "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs")).strip()
