"""A game with its circumstances, and the log of its moves."""

from msgspec import Struct

from escape.rules.games.state import Game


class Record(Struct, frozen=True):
    """A game, with the who, where and when that the rules know nothing of."""

    id: int
    mode: str
    origin: str  # what the mode started it from; only that mode reads it
    owner: int | None  # None for a game that several people share
    server: int | None
    started_at: float
    touched_at: float
    turn: int
    nonce: int
    game: Game
    private: bool = False  # its player asked for that

    @property
    def stamp(self) -> str:
        """Names this turn. The nonce tells it from the same turn before a restored backup."""
        return f"{self.turn}.{self.nonce:x}"

    @property
    def seconds(self) -> float:
        """The time from the start to the latest move."""
        return self.touched_at - self.started_at


class LoggedMove(Struct, frozen=True):
    """A line of a game's move log."""

    player: int | None
    at: float
    scene: str  # or, at a question, that question's key
    action: str
    value: str
    slip: bool
