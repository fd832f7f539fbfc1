"""What every split lock does: deal a hand to each player, and take one answer at a time."""

import random
import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from escape.answers import LONGEST_ANSWER, word_key
from escape.doors.puzzle import OPEN, Puzzle, State, TextPuzzle, Try, numbered
from escape.doors.split.clues import (
    CLUES_EACH,
    Answers,
    Clue,
    Hands,
    Step,
    allowed_by_all,
    draw_hands,
    reason_out,
)
from escape.errors import BadInput
from escape.secret_number import require_int
from escape.wording import series

Answer = tuple[int, ...]  # a value for each part: the digits, an order, or a row and a column

WRONG = 1
_DRAWS_PER_ANSWER = 8  # so that answers with few good sets of clues still get their turn
_SEPARATORS = re.compile(r"""[\s,.;/>→'"-]+""")


class Face(Struct, frozen=True, omit_defaults=True):
    """What the party knows between them. Only the hands are private."""

    names: tuple[str, ...] = ()  # the things that clues mention
    spots: tuple[int, ...] = ()  # where each stands, on a lock that has a map
    hands: Hands = ()


class SplitLock(Puzzle[Face, Answer, Answer]):
    """A lock whose size is the number of players, each of whom holds some of its clues.

    `hand` is for one player. `proven`, `best_move`, `reason` and `solution` give the game away,
    so they are for afterwards. All else that it shows is public.
    """

    state_type = State[Face, Answer, Answer]
    rules: ClassVar[str]  # follows the description
    fewest_alone: ClassVar[int]  # the answers that any one hand must leave open
    at_once: ClassVar[int] = 3  # the most clues that the party ever has to weigh together

    # The rules of a kind

    @classmethod
    @abstractmethod
    def answers(cls) -> Sequence[Answer]:
        """All that can be tried, in the order of their bits in `Answers`."""

    @classmethod
    def draw_scene(cls, rng: random.Random) -> Face:
        """The public part of a face."""
        return Face()

    @classmethod
    @abstractmethod
    def sayable(cls, scene: Face) -> Iterable[Clue]:
        """Every clue, true or false, that could be given about this scene."""

    @classmethod
    @abstractmethod
    def allowed_by(cls, clue: Clue) -> Answers:
        """The answers of which a clue is true."""

    @abstractmethod
    def words(self, clue: Clue) -> str:
        """A clue as a sentence that makes sense on its own."""

    @abstractmethod
    def finding(self, part: int, value: int) -> str:
        """One part of an answer, to follow "shows that"."""

    # Dealing

    @classmethod
    def sizes(cls) -> range:
        """The numbers of players."""
        return range(min(CLUES_EACH), max(CLUES_EACH) + 1)

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[Face, Answer]:
        """Draw an answer, and hands that lead to it step by step with none to spare."""
        while True:
            index = rng.randrange(len(cls.answers()))
            answer, scene = cls.answers()[index], cls.draw_scene(rng)
            true_clues = {
                clue: allows
                for clue in cls.sayable(scene)
                if (allows := cls.allowed_by(clue)) >> index & 1
            }
            for _ in range(_DRAWS_PER_ANSWER):
                for hands in draw_hands(rng, cls._everything(), true_clues, size):
                    alone = min(cls._fitting(hand).bit_count() for hand in hands)
                    if alone >= cls.fewest_alone and cls._steps(_pooled(hands), answer):
                        return replace(scene, hands=hands), answer

    @classmethod
    def _everything(cls) -> Answers:
        return (1 << len(cls.answers())) - 1

    @classmethod
    def _fitting(cls, clues: Iterable[Clue]) -> Answers:
        return allowed_by_all(cls._everything(), map(cls.allowed_by, clues))

    @classmethod
    @cache
    def having(cls, part: int, value: int) -> Answers:
        """The answers with this value in this part."""
        return sum(1 << bit for bit, answer in enumerate(cls.answers()) if answer[part] == value)

    @classmethod
    def _steps(cls, clues: Sequence[Clue], answer: Answer) -> list[Step] | None:
        parts = [cls.having(part, value) for part, value in enumerate(answer)]
        return reason_out(cls._everything(), [*map(cls.allowed_by, clues)], parts, cls.at_once)

    # Playing

    def hand(self, seat: int) -> Sequence[str]:
        """The private clues of one player. Seats are numbered from 0."""
        require_int(seat, 0, self.state.size - 1, "The seat")
        return [self.words(clue) for clue in self.state.face.hands[seat]]

    def examine_door(self) -> str:
        """Describe the lock, without any of its clues."""
        return f"{self.worded(self.descriptions)} {self.rules}"

    def submit(self, answer: Answer) -> str:
        """Try an answer and say so. Two players may try the same one, so a repeat is free."""
        if answer in self.refused():
            return f"{self.name(answer)} has been tried already, and was wrong."
        self.make(answer)
        return f"You try {self.name(answer)}."

    def refused(self) -> list[Answer]:
        """The wrong answers so far."""
        return [tried.move for tried in self.state.tries if tried.reply != OPEN]

    def judge(self, move: Answer) -> int:
        """Right or wrong, and no more, so that trying is no substitute for talking."""
        return OPEN if move == self.state.secret else WRONG

    def meaning(self, tried: Try[Answer]) -> str:
        """There is only one thing to learn."""
        return "Wrong."

    # The solver and the tutor

    @classmethod
    def budget(cls, size: int) -> int:
        """A party that pools its clues needs one try."""
        return 1

    def moves_needed(self) -> int:
        """The clues always settle it."""
        return 1

    def best_move(self) -> Answer:
        """The one answer that fits every hand."""
        return self.answers()[self._fitting(_pooled(self.state.face.hands)).bit_length() - 1]

    def nudge(self) -> str:
        """Get everybody talking."""
        if self.state.tries:
            return (
                "A wrong answer breaks somebody's clue. Ask whose, and check your next answer "
                "with everyone before you try it."
            )
        return "Every clue is needed. Share them all, then rule out what cannot be right."

    def proven(self) -> str:
        """All the clues, numbered for `reason` to cite."""
        clues = map(self.words, _pooled(self.state.face.hands))
        return f"Between you, you hold these clues:\n{numbered(clues)}"

    def reason(self, move: Answer) -> str:
        """The steps from the clues to the answer."""
        steps = self._steps(_pooled(self.state.face.hands), move)
        assert steps
        told = ". Then ".join(
            f"{_cite(step.grounds)} that {self.finding(step.part, move[step.part])}"
            for step in steps
        )
        return f"{told[0].upper()}{told[1:]}."

    def solution(self) -> str:
        """The answer."""
        return f"The answer was {self.name(self.state.secret)}."


