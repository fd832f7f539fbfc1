"""Find a hidden row of fruit from how many are in place and how many are misplaced."""

import random
from collections.abc import Iterator, Sequence

from escape.common.wording import count, series
from escape.rules.doors.line_up import LineUp
from escape.rules.doors.panel import TRY, UNDO, Panel
from escape.rules.doors.peg_search import PegRow, PegSearch, Score, score, search
from escape.rules.doors.puzzle import OPEN, State, Try

ICONS = dict(enumerate("🍎🍌🍇🍉🍒🍍", 1))
NAMES = dict(enumerate(("apple", "banana", "grapes", "melon", "cherries", "pineapple"), 1))
PLACES = ("first", "middle", "last")
LENGTH = len(PLACES)
CHOICES = (4, 5, 6)  # the fruits on offer, for each size


def _reply(given: Score) -> int:
    in_place, misplaced = given
    return OPEN if in_place == LENGTH else 1 + 10 * in_place + misplaced


def _score_of(tried: Try[PegRow]) -> Score:
    return divmod(tried.reply - 1, 10)


def _icons(fruits: Sequence[int], last: str = "and") -> str:
    return series((f"{ICONS[fruit]} {NAMES[fruit]}" for fruit in fruits), last)


def _names(fruits: Sequence[int]) -> str:
    return ", ".join(NAMES[fruit] for fruit in fruits)


