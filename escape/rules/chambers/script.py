"""The words of a chamber that somebody wrote. They are saved with its plan."""

from msgspec import Struct

from escape.rules.chambers.figures import ClockFace, Grid
from escape.rules.illustration import Illustration


class WrittenThing(Struct, frozen=True, omit_defaults=True):
    """A thing's words, and those of its lock."""

    name: str  # on its button
    called: str  # in a sentence
    look: str
    drawing: str = ""  # one of its setting's
    picture: Illustration | None = None
    opens: str = ""
    appears: str = ""
    inscription: str = ""  # what its lock shows
    hints: tuple[str, ...] = ()
    explanation: str = ""


class WrittenItem(Struct, frozen=True):
    """An item's words."""

    name: str
    called: str
    emoji: str
    found: str  # on taking it or, if it is made, on making it


class WrittenClue(Struct, frozen=True, omit_defaults=True):
    """Something seen. It stays in the notebook until every lock that needs it is open."""

    name: str  # which only its author sees
    text: str
    locks: tuple[int, ...]
    figure: ClockFace | Grid | None = None
    picture: Illustration | None = None


class Script(Struct, frozen=True, omit_defaults=True):
    """Things are in the plan's order, and a `ClueRef`'s part is a place among the clues."""

    title: str
    things: tuple[WrittenThing, ...]
    clues: tuple[WrittenClue, ...] = ()
    items: dict[str, WrittenItem] = {}

    @property
    def illustrations(self) -> list[Illustration]:
        """The pictures that its author brought."""
        pictures = [thing.picture for thing in self.things] + [clue.picture for clue in self.clues]
        return [picture for picture in pictures if picture]


def in_words(text: str, picture: Illustration | None) -> str:
    """A text, followed by what its picture shows for those who play without pictures."""
    described = f"🖼️ {picture.alt}" if picture and picture.alt else ""
    return "\n".join(filter(None, (text, described)))
