"""A stopped clock, and a note on how wrong it ran."""

import random
from collections.abc import Iterable

from escape.rules.chambers.figures import ClockFace, Figure
from escape.rules.chambers.riddle import Blanks, CodeKind, Deal, Dressing, Facts, Riddle

# In minutes. Every time that these lead to has three digits, on a 12-hour or a 24-hour clock.
SHOWN = range(2 * 60 + 30, 8 * 60 + 30, 5)
ERRORS = [sign * minutes for minutes in range(10, 75, 5) for sign in (1, -1)]  # ahead, or behind


def _written(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


class StoppedClock(Riddle):
    """The code is the true time."""

    kind, code, level, parts = "clock", CodeKind.DIGITS, 1, 2

    def deal(self, rng: random.Random, dressing: Dressing) -> Deal:
        return Deal(Facts(), (Facts((rng.choice(SHOWN),)), Facts((rng.choice(ERRORS),))))

    def codes(self, deal: Deal) -> set[str]:
        shown, error = (clue.numbers[0] for clue in deal.clues)
        return {_written(shown - error).replace(":", "")}

    def rivals(self, dressing: Dressing, deal: Deal, part: int) -> Iterable[Facts]:
        return (Facts((number,)) for number in (ERRORS if part else SHOWN))

    def clue_blanks(self, dressing: Dressing, part: int, facts: Facts) -> Blanks:
        (number,) = facts.numbers
        if part == 0:
            return {"shown": _written(number)}
        ahead, behind = self.words(dressing, "errors")
        return {"error": (ahead if number > 0 else behind).format(minutes=abs(number))}

    def figure(self, dressing: Dressing, part: int, facts: Facts) -> Figure | None:
        return None if part else ClockFace(*divmod(facts.numbers[0], 60))

    def working_blanks(self, dressing: Dressing, deal: Deal) -> Blanks:
        shown, error = (clue.numbers[0] for clue in deal.clues)
        ahead, behind = self.words(dressing, "corrections")
        correction = (ahead if error > 0 else behind).format(minutes=abs(error))
        return {"shown": _written(shown), "correction": correction, "time": _written(shown - error)}


RIDDLE = StoppedClock()
