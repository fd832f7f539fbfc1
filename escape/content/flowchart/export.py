"""A room's flowchart, as Mermaid text or as a picture."""

import re
from collections.abc import Iterable

from escape.content.flowchart.graph import FILLS, BoxKind, chart_of
from escape.content.flowchart.layout import lay_out
from escape.content.flowchart.picture import paint
from escape.rules.rooms.model import Room

_BRACKETS = {
    BoxKind.START: ("((", "))"),
    BoxKind.DECISION: ("{", "}"),
    BoxKind.INPUT: ("[/", "/]"),
    BoxKind.RANDOM: ("{{", "}}"),
    BoxKind.DOOR: ("[[", "]]"),
    BoxKind.QUESTION: ("[/", "\\]"),
    BoxKind.PASSAGE: ("[", "]"),
    BoxKind.WIN: ("([", "])"),
    BoxKind.LOSE: ("[\\", "/]"),
    BoxKind.MISSING: (">", "]"),
    BoxKind.THING: ("(", ")"),
    BoxKind.CLUE: ("[(", ")]"),
    BoxKind.ITEM: ("[\\", "\\]"),
}
# Even between quotes, Mermaid acts on HTML, Markdown, icons, formulas and `direction TB`. So
# ASCII punctuation is escaped, but for the few marks that are harmless where they stand.
_UNSAFE = re.compile(
    r"""
    [^A-Za-z0-9 ,?!'=(._\-\x80-\U0010ffff]
    | (?<![0-9])\. | \.(?![0-9])
    | (?<![A-Za-z0-9])[_-] | [_-](?![A-Za-z0-9])
    | (?<=direction)[ ]
    """,
    re.VERBOSE,
)
# In a box, Mermaid 11 acts on `$$`, `\n` and icons even when escaped. An invisible mark parts them.
_STILL_UNSAFE = re.compile(r"(?<=\$)(?=\$)|(?<=\\)(?=n)|(?<=:)(?=fa-)")
_ENTITIES = {'"': "quot", "<": "lt", ">": "gt", "&": "amp"}


def picture(room: Room) -> bytes:
    """A PNG file. Raises `Refusal` if the room is too large to draw."""
    return paint(lay_out(chart_of(room)))


def mermaid(room: Room) -> str:
    """Mermaid source for a room of any size. Boxes go by number, as a scene may be named `end`."""
    chart = chart_of(room)
    lines = ["flowchart TD", f"    %% Room: {_escaped(chart.title)}"]
    for number, box in enumerate(chart.boxes):
        opening, closing = _BRACKETS[box.kind]
        lines.append(f"    n{number}{opening}{_quoted([box.name, *box.notes])}{closing}")
    for arrow in chart.arrows:
        label = f"|{_quoted(arrow.label)}|" if arrow.label else ""
        lines.append(f"    n{arrow.source} -->{label} n{arrow.target}")
    for kind, fill in FILLS.items():
        if members := [f"n{number}" for number, box in enumerate(chart.boxes) if box.kind is kind]:
            lines.append(f"    classDef {kind} fill:{fill},stroke:#333,color:#111")
            lines.append(f"    class {','.join(members)} {kind}")
    return "\n".join(lines) + "\n"


def _quoted(lines: Iterable[str]) -> str:
    return f'"{"<br>".join(map(_escaped, lines)) or " "}"'


def _escaped(text: str) -> str:
    text = _STILL_UNSAFE.sub("\u2060", text)
    return _UNSAFE.sub(lambda mark: f"#{_ENTITIES.get(mark[0], ord(mark[0]))};", text)
