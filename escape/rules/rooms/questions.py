"""Judging the answer to a question."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from operator import eq

from escape.common.answers import word_key
from escape.common.errors import BadInput
from escape.common.wording import series
from escape.rules.marking.typed import Key, judge, judge_plainly
from escape.rules.marking.verdicts import Answer, Verdict
from escape.rules.rooms.model import Question, Room

# A false match costs only a shuffle, and a miss would make the key wrong, so this errs wide.
_JOINER = r"(\s*[,&+/]\s*|,?\s+(and|or|nor|but not|y|et|ou|und|oder)\s+)"
_CROSS_REFERENCE = re.compile(
    r"\b(all|none|both|neither|either|any|each|one|two|three)\b.*\b(above|below|these|them|those"
    r"|options?|answers?|choices?|previous|preceding|foregoing|following|others?|listed)\b"
    r"|^(all|none|both|neither|either)( (are|is) \w+)?\W*$"
    r"|\b(options?|answers?|choices?) \(?[a-h1-9]\b"
    r"|\b(first|last) (two|three|option|answer|choice)"
    rf"|(?<![\w'’])[a-f][.)]?{_JOINER}\(?[a-f](?![\w'’])"
    rf"|^((both|neither|either|only) )?[1-6]({_JOINER}[1-6])+( only| (is|are) .*)\W*$"
    r"|^((both|neither|either|only) )?[1-6](, ?[1-6])*,? (and|n?or|&) [1-6]\W*$"
    r"|^(only [a-h]|[a-h] only)\W*$"
    r"|\b(anteriores|ci-dessus|précédentes|oben genannten|precedenti)\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)  # a class asks about the same ones, at every press
def refers_to_others(option: str) -> bool:
    """Whether an option, such as "all of the above" or "A and B", depends on its place."""
    return bool(_CROSS_REFERENCE.search(option[:200]))


def verdict_on(question: Question, answer: Answer, room: Room, *, plainly: bool = False) -> Verdict:
    """The key's verdict. Text that cannot be an answer is `BadInput`."""
    if isinstance(answer, str):
        if not word_key(answer):
            raise BadInput(f"Nothing was entered. Wanted: {wanted(question).lower()}.")
        if plainly:
            return judge_plainly(question, answer)
        return judge(question, answer, _keys_beside(question, room))
    if question.arranged:
        is_right = answer == question.right
    elif question.need_all:
        is_right = set(answer) == set(question.right)
    else:
        is_right = answer[0] in question.right
    return Verdict.RIGHT if is_right else Verdict.WRONG


def _keys_beside(question: Question, room: Room) -> Iterator[str]:
    for other in room.questions:
        if other is not question:
            yield from (*other.accepted, *(other.options[index] for index in other.right))


def share_of(question: Question, answer: Answer) -> int:
    """The percent of an arrangement that is right. Other answers have no part marks."""
    if not question.arranged or isinstance(answer, str) or not answer:
        return 0
    if question.prompts:
        right: int = sum(map(eq, answer, question.right))
        return 100 * right // len(question.right)
    # Pairs the right way round, less those the wrong way, so that a shuffle earns little.
    pairs = [a < b for a, b in combinations(map(question.right.index, answer), 2)]
    return max(0, 100 * (2 * sum(pairs) - len(pairs)) // len(pairs))


def wanted(question: Question) -> str:
    """The kind of input that a typed question asks for."""
    if question.tolerance is not None and Fraction(question.tolerance):
        return f"A number, to within {question.tolerance}"
    if question.marking == "exact":
        return "The exact answer: capitals and accents count"
    if (key := Key(question)).numbers:
        return "A number"
    minds_capitals = any(map(key.minds_capitals, question.accepted))
    return "A short answer: capitals count" if minds_capitals else "A short answer, as text"


def listed(answers: Sequence[str], joiner: str) -> str:
    """Answers in a sentence. Several are quoted, since one may hold an "or" or a comma."""
    return series((f"“{one}”" for one in answers), joiner) if answers[1:] else "".join(answers)


def in_words(question: Question, answer: Answer) -> str:
    """An answer as the player saw it."""
    if isinstance(answer, str):
        return answer
    picked = [question.options[index] for index in answer]
    if question.prompts:
        return "; ".join(f"{a} → {b}" for a, b in zip(question.prompts, picked, strict=False))
    return " → ".join(picked) if question.arranged else listed(picked, "and")


def key_of(question: Question) -> str:
    """The right answer, in words."""
    if question.need_all or question.arranged:
        return in_words(question, question.right)
    key = listed([*(question.options[i] for i in question.right), *question.accepted], "or")
    has_tolerance = question.tolerance is not None and Fraction(question.tolerance)
    return f"{key} (± {question.tolerance})" if has_tolerance else key
