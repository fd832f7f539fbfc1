"""Whether a line belongs to the question or the key above it."""

import re

from escape.content.quizzes.written.entries import WrittenEntry
from escape.content.quizzes.written.labels import Labelled
from escape.content.quizzes.written.lines import WrittenLine
from escape.content.quizzes.written.lists import is_keyed

ONLY_LETTERS = re.compile(r"\(?[A-Ha-h][.)]?(?:, ?[A-Ha-h]){0,7}|(?=.)A?B?C?D?E?")
_LONGEST_TITLE = 10  # lines


def is_unlabelled_key(entry: WrittenEntry, line: WrittenLine) -> bool:
    """Whether the line under the options is only the label or the words of one of them."""
    if entry.is_lettered and ONLY_LETTERS.fullmatch(line.text):
        return True
    is_named = any(line.text in (item.first.name, item.first.body.text) for item in entry.items)
    return is_named and len(entry.items) > 1 and line.form != "code" and not is_keyed(entry)


def is_title_of(entry: WrittenEntry, piece: Labelled) -> bool:
    """Whether an entry is so far only the number or the title of the question that starts here."""
    label = entry.label
    if not label or entry.keys or entry.is_lettered or len(entry.stem) > _LONGEST_TITLE:
        return False
    if piece.name or piece.style != "Q":
        return not entry.stem and label.style == "Q" and piece.place == entry.number
    if label.style == "Q" and (entry.number or label.line.form == "heading"):
        is_sibling = entry.stem and not entry.number and piece.line.form == "heading"
        has_options = any(item.first.box for item in entry.items) or is_keyed(entry)
        return not (entry.asks or is_sibling or has_options)
    return bool(entry.number) and not entry.stem


def is_same_key(piece: Labelled, after: Labelled) -> bool:
    """Whether an answer goes on to the next line, as a list or a block of code does."""
    if piece.role == after.role == "text":
        is_wrapped = after.line.text[:1].islower() and not after.line.after_gap
        return is_wrapped or bool(ONLY_LETTERS.fullmatch(after.line.text))
    return piece.role == after.role and piece.style == after.style


def is_within(entry: WrittenEntry, piece: Labelled, after: Labelled | None) -> bool:
    """Whether a `Topic:` line belongs to the question above it, and not to those below."""
    if entry.label and not entry.items and not entry.keys:
        return True
    return not piece.line.after_gap and (
        after is None or after.line.after_gap or after.role not in ("question", "text")
    )
