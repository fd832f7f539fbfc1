"""Reading one scene of a room file. The keys that it has decide its type."""

from collections.abc import Callable
from typing import Literal, NamedTuple, cast

from msgspec.structs import replace

from escape.common.answers import write_number
from escape.common.wording import series
from escape.content.roomfile.chamber import CHAMBER_KEYS, read_chamber
from escape.content.roomfile.limits import LONGEST_TITLE, MOST_QUESTIONS
from escape.content.roomfile.questions import QUESTION_KEYS, read_question
from escape.content.roomfile.references import EFFECT_KEYS, TYPED, Names
from escape.content.roomfile.tables import Table
from escape.content.roomfile.ways import check_size, measure, read_results, read_ways
from escape.rules.chambers.sets import stage_sets
from escape.rules.doors.registry import CLASSIC, PUZZLES
from escape.rules.doors.vault import VaultDoor
from escape.rules.rooms.model import (
    Ask,
    Chamber,
    Chance,
    DoorScene,
    Ending,
    Fork,
    Menu,
    Quiz,
    Scene,
    Way,
)
from escape.rules.rooms.prose import (
    LARGEST_BESIDE_A_DOOR,
    LARGEST_SCENE,
    menu_size,
    question_size,
    size,
)
from escape.rules.rooms.steps import LONGEST_WANTED, wanted

_DOORS = {door.kind: door for door in (*CLASSIC, *PUZZLES)} | {VaultDoor.kind: VaultDoor}
_COMMON_KEYS = ("text", "title", "picture", "alt", *EFFECT_KEYS)


def _menu(table: Table, names: Names, told: int) -> Scene:
    ways = read_ways(table, "choices", names, "label")
    labels = [way.label for way in ways]
    longest = max(map(len, labels), default=0)
    menu = longest if longest > LARGEST_SCENE else menu_size(labels)
    check_size(
        table, _text_or(table, "choices"), "The text with its choices", told + menu, LARGEST_SCENE
    )
    return Menu(ways=ways)


def _text_or(table: Table, key: str) -> str:
    return "text" if "text" in table else key


def _branches(table: Table, names: Names, extra: str | None = None) -> tuple[Way, ...]:
    if "branches" not in table:
        return (Way(_next_scene(table, names)),)
    if "to" in table:
        advice = 'For a way that is always open, end the branches with { to = "..." }.'
        table.reject("to", f'A scene has "to" or "branches", but not both. {advice}')
    return read_ways(table, "branches", names, extra)


def _next_scene(table: Table, names: Names) -> str:
    table.require("to", '"the_next_scene"')
    return names.scene(table, "to")


def _fork(table: Table, names: Names, told: int) -> Scene:
    check_size(table, "text", "The text", told, LARGEST_SCENE)
    return Fork(ways=_branches(table, names))


def _chance(table: Table, names: Names, told: int) -> Scene:
    check_size(table, "text", "The text", told, LARGEST_SCENE)
    return Chance(ways=read_ways(table, "random", names, "weight"))


def _ask(table: Table, names: Names, told: int) -> Scene | None:
    check_size(table, "text", "The text", told, LARGEST_SCENE)
    table.require("into", '"name"')
    kind = table.one_of("ask", TYPED)
    ways = _branches(table, names, None if kind in ("integer", "decimal") else "words")
    if not kind:
        return None
    if all(way.words or way.when for way in ways):
        listed = size(*(way.words[0] for way in ways if way.words))
        check_size(table, "branches", "The list of words to try", listed, LARGEST_BESIDE_A_DOOR)
    low, high = _range(table, kind)
    into = table.values.get("into")  # checked when it was declared
    kind = cast(Literal["integer", "decimal", "text"], kind)
    scene = Ask(kind=kind, into=str(into), ways=ways, low=low, high=high)
    if kind != "text" and len(wanted(scene)) > LONGEST_WANTED:
        table.fault(
            "max" if high else "min",
            f'The prompt "{wanted(scene)}" is over the {LONGEST_WANTED} characters that Discord '
            'allows. Use fewer digits, or leave out "min" or "max".',
        )
    return scene


def _range(table: Table, kind: str) -> tuple[str | None, str | None]:
    low, high = table.number("min"), table.number("max")
    for key, bound in (("min", low), ("max", high)):
        if bound is not None and kind == "text":
            table.reject(key, f'"{key}" is for numbers. Remove it, or use ask = "integer".')
        elif bound is not None and kind == "integer" and bound.denominator != 1:
            table.must_be(key, 'a whole number, since the scene has ask = "integer"')
    if low is not None and high is not None and low > high:
        table.reject("min", '"min" is above "max", so no number would do. Swap them.')
    return None if low is None else write_number(low), None if high is None else write_number(high)


def _door(table: Table, names: Names, told: int) -> Scene:
    check_size(table, "text", "The text beside a door", told, LARGEST_BESIDE_A_DOOR)
    then = _next_scene(table, names)
    if not (kind := table.one_of("door", _DOORS)):
        # Every door is passable, so any will do for finding the room's other faults.
        return DoorScene(kind=CLASSIC[0].kind, size=1, then=then)
    sizes = _DOORS[kind].sizes()
    return DoorScene(kind=kind, size=table.whole("size", sizes[0], sizes[-1]) or 1, then=then)


