"""Type the one code of three digits that fits everybody's clues."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, permutations, product
from typing import NamedTuple

from escape.common.wording import count, keycaps, quote
from escape.rules.doors.split.clues import Answers, Clue
from escape.rules.doors.split.lock import Answer, Face
from escape.rules.doors.split.typed import TypedSplitLock

KEYS = range(1, 10)
PLACES = ("first", "middle", "last")

_ONE = ((0,), (1,), (2,))
_PAIR = tuple(combinations(range(3), 2))
_EITHER_WAY = tuple(permutations(range(3), 2))
_ALL = ((0, 1, 2),)


class _DigitRule(NamedTuple):
    wording: str
    test: Callable[..., bool]  # takes the clue's number, then the digit in each of its places
    places: Sequence[tuple[int, ...]]
    numbers: Sequence[int] = (0,)


# The keys are saved in clues, so they never change.
_RULES = {
    "odd": _DigitRule("The {0} digit is odd", lambda _, a: a % 2 == 1, _ONE),
    "even": _DigitRule("The {0} digit is even", lambda _, a: a % 2 == 0, _ONE),
    "thirds": _DigitRule("The {0} digit is 3, 6 or 9", lambda _, a: a % 3 == 0, _ONE),
    "over": _DigitRule("The {0} digit is more than {n}", lambda n, a: a > n, _ONE, range(2, 7)),
    "under": _DigitRule("The {0} digit is less than {n}", lambda n, a: a < n, _ONE, range(4, 9)),
    "not": _DigitRule("The {0} digit is not {n}", lambda n, a: a != n, _ONE, KEYS),
    "bigger": _DigitRule(
        "The {0} digit is bigger than the {1}", lambda _, a, b: a > b, _EITHER_WAY
    ),
    "same": _DigitRule("The {0} and {1} digits are the same", lambda _, a, b: a == b, _PAIR),
    "double": _DigitRule("The {0} digit is twice the {1}", lambda _, a, b: a == 2 * b, _EITHER_WAY),
    "more-by": _DigitRule(
        "The {0} digit is the {1} digit plus {n}",
        lambda n, a, b: a == b + n,
        _EITHER_WAY,
        range(1, 5),
    ),
    "sum": _DigitRule(
        "The {0} and {1} digits add up to {n}", lambda n, a, b: a + b == n, _PAIR, range(5, 16)
    ),
    "total": _DigitRule(
        "The three digits add up to {n}", lambda n, a, b, c: a + b + c == n, _ALL, range(9, 22)
    ),
    "has": _DigitRule("At least one digit is {n}", lambda n, *digits: n in digits, _ALL, KEYS),
    "lacks": _DigitRule(
        "None of the digits is {n}", lambda n, *digits: n not in digits, _ALL, KEYS
    ),
    "different": _DigitRule(
        "All three digits are different", lambda _, a, b, c: a != b != c != a, _ALL
    ),
}


@cache
def _sayable() -> list[Clue]:
    return [
        Clue(key, places, number)
        for key, rule in _RULES.items()
        for places, number in product(rule.places, rule.numbers)
    ]


class KeypadLock(TypedSplitLock):
    """A lock that opens to a code of three digits."""

    kind = "split-keypad"
    title = "The shared code"
    fewest_alone = 20

    @classmethod
    @cache
    def answers(cls) -> Sequence[Answer]:
        """Every code."""
        return tuple(product(KEYS, repeat=len(PLACES)))

    @classmethod
    def sayable(cls, scene: Face) -> Iterable[Clue]:
        """Facts that take no more than small sums. None gives a digit outright."""
        return _sayable()

    @classmethod
    @lru_cache(maxsize=512)
    def allowed_by(cls, clue: Clue) -> Answers:
        """The codes that fit, found from only the digits that the clue mentions."""
        test, allowed = _RULES[clue.rule].test, 0
        for digits in product(KEYS, repeat=len(clue.about)):
            if test(clue.number, *digits):
                codes = -1
                for place, digit in zip(clue.about, digits, strict=True):
                    codes &= cls.having(place, digit)
                allowed |= codes
        return allowed

    def words(self, clue: Clue) -> str:
        """The fact, with its places named so that they cannot be mistaken for digits."""
        places = (PLACES[place] for place in clue.about)
        return f"{_RULES[clue.rule].wording.format(*places, n=clue.number)}."

    def finding(self, part: int, value: int) -> str:
        """A digit in its place."""
        return f"the {PLACES[part]} digit is {value}"

    def picture(self) -> str:
        """The display, which shows the code once it is found."""
        if self.is_unlocked():
            return f"🔓 {' '.join(map(keycaps, self.state.tries[-1].move))}"
        return "🔒 ❔ ❔ ❔"

    def name(self, move: Answer) -> str:
        """The digits."""
        return "".join(map(str, move))

    def inputs(self, move: Answer) -> Sequence[str]:
        """A code is typed as it is named."""
        return (self.name(move),)

    def wanted(self) -> str:
        """A code."""
        return "Three digits, each from 1 to 9"

    def read(self, pieces: Sequence[str], typed: str) -> Answer:
        """Three keys that the keypad has."""
        digits = "".join(pieces)
        if not (digits.isascii() and digits.isdigit()):
            raise self.bad_input(f"{quote(typed)} has something other than digits.")
        if len(digits) != len(PLACES):
            raise self.bad_input(f"{quote(typed)} has {count(len(digits), 'digit')}.")
        if "0" in digits:
            raise self.bad_input("This keypad has no 0.")
        return tuple(map(int, digits))
