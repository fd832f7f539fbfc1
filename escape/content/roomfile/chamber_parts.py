"""Reading the words of a chamber's things, clues and items."""

import re
from collections.abc import Collection, Mapping

from escape.common.wording import capitalised, series
from escape.content.roomfile import limits
from escape.content.roomfile.references import Names
from escape.content.roomfile.tables import Key, Table, nearest, quoted
from escape.rules.chambers.figures import ClockFace, Grid
from escape.rules.chambers.script import WrittenClue, WrittenItem, WrittenThing
from escape.rules.chambers.sets import stage_sets

_THING_KEYS = (
    *("name", "called", "text", "drawing", "picture", "alt"),
    *("hidden_until", "appears", "scenery"),
)
_ON_A_LOCK = "It goes on this thing's lock, under a heading like [scenes.study.locks.safe]."
_MISPLACED_ON_A_THING = {
    **dict.fromkeys(
        ("lock", "digits", "word", "directions", "order", "door", "needs", "hints", "opens"),
        _ON_A_LOCK,
    ),
    **dict.fromkeys(
        ("clue", "clues", "item", "items"), 'Each clue and item says where it is, with "found_in".'
    ),
}
_TIME = re.compile(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])")
_LONGEST_EMOJI = 8


def passage(table: Table, key: Key, *, may_be_empty: bool = True) -> str:
    """Text of a limited length, which is shown as it is typed."""
    text = table.text(key, may_be_empty=may_be_empty)
    if len(text) > limits.LONGEST_PASSAGE:
        table.fault(
            key,
            f"This text has {len(text)} characters, and would not fit a phone. "
            f"Shorten it to {limits.LONGEST_PASSAGE}.",
        )
    return text[: limits.LONGEST_PASSAGE]


def refer(table: Table, key: Key, known: Mapping[str, int], noun: str) -> int | None:
    """The number of the thing, clue or item that a key names."""
    if not (name := table.text(key)):
        return None
    if name not in known:
        heading = f"[scenes.{table.place[1]}.{noun}s.{quoted(name)[1:-1]}]"
        advice = nearest(name, known) or f" Add it under a heading {heading}."
        table.fault(key, f"This chamber has no {noun} {quoted(name)}.{advice}")
    return known.get(name)


def _naming(table: Table, key: str) -> tuple[str, str]:
    """What something is called on a button, and in a sentence."""
    name = table.one_line("name", limits.LONGEST_LABEL)
    if not name:
        name = capitalised(" ".join(key.replace("_", " ").split()))
        if not 0 < len(name) <= limits.LONGEST_LABEL and "name" not in table:
            table.fault(None, f'Give this a "name" of up to {limits.LONGEST_LABEL} characters.')
    first, _, rest = name.partition(" ")
    if first.lower() in ("the", "a", "an", "some", "your"):
        called = f"{first.lower()} {rest}".rstrip()
    elif first.endswith(("'s", "’s")):
        called = name
    else:
        called = f"the {name.lower() if name[1:].islower() else name}"
    return name, table.one_line("called", 2 * limits.LONGEST_LABEL) or called


def read_thing(
    table: Table, key: str, names: Names, setting: str, place: str, usual: str
) -> WrittenThing:
    """A thing, without its lock. `usual` is its drawing if it names none and has no picture."""
    table.allow(_THING_KEYS, _MISPLACED_ON_A_THING)
    table.require("text", '"An oak desk, covered in ink."')
    name, called = _naming(table, key)
    if "appears" in table and "hidden_until" not in table:
        table.fault("appears", '"appears" is for a hidden thing. Add hidden_until, or remove it.')
    return WrittenThing(
        name,
        called,
        passage(table, "text", may_be_empty=False),
        _drawing(table, stage_sets()[setting].things, place, usual),
        names.picture(table),
        appears=passage(table, "appears"),
    )


def _drawing(table: Table, known: Collection[str], place: str, usual: str) -> str:
    if "drawing" not in table and "picture" in table:
        return ""
    drawing = "-".join(re.split(r"[\s_]+", (table.text("drawing") or usual).strip().lower()))
    if drawing in known:
        return drawing
    advice = nearest(drawing, known) or f" You can use {series(sorted(known))}."
    if "drawing" in table:
        table.fault("drawing", f'chamber = "{place}" has no drawing {quoted(drawing)}.{advice}')
    else:
        table.fault(None, f'Give this thing a "drawing", or a "picture" of your own.{advice}')
    return ""


def read_clue(table: Table, key: str, names: Names, locks: tuple[int, ...]) -> WrittenClue:
    """A clue, given the locks that need it."""
    table.allow(("found_in", "text", "picture", "alt", "grid", "clock"), {})
    table.require("found_in", '"desk"')
    text, picture = passage(table, "text"), names.picture(table)
    if len(shown := [f'"{key}"' for key in ("picture", "grid", "clock") if key in table]) > 1:
        table.fault(None, f"A clue shows one thing, but this has {series(shown)}. Split it up.")
    if not text and not table.values.get("alt"):
        table.fault(
            None,
            'This clue has no words, and some players have no pictures. Add "text", or "alt" '
            "to say what its picture shows.",
        )
    return WrittenClue(key, text, locks, _grid(table) or _clock(table), picture)


def _grid(table: Table) -> Grid | None:
    listed = table.entries("grid", limits.MOST_GRID_ROWS)
    rows = [tuple(listed.text(index).split()) for index in listed]
    if not rows or not all(rows):
        return None
    if len(set(map(len, rows))) > 1:
        table.fault("grid", "The rows of a grid must be equally long, with spaces between cells.")
        return None
    across = len(rows[0]) * (max(len(cell) for row in rows for cell in row) + 1) - 1
    if across > limits.WIDEST_GRID or len(rows[0]) > limits.MOST_GRID_COLUMNS:
        table.fault(
            "grid",
            f"This grid is too wide for a phone, which fits {limits.MOST_GRID_COLUMNS} cells or "
            f"{limits.WIDEST_GRID} characters across. Use fewer or shorter cells.",
        )
        return None
    return Grid(tuple(rows))


def _clock(table: Table) -> ClockFace | None:
    if not (written := table.text("clock")):
        return None
    if time := _TIME.fullmatch(written.strip()):
        return ClockFace(int(time[1]) % 12 or 12, int(time[2]))
    table.fault("clock", '"clock" must be a time, as in clock = "8:20".')
    return None


def read_item(table: Table, key: str) -> WrittenItem:
    """An item's words."""
    table.allow(("name", "called", "emoji", "text", "found_in", "made_from"), {})
    name, called = _naming(table, key)
    if ("found_in" in table) == ("made_from" in table):
        table.fault(
            None, 'An item has either found_in = "desk" or made_from = ["magnet", "string"].'
        )
    verb = "make" if "made_from" in table else "take"
    emoji = table.one_line("emoji", _LONGEST_EMOJI) or "🔹"
    return WrittenItem(name, called, emoji, passage(table, "text") or f"You {verb} {called}.")
