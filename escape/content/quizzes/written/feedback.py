"""Feedback as text2qti writes it: after `...`, and after `+` and `-` above the options."""

from escape.content.quizzes.written.labels import Labelled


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


def _is_feedback(piece: Labelled) -> bool:
    if piece.role == "option":
        return piece.style == "-" and piece.bullet in ("+", "-") and not piece.box
    text = piece.line.text
    return piece.role == "text" and text.startswith("... ") and text[4:5].isupper()
