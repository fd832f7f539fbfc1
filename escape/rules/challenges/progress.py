"""How far an attempt at a challenge has got. These shapes are saved."""

from msgspec import Struct

from escape.rules.games.marks import Mark


class RunningTotals(Struct, frozen=True, array_like=True):
    """What some marks come to under the present rulings. They add up, and can be taken away."""

    met: int = 0  # items
    points: int = 0  # but for the ending's, which depend on the rest
    questions: int = 0  # that count towards the pass mark
    credit: int = 0  # the sum of their percents
    endings: int = 0  # winning ones reached: none, or one

    def plus(self, other: "RunningTotals", times: int = 1) -> "RunningTotals":
        return RunningTotals(
            self.met + times * other.met,
            self.points + times * other.points,
            self.questions + times * other.questions,
            self.credit + times * other.credit,
            self.endings + times * other.endings,
        )


class Progress(Struct, frozen=True, omit_defaults=True):
    """What a game has come to, kept beside it so that a board need not read every game."""

    started_at: float
    moved_at: float
    arrived_at: float  # in the present scene
    where: str  # the key of an item, or else a scene
    marks: dict[str, Mark] = {}  # kept apart, and filled in only as far as a reader asks
    slips_here: int = 0
    finished: bool = False
    totals: RunningTotals | None = None  # the first release kept none, and its marks here


class Attempt(Struct, frozen=True):
    """A team's game. It is superseded once the teacher grants a retake."""

    game: int
    team: int
    superseded: bool
    progress: Progress
