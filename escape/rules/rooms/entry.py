"""Rooms by name, as a server lists them."""

import re
import unicodedata

from msgspec import Struct

from escape.rules.rooms.origins import Story


class Entry(Struct, frozen=True):
    """A room under a name."""

    name: str
    title: str
    author: int | None  # None for a room that ships with the bot
    published: bool
    room_id: str

    @property
    def origin(self) -> Story:
        """What asks for this room."""
        return Story(self.name, draft=not self.published)

    @property
    def caption(self) -> str:
        """How the room is listed."""
        return f"{self.name}: {self.title}{'' if self.published else ' (draft)'}"


def name_from(text: str) -> str:
    """A room's name: `Week 3 (final)` gives `week-3-final`. A letter keeps its marks."""
    # Lowering a Turkish İ leaves its dot behind as a mark.
    lowered = unicodedata.normalize("NFC", text).lower().replace("i\u0307", "i")
    kept, is_on_letter = [], False
    for character in lowered:
        if is_on_letter and unicodedata.category(character) in ("Mn", "Mc"):
            if "VARIATION SELECTOR" not in unicodedata.name(character, ""):
                kept.append(character)
        else:
            kept.append(character if character.isalnum() else " ")
            is_on_letter = character.isalpha()
    return "-".join("".join(kept).split())


def unmarked_name_from(text: str) -> str:
    """The name that a room may be stored under from when every mark broke a word."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).lower()))