def _chamber(table: Table, names: Names, told: int) -> Scene:
    names.require_format_2(table, "chamber")
    check_size(table, "text", "The text of a chamber", told, LARGEST_BESIDE_A_DOOR)
    return Chamber(plan=read_chamber(table, names), then=_next_scene(table, names))


def _quiz(table: Table, names: Names, told: int) -> Scene:
    several = "questions" in table
    questions = []
    for asked in _question_tables(table) if several else [table]:
        questions.append(read_question(asked, names))
        total = told + question_size(questions[-1])
        check_size(asked, "question", "The question with its scene's text", total, LARGEST_SCENE)
    return Quiz(
        questions=tuple(questions),
        then=_next_scene(table, names),
        wrong=names.scene(table, "wrong") or None,
        keep_order=several and table.switch("keep_order"),
        pool=_pool(table) if several else "",
        place=_place(table, names) if several else "",
    )


def _place(table: Table, names: Names) -> str:
    if "search" not in table:
        return ""
    names.require_format_2(table, "search")
    if "wrong" in table:
        table.fault("search", 'Questions that are searched for come back, so they take no "wrong".')
    return table.one_of("search", [name for one in stage_sets().values() for name in one.places])


def _pool(table: Table) -> str:
    if "pool" in table and ("wrong" in table or "keep_order" in table):
        table.fault("pool", 'A scene in a "pool" can have neither "wrong" nor "keep_order".')
    return table.one_line("pool", LONGEST_TITLE)


def _question_tables(scene: Table) -> list[Table]:
    listed = scene.entries("questions", MOST_QUESTIONS)
    found = (listed.table(index, '{ question = "2 + 2?", answer = 4 }') for index in listed)
    tables = [table for table in found if table is not None]
    advice = "Move it up, to just below the scene's own heading."
    for table in tables:
        table.allow(QUESTION_KEYS, dict.fromkeys(("to", "wrong", *_COMMON_KEYS), advice))
    return tables


def _ending(table: Table, names: Names, told: int) -> Scene | None:
    results = read_results(table, names)
    total = told + measure(*(line.text for line in results))
    check_size(table, _text_or(table, "results"), "The text with its results", total, LARGEST_SCENE)
    outcome = table.one_of("ending", ("win", "lose"))
    return Ending(won=outcome == "win", results=results) if outcome else None


class _Type(NamedTuple):
    read: Callable[[Table, Names, int], Scene | None]  # also given the size of the scene's text
    keys: tuple[str, ...]


# By the key that marks each type.
_TYPES = {
    "choices": _Type(_menu, ("choices",)),
    "ask": _Type(_ask, ("ask", "into", "min", "max", "to", "branches")),
    "branches": _Type(_fork, ("branches", "to")),
    "random": _Type(_chance, ("random",)),
    "door": _Type(_door, ("door", "size", "to")),
    "chamber": _Type(_chamber, CHAMBER_KEYS),
    "question": _Type(_quiz, (*QUESTION_KEYS, "to", "wrong")),
    "questions": _Type(_quiz, ("questions", "keep_order", "pool", "search", "to", "wrong")),
    "ending": _Type(_ending, ("ending", "results")),
}
_MISPLACED = {
    **{
        key: f'It goes in a scene that has "{mark}".'
        for mark, scene_type in reversed(_TYPES.items())
        for key in scene_type.keys
    },
    **dict.fromkeys(
        ("format", "summary", "setting", "start", "flags", "items"),
        "Move it to the top of the file, above every heading.",
    ),
    "to": 'Each choice or random outcome has its own "to", and an ending has none.',
    "if": "A condition goes on a choice, a branch, a random outcome or a result line.",
}


def read_scene(table: Table, names: Names) -> Scene | None:
    """The scene in a table, or None if its type is not clear."""
    marks = [mark for mark in _TYPES if mark in table]
    if "ask" in marks and "branches" in marks:
        marks.remove("branches")
    if not marks and "things" in table:
        table.require("chamber", '"study"')
        marks = ["chamber"]
    if not marks and "to" in table:
        marks = ["branches"]
    keys = [key for mark in marks or _TYPES for key in _TYPES[mark].keys]
    table.allow(dict.fromkeys((*keys, *_COMMON_KEYS)), _MISPLACED)
    if not marks:
        listed = series((f'"{mark}"' for mark in ("to", *_TYPES)), "or")
        fault = f"The scene does not say what happens next. Give it {listed}."
        if "options" in table:
            fault += ' "options" belongs to a question; a menu has "choices".'
        table.reject(None, fault)
    elif len(marks) > 1:
        listed = series(f'"{mark}"' for mark in marks)
        table.reject(None, f"A scene does one thing, but this has {listed}. Split it up.")
    text = names.prose(table, "text")
    title = table.one_line("title", LONGEST_TITLE, may_be_empty=True)
    # Beside a lone question, a picture is the question's.
    effects, picture = names.effects(table), None if "question" in table else names.picture(table)
    told = measure(text) + size(picture.alt if picture else "")
    scenes = [_TYPES[mark].read(table, names, told) for mark in marks]
    if len(scenes) != 1 or scenes[0] is None:
        return None
    return replace(scenes[0], text=text, title=title, effects=effects, picture=picture)
