"""From a room file to a `Draft`, with every fault that shows without exploring the room."""

from collections.abc import Mapping
from types import MappingProxyType

from escape.content.roomfile.faults import Draft, FaultyRoom
from escape.content.roomfile.limits import (
    LONGEST_SCENE_NAME,
    LONGEST_SUMMARY,
    LONGEST_TITLE,
    MOST_IN_FOOTER,
    MOST_NAMES,
    MOST_QUESTIONS,
    MOST_SCENES,
)
from escape.content.roomfile.questions import read_marking
from escape.content.roomfile.references import COUNTER, FLAG, ITEM, TYPED, UNCLEAR, Names
from escape.content.roomfile.scenes import read_scene
from escape.content.roomfile.syntax import load
from escape.content.roomfile.tables import FileFindings, Table, quoted
from escape.content.roomfile.typesetting import typeset
from escape.rules.rooms.model import Counter, Room
from escape.rules.scenery import DEFAULT_SETTING, SETTINGS

FORMAT = 2
NO_PICTURES: Mapping[str, str] = MappingProxyType({})

_TOP_KEYS = (
    "format",
    "title",
    "summary",
    "setting",
    "start",
    "flags",
    "items",
    "marking",
    "pass_mark",
)
_LISTS = ("choices", "branches", "random", "questions", "results")


def read_room(data: bytes, pictures: Mapping[str, str] = NO_PICTURES) -> Draft:
    """Read a room file, given the id of each picture that came with it, by file name.

    Whatever is wrong with it is in the draft's faults, in line order.
    """
    try:
        source, values = load(data)
        return _draft(Table(FileFindings(source), (), values), pictures)
    except FaultyRoom as refused:
        return Draft(None, tuple(refused.faults))


def _draft(top: Table, pictures: Mapping[str, str]) -> Draft:
    version = _format(top)
    listed = _scene_list(top)
    top.allow((*_TOP_KEYS, "counters", "scenes"), {})
    top.require("title", '"The Old Mill"')
    title = top.one_line("title", LONGEST_TITLE)
    summary = top.one_line("summary", LONGEST_SUMMARY, may_be_empty=True)
    setting = top.one_of("setting", SETTINGS) or DEFAULT_SETTING

    names = Names(listed.values, version, pictures)
    flags, items = _declared(top, "flags", FLAG, names), _declared(top, "items", ITEM, names)
    counters = _counters(top, names)
    _check_footer(top, len(items) + sum(not counter.hidden for counter in counters.values()))
    tables = _scene_tables(listed, names)
    start = names.scene(top, "start") or next(iter(listed), "")
    names.marking = read_marking(top, "usual")
    read = {name: read_scene(table, names) for name, table in tables.items()}
    scenes = {name: scene for name, scene in read.items() if scene is not None}

    pass_mark, room, maths = top.whole("pass_mark", 0, 100), None, tuple[str, ...]()
    if top.findings.paths_intact and start in scenes and len(scenes) == len(listed):
        room = Room(
            title,
            {start: scenes[start], **scenes},
            setting,
            summary=summary,
            flags=flags,
            items=items,
            counters=counters,
            marking=names.marking,
            pass_mark=pass_mark,
        )
        room, maths = typeset(room) if version > 1 else (room, ())
    faults = sorted(dict.fromkeys(top.findings.faults), key=lambda fault: fault.line)
    return Draft(room, tuple(faults), _lines(tables), maths)


def _format(top: Table) -> int:
    version = top.values.get("format")
    if version is None:
        top.fault("format", f'"format" is missing. Make format = {FORMAT} the first line.')
    elif type(version) is int and version > FORMAT:
        top.fault(
            "format",
            f"The file is in format {version}, and this version of the game reads up to format "
            f"{FORMAT}. Ask whoever runs it to update it.",
        )
        raise FaultyRoom(top.findings.faults)
    return top.whole("format", 1, FORMAT) or FORMAT


