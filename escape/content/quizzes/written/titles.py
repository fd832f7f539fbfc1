"""Telling the titles of sections from questions that are set as headings."""

import re
from itertools import takewhile

from escape.content.quizzes.pictures import without_pictures
from escape.content.quizzes.written.labels import (
    EDGE,
    Labelled,
    piece_at,
    unnumbered,
)
from escape.content.quizzes.written.sentences import (
    asks,
    ends_in_question,
)
from escape.content.quizzes.written.words import any_of

_SECTION = re.compile(
    rf"{any_of('section')} (?:[0-9]+|[A-Z]|[IVX]+|(?i:one|two|three))\b[^?]{{0,80}}"
)
_ROMAN_TITLE = re.compile(r"[IVX]{1,4}\. [^?.]{1,60}")


def settle_heading(pieces: list[Labelled], index: int) -> Labelled | None:
    """What a line that may be a heading is, if not what its own label says."""
    piece, after = pieces[index], piece_at(pieces, index + 1)
    line = piece.line
    if piece.role == "text" and _SECTION.fullmatch(line.text) and not piece.is_folded:
        leads_on = after.role == "question" or (line.after_gap and after.line.after_gap)
        if after.role != "option" and (leads_on or not line.text.endswith(".")):
            return Labelled(line, "heading", line)
    if _is_roman_title(pieces, index):
        return Labelled(line, "heading", line)
    if line.form != "heading" or piece.is_folded:
        return None
    if piece.role == "text":
        if re.fullmatch("[0-9]{1,4}", line.text) and after.role != "question":
            return Labelled(line, "question", line.part(0, 0), line.text, int(line.text), "1")
        if asks(line.text) and after.role != "question" and after.line.form != "heading":
            return unnumbered(piece)
        is_question = _is_answered(pieces, index) or _has_numbered_options(pieces, index)
        return unnumbered(piece) if is_question else Labelled(line, "heading", line)
    is_over_questions = after.role == "question" or after.line.form == "heading"
    is_title = piece.role == "question" and piece.style != "Q" and not asks(piece.body.text)
    if is_title and is_over_questions and after.role in ("question", "text"):
        is_question = _follows_question(pieces, index) or _has_numbered_options(pieces, index)
        return None if is_question else Labelled(line, "heading", piece.body)
    return None


def _has_numbered_options(pieces: list[Labelled], index: int) -> bool:
    """Whether what is numbered under a heading asks nothing, and has one answer after it."""
    below = pieces[index + 1 : index + 10]
    run = [*takewhile(lambda one: one.style[:1] == "1" and not one.line.form, below)]
    rest = pieces[index + 1 + len(run) : index + 3 + len(run)]
    is_answered = any(one.role == "answer" and one.body.text for one in rest)
    return len(run) > 1 and is_answered and not any(asks(one.body.text) for one in run)


def _follows_question(pieces: list[Labelled], index: int) -> bool:
    """Whether a numbered heading is the next after one that is a question."""
    above = (one for one in reversed(pieces[max(index - 50, 0) : index]) if one.role == "question")
    last = next(above, EDGE)
    return last.line.form == "heading" and (last.place or -1) + 1 == pieces[index].place


def _is_roman_title(pieces: list[Labelled], index: int) -> bool:
    """`II. True or false`, unless it is one of a run of statements or options."""
    piece, before = pieces[index], piece_at(pieces, index - 1)
    if piece.is_doubtful or piece.role == "code" or not _ROMAN_TITLE.fullmatch(piece.line.text):
        return False
    if piece_at(pieces, index + 1).role not in (
        "question",
        "text",
        "instruction",
    ) or before.name in (
        "H",
        "h",
    ):
        return False
    is_after_question = before.role in ("option", "answer", "instruction") or before is EDGE
    return is_after_question or (piece.line.after_gap and not before.line.text.endswith((":", "?")))


def _is_answered(pieces: list[Labelled], index: int) -> bool:
    """Whether options or an answer follow a line, with no other words between."""
    for after in pieces[index + 1 : index + 50]:
        if after.role not in ("code", "aside") and without_pictures(after.line.text):
            is_option = after.role == "option" and not ends_in_question(after.body.text)
            return is_option or (after.role == "answer" and bool(after.body.text))
    return False
