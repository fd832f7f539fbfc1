"""Telling the titles of sections from questions that are set as headings."""

import re
from itertools import takewhile

from escape.content.quizzes.pictures import without_pictures
from escape.content.quizzes.written.labels import (
    EDGE,
    ROMANS,
    Labelled,
    as_text,
    piece_at,
    unnumbered,
)
from escape.content.quizzes.written.lines import WrittenLine
from escape.content.quizzes.written.marks import is_marked
from escape.content.quizzes.written.numbers import starts_answers
from escape.content.quizzes.written.sentences import (
    asks,
    ends_in_question,
    section_named,
    tells,
)
from escape.content.quizzes.written.words import any_of

_SECTION = re.compile(
    rf"{any_of('section')} (?:[0-9]+|[A-Z]|[IVX]+|(?i:one|two|three))\b[^?]{{0,80}}"
)
_TYPE_TITLE = re.compile(any_of("type_title"))
_MOST_ITEMS = 40  # lines of an exercise
_LETTERED = re.compile(r"([A-H]|[IVX]{1,4})[.)](?: |$)")
_SERIES = {"A": [*"BCDEFGH"], "I": [name.upper() for name in ROMANS[1:]]}  # what follows each
_ROMAN_TITLE = re.compile(r"[IVX]{1,4}\. [^?.]{1,60}")


def is_section_title(piece: Labelled) -> bool:
    """Whether a line such as `Exercise 2` is over a run of lines, and so is not one of them."""
    text = piece.line.text
    return piece.role in ("heading", "instruction") and bool(
        section_named(text) or _LETTERED.match(text)
    )


def find_lettered_sections(pieces: list[Labelled]) -> None:
    """`A.` and `B.`, or `I.` and `II.`, are titles if the numbers start again under each."""
    runs: list[list[int]] = []
    names: list[str] = []
    for index, piece in enumerate(pieces):
        title, after = _LETTERED.match(piece.line.text), piece_at(pieces, index + 1)
        if not title or piece.role == "code" or (after.role, after.place) != ("question", 1):
            continue
        before = piece_at(pieces, index - 1)
        if title[1] in _SERIES and before.role != "question" and not asks(before.line.text):
            runs.append([index])
            names = _SERIES[title[1]]
        elif runs and names[len(runs[-1]) - 1 :][:1] == [title[1]]:
            runs[-1].append(index)
    if all(len(run) < 2 for run in runs):
        return
    for index in (index for run in runs for index in run):
        line = pieces[index].line
        pieces[index] = _title(line, line.part(len(line.text.split()[0])))


def _title(line: WrittenLine, words: WrittenLine) -> Labelled:
    """A section's title, as an instruction if its words are one."""
    is_told = tells(words.text) or words.text.endswith((".", "?", ":"))
    return Labelled(line, "instruction", words) if is_told else Labelled(line, "heading", line)


def settle_heading(pieces: list[Labelled], index: int) -> Labelled | None:
    """What a line that may be a heading is, if not what its own label says."""
    piece, after = pieces[index], piece_at(pieces, index + 1)
    line = piece.line
    if piece.role == "text" and _SECTION.fullmatch(line.text) and not piece.is_folded:
        leads_on = after.role == "question" or (line.after_gap and after.line.after_gap)
        if after.role != "option" and (leads_on or not line.text.endswith(".")):
            return Labelled(line, "heading", line)
    if _heads_exercise(pieces, index):
        return _title(line, piece.body)
    if _is_roman_title(pieces, index) or _names_type(pieces, index):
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


def _names_type(pieces: list[Labelled], index: int) -> bool:
    """`Matching` or `Short answer`, set off above numbered questions."""
    piece = pieces[index]
    is_set_off = piece.line.after_gap or piece.line.form == "heading"
    if piece.role != "text" or piece.is_folded or not is_set_off:
        return False
    after = next((one for one in pieces[index + 1 : index + 3] if one.role != "aside"), EDGE)
    return after.role == "question" and bool(_TYPE_TITLE.fullmatch(piece.line.text))


def _heads_exercise(pieces: list[Labelled], index: int) -> bool:
    """Whether the numbered lines under `Exercise 1` are questions each, and not its options."""
    piece = pieces[index]
    if piece.role != "question" or piece.style != "Q" or not section_named(piece.line.text):
        return False
    below = pieces[index + 1 : index + _MOST_ITEMS]
    lead = [*takewhile(lambda one: one.role in ("text", "instruction"), below)]
    run = [*takewhile(lambda one: one.style[:1] == "1" and not one.line.form, below[len(lead) :])]
    after = piece_at(below, len(lead) + len(run))
    if len(run) == 1 and run[0].place == after.place == 1 and after.is_lettered:
        following = next((one for one in below[len(lead) + 1 :] if one.role == "question"), EDGE)
        return (following.style, following.place) == (run[0].style, 2)
    if len(run) < 2 or run[0].place != 1 or any(is_marked(as_text(one.body)) for one in run):
        return False
    if after.role in ("answer", "solution"):
        return starts_answers(pieces, index + 1 + len(lead) + len(run))
    has_gaps = 2 * sum("___" in one.line.text for one in run) > len(run)
    is_asked = any(asks(one.body.text) for one in (piece, *lead))
    return after.role != "option" and (has_gaps or not is_asked)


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
