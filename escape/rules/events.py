"""The life of a party or a challenge."""

from enum import StrEnum


class Phase(StrEnum):
    """The values are saved, so they never change."""

    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"
