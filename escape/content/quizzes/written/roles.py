"""Settling what each line is by its neighbours, where its own label leaves that open."""

import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from escape.content.quizzes.pictures import without_pictures
from escape.content.quizzes.written.feedback import set_feedback_aside, set_quotes_aside
from escape.content.quizzes.written.labels import Labelled, as_text, labelled
from escape.content.quizzes.written.lines import WrittenLine
from escape.content.quizzes.written.numbers import settle_numbers
from escape.content.quizzes.written.one_line import pieces_of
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
from escape.content.quizzes.written.words import any_of

_SECTION = re.compile(
    rf"{any_of('section')} (?:[0-9]+|[A-Z]|[IVX]+|(?i:one|two|three))\b[^?]{{0,80}}"
)
_UNFOLDS = re.compile(rf"\b{any_of('answer', 'solution', 'reveal', 'key_list')}")
_ROMAN_TITLE = re.compile(r"[IVX]{1,4}\. [^?.]{1,60}")
_UNLABELLED_KEY = re.compile(
    r"(?:= |(?:[-=]>|[→➡➜👉])\ufe0f? ?)(?P<pointed>[A-Ha-h](?:, ?[A-Ha-h])*)"
    rf"|(?:{any_of('option')} )?\(?[A-H]\)? {any_of('is')} {any_of('right')}\.?"
)
_POINTS = re.compile(r"\b[0-9]{1,3} (?:point|mark)s?")
_VERDICT = re.compile(any_of("verdict"))
_ABOUT_OPTION = re.compile(r"(?:[-*•] +)?[B-E](?::| ?[-–]) ")
_NEAR = 4  # lines
_EDGE = as_text(WrittenLine(0, ""))


def roles_of(lines: list[WrittenLine]) -> list[Labelled]:
    """The lines, each as what it is in this file."""
    pieces = [*_unfolded([*pieces_of(lines)])]
    find_doubtful_options(pieces)
    find_numbered_answers(pieces)
    find_fenced_options(pieces)
    find_tabled_options(pieces)
    for settle in (_doubtful, _heading, _letter, _bullet, _after_options, _verdict, _points):
        for index in range(len(pieces)):
            if settled := settle(pieces, index):
                settled.is_folded = pieces[index].is_folded
                pieces[index] = settled
    settle_numbers(pieces)
    set_feedback_aside(pieces)
    set_quotes_aside(pieces)
    return pieces


def _at(pieces: list[Labelled], index: int) -> Labelled:
    return pieces[index] if 0 <= index < len(pieces) else _EDGE


def _unfolded(pieces: list[Labelled]) -> Iterator[Labelled]:
    """A fold's summary as the label of what it hides."""
    is_folded, before = False, _EDGE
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
                yield piece if piece.role == "question" else _unnumbered(piece)
            if is_question and _starts_options(pieces[index + 1 : index + 3]):
                is_folded, before = False, piece
                continue
            is_folded = is_question or before.role == "option" or bool(_UNFOLDS.search(line.text))
            is_folded |= _at(pieces, index + 1).role == "answer"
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


def _unnumbered(piece: Labelled) -> Labelled:
    return Labelled(piece.line, "question", piece.body)


def _doubtful(pieces: list[Labelled], index: int) -> Labelled | None:
    """`D:` may be a drive, `The answers are below` is no key, and `R:` may be a reason."""
    piece, before = pieces[index], _at(pieces, index - 1)
    if not piece.is_doubtful or piece.role == "option":
        return None
    if piece.role == "question":
        is_whole = _at(pieces, index + 1).role == "answer" or piece.name
        return None if is_whole else as_text(piece.line)
    if any(_is_other_letter(one, piece) for one in (before, _at(pieces, index + 1))):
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
    piece, before = pieces[index], _at(pieces, index - 1)
    if before.role != "option" or before.place == 1 or _at(pieces, index + 1).is_lettered:
        return None
    if piece.line.form == "remark":
        shown = labelled(replace(piece.line, form=""))
        return shown if shown.role == "answer" and shown.body.text else None
    key = _UNLABELLED_KEY.fullmatch(piece.line.text) if piece.role == "text" else None
    if not key or not before.is_lettered:
        return None
    return Labelled(
        piece.line, "answer", piece.line.part(key.start("pointed") if key["pointed"] else 0)
    )


