"""Matching exercises, whose numbered items share one list of lettered options."""

import re
from itertools import groupby, takewhile

from msgspec.structs import replace

from escape.content.quizzes.written.entries import WrittenEntry
from escape.content.quizzes.written.labels import Labelled, labelled, place_of
from escape.content.quizzes.written.lines import WrittenLine
from escape.content.quizzes.written.marks import WrittenOption
from escape.content.quizzes.written.words import any_of

_RIGHT_COLUMN = re.compile(r"(?:^|(?<=\t)|(?<=  )|(?<=__ ))\(?([A-Za-z])[.)]\s++(?=\S)")
_NAMES_MATCHING = re.compile(rf"\b{any_of('matching', 'column')}")
_INNER_LABEL = re.compile(r"\b[A-Ba-b][.)]")


def find_matching_tables(pieces: list[Labelled]) -> None:
    """Rows such as `| 3. oak | A. acorn |` are questions, if their numbers follow those above."""
    last = 0
    for at, piece in enumerate(pieces):
        if len(cells := piece.line.cells) == 2:
            left, right = (labelled(WrittenLine(0, cell)) for cell in cells)
            if left.role == "question" and left.place == last + 1 and right.is_lettered:
                piece = pieces[at] = labelled(WrittenLine(piece.line.number, "\t".join(cells)))
                if right.place == 1 and at and len(pieces[at - 1].line.cells) == 2:
                    pieces[at - 1] = Labelled(pieces[at - 1].line, "aside", pieces[at - 1].line)
        if piece.role == "question":
            last = piece.place or last


def are_side_by_side(run: list[Labelled]) -> bool:
    """Whether numbered lines have A, B, C and so on in a column beside them."""
    labels = (_RIGHT_COLUMN.search(piece.body.text, 1) for piece in run)
    return all(label and place_of(label[1]) == at for at, label in enumerate(labels, 1))


def find_list_below(entries: list[WrittenEntry]) -> list[WrittenLine]:
    """Give a run of items the lettered list under the last. Returns any title of that list."""
    titles = []
    for at, last in enumerate(entries):
        if not (last.is_lettered and last.stem and _letter_of(last)) or last.marked:
            continue
        above = reversed(entries[max(at - len(last.options) + 1, 0) : at])
        run = [*takewhile(_is_item, above)]
        letters = {_letter_of(entry) for entry in (*run, last)}
        title = last.stem[1:]
        is_apart = [*title, last.items[0].first.line][0].after_gap and len(title) < 2
        words = " ".join([last.topic, last.instruction, *(line.text for line in title)])
        if len(letters) > len(run) > 1 and is_apart and _NAMES_MATCHING.search(words):
            titles += title
            last.stem = last.stem[:1]
            for entry in run:
                entry.options = [replace(option) for option in last.options]
    return titles


def _is_item(entry: WrittenEntry) -> bool:
    is_plain = len(entry.stem) == 1 and not (entry.options or _INNER_LABEL.search(entry.text))
    return bool(is_plain and entry.number and _letter_of(entry))


def _letter_of(entry: WrittenEntry) -> str:
    key = entry.keys[0].text.strip("(). ") if len(entry.keys) == 1 else ""
    return key.lower() if len(key) == 1 and key.isalpha() else ""


def find_side_by_side(entries: list[WrittenEntry]) -> None:
    """Numbered items with a lettered column beside them all have that column for options."""
    for is_beside, group in groupby(entries, _has_right_column):
        run: list[WrittenEntry] = []
        for entry in group if is_beside else ():
            label = _RIGHT_COLUMN.search(entry.stem[0].text, 1)
            if label and label[1] in "Aa":
                _share_column(run)
                run = []
            run.append(entry)
        _share_column(run)


def _has_right_column(entry: WrittenEntry) -> bool:
    is_lettered = len(entry.keys) == 1 and re.fullmatch(r"[A-Za-z]\b.*", entry.keys[0].text)
    is_plain = entry.number and entry.stem and not entry.options
    return bool(is_plain and is_lettered and _RIGHT_COLUMN.search(entry.stem[0].text, 1))


def _share_column(run: list[WrittenEntry]) -> None:
    options, stems = [], []
    for entry in run:
        stem: list[WrittenLine] = []
        for line in entry.stem:
            if label := _RIGHT_COLUMN.search(line.text, 0 if stem else 1):
                options.append(WrittenOption(line.text[label.end() :], name=label[1]))
            if not label or label.start():
                stem.append(line.part(0, label.start()) if label else line)
        stems.append(stem)
    is_in_order = [place_of(one.name) - 1 for one in options] == [*range(len(options))]
    # More words under a row may be the rest of either column.
    is_whole = all(len(stem) == 1 or stem[1].after_gap for stem in stems)
    for entry, stem in zip(run, stems, strict=True):
        if len(run) > 1 and is_in_order and is_whole:
            entry.stem, entry.options = stem, [replace(option) for option in options]
        elif len(entry.keys[0].text.rstrip(".)")) == 1:
            entry.fault = "Its answer is a letter, but the lettered column beside it is unclear."
