"""Folds, whose summary says what the lines that they hide are."""

import re
from collections.abc import Iterator

from escape.content.quizzes.written.labels import (
    EDGE,
    Labelled,
    piece_at,
    unnumbered,
)
from escape.content.quizzes.written.sentences import (
    ends_in_question,
)
from escape.content.quizzes.written.words import any_of

_UNFOLDS = re.compile(rf"\b{any_of('answer', 'solution', 'reveal', 'key_list')}")


def unfolded(pieces: list[Labelled]) -> Iterator[Labelled]:
    """A fold's summary as the label of what it hides."""
    is_folded, before = False, EDGE
    for index, piece in enumerate(pieces):
        line = piece.line
        if line.form == "summary's end":
            is_folded = False
            continue
        if is_folded and piece.role == "question" and line.form == "heading":
            is_folded = _is_closed(pieces, index)
        piece.is_folded = is_folded
        if line.form != "summary":
            yield piece
        elif piece.role in ("explanation", "hint", "answer") and piece.body.text:
            is_folded = True
            yield piece
        elif piece.role in ("explanation", "hint"):
            is_folded = piece.is_folded = True
            yield piece
        else:
            is_question = piece.role == "question" or ends_in_question(line.text)
            if is_question:
                yield piece if piece.role == "question" else unnumbered(piece)
            if is_question and _starts_options(pieces[index + 1 : index + 3]):
                is_folded, before = False, piece
                continue
            is_folded = is_question or before.role == "option" or bool(_UNFOLDS.search(line.text))
            is_folded |= piece_at(pieces, index + 1).role == "answer"
            if is_folded:
                yield Labelled(line, "solution", line.part(0, 0), is_folded=True)
            else:
                yield Labelled(line, "heading", line)
        before = piece


def _is_closed(pieces: list[Labelled], index: int) -> bool:
    """Whether the open fold has an end. If that was forgotten, the next question ends it."""
    forms = (one.line.form for one in pieces[index : index + 200])
    return next((form for form in forms if form.startswith("summary")), "") == "summary's end"


def _starts_options(pieces: list[Labelled]) -> bool:
    return len(pieces) > 1 and all(one.is_lettered or one.box[:1] == "[" for one in pieces)
