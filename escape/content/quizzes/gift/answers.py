"""The list of answers between a GIFT question's braces, with their credit and feedback."""

import re
from itertools import islice, pairwise

from msgspec import Struct

from escape.content.quizzes.credit import FULL_CREDIT, MOST_ANSWERS
from escape.content.quizzes.gift.syntax import hide_escapes
from escape.content.quizzes.playable import Unplayable

_MARK = re.compile("[=~]")
_WEIGHT = re.compile(r"\s*%([+-]?[0-9]{1,3}(?:[.,][0-9]*)?)%")
_SHARP = re.compile(r"[^#]*+(?<=\b[A-G])#(\s*+$|\s*+#| (major|minor)\b)")
# Not an operator that is an option, nor one with spaces around it in the middle of a line.
_TILDE_EQUALS = re.compile(r"(?<![^\s~] )~=(?= *+[^\s=~#])|~=(?=[^\s=~#])")
_ESCAPED_EQUALS = r"\="
_STARTS_WITH_EQUALS = re.compile(rf"(?:^|\s)= ?[={hide_escapes(_ESCAPED_EQUALS)}]")
_OPERATOR = re.compile(r"[+^<>×÷√²³]|[\w)] ?\* ?[\w(]")
_UNCLEAR_EQUALS = (
    "An = among its answers could start an answer or be part of one. "
    "Put each answer on its own line, and write \\= inside an answer."
)


class GiftAnswer(Struct, frozen=True):
    """One answer. Its text and feedback still have their escapes hidden."""

    mark: str  # "=", "~" or, for a first answer that has neither, ""
    credit: float  # per cent
    text: str
    feedback: str


def split_answers(body: str, notes: list[str]) -> list[tuple[str, str]]:
    """Each answer's mark, and all that follows the mark."""
    marks = [match.start() for match in islice(_MARK.finditer(body), 10 * MOST_ANSWERS)]
    leading = [at for at in marks if _starts_line(body, at)]
    others = sorted({*marks} - {*leading})
    if len(leading) > 1 and leading[0] == 0 and not any(_is_set_off(body, at) for at in others):
        if others:
            notes.append("An = or ~ in the middle of an answer's line was read as text.")
    else:
        _require_clear_marks(body, marks, is_in_lines=len(leading) > 1 and bool(others))
        leading = marks
        if re.match(r"=[^\W\d]=", body) and "~" not in body:
            notes.append("Each = in its braces starts an answer. Write \\= inside an answer.")
    if len(leading) > MOST_ANSWERS or len(marks) == 10 * MOST_ANSWERS:
        raise Unplayable(f"It has over {MOST_ANSWERS} answers.")
    ends = [*leading, len(body)]
    unmarked = [("", body[: ends[0]])] if ends[0] else []
    return unmarked + [
        (body[at], body[at + 1 : end]) for at, end in zip(leading, ends[1:], strict=True)
    ]


def read_answers(body: str, notes: list[str]) -> list[GiftAnswer]:
    """The answers in `body`, which is trimmed."""
    is_choice = "~" in body
    if not _STARTS_WITH_EQUALS.search(body):  # as formulas do, in a question on spreadsheets
        body = _TILDE_EQUALS.sub(" =", body).strip()  # to Moodle, ~= is a right answer too
    pieces = split_answers(body, notes)
    answers = []
    for mark, rest in pieces:
        credit = FULL_CREDIT if mark == "=" or not is_choice else 0
        if weight := _WEIGHT.match(rest):
            credit, rest = float(weight[1].replace(",", ".")), rest[weight.end() :]
        # Moodle's own export ends each weighted short answer with a bare #.
        if (is_choice or not weight) and _SHARP.match(rest):
            raise Unplayable("A # could be part of an answer or start feedback. Write C\\# for C#.")
        text, _, feedback = rest.partition("#")
        answers.append(GiftAnswer(mark, credit, text.strip(), feedback.strip()))
    return answers


def _starts_line(body: str, at: int) -> bool:
    while at and body[at - 1] in " \t\xa0":
        at -= 1
    return not at or body[at - 1] == "\n"


def _is_set_off(body: str, at: int) -> bool:
    """Whether a mark in mid-line is spaced like one that starts an answer, unlike `x = 1`."""
    following = body[at + 1 : at + 2]
    if body[at] == "~" and body[at - 1].isalnum():
        return True
    spaced_alike = body[1].isspace() and (body[at] == "~" or "~" not in body)
    return body[at - 1].isspace() and following != "=" and (spaced_alike or not following.isspace())


def _require_clear_marks(body: str, marks: list[int], is_in_lines: bool) -> None:
    """Moodle would cut `=x = 1` into two right answers, which is not what was meant."""
    equals = [at for at in marks if body[at] == "="]
    is_choice = len(equals) < len(marks)
    starts_unmarked = bool(equals) and not is_choice and equals[0] > 0
    if starts_unmarked or (is_choice and is_in_lines and len(equals) > 1):
        raise Unplayable(_UNCLEAR_EQUALS)
    has_other_key = len(equals) > 1 or bool(re.search(r"~\s*%[0-9]", body))
    is_spaced = marks[:1] != [0] or any(body[at - 1].isspace() for at in marks if at)
    for previous, at in pairwise([0, *filter(None, equals)]):
        joined = not body[at - 1].isspace()
        if joined and not is_choice:
            joined = _is_equation(body[previous + 1 : at], body[at + 1 :].partition("=")[0])
        loose = body[at + 1 : at + 2].isspace() and not body[1].isspace()
        if (joined and (is_spaced or has_other_key)) or (loose and has_other_key):
            raise Unplayable(_UNCLEAR_EQUALS)


def _is_equation(left: str, right: str) -> bool:
    """Whether `left=right` is one answer, as `E=mc2` is, and not two, as `grey=gray` is."""
    if "#" in left:  # the = is in feedback, or ends it
        return not left.endswith((".", "!", "#"))
    if "->" in left:  # pairs to match
        return "->" not in right
    left, right = _WEIGHT.sub("", left, count=1).strip(), right.partition("#")[0].strip()
    if not left or not right or _OPERATOR.search(left) or _OPERATOR.search(right):
        return True
    is_variable = re.fullmatch(r"[0-9]*[^\W\d](?:\(\w\))?", left)
    return bool(is_variable and re.search(r"[0-9/(]", right))
