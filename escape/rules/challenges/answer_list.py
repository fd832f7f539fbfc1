"""Every distinct answer that a class gave to one question, for its teacher to rule on."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from escape.rules.challenges.gradebook import Gradebook
from escape.rules.marking.rulings import NO_RULING, sameness
from escape.rules.marking.verdicts import Answer, Verdict
from escape.rules.rooms.model import Question


class ListedAnswer(NamedTuple):
    """An answer, with how it is marked."""

    answer: Answer
    times: int
    by_key: Verdict
    ruled: Verdict | None

    @property
    def is_right(self) -> bool:
        return (self.ruled or self.by_key) is Verdict.RIGHT


def _offered(question: Question) -> Iterator[tuple[Answer, Verdict]]:
    """The answers that can be ruled on before anybody gives them."""
    if not question.options:
        yield from ((key, Verdict.RIGHT) for key in question.accepted)
    elif question.need_all or question.arranged:
        yield question.right, Verdict.RIGHT
    else:
        for index in range(len(question.options)):
            yield (index,), Verdict.RIGHT if index in question.right else Verdict.WRONG


def answer_list(book: Gradebook, key: str, question: Question) -> list[ListedAnswer]:
    """Those that the key marks wrong and then the rest, commonest first. Rulings move none."""
    ruling = book.scheme.rulings.get(key, NO_RULING)
    marks = (row.progress.marks.get(key) for row in book.teams if row.progress)
    given = [pair for mark in marks if mark for pair in mark.given if pair[0]]
    times = Counter(sameness(question, answer) for answer, _ in given)
    ruled_on = [
        *((answer, Verdict.WRONG) for answer in ruling.accepted),
        *((answer, Verdict.RIGHT) for answer in ruling.rejected),
    ]
    listed: dict[Answer, ListedAnswer] = {}
    for answer, by_key in (*_offered(question), *given, *ruled_on):
        if (same := sameness(question, answer)) not in listed:
            listed[same] = ListedAnswer(answer, times[same], by_key, ruling.on(question, answer))
    return sorted(listed.values(), key=lambda one: (one.by_key is Verdict.RIGHT, -one.times))
