"""Rows whose type is ordering or matching, where their cells settle the arrangement."""

import re

from msgspec.structs import replace

from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.sheets.cells import SheetCell
from escape.content.quizzes.sheets.keys import named_positions
from escape.content.quizzes.sheets.lists import bracketed
from escape.rules.rooms.model import Question

_BETWEEN_ITEMS = ("\n", "|", ";", "→", "->", " > ", ",")
_BETWEEN_SIDES = ("::", "=>", "->", "→", "↔", "|", " = ", " – ", " - ", "=", ":")
_PAIRED_LABELS = re.compile(r"\w")


def _lists(text: str) -> list[list[str]]:
    """Each list that a cell could be, the likeliest first."""
    if (items := bracketed(text)) is not None:
        return [items]
    return [[x.strip() for x in text.split(mark)] for mark in _BETWEEN_ITEMS if mark in text]


def ordering(question: Question, options: dict[int, str], key: SheetCell) -> Question:
    """The key gives the order, as places or as the items themselves. Raises `Unplayable`."""
    items, lists = tuple(options.values()), [] if key.fault else _lists(key.text)
    if not options and lists and not named_positions(key):
        items = tuple(lists[0])
        return replace(question, options=items, right=tuple(range(len(items))), arranged=True)
    orders = {tuple(map(items.index, x)) for x in lists if sorted(x) == sorted(items)}
    for text in (key.text, *(",".join(found) for found in lists)):
        named = named_positions(replace(key, text=text))
        if options and not key.fault and sorted(named) == [*options]:
            orders.add(tuple([*options].index(position) for position in named))
    if len(orders) != 1:
        raise Unplayable(
            "It is an ordering, but its key does not settle the order. List every item's letter "
            "in the right order, such as B, C, A."
        )
    return replace(question, options=items, right=orders.pop(), arranged=True)


def matching(question: Question, options: dict[int, str], key: SheetCell) -> Question:
    """Each option, or else each item of the key, is a pair. Raises `Unplayable`."""
    # Beside a key, options that look like pairs may be two lists in no order.
    candidates = _lists(key.text) if key.text else [[*options.values()]]
    for items in candidates:
        for mark in _BETWEEN_SIDES:
            if len(items) < 2 or any(item.count(mark) != 1 for item in items):
                continue
            left, right = zip(*(map(str.strip, item.split(mark)) for item in items), strict=True)
            if not all(map(_PAIRED_LABELS.fullmatch, left + right)):
                places = tuple(range(len(items)))
                return replace(question, options=right, prompts=left, right=places, arranged=True)
    raise Unplayable(
        "It is a matching, but its pairs are unclear. Give each pair as an option, such as "
        "“dog = chien”, and leave the key empty."
    )
