"""Feedback among the options: quoted, or after `...`, `+` and `-` as text2qti writes it."""

import re

from escape.content.quizzes.written.labels import Labelled
from escape.content.quizzes.written.sentences import asks, truth_or_letters
from escape.content.quizzes.written.words import any_of

_VERDICT = re.compile(rf"\W{{0,3}}{any_of('verdict', 'wrong')}(?:[.:!]| [-–—]|$)")


def set_feedback_aside(pieces: list[Labelled]) -> None:
    """Keep such lines from being taken as options, of which the `+` would be the right one."""
    waiting: list[int] | None = None  # the lines of feedback just under a question
    for index, piece in enumerate([*pieces, None]):
        if piece and waiting is not None and _is_feedback(piece):
            waiting.append(index)
            continue
        starts_options = piece and piece.role == "option" and (piece.place == 1 or piece.box)
        bullets = [pieces[at].bullet for at in waiting or () if pieces[at].bullet]
        # Several with a dash are statements, of which the options speak.
        if starts_options and bullets in ([], ["+"], ["+", "-"], ["-", "+"]):
            for at in waiting or ():
                pieces[at] = Labelled(pieces[at].line, "aside", pieces[at].line)
        is_numbered = piece and piece.role == "question" and piece.body.text.endswith(("?", "."))
        waiting = [] if is_numbered else None


def set_quotes_aside(pieces: list[Labelled]) -> None:
    """A quotation or a verdict under each option comments on it, and would give the key away."""
    start, is_habit = 0, False
    for index, piece in enumerate([*pieces, None]):
        if piece and _is_comment(piece):
            continue
        above = pieces[start - 1] if start else None
        if start < index and above and _is_plain_option(above):
            goes_on = bool(piece and _is_plain_option(piece) and piece.place != 1)
            if goes_on or is_habit:
                for at in range(start, index):
                    pieces[at] = Labelled(pieces[at].line, "aside", pieces[at].line)
            is_habit = goes_on
        start = index + 1


def _is_comment(piece: Labelled) -> bool:
    if piece.role == "text" and piece.line.is_quoted:
        return not asks(piece.line.text)
    if piece.role == "text" and _is_feedback(piece):
        return True
    is_key = piece.role == "answer" and truth_or_letters(piece.body.text)
    return piece.role in ("text", "answer") and not is_key and bool(_VERDICT.match(piece.line.text))


def _is_plain_option(piece: Labelled) -> bool:
    return piece.role == "option" and bool(piece.box or piece.name) and not piece.line.is_quoted


def _is_feedback(piece: Labelled) -> bool:
    if piece.role == "option":
        return piece.style == "-" and piece.bullet in ("+", "-") and not piece.box
    text = piece.line.text
    return piece.role == "text" and text.startswith("... ") and text[4:5].isupper()
