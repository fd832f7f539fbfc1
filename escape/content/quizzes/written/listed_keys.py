"""Numbered answers, one or several on a line."""

import re

from msgspec import Struct

from escape.content.quizzes.written.labels import Labelled
from escape.content.quizzes.written.lines import LONGEST_LINE
from escape.content.quizzes.written.sentences import truth_or_letters
from escape.content.quizzes.written.words import any_of

_NUMBER = (
    rf"(?:(?:{any_of('question', 'answer')}|A)\.? ?)?\(?([0-9]{{1,4}})"
    r"(?:\.?\)|\.-| ?[-=]>|\.(?![0-9])| ?[-–—:=→]|(?=\s)|$|(?=[A-Ha-h]\b))\s*+"
)
_FIRST = re.compile(rf"(?:[-*•] )?{_NUMBER}")
_TYPE_ONLY = re.compile(rf"{any_of('question')} [0-9]++ \([^()]{{5,30}}\):?")  # `(2 marks)`
_LATER = re.compile(rf"(?<=[\s,;|]){_NUMBER}(?=\S)")


class ListedKey(Struct):
    """One answer in a list."""

    number: int
    text: str
    more: list[Labelled] = []  # the lines under it
    note: str = ""  # from a table's column of explanations
    is_rubric: bool = False  # its column is headed as what a marker should look for


class KeyGroup(Struct):
    """Answers whose numbers only rise."""

    title: str
    keys: list[ListedKey] = []


def keys_on(text: str) -> list[ListedKey]:
    """The numbered answers on one line."""
    if len(text) > LONGEST_LINE or not (first := _FIRST.match(text)):
        return []
    if _TYPE_ONLY.fullmatch(text) and not truth_or_letters(text[first.end() :].strip("()")):
        return [ListedKey(int(first[1]), "")]
    labels = [first]
    for label in _LATER.finditer(text, first.end() + 1):
        if int(label[1]) > int(labels[-1][1]):
            labels.append(label)
    keys = _between(text, labels)
    if all(truth_or_letters(key.text) for key in keys):
        return keys
    # Among words, a number is a label only if it is the next, and is written like the first.
    labels, shape = [first], first[0].lstrip("-*• ").replace(first[1], "").strip()
    for label in _LATER.finditer(text, first.end() + 1):
        is_alike = shape and label[0].replace(label[1], "").strip() == shape
        if is_alike and int(label[1]) == int(labels[-1][1]) + 1:
            labels.append(label)
    keys = _between(text, labels)
    are_sentences = len(keys) > 2 and all(key.text.endswith(".") for key in keys)
    are_short = all(len(key.text.split()) < 5 for key in keys)
    if (are_short or are_sentences) and (shape or "\t" in text):
        return keys
    return _between(text, [first]) if shape or truth_or_letters(text[first.end() :][:2]) else []


def _between(text: str, labels: list[re.Match[str]]) -> list[ListedKey]:
    ends = [*(label.start() for label in labels[1:]), len(text)]
    return [
        ListedKey(int(label[1]), text[label.end() : end].rstrip(" \t,;|·•"))
        for label, end in zip(labels, ends, strict=True)
    ]
