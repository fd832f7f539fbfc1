"""Taking apart a line that holds several things: a question, its options and its answer."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from escape.content.quizzes.written.labels import (
    BANK_FIELD,
    LETTERS,
    Labelled,
    as_text,
    labelled,
    place_of,
)
from escape.content.quizzes.written.lines import LONGEST_LINE, WrittenLine
from escape.content.quizzes.written.listed_keys import keys_on
from escape.content.quizzes.written.sentences import section_named
from escape.content.quizzes.written.words import any_of

_LETTER = re.compile(
    rf"(?<!\S)(?:[*✓✔✅☐☑☒] ?)?[(（]?(?P<name>[A-Ha-h]|(?![I-Zi-z])[{LETTERS}](?=\)))"
    r"(?:[)）、．]|\.(?=\s))"
)
_BOX = re.compile(r"(?<!\S)(?:[☐☑☒□]|[⬜✅](?=\ufe0f? ?[^\s⬜✅]))")
_LABEL = re.compile(
    rf"(?<=\s)[(\[]?(?:{any_of('answer', 'explanation', 'hint')} ?:"
    rf"|(?<=\? )[AR]:|{BANK_FIELD})"
    r"(?=\s*+\S)"
)
_JOINED = re.compile(rf" (?:{any_of('and', 'or')}|&) \(?[B-Hb-h]\)\W*+$")  # `Both (A) and (B)`
_SENTENCE_END = re.compile(r"(?:[?.!_)\t]| \s)\s*+$")


def pieces_of(lines: list[WrittenLine]) -> Iterator[Labelled]:
    """Every line with its label, and a line of several things as one piece for each."""
    whole = [labelled(line) for line in lines]
    was_split = False
    for index, piece in enumerate(whole):
        after = whole[index + 1] if index + 1 < len(whole) else None
        line, cuts = piece.line, []
        if titled := _title_and_keys(line):
            yield from titled
            continue
        if piece.role != "code" and not line.cells and len(line.text) <= LONGEST_LINE:
            if piece.role in ("text", "question", "option"):
                cuts = _option_cuts(piece, after, was_split) or _box_cuts(line)
            was_split = bool(cuts)
            cuts += _label_cuts(piece, after, max(cuts, default=0))
        if not cuts:
            yield piece
            continue
        yield labelled(replace(_up_to(line, 0, cuts[0]), margin=line.margin))
        for start, end in pairwise([*cuts, len(line.text)]):
            part = _up_to(line, start, end)
            yield labelled(
                replace(part, margin=line.margin, after_gap=False, is_beside=True, form="")
            )


def _title_and_keys(line: WrittenLine) -> list[Labelled]:
    """The two parts of `Part B: 1. oak 2. elm`."""
    if line.form == "code" or line.cells or not (name := section_named(line.text)):
        return []
    title = line.part(0, len(name))
    keys = line.part(len(line.text) - len(line.text[len(name) :].lstrip(" :.)–—-")))
    if len(keys_on(keys.text)) < 2:
        return []
    return [Labelled(title, "heading", title), as_text(replace(keys, after_gap=False, form=""))]


def _up_to(line: WrittenLine, start: int, end: int) -> WrittenLine:
    """A part of a line, without any dot or bar that parts it from the next."""
    is_parted = end < len(line.text) and line.text.endswith((" · ", " • ", " | "), start, end)
    return line.part(start, end - len(" · ") * is_parted)


def _option_cuts(piece: Labelled, after: Labelled | None, was_split: bool) -> list[int]:
    text = piece.line.text
    start = len(text) - len(piece.body.text)
    labels = [one for one in _LETTER.finditer(text, start) if one.start()]
    if not labels or _JOINED.match(text, labels[0].end()):
        return []
    first = (piece.place or 0) if piece.is_lettered else 0
    cuts, place, is_spaced = [], first, True
    for label in labels:
        this = place_of(label["name"])
        stands_apart = text[: label.start()].endswith(("\t", "  "))
        in_columns = stands_apart and 0 < place < this
        if (this == place + 1 or in_columns) and not piece.line.is_code_at(label.start()):
            cuts.append(label.start())
            place, is_spaced = this, is_spaced and stands_apart
    next_place = after.place if after and after.is_lettered else None
    if not first:
        # Above a list of options, letters are part of the question.
        has_list = after is not None and after.role == "option" and next_place != place + 1
        return cuts if len(cuts) > 1 and not has_list else []
    if is_spaced:
        return cuts
    # `A. John B. Smith` is one option.
    return cuts if (first == 1 or was_split) and next_place != first + 1 else []


def _box_cuts(line: WrittenLine) -> list[int]:
    boxes = [box.start() for box in _BOX.finditer(line.text)]
    is_list = len(boxes) > 1 and any(line.text[start] != "✅" for start in boxes)
    return [start for start in boxes if start] if is_list else []


def _label_cuts(piece: Labelled, after: Labelled | None, last_cut: int) -> list[int]:
    is_followed = after and after.role in ("option", "answer") and piece.role != "answer"
    if ":" not in piece.body.text or is_followed or piece.role == "aside":
        return []
    text = piece.line.text
    start = max(last_cut, len(text) - len(piece.body.text))
    follows_options = last_cut or piece.role in ("option", "answer")
    return [
        label.start()
        for label in _LABEL.finditer(text, start + 1)
        if _SENTENCE_END.search(text, max(label.start() - 10, 0), label.start())
        or label[0][0] in "(["
        or re.match(BANK_FIELD, label[0])
        or (follows_options and label[0][0].isupper())
    ]
