"""What every split lock does: deal a hand to each player, and take one answer at a time."""

import random
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from escape.rules.doors.puzzle import OPEN, Puzzle, State, Try, numbered
from escape.rules.doors.split.clues import (
    CLUES_EACH,
    Answers,
    Clue,
    Hands,
    allowed_by_all,
    draw_hands,
    pooled,
)
from escape.rules.secret_number import require_int

Answer = tuple[int, ...]  # a value for each part: the digits, an order, or a row and a column

WRONG = 1
_DRAWS_PER_ANSWER = 8  # so that answers with few good sets of clues still get their turn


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
    tries_recalled = 3
    fewest_alone: ClassVar[int]  # the answers that any one hand must leave open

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

    @classmethod
    def is_tractable(cls, hands: Hands, answer: Answer) -> bool:
        """Whether talk leads from these hands to the answer, without listing every case."""
        return True

    # Dealing

    @classmethod
    def sizes(cls) -> range:
        """The numbers of players."""
        return range(min(CLUES_EACH), max(CLUES_EACH) + 1)

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[Face, Answer]:
        """Draw an answer, and hands that lead to it step by step with none to spare."""
        while True:
            answer = rng.choice(cls.answers())
            for _ in range(_DRAWS_PER_ANSWER):
                if face := cls._draw_face(rng, answer, size):
                    return face, answer

    @classmethod
    def _draw_face(cls, rng: random.Random, answer: Answer, players: int) -> Face | None:
        scene, bit = cls.draw_scene(rng), 1 << cls.answers().index(answer)
        true_clues = {
            clue: allows for clue in cls.sayable(scene) if (allows := cls.allowed_by(clue)) & bit
        }
        hands = draw_hands(rng, cls.everything(), true_clues, players)
        if (
            hands
            and all(cls.fitting(hand).bit_count() >= cls.fewest_alone for hand in hands)
            and cls.is_tractable(hands, answer)
        ):
            return replace(scene, hands=hands)
        return None

    @classmethod
    def everything(cls) -> Answers:
        """The set of all answers."""
        return (1 << len(cls.answers())) - 1

    @classmethod
    def fitting(cls, clues: Iterable[Clue]) -> Answers:
        """The answers of which all these clues are true."""
        return allowed_by_all(cls.everything(), map(cls.allowed_by, clues))

    # Playing

    def hand(self, seat: int) -> Sequence[str]:
        """The private clues of one player. Seats are numbered from 0."""
        require_int(seat, 0, self.state.size - 1, "The seat")
        return [self.words(clue) for clue in self.state.face.hands[seat]]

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
        return "Not right."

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
        return self.answers()[self.fitting(pooled(self.state.face.hands)).bit_length() - 1]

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
        clues = map(self.words, pooled(self.state.face.hands))
        return f"Between you, you hold these clues:\n{numbered(clues)}"

    def solution(self) -> str:
        """The answer."""
        return f"The answer was {self.name(self.state.secret)}."