def _verdict(pieces: list[Labelled], index: int) -> Labelled | None:
    """`Correct`, as a marked quiz has it, says nothing about the line under it."""
    piece = pieces[index]
    if piece.line.form or not _VERDICT.fullmatch(piece.line.text):
        return None
    before = _at(pieces, index - 1)
    if before.role == "question" and not before.body.text:
        return Labelled(piece.line, "aside", piece.line)
    if piece.role != "answer":
        return None
    return None if truth_or_letters(_at(pieces, index + 1).line.text) else as_text(piece.line)


def _points(pieces: list[Labelled], index: int) -> Labelled | None:
    """`1 point` above the options is what the question is worth, unless it is one of them."""
    piece, before, after = pieces[index], _at(pieces, index - 1), _at(pieces, index + 1)
    if piece.role != "text" or before.role != "question" or not _POINTS.fullmatch(piece.line.text):
        return None
    is_above_options = after.role in ("text", "option") and not _POINTS.search(after.line.text)
    return Labelled(piece.line, "aside", piece.line) if is_above_options else None


def _heading(pieces: list[Labelled], index: int) -> Labelled | None:
    piece, after = pieces[index], _at(pieces, index + 1)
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
            return _unnumbered(piece)
        is_question = _is_answered(pieces, index) or _has_numbered_options(pieces, index)
        return _unnumbered(piece) if is_question else Labelled(line, "heading", line)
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
    last = next(above, _EDGE)
    return last.line.form == "heading" and (last.place or -1) + 1 == pieces[index].place


def _is_roman_title(pieces: list[Labelled], index: int) -> bool:
    """`II. True or false`, unless it is one of a run of statements or options."""
    piece, before = pieces[index], _at(pieces, index - 1)
    if piece.is_doubtful or piece.role == "code" or not _ROMAN_TITLE.fullmatch(piece.line.text):
        return False
    if _at(pieces, index + 1).role not in ("question", "text", "instruction") or before.name in (
        "H",
        "h",
    ):
        return False
    is_after_question = before.role in ("option", "answer", "instruction") or before is _EDGE
    return is_after_question or (piece.line.after_gap and not before.line.text.endswith((":", "?")))


def _is_answered(pieces: list[Labelled], index: int) -> bool:
    """Whether options or an answer follow a line, with no other words between."""
    for after in pieces[index + 1 : index + 50]:
        if after.role not in ("code", "aside") and without_pictures(after.line.text):
            is_option = after.role == "option" and not ends_in_question(after.body.text)
            return is_option or (after.role == "answer" and bool(after.body.text))
    return False


def _letter(pieces: list[Labelled], index: int) -> Labelled | None:
    """`E. coli is what?` is a question, and `B. Grammar` is the title of a section."""
    piece, before, after = pieces[index], _at(pieces, index - 1), _at(pieces, index + 1)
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
        if is_after_list or (before is _EDGE) or (before.role == "answer" and before.body.text):
            return Labelled(piece.line, "heading", piece.body)
    return None


def _bullet(pieces: list[Labelled], index: int) -> Labelled | None:
    """A bullet may start a question. One by itself is a bare line, perhaps with a star."""
    piece, before, after = pieces[index], _at(pieces, index - 1), _at(pieces, index + 1)
    if piece.role != "option" or piece.style != "-" or piece.box[:1] in tuple("[(☐☒☑"):
        return None
    heads_list = after.role == "option" and (after.depth > piece.depth or after.place == 1)
    is_answered = after.role == "answer" and before.role != "option"
    if asks(piece.body.text) and (heads_list or is_answered):
        return _unnumbered(piece)
    is_awaited = before.role == "option" or (
        asks(before.line.text) and not with_its_answer(before.line)
    )
    if "?" in piece.body.text and with_its_answer(piece.body) and not is_awaited:
        return _unnumbered(piece)
    if _has_option_near(pieces, index, -1) or _has_option_near(pieces, index, 1):
        return None
    return as_text(piece.line)


def _has_option_near(pieces: list[Labelled], index: int, step: int) -> bool:
    for distance in range(1, 50):
        other = _at(pieces, index + distance * step)
        runs_on = other.role == "text" and other.depth > pieces[index].depth
        if other.role != "code" and not runs_on:
            return other.role == "option"
    return False
