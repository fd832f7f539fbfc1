"""A teacher's word on a question, which overrides its key."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from escape.common.answers import number_in, word_key
from escape.rules.marking.typed import identity
from escape.rules.marking.verdicts import Answer, Verdict
from escape.rules.rooms.model import Question


def sameness(question: Question, answer: Answer) -> Answer:
    """A value that is equal for answers that one ruling covers."""
    return identity(question, answer) if isinstance(answer, str) else answer


def sameness_by_value(answer: Answer) -> object:
    """What a ruling covered in the first release, where `1/2` stood for `0.5` too."""
    if not isinstance(answer, str):
        return answer
    number = number_in(answer)
    return word_key(answer) if number is None else number


class Ruling(Struct, frozen=True):
    """All that has been ruled on one item."""

    accepted: tuple[Answer, ...] = ()
    rejected: tuple[Answer, ...] = ()
    is_void: bool = False
    by_value: bool = False

    def on(self, question: Question, answer: Answer) -> Verdict | None:
        """The teacher's verdict on an answer, if they have given one."""
        same = sameness(question, answer)
        if any(sameness(question, one) == same for one in self.rejected):
            return Verdict.WRONG
        if any(sameness(question, one) == same for one in self.accepted):
            return Verdict.RIGHT
        if self.by_value and sameness_by_value(answer) in map(sameness_by_value, self.accepted):
            return Verdict.RIGHT
        return None

    def applied(
        self, question: Question, answers: Sequence[Answer], by_key: Sequence[Verdict]
    ) -> tuple[Verdict, ...]:
        """The verdicts that stand. A free retry that was given is not taken back."""
        ruled = (self.on(question, answer) for answer in answers)
        return tuple(
            old if new is None or (new, old) == (Verdict.WRONG, Verdict.ALMOST) else new
            for new, old in zip(ruled, by_key, strict=True)
        )

    def fits_a_key(self, question: Question) -> bool:
        """Whether `amended` holds it all. Only one set or one arrangement can be a key."""
        if not (question.need_all or question.arranged):
            return True
        return {question.right, *self.accepted}.difference(self.rejected) == {
            self.amended(question).right
        }

    def amended(self, question: Question) -> Question:
        """A question with as much of this ruling as a key can hold."""
        if not question.options:
            return self._typed(question)
        picks = [answer for answer in self.accepted if not isinstance(answer, str)]
        if question.need_all or question.arranged:
            if question.right not in self.rejected:
                return question
            return replace(question, right=picks[0] if picks else ())
        right = {index for index in question.right if (index,) not in self.rejected}
        return replace(question, right=tuple(sorted(right.union(*picks))))

    def _typed(self, question: Question) -> Question:
        def standing(answers: Sequence[Answer], verdict: Verdict) -> tuple[str, ...]:
            distinct: dict[Answer, str] = {}
            for answer in answers:
                if isinstance(answer, str) and self.on(question, answer) in (None, verdict):
                    distinct.setdefault(sameness(question, answer), answer)
            return tuple(distinct.values())

        not_right = standing((*question.not_right, *self.rejected), Verdict.WRONG)
        if question.tolerance and (numbers := standing(question.accepted, Verdict.RIGHT)):
            # The tolerance is the key's own, and must not widen what was accepted beside it.
            written = standing((*question.written, *self.accepted), Verdict.RIGHT)
            return replace(question, accepted=numbers, written=written, not_right=not_right)
        return replace(
            question,
            accepted=standing((*question.accepted, *self.accepted), Verdict.RIGHT),
            written=standing(question.written, Verdict.RIGHT),
            not_right=not_right,
            tolerance=None,
        )


NO_RULING = Ruling()
