"""Line up five animals in the one order that fits everybody's clues."""

import random
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, permutations

from escape.common.wording import quote, series
from escape.rules.doors.orderings import Relation, Statement, fitting, ordinal
from escape.rules.doors.split.clues import Answers, Clue
from escape.rules.doors.split.lock import Answer, Face
from escape.rules.doors.split.typed import TypedSplitLock

# A parade has one animal of each initial. None is a vowel, so that no order spells a word.
ANIMALS = (
    {"Bear": "🐻", "Beaver": "🦫", "Badger": "🦡"},
    {"Horse": "🐴", "Hippo": "🦛", "Hedgehog": "🦔"},
    {"Lion": "🦁", "Llama": "🦙", "Lizard": "🦎"},
    {"Rabbit": "🐰", "Rhino": "🦏", "Rat": "🐀"},
    {"Tiger": "🐯", "Turtle": "🐢", "Turkey": "🦃"},
)
ICONS = {name: icon for group in ANIMALS for name, icon in group.items()}
LENGTH = len(ANIMALS)
_OF_ONE = (Relation.NOT_FIRST, Relation.NOT_LAST, Relation.AT_AN_END, Relation.NOT_AT_AN_END)
_ONE_WAY = (Relation.BEFORE, Relation.STRAIGHT_AFTER)
_EITHER_WAY = (Relation.NEXT_TO, Relation.NOT_NEXT_TO, Relation.ONE_BETWEEN, Relation.TWO_BETWEEN)


def _statement(clue: Clue) -> Statement:
    return Statement(Relation(clue.rule), clue.about)


@cache
def _bits() -> dict[Answer, Answers]:
    return {order: 1 << bit for bit, order in enumerate(OrderLock.answers())}


@cache
def _sayable() -> list[Clue]:
    animals = range(LENGTH)
    return [
        *(Clue(rule.value, (animal,)) for rule in _OF_ONE for animal in animals),
        *(Clue(rule.value, pair) for rule in _ONE_WAY for pair in permutations(animals, 2)),
        *(Clue(rule.value, pair) for rule in _EITHER_WAY for pair in combinations(animals, 2)),
    ]


class OrderLock(TypedSplitLock):
    """A lock that opens to an order of five animals, typed as initials or as names."""

    kind = "split-order"
    title = "The animal parade"
    fewest_alone = 12

    @classmethod
    @cache
    def answers(cls) -> Sequence[Answer]:
        """Every order."""
        return tuple(permutations(range(LENGTH)))

    @classmethod
    def draw_scene(cls, rng: random.Random) -> Face:
        """Five animals, listed alphabetically."""
        return Face(names=tuple(rng.choice(list(group)) for group in ANIMALS))

    @classmethod
    def sayable(cls, scene: Face) -> Iterable[Clue]:
        """Statements about one animal or two. None gives a place outright."""
        return _sayable()

    @classmethod
    @lru_cache(maxsize=256)
    def allowed_by(cls, clue: Clue) -> Answers:
        """The orders that fit."""
        return sum(map(_bits().__getitem__, fitting(LENGTH, [_statement(clue)])))

    @property
    def _names(self) -> tuple[str, ...]:
        return self.state.face.names

    def words(self, clue: Clue) -> str:
        """The statement, with the animals' names."""
        return f"{_statement(clue).words(self._names, 'animal')}."

    def finding(self, part: int, value: int) -> str:
        """An animal in its place."""
        return f"{self._names[value]} is {ordinal(part, LENGTH)}"

    def picture(self) -> str:
        """The animals, in their order once it is found."""
        order = self.state.tries[-1].move if self.is_unlocked() else range(LENGTH)
        icons = " ".join(ICONS[self._names[animal]] for animal in order)
        return f"{icons}\n{self.name(tuple(order))}"

    def name(self, move: Answer) -> str:
        """The animals in order."""
        return ", ".join(self._names[animal] for animal in move)

    def inputs(self, move: Answer) -> Sequence[str]:
        """The initials."""
        return ("".join(self._names[animal][0] for animal in move),)

    def wanted(self) -> str:
        """The initials."""
        return f"The letters {' '.join(name[0] for name in self._names)} in the right order"

    def read(self, pieces: Sequence[str], typed: str) -> Answer:
        """Each animal once, by its name or its initial."""
        names = {name.lower(): animal for animal, name in enumerate(self._names)}
        initials = {name[0]: animal for name, animal in names.items()}
        order = []
        for piece in pieces:
            if piece in names:
                order.append(names[piece])
            elif set(piece) <= set(initials):
                order += [initials[letter] for letter in piece]
            elif piece not in ("and", "then"):
                raise self.bad_input(f"{quote(piece)} does not match these animals or initials.")
        if repeated := [name for n, name in enumerate(self._names) if order.count(n) > 1]:
            raise self.bad_input(f"{quote(typed)} has {series(repeated)} more than once.")
        if missing := [name for n, name in enumerate(self._names) if n not in order]:
            raise self.bad_input(f"{quote(typed)} leaves out {series(missing)}.")
        return tuple(order)
