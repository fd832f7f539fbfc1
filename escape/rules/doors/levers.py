"""Pull the levers in the one order that fits the clues."""

import random
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import Struct

from escape.common.wording import capitalised, keycaps, series
from escape.rules.doors.line_up import LineUp
from escape.rules.doors.orderings import (
    Order,
    PlacingStep,
    Relation,
    Statement,
    deduce,
    fitting,
    ordinal,
    pin_down,
)
from escape.rules.doors.panel import TRY, UNDO, Gesture, Panel, Touch
from escape.rules.doors.puzzle import OPEN, State, Try

ICONS = {
    "Sun": "☀️",
    "Moon": "🌙",
    "Bell": "🔔",
    "Leaf": "🍃",
    "Crown": "👑",
    "Fish": "🐟",
    "Wave": "🌊",
    "Drum": "🥁",
    "Rose": "🌹",
}
MOST_ALIKE = 2  # clues with the same relation, so that an inscription is not a dull list
MOST_JOINS = 1  # "straight after" clues; a chain of them would spell out the order


class LeversLevel(NamedTuple):
    """What a size deals. No clue gives a lever's place outright."""

    levers: int
    clues: range
    at_once: int  # the most clues that the player ever has to weigh together
    relations: tuple[Relation, ...]


LEVELS = (
    LeversLevel(
        levers=4,
        clues=range(3, 4),
        at_once=1,
        relations=(
            *(Relation.BEFORE, Relation.STRAIGHT_AFTER) * 2,
            *(Relation.NOT_FIRST, Relation.NOT_LAST, Relation.NOT_AT_AN_END, Relation.AT_AN_END),
        ),
    ),
    LeversLevel(
        levers=5,
        clues=range(4, 6),
        at_once=2,
        relations=(
            *(Relation.BEFORE, Relation.STRAIGHT_AFTER) * 2,
            *(Relation.NOT_FIRST, Relation.NOT_LAST, Relation.NOT_AT_AN_END),
            *(Relation.NEXT_TO, Relation.NOT_NEXT_TO),
        ),
    ),
    LeversLevel(
        levers=6,
        clues=range(5, 7),
        at_once=2,
        relations=(
            *(Relation.BEFORE, Relation.STRAIGHT_AFTER, Relation.AT_AN_END, Relation.NOT_AT_AN_END),
            *(Relation.NEXT_TO, Relation.NOT_NEXT_TO, Relation.BETWEEN),
            *(Relation.ONE_BETWEEN, Relation.TWO_BETWEEN),
        ),
    ),
)


class LeversInscription(Struct, frozen=True, array_like=True):
    """The levers' names, and the clues about their order."""

    names: tuple[str, ...]
    clues: tuple[Statement, ...]


def _cite(clues: Sequence[int], verb: str) -> str:
    """`clue A puts`, `clues A and C put`."""
    letters = series(ascii_uppercase[clue] for clue in clues)
    return f"clue {letters} {verb}s" if len(clues) == 1 else f"clues {letters} {verb}"


def _sentence(words: str) -> str:
    return f"{capitalised(words)}."