class PegDoor(LineUp[int]):
    """A hidden row of three different fruits. The face is the number of fruits on offer."""

    kind = "pegs"
    title = "The fruit lock"
    state_type = State[int, PegRow, PegRow]
    # The longest that guessing rows which fit every clue can take. The solver may need fewer.
    budgets = (4, 5, 6)
    log_heading = "Your rows → fruits in place and misplaced"

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[int, PegRow]:
        """Draw the row."""
        choices = CHOICES[size - 1]
        return choices, tuple(rng.sample(range(1, choices + 1), LENGTH))

    @property
    def _fruits(self) -> range:
        return range(1, self.state.face + 1)

    @property
    def _undo(self) -> int:
        return self.state.face + 1

    def labels(self) -> Sequence[str]:
        """The fruits, and Undo."""
        return [*(f"{ICONS[fruit]} {NAMES[fruit].title()}" for fruit in self._fruits), "Undo"]

    def panel(self) -> Panel:
        """Two rows of fruit, narrow enough for a phone."""
        return self._lining_up(self.labels()[:-1], first=1)

    def press(self, option: int) -> str:
        """Add a fruit or take one back. The last fruit of a row makes the guess."""
        draft = self.state.draft
        if option == self._undo:
            if not draft:
                return "There is nothing to take back. Press a fruit to start a row."
            return self.respond_to(UNDO)
        if option in draft:
            return f"You have already used the {NAMES[option]}. Choose a different fruit."
        row = (*draft[: LENGTH - 1], option)
        self.set_draft(row)
        if len(row) == LENGTH:
            return self.respond_to(TRY)
        return f"You place the {NAMES[option]}. Now choose the {PLACES[len(row)]} fruit."

    def places(self) -> int:
        """Always three."""
        return LENGTH

    def placing(self, thing: int, place: int) -> str:
        """The fruit put down."""
        return f"You place the {NAMES[thing]}."

    def lifting(self, thing: int) -> str:
        """The fruit taken back."""
        return f"You take back the {NAMES[thing]}."

    def trying(self, move: PegRow) -> str:
        """The row tried."""
        return f"You try {self.name(move)}."

    def judge(self, move: PegRow) -> int:
        """Score a guess."""
        return _reply(score(move, self.state.secret))

    def picture(self) -> str:
        """The row that is being built, or the one that opened the door."""
        row = self.state.tries[-1].move if self.is_unlocked() else self.state.draft
        return " ".join([ICONS[fruit] for fruit in row] + ["❔"] * (LENGTH - len(row)))

    def in_words(self) -> str:
        """The row so far."""
        draft = self.state.draft
        return f"Your row: {_names(draft)}." if draft else ""

    def name(self, move: PegRow) -> str:
        """The row in emoji, so that guesses line up under each other, and then in words."""
        return f"{''.join(ICONS[fruit] for fruit in move)} {_names(move)}"

    def log(self) -> list[str]:
        """The counts in brief, to fit beside the names."""
        return [
            "{} → {} and {}".format(self.name(tried.move), *_score_of(tried))
            for tried in self.state.tries
        ]

    def meaning(self, tried: Try[PegRow]) -> str:
        """Both counts, always in the same order."""
        in_place, misplaced = _score_of(tried)
        return f"{in_place} in place, {misplaced} misplaced."

    @property
    def _search(self) -> PegSearch:
        return search(LENGTH, self.state.face)

    def _cases(self) -> int:
        return self._search.fitting((tried.move, _score_of(tried)) for tried in self.state.tries)

    def moves_needed(self) -> int:
        """The depth of the shallowest plan that covers every row still possible."""
        return self._search.plan(self._cases())[0]

    def best_move(self) -> PegRow:
        """The first guess of that plan, and one that may be right if any such will do."""
        return self._search.plan(self._cases())[1]

    def _clue_ignored(self) -> Try[PegRow] | None:
        """An earlier try by whose counts the latest row could not be the answer."""
        *earlier, last = self.state.tries
        return next((t for t in earlier if score(t.move, last.move) != _score_of(t)), None)

    def kind_of_slip(self) -> str:
        """Whether the row could have been right."""
        return "ruled_out" if self._clue_ignored() else "weak"

    def nudge(self) -> str:
        """Point at a clue that the last guess ignored, or at how to read the clues."""
        if not self.state.tries:
            return "Any row will do to begin with. After that, try rows that fit all your clues."
        if tried := self._clue_ignored():
            return (
                f"Your last row could not be the answer, because {self.name(tried.move)} "
                f"scored {self.meaning(tried)}"
            )
        if len(self.state.tries) == 1:
            return (
                "Add the two numbers in your clue: that many of those fruits belong in the row. "
                "Keep that many, and move only as many as were misplaced."
            )
        return (
            "Think of a row and pretend that it is the answer. Would each of your guesses have "
            "scored what it did? If so, it is worth trying."
        )

    def proven(self) -> str:
        """How many rows are left, which fruits are in or out, and the best-known place."""
        rows = self._search.listed(self._cases())
        if not self.state.tries:
            return f"There are no clues yet, so any of {len(rows)} rows could be the answer."
        left = "Only 1 row fits" if len(rows) == 1 else f"{len(rows)} rows fit"
        return " ".join([f"{left} every clue.", *self._facts(rows)])

    def _facts(self, rows: Sequence[PegRow]) -> Iterator[str]:
        present = [fruit for fruit in self._fruits if all(fruit in row for row in rows)]
        absent = [fruit for fruit in self._fruits if all(fruit not in row for row in rows)]
        if present:
            yield f"The row must have {_icons(present)}."
        if absent:
            yield f"It cannot have {_icons(absent, 'or')}."
        if not present and not absent:
            last = self.state.tries[-1]
            yield f"The row has exactly {sum(_score_of(last))} of {_icons(last.move)}."
        # Only one place is told, so that the player always has something left to work out.
        columns = [sorted(set(column)) for column in zip(*rows, strict=True)]
        place, fruits = min(zip(PLACES, columns, strict=True), key=lambda pair: len(pair[1]))
        if len(fruits) < self.state.face - len(absent):
            yield f"The {place} fruit is {_icons(fruits, 'or')}."

    def reason(self, move: PegRow) -> str:
        """Whether the row may be right, and how much it leaves if it is not."""
        if not self.state.tries:
            return "With no clues yet, every row tells you as much as any other."
        cases = self._cases()
        rows = self._search.listed(cases)
        if rows == [move]:
            return "It is the only row that fits every clue."
        left = f"at most {count(self._search.most_left(cases, move), 'row')} of the {len(rows)}"
        if move in rows:
            return f"It fits every clue, so it may be right. If not, its score leaves {left}."
        return f"It cannot be the answer, but it is a sharp test: its score leaves {left}."

    def solution(self) -> str:
        """The row."""
        row = self.state.secret
        return f"The row was {' '.join(ICONS[fruit] for fruit in row)}: {_names(row)}."
