"""Moodle's Cloze gaps, such as {1:SHORTANSWER:=oak~%50%tree}, which carry their own keys."""

import re
from collections.abc import Callable
from functools import partial
from html import unescape

from escape.content.quizzes import credit
from escape.content.quizzes.credit import FULL_CREDIT, Credited
from escape.content.quizzes.entries import Ask, BankEntry, gap_mark
from escape.content.quizzes.playable import Unplayable
from escape.rules.rooms.model import Question

CLOZE_START = re.compile(r"\{[0-9.]{0,8}:([A-Z_]{2,20}):")
# An unfinished gap matches too, so that each part of a text is searched only once.
_GAP = re.compile(rf"{CLOZE_START.pattern}((?:\\.|[^\\}}])*+)(\}})?", re.DOTALL)
_ANSWERS = re.compile(r"(?<![\\&])(?<!&amp;)~")
_FEEDBACK = re.compile(r"(?<![\\&])(?<!&amp;)#")
_CREDIT = re.compile(r"\s*+(?:(=)|%(-?[0-9]{1,3}(?:[.,][0-9]*+)?)%)?")
_ESCAPED = re.compile(r'\\([}#~/"])')
_PICK_ONE = re.compile(r"MULTICHOICE(_[VHS]{1,2})?|MC[VHS]{0,2}")
_PICK_ALL = re.compile(r"MULTIRESPONSE(_[HS]{1,2})?|MR[HS]{0,2}")


def read_cloze(
    entry: BankEntry, source: str, show: Callable[[str], str], reveal: Callable[[str], str] = str
) -> None:
    """Ask each gap in a text. `show` gives any part of it as seen, and `reveal` as typed."""
    gaps: dict[int, Ask] = {}

    def marked(gap: re.Match[str]) -> str:
        if not gap[3]:
            raise Unplayable("A } is missing at the end of a gap.")
        credit.require_few(len(gaps))
        gaps[len(gaps)] = partial(_key, entry, gap[1], gap[2], show, reveal)
        return gap_mark(len(gaps) - 1)

    entry.text = show(_GAP.sub(marked, source))
    if not gaps:
        raise Unplayable("It is a Cloze question with no gap in its text.")
    entry.ask_gaps(gaps)


def _key(
    entry: BankEntry, kind: str, body: str, show: Callable[[str], str], reveal: Callable[[str], str]
) -> Question:
    is_choice = _PICK_ONE.fullmatch(kind) or _PICK_ALL.fullmatch(kind)
    pieces = [piece for piece in _ANSWERS.split(body) if piece.strip()]
    credit.require_few(len(pieces))
    answers = []
    for piece in pieces:
        earned, rest = _credit(piece)
        text, *feedback = (_ESCAPED.sub(r"\1", part) for part in _FEEDBACK.split(rest, maxsplit=1))
        text = show(text) if is_choice else unescape(reveal(text))
        praise = entry.aside(partial(show, "".join(feedback)))
        answers.append(Credited(text.strip(), earned, praise))
    if _PICK_ONE.fullmatch(kind):
        return credit.pick_one(answers, entry.notes)
    if _PICK_ALL.fullmatch(kind):
        return credit.pick_all(answers, entry.notes)
    if kind in ("NUMERICAL", "NM"):
        return credit.numeric(answers, entry.notes)
    is_exact = kind in ("SHORTANSWER_C", "SAC", "MWC")
    if is_exact or kind in ("SHORTANSWER", "SA", "MW"):
        return credit.typed(answers, entry.notes, exact=is_exact, wildcards=True)
    raise Unplayable(f"It has a gap of the kind {kind}, which a room cannot mark.")


def _credit(answer: str) -> tuple[float, str]:
    """What an answer earns, and the rest of it."""
    found = _CREDIT.match(answer)
    if not found:
        return 0, answer
    return FULL_CREDIT if found[1] else credit.rough_number(found[2]), answer[found.end() :]
