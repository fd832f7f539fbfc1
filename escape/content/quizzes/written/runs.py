"""Lines that are options only because they stand in a run."""

import re
from itertools import groupby

from msgspec.structs import replace

from escape.content.quizzes.written.labels import Labelled, as_text, doubtful_option, labelled
from escape.content.quizzes.written.lines import WrittenLine

_NUMBERED_ANSWER = re.compile(r"[^\W\d]++ ?([0-9]) ?[:.)]")
_MOST_FENCED = 10  # options


def find_doubtful_options(pieces: list[Labelled]) -> None:
    """`A: x` and `A x` are options only in a run that goes on with B."""
    run: dict[int, Labelled] = {}
    for index, piece in enumerate([*pieces, as_text(WrittenLine(0, ""))]):
        may_be = (
            piece.role in ("text", "option") or piece.is_doubtful or piece.line.text[1:2] == ":"
        )
        found = doubtful_option(piece.line) if may_be and piece.role != "code" else None
        if found and piece.is_lettered and found.style[0] != "i":
            found = piece
        if found and run and is_next(run[index - 1], found):
            run[index] = found
            continue
        # `A = 5` and `B = 6` are facts.
        if len(run) > 1 and not all(one.body.text.startswith("=") for one in run.values()):
            for at, option in run.items():
                option.is_folded = pieces[at].is_folded
                pieces[at] = option
        run = {index: found} if found and found.place == 1 else {}


def is_next(before: Labelled, piece: Labelled) -> bool:
    """Whether one option's label follows another's."""
    is_alike = (before.style[0] == "i") == (piece.style[0] == "i")
    return is_alike and piece.place == (before.place or 0) + 1


def find_numbered_answers(pieces: list[Labelled]) -> None:
    """`Answer 1:` and `Answer 2:` are options, if the right answer follows them."""
    count = 0
    for index, piece in enumerate(pieces):
        is_answer = piece.role == "answer" and bool(piece.body.text)
        number = _NUMBERED_ANSWER.match(piece.line.text) if is_answer else None
        if is_answer and not number and count > 1:
            for place, at in enumerate(range(index - count, index), 1):
                line, body = pieces[at].line, pieces[at].body
                pieces[at] = Labelled(line, "option", body, str(place), place, "option 1")
        count = int(number[1]) if number and int(number[1]) in (1, count + 1) else 0


def find_fenced_options(pieces: list[Labelled]) -> None:
    """A block of code that has only lettered lines is the options, unless others follow it."""
    end = 0
    for is_code, group in groupby(pieces[:], lambda piece: piece.role == "code"):
        block = [*group]
        end += len(block)
        if not is_code or any(one.role == "option" for one in pieces[end : end + 1]):
            continue
        shown = [labelled(replace(piece.line, form="")) for piece in block[:_MOST_FENCED]]
        places = [one.place for one in shown if one.is_lettered]
        if len(block) > 1 and not block[0].is_folded and places == [*range(1, len(block) + 1)]:
            pieces[end - len(block) : end] = shown


def find_tabled_options(pieces: list[Labelled]) -> None:
    """A table of letters and their words is the options, unless others follow it."""
    end = 0
    for is_table, group in groupby(pieces[:], lambda piece: len(piece.line.cells) == 2):
        rows = [*group]
        end += len(rows)
        if not is_table or any(one.role == "option" for one in pieces[end : end + 1]):
            continue
        texts = (f"{one.line.cells[0].rstrip('.)')}) {one.line.cells[1]}" for one in rows)
        shown = [
            labelled(WrittenLine(row.line.number, text))
            for row, text in zip(rows[:_MOST_FENCED], texts, strict=False)
        ]
        if not shown[0].is_lettered:
            shown[0] = Labelled(rows[0].line, "aside", rows[0].line)
        places = [one.place for one in shown if one.role != "aside" and one.is_lettered]
        size = len(rows) - (shown[0].role == "aside")
        is_plain = not any(row.is_folded for row in rows)
        if size > 1 and is_plain and places == [*range(1, size + 1)]:
            pieces[end - len(rows) : end] = shown
