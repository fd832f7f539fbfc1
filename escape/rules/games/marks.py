"""What a game has earned item by item, for comparing one player with another."""

from collections.abc import Sequence
from itertools import compress, count
from operator import is_not

from msgspec import Struct
from msgspec.structs import replace

from escape.rules.doors.vault import VaultDoor
from escape.rules.doors.visit import STARS_PER_DOOR
from escape.rules.games.state import Asked, Game, Outcome, question_key
from escape.rules.marking.verdicts import Answer, Verdict, tally

ENDING = "#ending"  # no scene's name has a # in it
RECENT = 32  # questions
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
        counted = tally(tuple(verdicts))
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
    first_met = {asked.key: asked for asked in reversed(game.asked)}
    return {key: question_mark(first_met[key]) for key in reversed(first_met)} | _other_marks(game)


def changed_marks(before: Game, after: Game) -> dict[str, Mark]:
    """Those of `marks(after)` that a move may have changed, without going through the rest."""
    found = {}
    for place in changed_places(before, after):
        asked = after.asked[place]
        alike = (
            one for one in after.asked if one.index == asked.index and one.scene == asked.scene
        )
        if after.room.is_straight or next(alike) is asked:
            found[asked.key] = question_mark(asked)
    if before.visits is after.visits and before.searches is after.searches and not after.outcome:
        return found
    earlier = _other_marks(before)
    return found | {
        key: mark for key, mark in _other_marks(after).items() if earlier.get(key) != mark
    }


def changed_places(before: Game, after: Game) -> list[int]:
    """The places in `Game.asked` where a move has put something new."""
    if before.asked is after.asked:
        return []
    # Only a ruling reaches far back, and whole tuples are compared much faster than their items.
    start = max(0, len(before.asked) - RECENT)
    if (before.is_ruled or after.is_ruled) and before.asked[:start] != after.asked[:start]:
        start = 0
    differing = compress(count(start), map(is_not, before.asked[start:], after.asked[start:]))
    return [*differing, *range(len(before.asked), len(after.asked))]


def has_slipped(before: Game, after: Game) -> bool:
    """Whether a move was a slip."""
    if not (places := changed_places(before, after)):
        return after.slips_at_locks > before.slips_at_locks
    earlier = sum([before.asked[place].slips for place in places if place < len(before.asked)])
    at_questions = sum([after.asked[place].slips for place in places]) - earlier
    return at_questions + after.slips_at_locks > before.slips_at_locks


def _other_marks(game: Game) -> dict[str, Mark]:
    found: dict[str, Mark] = {}
    for visit in game.visits:
        if isinstance(visit.door, VaultDoor):
            continue  # passing every question opens it too, so the ending stands for it
        mark = Mark(visit.door.is_unlocked(), visit.stars, len(visit.slips), visit.hints)
        found.setdefault(visit.scene, mark)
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
    """The doors opened and the questions got right, at any try, each counted once."""
    if not game.room.may_repeat:
        return game.opened + sum(asked.right for asked in game.asked)
    keys = {visit.scene for visit in game.visits if visit.door.is_unlocked()}
    keys.update(asked.key for asked in game.asked if asked.right)
    for search in game.searches:
        keys.update(question_key(search.scene, one.thing) for one in search.latches if one.is_open)
    return len(keys)
