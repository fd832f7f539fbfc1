"""What a game has earned item by item, for comparing one player with another."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from escape.rules.doors.vault import VaultDoor
from escape.rules.doors.visit import STARS_PER_DOOR
from escape.rules.games.state import Asked, Game, Outcome, question_key
from escape.rules.marking.verdicts import Answer, Verdict, tally

ENDING = "#ending"  # no scene's name has a # in it
_SAID_BY_THE_FIRST = ((Verdict.RIGHT,), (Verdict.WRONG,))


class Mark(Struct, frozen=True, omit_defaults=True):
    """How a player did at one door, one question or a story's ending."""

    solved: bool = False
    stars: int = 0
    slips: int = 0
    hints: int = 0
    first: Answer | None = None  # the first answer to a question
    answers: tuple[tuple[Answer, Verdict], ...] = ()  # all of them, unless the first says it all
    free_hints: int = 0
    share: int = 0  # percent, of an arrangement that was partly right

    @property
    def given(self) -> tuple[tuple[Answer, Verdict], ...]:
        """Each answer, with the key's verdict. The first release kept only the first."""
        if self.answers or self.first is None:
            return self.answers
        return ((self.first, Verdict.RIGHT if self.solved else Verdict.WRONG),)

    def with_verdicts(self, verdicts: Sequence[Verdict]) -> "Mark":
        """This mark of a question, with these verdicts on its answers."""
        answers = tuple(zip((answer for answer, _ in self.given), verdicts, strict=True))
        counted = tally(verdicts)
        solved = counted.is_right_first_time
        return replace(
            self,
            solved=solved,
            stars=STARS_PER_DOOR - self.hints + self.free_hints if solved else 0,
            slips=counted.slips,
            answers=() if tuple(verdicts) in _SAID_BY_THE_FIRST else answers,
        )


ESCAPED = Mark(solved=True, stars=STARS_PER_DOOR)


def question_mark(asked: Asked) -> Mark:
    """A question's mark by its key alone, so that a ruling can be undone."""
    first = next(filter(None, asked.tries), None)
    answers = tuple(zip(asked.tries, asked.by_key, strict=True))
    mark = Mark(False, 0, 0, asked.hints, first, answers, asked.free_hints, asked.share)
    return mark.with_verdicts(asked.by_key) if answers else mark


def item_key(game: Game) -> str | None:
    """The key of the door or question in front of the player."""
    if asked := game.asking:
        return asked.key
    if game.search and (latch := game.search.at_lock):
        return question_key(game.scene, latch.thing)
    return game.scene if game.visit else None


def marks(game: Game) -> dict[str, Mark]:
    """The items met so far. Only a first meeting counts, so going round a loop earns nothing."""
    found: dict[str, Mark] = {}
    for visit in game.visits:
        if isinstance(visit.door, VaultDoor):
            continue  # passing every question opens it too, so the ending stands for it
        mark = Mark(visit.door.is_unlocked(), visit.stars, len(visit.slips), visit.hints)
        found.setdefault(visit.scene, mark)
    for asked in game.asked:
        found.setdefault(asked.key, question_mark(asked))
    for search in game.searches:
        for latch in search.latches:
            if latch.is_open or latch.slips or latch.hints:  # a glance is not an attempt
                mark = Mark(
                    latch.is_open and not latch.passed, latch.stars, latch.slips, latch.hints
                )
                found.setdefault(question_key(search.scene, latch.thing), mark)
    if game.outcome is Outcome.WON and game.room.is_story:
        found[ENDING] = ESCAPED
    elif game.outcome is Outcome.LET_OUT:
        found[ENDING] = Mark()
    return found


def solved(game: Game) -> int:
    """The doors opened and the questions got right, at any try."""
    return game.opened + sum(asked.right for asked in game.asked)
