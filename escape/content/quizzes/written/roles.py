"""Settling what each line is by its neighbours, where its own label leaves that open."""

import re
from itertools import takewhile

from msgspec.structs import replace

from escape.content.quizzes.written.feedback import set_feedback_aside, set_quotes_aside
from escape.content.quizzes.written.folds import unfolded
from escape.content.quizzes.written.labels import (
    EDGE,
    Labelled,
    as_text,
    labelled,
    piece_at,
    unnumbered,
)
from escape.content.quizzes.written.lines import WrittenLine
from escape.content.quizzes.written.matching import find_matching_tables
from escape.content.quizzes.written.numbers import settle_numbers
from escape.content.quizzes.written.one_line import pieces_of
from escape.content.quizzes.written.patterns import find_card_sides, find_pointed_answers
from escape.content.quizzes.written.runs import (
    find_doubtful_options,
    find_fenced_options,
    find_numbered_answers,
    find_tabled_options,
    is_next,
)
from escape.content.quizzes.written.sentences import (
    asks,
    ends_in_question,
    truth_or_letters,
    with_its_answer,
)
from escape.content.quizzes.written.titles import find_lettered_sections, settle_heading
from escape.content.quizzes.written.words import VERDICT, any_of

_UNLABELLED_KEY = re.compile(
    r"(?:= |(?:>>|[-=]>|[→➡➜👉])\ufe0f? ?)(?P<pointed>[A-Ha-h](?:, ?[A-Ha-h])*)"
    rf"|(?:{any_of('option')} )?\(?[A-H]\)? {any_of('is')} {any_of('right')}\.?"
)
_POINTS = re.compile(r"\(?\b[0-9]{1,3} (?:[Pp]oint|mark)s?\)?")
_POINTED = re.compile(r"(?:>>|[-=]>|[→➡➜👉])\ufe0f? ?(.+)")
_ABOUT_OPTION = re.compile(r"(?:[-*•] +)?[B-E](?::| ?[-–]) ")
_NEAR = 4  # lines


def roles_of(lines: list[WrittenLine]) -> list[Labelled]:
    """The lines, each as what it is in this file."""
    pieces = [*unfolded([*pieces_of(lines)])]
    find_doubtful_options(pieces)
    find_numbered_answers(pieces)
    find_fenced_options(pieces)
    find_tabled_options(pieces)
    find_lettered_sections(pieces)
    find_matching_tables(pieces)
    find_card_sides(pieces)
    find_pointed_answers(pieces)
    for settle in (
        _boxed_gap,
        _doubtful,
        settle_heading,
        _letter,
        _bullet,
        _after_options,
        _verdict,
        _required,
        _points,
    ):
        for index in range(len(pieces)):
            if settled := settle(pieces, index):
                settled.is_folded = pieces[index].is_folded
                pieces[index] = settled
    settle_numbers(pieces)
    set_feedback_aside(pieces)
    set_quotes_aside(pieces)
    return pieces


def _boxed_gap(pieces: list[Labelled], index: int) -> Labelled | None:
    """In `- [ ] 1. A hen ___ eggs.`, the box is only for ticking the question off."""
    piece = pieces[index]
    is_boxed = piece.box == "[ ]" and piece.name.isdigit()
    near = pieces[max(index - _NEAR, 0) : index + _NEAR] if is_boxed else []
    is_gap = is_boxed and "___" in piece.body.text and all(x.box in ("", "[ ]") for x in near)
    return replace(piece, role="question", box="") if is_gap else None


def _doubtful(pieces: list[Labelled], index: int) -> Labelled | None:
    """`D:` may be a drive, `The answers are below` is no key, and `R:` may be a reason."""
    piece, before = pieces[index], piece_at(pieces, index - 1)
    if not piece.is_doubtful or piece.role == "option":
        return None
    if piece.role == "question":
        is_whole = piece_at(pieces, index + 1).role == "answer" or piece.name
        return None if is_whole else as_text(piece.line)
    if any(_is_other_letter(one, piece) for one in (before, piece_at(pieces, index + 1))):
        return as_text(piece.line)
    if before.role == "option":
        return None
    is_sentence = len(piece.line.text) - len(piece.body.text) > len("A1234 : ")
    is_awaited = before.role in ("solution", "code") or ends_in_question(before.line.text)
    if is_sentence and not is_awaited and not truth_or_letters(piece.body.text):
        return as_text(piece.line)
    for after in pieces[index + 1 : index + _NEAR]:
        if after.is_lettered:
            return as_text(piece.line) if after.place == 1 else None
        if after.role == "question" or (after.role == "text" and asks(after.line.text)):
            break
    return None


def _is_other_letter(other: Labelled, piece: Labelled) -> bool:
    """Whether `B: …` stands beside `A: …`, which then only comments on an option."""
    is_alike = other.bullet == piece.bullet and not other.is_lettered
    return is_alike and bool(_ABOUT_OPTION.match(other.line.text))


