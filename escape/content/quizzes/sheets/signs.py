"""Tables whose cells are parted by some sign of their author's choosing, such as # or ::."""

import re
from collections import Counter

from msgspec.structs import replace

from escape.content.quizzes.sampling import SAMPLE_CHARACTERS
from escape.content.quizzes.sheets.cells import Sheet
from escape.content.quizzes.sheets.evidence import nearly_all
from escape.content.quizzes.sheets.text import split

_AFTER_QUESTION = re.compile(r"\? ?(([#~@$^%&/_:*])\2{0,3})")
_FEWEST_SIGNS = 3  # in a row, since one parts a flashcard
_PARTING = "\x1f"


def signed_table(text: str) -> Sheet | None:
    """The table in `text`, if one sign ends most questions and parts every line alike."""
    lines = [line for line in text[:SAMPLE_CHARACTERS].split("\n") if line.strip()]
    signs = Counter(found[1] for line in lines if (found := _AFTER_QUESTION.search(line)))
    if len(lines) < 2 or not signs:
        return None
    sign, asked = signs.most_common(1)[0]
    counts = [line.count(sign) for line in lines]
    usual = Counter(counts).most_common(1)[0][0]
    if asked * 2 <= len(lines) or usual < _FEWEST_SIGNS:
        return None
    if not nearly_all([found == usual for found in counts]):
        return None
    if nearly_all([line.count("|") == 1 for line in lines]):  # which sets the key apart
        text = text.replace("|", sign)
    return replace(split(text.replace(sign, _PARTING), _PARTING), separator=sign)
