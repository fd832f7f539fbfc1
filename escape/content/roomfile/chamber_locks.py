"""Reading a chamber's locks. The key that a lock has decides its kind."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from escape.common.wording import capitalised, series
from escape.content.roomfile import limits
from escape.content.roomfile.chamber_parts import passage, refer
from escape.content.roomfile.questions import typeable
from escape.content.roomfile.tables import Table, quoted
from escape.rules.chambers.codes import DIRECTIONS, LONGEST_WORD
from escape.rules.chambers.plan import DoorLock, ItemLock, Lock, WrittenLock
from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.script import WrittenThing
from escape.rules.doors.registry import CLASSIC, PUZZLES

MOST_SPELLINGS = 10
_DOORS = {door.kind: door for door in (*CLASSIC, *PUZZLES)}
_KINDS = ("digits", "word", "directions", "order", "item", "door")
_KEYS = (*_KINDS, "size", "scored", "text", "needs", "hints", "explanation", "opens")
_MISPLACED = dict.fromkeys(
    ("code", "answer"), f"Say what sort of code it is: {series(_KINDS[:4], 'or')}."
)
_ARROWS = {spelling: key for key, name in DIRECTIONS.items() for spelling in (name, key.lower())}


class ReadLock(NamedTuple):
    """A lock, with its thing's words made whole."""

    lock: Lock | None  # None if it is faulty
    needs: tuple[int, ...]
    words: WrittenThing


def read_lock(
    table: Table, thing: WrittenThing, clues: Mapping[str, int], items: Mapping[str, int]
) -> ReadLock:
    """The lock on a thing."""
    table.allow(_KEYS, _MISPLACED)
    kinds = [kind for kind in _KINDS if kind in table]
    lock = _lock(table, kinds[0], items) if len(kinds) == 1 else None
    if not kinds:
        listed = series((f'"{kind}"' for kind in _KINDS), "or")
        table.fault(None, f"This lock does not say what opens it. Give it {listed}.")
    elif len(kinds) > 1:
        listed = series(f'"{kind}"' for kind in kinds)
        table.fault(None, f"A lock opens in one way, but this has {listed}. Keep one.")
    elif lock:
        _check_keys(table, lock)
    needed = table.entries("needs", limits.MOST_NEEDS, may_be_empty=True)
    needs = (refer(needed, index, clues, "clue") for index in needed)
    hints = table.entries("hints", limits.MOST_HINTS, may_be_empty=True)
    words = replace(
        thing,
        opens=passage(table, "opens") or f"{capitalised(thing.called)} opens.",
        inscription=passage(table, "text"),
        hints=tuple([passage(hints, index, may_be_empty=False) for index in hints]),
        explanation=passage(table, "explanation"),
    )
    return ReadLock(lock, tuple([clue for clue in needs if clue is not None]), words)


def _check_keys(table: Table, lock: Lock) -> None:
    unwanted: dict[str, str] = {}
    if isinstance(lock, DoorLock):
        reason = "A door brings its own puzzle and its own hints."
        unwanted = dict.fromkeys(("text", "needs", "hints"), reason)
    else:
        unwanted["size"] = 'It goes with "door".'
    if not isinstance(lock, ItemLock):
        unwanted["scored"] = "Only a lock that takes an item can be left unscored."
    elif not lock.scores:
        reason = "It needs a lock that is scored."
        unwanted |= dict.fromkeys(("needs", "hints", "explanation"), reason)
    for key, reason in unwanted.items():
        if key in table:
            table.fault(key, f'Remove "{key}" from this lock. {reason}')


def _lock(table: Table, kind: str, items: Mapping[str, int]) -> Lock | None:
    if kind == "item":
        item = refer(table, "item", items, "item")
        scores = "scored" not in table or table.switch("scored")
        return None if item is None else ItemLock(str(item), scores)
    if kind == "door":
        if not (door := table.one_of("door", _DOORS)):
            return None
        sizes = _DOORS[door].sizes()
        return DoorLock(door, table.whole("size", sizes[0], sizes[-1]) or 1)
    read = {"digits": _digits, "word": _words, "directions": _directions, "order": _order}[kind]
    answers = read(table)
    return WrittenLock(CodeKind(kind), answers) if answers else None


def _digits(table: Table) -> tuple[str, ...]:
    value = table.values["digits"]
    is_small_number = type(value) is int and 0 <= value < 10**limits.MOST_PARTS
    code = "".join(str(value).split()) if is_small_number or isinstance(value, str) else ""
    if re.fullmatch(f"[0-9]{{1,{limits.MOST_PARTS}}}", code):
        return (code,)
    table.must_be("digits", f'1 to {limits.MOST_PARTS} digits in quotes, as in digits = "0451"')
    return ()


def _words(table: Table) -> tuple[str, ...]:
    return typeable(table.entries("word", MOST_SPELLINGS), LONGEST_WORD)


def _directions(table: Table) -> tuple[str, ...]:
    listed = table.entries("directions", limits.MOST_PARTS)
    words = " ".join(listed.text(index) for index in listed).lower().replace(",", " ").split()
    if unknown := [word for word in words if word not in _ARROWS]:
        table.fault(
            "directions", f"{quoted(unknown[0])} is not a direction. Use up, down, left and right."
        )
    elif not 2 <= len(words) <= limits.MOST_PARTS:
        table.must_be("directions", f'2 to {limits.MOST_PARTS} moves, as in ["up", "left", "up"]')
    else:
        return ("".join(_ARROWS[word] for word in words),)
    return ()


def _order(table: Table) -> tuple[str, ...]:
    listed = table.entries("order", limits.MOST_IN_ORDER)
    buttons: dict[str, str] = {}
    for index in listed:
        if not (label := " ".join(listed.text(index).split())):
            continue
        if len(label) > limits.LONGEST_LABEL:
            advice = f"Shorten it to {limits.LONGEST_LABEL} characters."
            listed.fault(index, f"{quoted(label)} is too long for a button. {advice}")
        elif label.casefold() in buttons:
            listed.fault(index, f"{quoted(label)} is listed twice. Each button is pressed once.")
        buttons[label.casefold()] = label
    if len(listed) < 3:
        table.must_be("order", 'three or more buttons, as in ["Egg", "Tadpole", "Frog"]')
    return tuple(buttons.values()) if len(buttons) >= 3 else ()