def _scene_list(top: Table) -> Table:
    """The table of scenes. A room that is past a limit is refused before any of it is read."""
    listed = top.table("scenes", "[scenes.hall], with a name for each scene")
    if not listed:
        if listed is not None or "scenes" not in top:
            top.reject("scenes", "There are no scenes. Start each with a line like [scenes.hall].")
        return Table(top.findings)
    questions = 0
    for number, (name, scene) in enumerate(listed.values.items(), 1):
        if isinstance(scene, dict):
            asked = scene.get("questions")
            questions += len(asked) if isinstance(asked, list) else "question" in scene
        if number > MOST_SCENES or questions > MOST_QUESTIONS:
            most = (
                f"{MOST_SCENES} scenes" if number > MOST_SCENES else f"{MOST_QUESTIONS} questions"
            )
            listed.fault(name, f"A room can have {most} at most. Split it into two rooms.")
            raise FaultyRoom(top.findings.faults)
    return listed


def _declared(top: Table, key: str, kind: str, names: Names) -> tuple[str, ...]:
    listed = top.entries(key, MOST_NAMES, may_be_empty=True)
    return tuple(
        name
        for index in listed
        if (name := listed.text(index)) and names.declare(listed, index, name, kind)
    )


def _counters(top: Table, names: Names) -> dict[str, Counter]:
    counters: dict[str, Counter] = {}
    if (listed := top.table("counters", "[counters], with a line for each below it")) is None:
        return counters
    if len(listed) > MOST_NAMES:
        top.fault("counters", f"A room can have {MOST_NAMES} counters at most.")
        raise FaultyRoom(top.findings.faults)
    for name, value in listed.values.items():
        if name in _TOP_KEYS and not isinstance(value, dict):
            listed.reject(name, f'"{name}" does not belong here. Move it above [counters].')
            continue
        names.declare(listed, name, name, COUNTER)
        if (table := listed.table(name, "water = { start = 3, max = 10 }")) is not None:
            counters[name] = _counter(table, name)
    return counters


def _counter(table: Table, name: str) -> Counter:
    table.allow(("start", "min", "max", "hidden"), {})
    table.require("max", "10")
    low, high, start = table.whole("min") or 0, table.whole("max"), table.whole("start")
    if high is not None and low > high:
        table.reject("max", f'{quoted(name)} has no possible value: "max" is below {low}.')
    elif high is not None and start is not None and not low <= start <= high:
        table.reject("start", f"{quoted(name)} must start between {low} and {high}.")
    return Counter(low if start is None else start, low, high or 0, table.switch("hidden"))


def _check_footer(top: Table, shown: int) -> None:
    if shown > MOST_IN_FOOTER:
        top.fault(
            "items" if "items" in top else "counters",
            f"The screen has space for {MOST_IN_FOOTER} items and counters, and there are {shown}."
            " Turn some items into flags, or give some counters hidden = true.",
        )


def _scene_tables(listed: Table, names: Names) -> dict[str, Table]:
    """Each scene's table. Typed values are declared now, since any scene may use them."""
    tables = {}
    for name in listed:
        if not (name.strip() and name.isprintable() and len(name) <= LONGEST_SCENE_NAME):
            listed.fault(
                name, f"A scene's name must be 1 to {LONGEST_SCENE_NAME} plain characters."
            )
        if (table := listed.table(name, "[scenes.hall], with its keys below it")) is None:
            continue
        tables[name] = table
        if into := table.text("into"):
            names.declare(table, "into", into, TYPED.get(str(table.values.get("ask")), UNCLEAR))
    return tables


def _lines(tables: dict[str, Table]) -> dict[tuple[str, int | None], int]:
    lines: dict[tuple[str, int | None], int] = {}
    for name, table in tables.items():
        lines[name, None] = table.line()
        # These stand for the ways of a scene that has no list of them.
        for index, key in enumerate(("to", "wrong")):
            if key in table:
                lines[name, index] = table.line(key)
        for key in _LISTS:
            if isinstance(entries := table.values.get(key), list):
                lines |= {(name, index): table.line(key, index) for index in range(len(entries))}
    return lines
