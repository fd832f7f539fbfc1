"""What every scenario is given, and what it gives back."""

import tempfile
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from .process import LongestTurn
from .stock import SchoolClass


@dataclass(frozen=True)
class Sizes:
    """How much of everything there is."""

    runs: int = 3
    presses: int = 600  # in each run
    players: int = 100  # who share those presses
    short_quiz: int = 20
    long_quiz: int = 500
    report_quiz: int = 200
    students: int = 500
    played: int = 4  # students whose earlier answers are really played, for the rest to copy
    open_challenges: int = 100
    usual_class: int = 30
    rush: int = 400  # in each of three challenges
    picture_rush: int = 300
    uploads: int = 6
    scores: int = 100_000
    leaderboard_presses: int = 30
    locked_presses: int = 100
    live_games: int = 2000
    drawn_games: int = 10
    pictures: bool = True
    settling: float = 3.0  # idle seconds before presses are timed, so that the first cards are out


QUICK = Sizes(
    runs=1,
    presses=100,
    players=20,
    long_quiz=60,
    report_quiz=20,
    students=30,
    played=2,
    open_challenges=10,
    usual_class=5,
    rush=20,
    picture_rush=20,
    uploads=3,
    scores=2000,
    leaderboard_presses=10,
    locked_presses=10,
    live_games=100,
    drawn_games=1,
    pictures=False,
    settling=0,
)


@dataclass
class Bench:
    """One run of the benchmark."""

    sizes: Sizes
    scratch: Path
    large_class: tuple[Path, SchoolClass] | None = field(default=None, init=False)

    def launch_options(self, *, has_chambers: bool) -> list[str]:
        """Warming up takes seconds, and only chambers gain by it."""
        if not self.sizes.pictures:
            return []
        return ["--pictures", "--warm"] if has_chambers else ["--pictures"]

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))


class Figures(NamedTuple):
    """A row of the table."""

    size: str
    result: str
    longest: LongestTurn


Scenario = Callable[[Bench], Awaitable[Figures]]


def span(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"
