"""Formatting on a few words of a question, as in "What is the underlined word?"."""

from itertools import groupby

from msgspec.structs import replace

from escape.content.quizzes.html_markup import EMPHASIS
from escape.content.quizzes.written.lines import BOLD, ITALIC, WrittenLine, joined

# Of two that are on the same words, the earlier is shown.
_MARKS = {
    "underlined": EMPHASIS["u"],
    "highlighted": EMPHASIS["mark"],
    BOLD: EMPHASIS["b"],
    "coloured": EMPHASIS["mark"],
    ITALIC: EMPHASIS["i"],
}


def with_marks(lines: list[WrittenLine]) -> str:
    """Lines as one text, with marks around the words that stand out from the rest."""
    return joined(replace(line, text=_marked(line)) if line.spans else line for line in lines)


def has_underlining(lines: list[WrittenLine]) -> bool:
    """Whether some words, but not all, are underlined or highlighted."""
    return any({"underlined", "highlighted"} & {*_kinds(line)} for line in lines if line.spans)


def _kinds(line: WrittenLine) -> list[str]:
    """The kind of formatting that sets each character apart, if any does."""
    kinds = [""] * len(line.text)
    letters = {at for at, character in enumerate(line.text) if character.isalnum()}
    for kind in reversed(_MARKS):
        spans = (span for span in line.spans if span.look.startswith(kind))
        covered = {at for span in spans for at in range(span.start, min(span.end, len(kinds)))}
        if letters & covered and letters - covered:
            for at in covered:
                kinds[at] = kind
    return kinds


def _marked(line: WrittenLine) -> str:
    parts = []
    for kind, run in groupby(zip(_kinds(line), line.text, strict=True), key=lambda pair: pair[0]):
        text = "".join(character for _, character in run)
        if kind and (words := text.strip()):
            text = text.replace(words, f"{_MARKS[kind]}{words}{_MARKS[kind]}", 1)
        parts.append(text)
    return "".join(parts)
