"""Pieces that the screens of a game share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from escape.rules.games.state import STARS_PER_DOOR
from escape.rules.rooms.prose import parts
from escape.screens.controls import Button, ControlRow, Verb
from escape.screens.model import Block, Prompt, Role, text

TYPE_AN_ANSWER = Button("Type an answer", Verb.TYPE)


class Stage(NamedTuple):
    """What a scene puts on the screen, inside the frame that every scene has."""

    title: str
    blocks: Sequence[Block]
    rows: Sequence[ControlRow]
    prompt: Prompt | None = None
    controls: Sequence[Button] = ()  # beside Hint and Give up


def star_marks(stars: int) -> str:
    """A door's stars out of three."""
    return "★" * stars + "☆" * (STARS_PER_DOOR - stars)


def prose(*texts: str, role: Role = Role.TEXT) -> Iterator[Block]:
    """An author's texts as paragraphs and blocks of code."""
    for written in texts:
        for part, is_code in parts(written):
            yield text(part, role=Role.CODE if is_code else role)
