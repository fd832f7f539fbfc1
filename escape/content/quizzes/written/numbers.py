"""Telling the numbers of questions from those of options, statements and steps."""

import re
from itertools import takewhile

from msgspec.structs import replace

from escape.content.quizzes.written.labels import Labelled, as_text, labelled, piece_at
from escape.content.quizzes.written.listed_keys import keys_on
from escape.content.quizzes.written.marks import is_marked
from escape.content.quizzes.written.matching import are_side_by_side
from escape.content.quizzes.written.sentences import (
    asks,
    asks_to_match,
    ends_in_question,
    section_named,
    with_its_answer,
)

_BARE_NUMBER = re.compile(r"([0-9]{1,4}) +(?=[¿A-ZÀ-Ý])")


def settle_numbers(pieces: list[Labelled]) -> None:
    """Turn the numbered lists that are inside a question into options."""
    _find_bare_numbers(pieces)
    question: Labelled | None = None
    index = 0
    while index < len(pieces):
        piece = pieces[index]
        if piece.role == "heading":
            question = None
        for at in _wrapped_statements(pieces, index, question):
            pieces[at] = as_text(pieces[at].line)
        piece = pieces[index]
        run = _run(pieces, index, question) if _is_plain_number(piece) and index else []
        if len(run) > 1 and _is_inside(run, pieces, index, question):
            pieces[index : index + len(run)] = _as_options(run)
            index += len(run)
            continue
        if _is_plain_number(piece) and (_is_step(piece, question) or _is_key(pieces, index)):
            pieces[index] = as_text(piece.line)
            pieces[index].is_folded = piece.is_folded
        elif piece.role == "question":
            question = piece
        index += 1


def starts_answers(pieces: list[Labelled], index: int) -> bool:
    """Whether a line is a label, with an answer for each of the numbered lines above it."""
    label, last = piece_at(pieces, index), piece_at(pieces, index - 1).place or 0
    if label.role not in ("answer", "solution") or last < 2:
        return False
    if label.body.text:
        return [key.number for key in keys_on(label.body.text)] == [*range(1, last + 1)]
    if section_named(piece_at(pieces, index + 1).line.text):
        return True
    return [one.place for one in pieces[index + 1 : index + 1 + last]] == [*range(1, last + 1)]


def _as_options(run: list[Labelled]) -> list[Labelled]:
    """In `2. B) elm`, the letter is the label."""
    inner = [labelled(item.body) for item in run]
    if all(one.is_lettered and one.place == at for at, one in enumerate(inner, 1)):
        return [replace(one, is_folded=run[0].is_folded) for one in inner]
    return [replace(item, role="option") for item in run]


def _is_plain_number(piece: Labelled) -> bool:
    return piece.role == "question" and piece.style[:1] == "1" and piece.line.form != "heading"


def _find_bare_numbers(pieces: list[Labelled]) -> None:
    """`1 What is…` is numbered, if `2` follows it and no question has a label."""
    if any(piece.role == "question" for piece in pieces):
        return
    found: dict[int, Labelled] = {}
    for index, piece in enumerate(pieces):
        number = _BARE_NUMBER.match(piece.line.text) if piece.role == "text" else None
        if number and int(number[1]) == len(found) + 1:
            body = piece.line.part(number.end())
            found[index] = Labelled(piece.line, "question", body, number[1], int(number[1]), "1")
    if len(found) > 1 and all(
        asks(piece.body.text) or "?" in piece.body.text for piece in found.values()
    ):
        for index, piece in found.items():
            pieces[index] = piece


def _is_step(piece: Labelled, question: Labelled | None) -> bool:
    """Whether a lone number is within a question, or is only an answer such as `1945.`."""
    if question is None:
        return not piece.body.text and piece.place != 1
    if piece.is_folded and not question.is_folded:
        return True
    is_next = piece.place in (1, (question.place or 0) + 1)
    is_year = (piece.place or 0) > (question.place or 0) + 1000  # that ends a wrapped sentence
    return not is_next and (not piece.body.text or piece.depth > question.depth + 1 or is_year)


def _wrapped_statements(pieces: list[Labelled], start: int, question: Labelled | None) -> list[int]:
    """The places of statements 1, 2, 3, with their further lines, between a question and its A."""
    if not (question and question.place and _is_plain_number(pieces[start])):
        return []
    above = (one for one in reversed(pieces[max(start - 10, 0) : start]) if one.role != "text")
    if pieces[start].place != 1 or next(above, None) is not question:
        return []
    ahead = [at for at in range(start, min(start + 60, len(pieces))) if pieces[at].role != "text"]
    inner = [*takewhile(lambda at: _is_plain_number(pieces[at]), ahead)]
    rest = [pieces[at] for at in ahead[len(inner) :]]
    places = [pieces[at].place for at in inner]
    if len(inner) < 2 or places != [*range(1, len(inner) + 1)] or inner[-1] - start < len(inner):
        return []
    following = next((one.place for one in rest if one.role == "question"), question.place + 1)
    is_within = rest and rest[0].is_lettered and following == question.place + 1
    return inner if is_within and not any(asks(pieces[at].body.text) for at in inner) else []


def _is_key(pieces: list[Labelled], index: int) -> bool:
    """Whether it is one of the numbered options over again, under `Answer`."""
    piece, before = pieces[index], pieces[index - 1]
    if not index or before.role not in ("answer", "solution") or before.body.text:
        return False
    above = pieces[max(index - 20, 0) : index]
    return any(one.role == "option" and one.line.text == piece.line.text for one in above)


def _run(pieces: list[Labelled], start: int, question: Labelled | None) -> list[Labelled]:
    """The lines from `start` that are numbered 1, 2, 3 with nothing between them."""
    run: list[Labelled] = []
    first = pieces[start]
    for index in range(start, len(pieces)):
        piece = pieces[index]
        if not _is_plain_number(piece) or (piece.place, piece.style) != (len(run) + 1, first.style):
            break
        if len(run) > 1 and question and piece.place == (question.place or 0) + 1:
            after = pieces[index + 1] if index + 1 < len(pieces) else piece
            is_set_off = piece.depth < first.depth or piece.line.after_gap > run[1].line.after_gap
            leads_on = asks(piece.body.text) or (after.place == 1 and after.style == first.style)
            if piece.style == question.style and (is_set_off or leads_on):
                break
        run.append(piece)
    return run


def _is_inside(
    run: list[Labelled], pieces: list[Labelled], start: int, question: Labelled | None
) -> bool:
    first, before = run[0], pieces[start - 1]
    end = start + len(run)
    after = pieces[end] if end < len(pieces) else first
    if question and (first.is_folded or first.depth > question.depth + 1):
        return True
    asking = sum(ends_in_question(one.body.text) or bool(with_its_answer(one.body)) for one in run)
    is_exercise = question is None and (starts_answers(pieces, end) or are_side_by_side(run))
    if 2 * asking >= len(run) or before.role in ("heading", "instruction") or is_exercise:
        return False
    if before.role in ("question", "options", "explanation", "solution", "hint"):
        return True
    if before.role == "answer":
        return not before.body.text
    if before.role == "option":
        return False
    return (
        bool(question and question.style != first.style)
        or bool(question and after.role == "question" and after.place == (question.place or 0) + 1)
        or ends_in_question(before.line.text)
        or asks_to_match(before.line.text)
        or any(map(is_marked, run))
        or any(one.name == after.line.text for one in run)
        or after.role in ("answer", "option")
        or bool(question and question.line.form == "heading" and after.role == "solution")
        or (after.role == "text" and ends_in_question(after.line.text))
    )
