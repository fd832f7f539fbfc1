"""What a player has to show for their games: personal bests, and the endings that they found."""

from collections.abc import Set
from typing import Literal, NamedTuple

from escape.rules.rooms.model import Room

Kind = Literal["doors", "chambers"]


class Best(NamedTuple):
    """The most stars and the quickest escape at one difficulty, which may be from two games."""

    kind: Kind
    difficulty: str
    stars: int
    possible: int
    seconds: float | None


class StoryRecord(NamedTuple):
    """What a player has done in a story, as far as it holds for the story's present version."""

    id: int
    name: str
    server: int | None  # None for one that ships with the bot
    room: Room
    found: Set[str]  # its endings, by scene
    stars: int
    possible: int  # 0 without an escape that had stars to earn


class Feats(NamedTuple):
    """What one finished game means for its player."""

    most_stars: bool = False  # it beat an earlier game, and has not been beaten
    quickest: bool = False
    is_new: bool = False  # it was the first to find its ending
    found: int = 0  # 0 unless its own ending is among them
    endings: int = 0


def kind_of(room: Room) -> Kind | None:
    """What a room's bests are kept under, if it was dealt at a difficulty."""
    if room.difficulty in (None, "guess"):
        return None
    return "doors" if room.is_run else "chambers"