def _after_options(pieces: list[Labelled], index: int) -> Labelled | None:
    """`= b` under the last lettered option is a key, and anywhere else it is algebra."""
    piece, before = pieces[index], piece_at(pieces, index - 1)
    if before.role != "option" or before.place == 1 or piece_at(pieces, index + 1).is_lettered:
        return None
    if piece.line.form == "remark":
        shown = labelled(replace(piece.line, form=""))
        return shown if shown.role == "answer" and shown.body.text else None
    pointed = _POINTED.fullmatch(piece.line.text) if piece.role == "text" else None
    above = takewhile(lambda one: one.is_lettered, reversed(pieces[max(index - 10, 0) : index]))
    if pointed and any(one.body.text == pointed[1] for one in above):
        return Labelled(piece.line, "answer", piece.line.part(pointed.start(1)))
    key = _UNLABELLED_KEY.fullmatch(piece.line.text) if piece.role == "text" else None
    if not key or not before.is_lettered:
        return None
    return Labelled(
        piece.line, "answer", piece.line.part(key.start("pointed") if key["pointed"] else 0)
    )


def _verdict(pieces: list[Labelled], index: int) -> Labelled | None:
    """`Correct`, as a marked quiz has it, says nothing about the line under it."""
    piece = pieces[index]
    if piece.line.form or not VERDICT.fullmatch(piece.line.text):
        return None
    before = piece_at(pieces, index - 1)
    if before.role == "question" and not before.body.text:
        return Labelled(piece.line, "aside", piece.line)
    if piece.role != "answer":
        return None
    return None if truth_or_letters(piece_at(pieces, index + 1).line.text) else as_text(piece.line)


def _required(pieces: list[Labelled], index: int) -> Labelled | None:
    """In a form, a star after a question and above its points says that it must be answered."""
    piece = pieces[index]
    if piece.role not in ("text", "question") or not piece.line.text.endswith(("?*", "? *")):
        return None
    is_form = _POINTS.fullmatch(piece_at(pieces, index + 1).line.text)
    return labelled(piece.line.part(0, -1)) if is_form else None


def _points(pieces: list[Labelled], index: int) -> Labelled | None:
    """`1 point` above the options is what the question is worth, unless it is one of them."""
    piece, before, after = pieces[index], piece_at(pieces, index - 1), piece_at(pieces, index + 1)
    if piece.role != "text" or not _POINTS.fullmatch(piece.line.text):
        return None
    if before.role != "question" and not (before.role == "text" and asks(before.line.text)):
        return None
    is_above_options = after.role in ("text", "option") and not _POINTS.search(after.line.text)
    return Labelled(piece.line, "aside", piece.line) if is_above_options else None


def _letter(pieces: list[Labelled], index: int) -> Labelled | None:
    """`E. coli is what?` is a question, and `B. Grammar` is the title of a section."""
    piece, before, after = pieces[index], piece_at(pieces, index - 1), piece_at(pieces, index + 1)
    if not piece.is_lettered:
        return None
    goes_on = before.is_lettered and is_next(before, piece)
    is_set_off = piece.line.after_gap and not before.line.after_gap and piece.place != 1
    if after.is_lettered and after.place == 1 and after.style.lower() == piece.style.lower():
        is_question = not goes_on or is_set_off or piece.line.text.endswith(("?", ":"))
        return as_text(piece.line) if is_question else None
    above = pieces[max(index - 10, 0) : index]
    is_repeat = any((one.name, one.body.text) == (piece.name, piece.body.text) for one in above)
    if after.role == "question" and not (goes_on or piece.line.is_beside or is_repeat):
        is_after_list = before.is_lettered and (is_set_off or before.style != piece.style)
        if is_after_list or (before is EDGE) or (before.role == "answer" and before.body.text):
            return Labelled(piece.line, "heading", piece.body)
    return None


def _bullet(pieces: list[Labelled], index: int) -> Labelled | None:
    """A bullet may start a question. One by itself is a bare line, perhaps with a star."""
    piece, before, after = pieces[index], piece_at(pieces, index - 1), piece_at(pieces, index + 1)
    if piece.role != "option" or piece.style != "-" or piece.box[:1] in tuple("[(☐☒☑"):
        return None
    heads_list = after.role == "option" and (after.depth > piece.depth or after.place == 1)
    is_answered = after.role == "answer" and before.role != "option"
    if asks(piece.body.text) and (heads_list or is_answered):
        return unnumbered(piece)
    is_awaited = before.role == "option" or (
        asks(before.line.text) and not with_its_answer(before.line)
    )
    if "?" in piece.body.text and with_its_answer(piece.body) and not is_awaited:
        return unnumbered(piece)
    if _has_option_near(pieces, index, -1) or _has_option_near(pieces, index, 1):
        return None
    return as_text(piece.line)


def _has_option_near(pieces: list[Labelled], index: int, step: int) -> bool:
    for distance in range(1, 50):
        other = piece_at(pieces, index + distance * step)
        runs_on = other.role == "text" and other.depth > pieces[index].depth
        if other.role != "code" and not runs_on:
            return other.role == "option"
    return False
