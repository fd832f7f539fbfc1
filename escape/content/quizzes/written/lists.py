"""What another item of a list is to a question that already has some."""

from escape.content.quizzes.written.entries import WrittenEntry
from escape.content.quizzes.written.labels import Labelled
from escape.content.quizzes.written.lines import WrittenLine
from escape.content.quizzes.written.marks import option_of, singled_out
from escape.content.quizzes.written.notes import running_on
from escape.content.quizzes.written.sentences import asks, ends_in_question

_LONGEST_SEARCHED = 30  # items


def goes_on(
    entry: WrittenEntry, piece: Labelled, between: list[WrittenLine], *, is_open: bool
) -> bool:
    """Whether it is the next option. `is_open` if no answer or note has followed the last."""
    last = entry.items[-1].first
    if piece.place is not None and last.place is not None:
        is_next = piece.place == last.place + 1
        if not is_open:
            return is_next and not entry.keys
        is_alike = piece.name.isdigit() == last.name.isdigit() and (piece.place > 1 or is_next)
        return is_alike and (is_next or not any(asks(line.text) for line in between))
    if piece.place != last.place or not is_open or _is_nested(piece, last):
        return False
    if _has_box(piece) != _has_box(last) and (piece.line.after_gap or between):
        return False
    return running_on(entry, between, is_between=True) == len(between)


def repeats_option(entry: WrittenEntry, piece: Labelled, after: Labelled | None) -> bool:
    """Whether it is one of the options over again, by itself, as the key."""
    if not (entry.is_lettered and piece.is_lettered) or (after and after.is_lettered):
        return False
    if piece.place == len(entry.items) + 1:
        return False
    again = option_of(piece, [])
    is_same = any(
        (item.first.name, item.first.body.text) == (again.name, again.text)
        for item in entry.items[:_LONGEST_SEARCHED]
    )
    return is_same and bool(piece.line.after_gap or again.mark or again.looks)


def _has_box(piece: Labelled) -> bool:
    return piece.box.startswith(("[", "☐", "☒", "☑"))


def _is_nested(piece: Labelled, above: Labelled) -> bool:
    return piece.depth > above.depth + 1 and not piece.box


def is_remark(entry: WrittenEntry, piece: Labelled) -> bool:
    """Whether it is a bullet that only comments on the options just above it."""
    last = entry.items[-1].first
    if piece.place is not None or piece.box:
        return False
    return _is_nested(piece, last) or bool(last.box) or last.style != "-"


def explains(entry: WrittenEntry, piece: Labelled, between: list[WrittenLine], label: str) -> bool:
    """Whether, after a key or a note with that label, it is part of the explanation."""
    if any(ends_in_question(line.text) for line in between):
        return False
    if between:
        return bool(entry.label) and piece.style == "-" and not piece.box
    return bool(entry.label) or (label == "explanation" and not asks(piece.body.text))


def are_statements(entry: WrittenEntry, piece: Labelled, between: list[WrittenLine]) -> bool:
    """Whether the list so far is part of the question, and its options start only now."""
    first = entry.items[0].first
    if first.style == piece.style and not (piece.box and not first.box):
        return False
    if (piece.place or 1) > 1 or (piece.style == "-" and not piece.box) or is_keyed(entry):
        return False
    stem = entry.stem[-1].text if entry.stem else ""
    if not between or (entry.label and not (first.is_lettered and ends_in_question(stem))):
        return True
    has_gap = any(line.after_gap for line in (*between, piece.line))
    return not ends_in_question(stem) and (not has_gap or stem.endswith(":"))


def is_keyed(entry: WrittenEntry) -> bool:
    """Whether a question has an answer line, or something on its options that may be a key."""
    if entry.keys or len(entry.items) > _LONGEST_SEARCHED:
        return True
    options = entry.listed_options()
    return any(option.mark for option in options) or bool(singled_out(options))