class LeversDoor(LineUp[LeversInscription]):
    """A door with levers to pull in order. A wrong order's reply numbers a clue that it breaks."""

    kind = "levers"
    title = "The lever door"
    state_type = State[LeversInscription, Order, Order]
    budgets = (1, 1, 1)
    tries_recalled = 1
    is_pictured = False

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[LeversInscription, Order]:
        """Draw an order, and clues that lead to it step by step with none to spare."""
        level = LEVELS[size - 1]
        as_they_stand = order = tuple(range(level.levers))
        while order == as_they_stand:
            order = tuple(rng.sample(as_they_stand, level.levers))
        while True:
            clues = pin_down(rng, order, level.relations)
            relations = Counter(clue.relation for clue in clues)
            if (
                len(clues) in level.clues
                and max(relations.values()) <= MOST_ALIKE
                and relations[Relation.STRAIGHT_AFTER] <= MOST_JOINS
                and deduce(level.levers, clues, level.at_once)
            ):
                return LeversInscription(tuple(rng.sample(list(ICONS), level.levers)), clues), order

    @property
    def _names(self) -> tuple[str, ...]:
        return self.state.face.names

    def _ordinal(self, place: int) -> str:
        return ordinal(place, len(self._names))

    def givens(self) -> str:
        """The clues."""
        return "\n".join(
            f"{letter}: {clue.words(self._names, 'lever')}."
            for letter, clue in zip(ascii_uppercase, self.state.face.clues, strict=False)
        )

    def labels(self) -> Sequence[str]:
        """The levers, with the place of each that is down, then Undo and Start again."""
        places = {lever: f" ({self._ordinal(p)})" for p, lever in enumerate(self.state.draft)}
        levers = (f"{ICONS[name]} {name}{places.get(n, '')}" for n, name in enumerate(self._names))
        return (*levers, "Undo", "Start again")

    def panel(self) -> Panel:
        """The levers on two rows, to fit a phone."""
        return self._lining_up([f"{ICONS[name]} {name}" for name in self._names], first=0)

    def press(self, option: int) -> str:
        """Pull a lever, or lift some. Only the last pull is a move."""
        draft, lever = self.state.draft, option - 1
        if lever >= self.places() and not draft:
            return "No lever is down yet."
        if lever == self.places():
            return self.respond_to(UNDO)
        if lever > self.places():
            self.set_draft(())
            return "You push every lever back up."
        if lever in draft:
            return f"{self._names[lever]} is already down. Use Undo to go back."
        deed = self.respond_to(Touch(Gesture.PLACE, (lever,)))
        if len(self.state.draft) < self.places():
            return deed
        deed = self.respond_to(TRY)
        return deed if self.is_unlocked() else f"{deed} The levers spring back up."

    def places(self) -> int:
        """One for each lever."""
        return len(self._names)

    def placing(self, thing: int, place: int) -> str:
        """The lever pulled."""
        return f"You pull {self._names[thing]} {self._ordinal(place)}."

    def lifting(self, thing: int) -> str:
        """The lever pushed back."""
        return f"You push {self._names[thing]} back up."

    def trying(self, move: Order) -> str:
        """The whole order."""
        return f"You pull {self.name(move)}."

    def judge(self, move: Order) -> int:
        """The number of the first clue that the order breaks."""
        clues = enumerate(self.state.face.clues, 1)
        return next((number for number, clue in clues if not clue.holds(move)), OPEN)

    def picture(self) -> str:
        """The places in the order, and under each the lever that fills it."""
        order = self.state.tries[-1].move if self.is_unlocked() else self.state.draft
        icons = [ICONS[self._names[lever]] for lever in order]
        icons += ["❔"] * (len(self._names) - len(icons))
        return f"{' '.join(keycaps(n) for n in range(1, len(icons) + 1))}\n{' '.join(icons)}"

    def in_words(self) -> str:
        """The levers that are down."""
        draft = self.state.draft
        return f"Your order: {self.name(draft)}." if draft else ""

    def name(self, move: Order) -> str:
        """The levers in order."""
        return ", ".join(self._names[lever] for lever in move)

    def meaning(self, tried: Try[Order]) -> str:
        """The broken clue, beside what the player did with its levers."""
        clue = self.state.face.clues[tried.reply - 1]
        pulled = series(
            f"{self._names[lever]} {self._ordinal(place)}"
            for place, lever in enumerate(tried.move)
            if lever in clue.items
        )
        return f"Clue {ascii_uppercase[tried.reply - 1]} is broken by {pulled}."

    def log(self) -> list[str]:
        """Each order, with only the letter of the clue that it broke."""
        return [
            f"{self.name(tried.move)} broke clue {ascii_uppercase[tried.reply - 1]}."
            for tried in self.state.tries
        ]

    def moves_needed(self) -> int:
        """The clues always settle it."""
        return 1

    def best_move(self) -> Order:
        """The one order that fits."""
        return next(fitting(len(self._names), self.state.face.clues))

    def _steps(self) -> list[PlacingStep]:
        steps = deduce(len(self._names), self.state.face.clues, LEVELS[self.state.size - 1].at_once)
        assert steps
        return steps

    def _question(self, step: PlacingStep) -> str:
        if step.of_items:
            return f"Which lever can be {self._ordinal(step.place)}?"
        return f"Where can {self._names[step.item]} go?"

    def _placing(self, step: PlacingStep) -> str:
        return f"{self._names[step.item]} {self._ordinal(step.place)}"

    def _in_brief(self, step: PlacingStep) -> str:
        if step.is_direct(self.state.face.clues):
            return f"{_cite(step.grounds(), 'put')} {self._placing(step)}"
        name, place = self._names[step.item], self._ordinal(step.place)
        return f"{_cite(step.grounds(), 'leave')} only {name} to go {place}"

    def nudge(self) -> str:
        """Point at the clue that was broken or is about to be, and at where to begin."""
        step, draft = self._steps()[0], self.state.draft
        if len(step.grounds()) == 1:
            advice = f"Begin with clue {ascii_uppercase[step.grounds()[0]]}, and build round it."
        else:
            advice = f"{self._question(step)} Rule out the choices one by one."
        if self.best_move()[: len(draft)] != draft:
            return f"The levers that are down cannot lead to the answer. {advice}"
        if self.state.tries:
            broken = ascii_uppercase[self.state.tries[-1].reply - 1]
            return f"Your last order breaks clue {broken}, and every clue must hold. {advice}"
        return f"Work out the whole order before you pull. {advice}"

    def proven(self) -> str:
        """The first lever that can be placed, and what rules out its rivals."""
        step = self._steps()[0]
        if len(step.ruled_out) == 1:
            proof = _sentence(self._in_brief(step))
        else:
            rival = self._names.__getitem__ if step.of_items else self._ordinal
            eliminations = (
                _sentence(f"{_cite(clues, 'rule')} out {series(map(rival, rivals))}")
                for clues, rivals in step.ruled_out.items()
            )
            proof = (
                f"{self._question(step)} {' '.join(eliminations)} "
                f"That leaves {self._placing(step)}."
            )
        if self.state.tries and (last := self.state.tries[-1].move)[step.place] != step.item:
            return f"{proof} You had it {self._ordinal(last.index(step.item))}."
        return proof

    def reason(self, move: Order) -> str:
        """The steps that follow from the one in `proven`."""
        first, *rest = self._steps()
        (spare,) = set(move) - {step.item for step in (first, *rest)}
        return (
            f"With {self._placing(first)}, {'. Then '.join(map(self._in_brief, rest))}. "
            f"That leaves {self._names[spare]} {self._ordinal(move.index(spare))}."
        )

    def solution(self) -> str:
        """The order."""
        return f"The order was {self.name(self.state.secret)}."
