"""GIFT's escapes, and where each question in a file starts and ends."""

import re
from collections.abc import Iterator

# While a question is taken apart, an escaped character is a lone surrogate, which no file holds.
_HIDDEN = {mark: chr(0xD800 + index) for index, mark in enumerate("\\:#={}~n")}
_REVEALED = {ord(hidden): "\n" if mark == "n" else mark for mark, hidden in _HIDDEN.items()}
_ESCAPE = re.compile(r"\\(?!n(?:eq|abla|otin)\b)([\\:#={}~n])|(?<=&)(#)(?=x?[0-9a-fA-F]{1,7};)")

CATEGORY = "$CATEGORY:"
TRUTH = r"(?i:t|true|f|false)"
ANSWERS_START = re.compile(rf"\{{\s*+(?:[=~#]|{TRUTH}\s*+[#}}])")
TITLE = re.compile(r"\s*::(.*?)::", re.DOTALL)
_WHOLE_QUESTION = re.compile(r"([^{}]*+)(\{[^{}]*+\})([^{}\n]*+)(?:\n|\Z)")

_BRACE = re.compile(r"(\\[a-zA-Z]{1,20}(?:\[\w\])?|\^|(?<!_)_)?\{|\}")

GiftBlock = tuple[int, str]  # the number of its first line, and its text with the escapes hidden


def hide_escapes(text: str) -> str:
    """Text in which every GIFT mark that is left has its special meaning."""
    return _ESCAPE.sub(lambda match: _HIDDEN[match[1] or match[2]], text)


def hide_tex(text: str) -> str:
    """Text with the braces of `\\frac{1}{2}` hidden too, which their writer forgot to escape."""
    if text.count("{") < 2:
        return text
    characters, depth, closed_at = list(text), 0, -1
    for brace in _BRACE.finditer(text):
        at = brace.end() - 1
        if text[at] == "}" and depth:
            characters[at], depth, closed_at = _HIDDEN["}"], depth - 1, at
        elif text[at] == "{":
            is_tex = (brace[1] or closed_at == at - 1 >= 0) and text[at + 1 : at + 2] not in "=~#"
            if depth or is_tex:
                characters[at], depth = _HIDDEN["{"], depth + 1
    hidden = "".join(characters)
    return hidden if not depth and "{" in hidden else text


def reveal(text: str) -> str:
    """A part of a question, trimmed and with its escaped characters back."""
    return text.translate(_REVEALED).strip()


def blocks(text: str) -> Iterator[GiftBlock]:
    """Each question, description or category, despite a blank line too few or too many."""
    for lines in _mended(_paragraphs(hide_escapes(text))):
        first = 0
        for part in _run_together("\n".join(line for _, line in lines)):
            yield lines[first][0], part.strip()
            first += part.count("\n")


def _paragraphs(text: str) -> Iterator[list[tuple[int, str]]]:
    lines: list[tuple[int, str]] = []
    is_whole = False
    for number, line in enumerate([*text.split("\n"), ""], 1):
        start = line.lstrip()
        if start.startswith("//"):
            continue
        is_gap = not start or start.startswith(CATEGORY)
        if lines and (is_gap or (is_whole and TITLE.match(start))):
            yield lines
            lines, is_whole = [], False
        if start.startswith(CATEGORY):
            yield [(number, start)]
        elif not is_gap:
            lines.append((number, line))
            is_whole = is_whole or "{" in line or bool(TITLE.match(start))


def _mended(paragraphs: Iterator[list[tuple[int, str]]]) -> Iterator[list[tuple[int, str]]]:
    """Paragraphs, joined where a blank line falls just before the braces or inside them."""
    held: list[tuple[int, str]] = []
    last_brace = ""
    for lines in paragraphs:
        text = "\n".join(line for _, line in lines).strip()
        inside = last_brace == "{" and text[0] in "=~#}"
        only_answers = not last_brace and text[0] == "{" and not text.partition("}")[2]
        is_category = bool(held) and held[0][1].startswith(CATEGORY)
        if held and (is_category or not (inside or only_answers)):
            yield held
            held, last_brace = [], ""
        held += lines
        if (at := max(text.rfind("{"), text.rfind("}"))) >= 0:
            last_brace = text[at]
    if held:
        yield held


def _run_together(text: str) -> list[str]:
    """The questions in a paragraph. It stays whole unless each part is plainly a question."""
    parts: list[str] = []
    at = 0
    while match := _WHOLE_QUESTION.match(text, at):
        before, braces, after = (part.strip() for part in match.groups())
        is_essay = not braces[1:-1].strip() and before.endswith((".", "?"))
        ends = not after or after[-1] in ".?!" or after.startswith("//")
        if not (ends and (is_essay or ANSWERS_START.match(braces))):
            break
        parts.append(match[0])
        at = match.end()
    if len(parts) > 1 and "{" not in text[at:]:
        return [*parts[:-1], parts[-1] + text[at:]]
    return parts if parts and at == len(text) else [text]
