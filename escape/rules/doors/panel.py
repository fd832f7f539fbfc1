"""A door's controls, where there are buttons and lists in place of a numbered menu."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct


class Gesture(StrEnum):
    """What a panel can do that no option of the menu does. Buttons carry these values."""

    PLACE = "place"
    UNDO = "undo"
    TRY = "try"
    RESTART = "restart"
    LEFT = "left"
    RIGHT = "right"
    OFFER = "offer"
    MARK = "mark"


class Touch(Struct, frozen=True):
    """A gesture, and the things that it is made with."""

    gesture: Gesture
    things: tuple[int, ...] = ()


UNDO, TRY, RESTART = Touch(Gesture.UNDO), Touch(Gesture.TRY), Touch(Gesture.RESTART)
Entry = int | str | Touch  # an option of the menu, typed text, or a touch


class Glow(StrEnum):
    """How a key stands out. Its label says as much."""

    PLAIN = auto()
    DIM = auto()
    BRIGHT = auto()


class PanelKey(NamedTuple):
    """Something to press."""

    label: str
    entry: int | Touch
    enabled: bool = True
    glow: Glow = Glow.PLAIN


class Picker(NamedTuple):
    """A list of numbered things. With `most`, any number up to that are chosen together."""

    label: str
    gesture: Gesture
    entries: tuple[tuple[int, str], ...]
    chosen: tuple[int, ...] = ()
    most: int | None = None

    def takes(self, touch: Touch) -> bool:
        """Whether a touch is a choice from this list."""
        things = set(touch.things)
        return (
            touch.gesture is self.gesture
            and len(things) == len(touch.things)
            and things <= dict(self.entries).keys()
            and (len(things) == 1 if self.most is None else len(things) <= self.most)
        )


class Panel(NamedTuple):
    """At most four rows, and the keys that go beside the game's own."""

    rows: tuple[tuple[PanelKey, ...] | Picker, ...]
    actions: tuple[PanelKey, ...] = ()

    def label_of(self, touch: Touch) -> str | None:
        """A touch in the words on the panel, or None if it cannot be made now."""
        for row in (*self.rows, self.actions):
            if not isinstance(row, Picker):
                if label := next((k.label for k in row if k.enabled and k.entry == touch), None):
                    return label
            elif row.takes(touch):
                return ", ".join(map(dict(row.entries).__getitem__, touch.things)) or "None"
        return None


def rows_of(keys: Sequence[PanelKey], across: int) -> tuple[tuple[PanelKey, ...], ...]:
    """Keys in rows of this length."""
    return tuple(tuple(keys[first : first + across]) for first in range(0, len(keys), across))
