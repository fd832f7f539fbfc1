"""Split locks with too many answers for buttons: reasoned out part by part, and typed."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from functools import cache

from escape.common.answers import LONGEST_ANSWER, word_key
from escape.common.errors import BadInput
from escape.common.wording import capitalised, series
from escape.rules.doors.puzzle import TextPuzzle
from escape.rules.doors.split.clues import Answers, Hands, pooled
from escape.rules.doors.split.lock import Answer, Face, SplitLock
from escape.rules.doors.split.steps import ClueStep, reason_out

_SEPARATORS = re.compile(r"""[\s,.;/>→'"-]+""")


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

    @abstractmethod
    def finding(self, part: int, value: int) -> str:
        """One part of an answer, to follow "shows that"."""

    @classmethod
    def is_tractable(cls, hands: Hands, answer: Answer) -> bool:
        """Whether each part follows from a few clues and the parts already found."""
        return cls._steps(hands, answer) is not None

    @classmethod
    @cache
    def having(cls, part: int, value: int) -> Answers:
        """The answers with this value in this part."""
        return sum(1 << bit for bit, answer in enumerate(cls.answers()) if answer[part] == value)

    @classmethod
    def _steps(cls, hands: Hands, answer: Answer) -> list[ClueStep] | None:
        parts = [cls.having(part, value) for part, value in enumerate(answer)]
        clues = [cls.allowed_by(clue) for clue in pooled(hands)]
        at_once = 3 if len(hands) < 6 else 4  # six players get the weakest clues
        return reason_out(cls.everything(), clues, parts, at_once)

    def reason(self, move: Answer) -> str:
        """The steps from the clues to the answer."""
        steps = self._steps(self.state.face.hands, move)
        assert steps
        told = ". Then ".join(
            f"{_cite(step.grounds)} that {self.finding(step.part, move[step.part])}"
            for step in steps
        )
        return f"{capitalised(told)}."


def _cite(grounds: Sequence[int]) -> str:
    numbers = series(index + 1 for index in grounds)
    return f"clue {numbers} shows" if len(grounds) == 1 else f"clues {numbers} show"
