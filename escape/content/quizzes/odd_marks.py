"""A sign that may mark the right options, but that we do not know, for a refusal to name."""

import re
from collections import Counter
from collections.abc import Iterable

_SIGN = r"[!#$%&*+<=>@^~§]{1,4}"
_MARK = re.compile(
    rf"[(\[](?:{_SIGN}|[xX])[)\]]|^{_SIGN}(?= ?\w)|(?<=[\w.] ){_SIGN}$|[#@^~]{{1,4}}$"
)
_LONGEST = 500  # characters of a text that are searched


def repeated_mark(questions: Iterable[Iterable[str]]) -> str:
    """The sign that most questions have just once among their options, if there is one."""
    once, asked = Counter[str](), 0
    for options in questions:
        worded = (text[:_LONGEST] for text in options if any(map(str.isalnum, text[:_LONGEST])))
        marks = Counter(mark for text in worded for mark in _MARK.findall(text))
        once.update(mark for mark, times in marks.items() if times == 1)
        asked += 1
    return next((mark for mark, times in once.most_common(1) if 2 * times > max(asked, 2)), "")
