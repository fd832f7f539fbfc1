"""Whether the mark in a key such as `25.000` or `1,250` groups thousands or begins decimals."""

import re
from collections.abc import Iterator

from escape.content.quizzes.model import Reading

_ALONE = r"(?<![\w.,])(?<![0-9][/:-]){}(?![0-9]|[.,/:-][0-9])".format
_UNSETTLED = re.compile(_ALONE(r"([1-9][0-9]{0,2})([.,])([0-9]{3})"))
_PLAINLY_DECIMAL = re.compile(_ALONE(r"(?:0([.,])[0-9]+|[0-9]+([.,])(?:[0-9]{1,2}|[0-9]{4,}))"))
_PLAINLY_GROUPED = re.compile(_ALONE(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})+"))
_OTHER = {".": ",", ",": "."}
# Spanish is written both ways.
_DECIMAL_MARKS = {"en": ".", "de": ",", "fr": ",", "it": ",", "pt": ",", "nl": ","}


def unsettled(key: str) -> re.Match[str] | None:
    """The first number in a key that could be read both ways."""
    return _UNSETTLED.search(key)


def settled(key: str, decimal_mark: str) -> str:
    """A key with each such number as a room has it: `25000`, or `1.25`."""

    def plainly(number: re.Match[str]) -> str:
        return f"{number[1]}{'.' if number[2] == decimal_mark else ''}{number[3]}"

    return _UNSETTLED.sub(plainly, key)


def decimal_mark_of(reading: Reading) -> str:
    """The file's decimal mark, if its other numbers or else its language leave no doubt."""
    shown = set(_marks_shown(reading))
    if shown:
        return shown.pop() if len(shown) == 1 else ""
    by_language = _DECIMAL_MARKS.get(reading.language, "")
    # Spreadsheets save with semicolons where the comma is taken, whatever the headers say.
    return "" if by_language == "." and reading.separator == ";" else by_language


def _marks_shown(reading: Reading) -> Iterator[str]:
    """Only keys and options count: the `2.1` in a question may be the number of a chapter."""
    for question in reading.questions:
        if question.tolerance is not None:
            continue
        for text in {*question.accepted, *question.options} - reading.plain_numbers:
            if number := _PLAINLY_DECIMAL.match(text.lstrip("-$£€")):
                yield number[1] or number[2]
            yield from (_OTHER[mark] for mark in _PLAINLY_GROUPED.findall(text))
