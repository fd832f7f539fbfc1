"""What is drawn for a question, a scene or a clue, as plain data."""

from msgspec import Struct


class PlateEntry(Struct, frozen=True, array_like=True):
    """An option or an item, under the label that its button has."""

    label: str
    text: str = ""
    picture: str = ""  # an id


class Plate(Struct, frozen=True, tag="plate"):
    """An author's pictures and maths, set out as one picture. Its texts may hold TeX."""

    text: str = ""
    pictures: tuple[str, ...] = ()  # ids
    entries: tuple[PlateEntry, ...] = ()