class TypedSplitLock(TextPuzzle[Face, Answer, Answer], SplitLock):
    """A split lock whose answer is typed."""

    @abstractmethod
    def read(self, pieces: Sequence[str], typed: str) -> Answer:
        """The answer in some lower-case words or numbers. `typed` is for quoting in `BadInput`."""

    def enter(self, text: str) -> str:
        """Try the typed answer, whatever its case and separators."""
        if len(text) > LONGEST_ANSWER:
            raise self.bad_input("That is far too long.")
        plain = word_key(_SEPARATORS.sub(",", text))
        if not (pieces := [piece for piece in _SEPARATORS.split(plain) if piece]):
            raise self.bad_input("No answer was entered.")
        return self.submit(self.read(pieces, text))

    def bad_input(self, cause: str) -> BadInput:
        """A refusal that goes on to say what to type."""
        wanted = self.wanted()
        return BadInput(f"{cause} Enter {wanted[0].lower()}{wanted[1:]}.")

    def inputs(self, move: Answer) -> Sequence[str]:
        """An answer is typed as it is named."""
        return (self.name(move),)


def _pooled(hands: Hands) -> list[Clue]:
    return [clue for hand in hands for clue in hand]


def _cite(grounds: Sequence[int]) -> str:
    numbers = series(index + 1 for index in grounds)
    return f"clue {numbers} shows" if len(grounds) == 1 else f"clues {numbers} show"
