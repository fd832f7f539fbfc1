"""Reading the lists in a scene: choices, branches, random outcomes and result lines."""

from escape.common.answers import word_key
from escape.content.roomfile.limits import MOST_WAYS, MOST_WORDS
from escape.content.roomfile.questions import typeable
from escape.content.roomfile.references import EFFECT_KEYS, Names
from escape.content.roomfile.tables import Key, Table, quoted
from escape.rules.rooms.model import Line, Way
from escape.rules.rooms.prose import LARGEST_BESIDE_A_DOOR, LARGEST_SCENE, filled_size
from escape.rules.rooms.steps import LONGEST_TYPED_VALUE

_WAY_KEYS = ("to", "if", "text", *EFFECT_KEYS)
_MISPLACED = {
    "label": 'Only the entries of "choices" have one.',
    "words": 'Only the branches of ask = "text" have them.',
    "weight": 'Only the entries of "random" have one.',
}


def measure(*texts: str) -> int:
    """`filled_size`, without searching text that is too long in any case."""
    length = sum(map(len, texts))
    return length if length > LARGEST_SCENE else filled_size(*texts)


def check_size(table: Table, key: Key, what: str, size: int, largest: int) -> None:
    """Note text that would not fit in a message."""
    if size > largest:
        table.fault(
            key,
            f"{what} is too long for Discord: it can take {size} characters on screen, and "
            f"{largest} fit. Shorten it, or move some into a scene of its own.",
        )


def read_ways(scene: Table, key: str, names: Names, extra: str | None = None) -> tuple[Way, ...]:
    """The ways listed under a key. `extra` is the key that only this sort of way has."""
    listed = scene.entries(key, MOST_WAYS)
    example = '{ label = "Go in", to = "hall" }' if extra == "label" else '{ to = "hall" }'
    ways: list[Way] = []
    conditions_by_word: dict[str, set[str]] = {}
    for index in listed:
        if (table := listed.table(index, example)) is None:
            continue
        way = _way(table, names, extra)
        if way.label and any(_look_alike(way, earlier) for earlier in ways):
            table.fault("label", f"Two choices are labelled {quoted(way.label)}. Reword one.")
        for word in way.words:
            conditions = conditions_by_word.setdefault(word_key(word), set())
            if conditions & {"", way.when}:
                table.fault("words", f"{quoted(word)} is already listed by an earlier branch.")
            conditions.add(way.when)
        ways.append(way)
    return tuple(ways)


def _look_alike(way: Way, other: Way) -> bool:
    """Under two different conditions, one label may well never be shown twice."""
    return way.label == other.label and (way.when == other.when or not (way.when and other.when))


def _way(table: Table, names: Names, extra: str | None) -> Way:
    table.allow((extra, *_WAY_KEYS) if extra else _WAY_KEYS, _MISPLACED)
    table.require("to", '"the_next_scene"')
    label, words, weight = "", tuple[str, ...](), None
    if extra == "label":
        table.require("label", '"Open the door"')
        label = " ".join(names.prose(table, "label", may_be_empty=False).split())
    elif extra == "words":
        words = typeable(table.entries("words", MOST_WORDS), LONGEST_TYPED_VALUE)
    elif extra == "weight":
        weight = table.whole("weight", low=1)
    text = names.prose(table, "text")
    check_size(table, "text", "The text of this way", measure(text), LARGEST_BESIDE_A_DOOR)
    to, when = names.scene(table, "to"), names.condition(table)
    return Way(to, label, when, words, weight or 1, text, names.effects(table))


def read_results(scene: Table, names: Names) -> tuple[Line, ...]:
    """The result lines of an ending."""
    listed = scene.entries("results", MOST_WAYS, may_be_empty=True)
    lines = []
    for index in listed:
        if isinstance(listed.values[index], str):
            lines.append(Line(names.prose(listed, index, may_be_empty=False)))
        elif (table := listed.table(index, '{ if = "gold", text = "You are rich" }')) is not None:
            table.allow(("if", "text"), {})
            table.require("text", '"You are rich"')
            text = names.prose(table, "text", may_be_empty=False)
            lines.append(Line(text, names.condition(table)))
    return tuple(lines)
