"""A game with its circumstances, and the log of its moves."""

from msgspec import Struct

from escape.rules.games.state import Game
from escape.rules.rooms.origins import Origin


class Record(Struct, frozen=True):
    """A game, with the who, where and when that the rules know nothing of."""

    id: int
    mode: str
    owner: int | None  # None for a game that several people share
    server: int | None
    started_at: float
    touched_at: float
    turn: int
    nonce: int
    game: Game
    private: bool = False  # its player asked for that
    origin: Origin | None = None  # of a solo game
    event: int = 0  # the party or challenge that it belongs to
    day: int = 0  # of a daily
    pages: int = 0  # of its earlier questions, as it is saved

    @property
    def stamp(self) -> str:
        """Names this turn. The nonce tells it from the same turn before a restored backup."""
        return f"{self.turn}.{self.nonce:x}"

    @property
    def owners(self) -> tuple[int, ...]:
        """Its one owner, or nobody."""
        return () if self.owner is None else (self.owner,)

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


class Score(Struct, frozen=True):
    """Stars for a server's leaderboard. Each kind keeps its best of the day."""

    name: str
    daily: int = 0
    best: int = 0


class Result(Struct, frozen=True):
    """What a finished game counts as, for one of its players."""

    player: int
    mode: str
    day: int
    score: Score | None = None
