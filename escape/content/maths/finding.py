"""Telling formulas from prices, variables, patterns and code."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache

from msgspec import Struct

from escape.content.maths.vocabulary import FUNCTIONS, UNITS

_MARK = re.compile(r"\\[\\$()\[\]`]|`+|^ {0,3}~~~+|\$\$?", re.MULTILINE)
_CLOSERS = {r"\(": r"\)", r"\[": r"\]", "$$": "$$", "$": "$"}
_PATTERN_INSIDE = re.compile(
    r"(?<!\\)\\[dwsDW](?![a-zA-Z])|(?<!\\right)(?<!\.)\.[*+](?:[?)]|$)|\[\^|\(\?[:=!<P]"
    r"|(?:^|\[)(?:a-z|A-Z|0-9\](?=[*+{]|$))|(?<!\^)[\])][*+]$|\\\."
)
_PATTERN_AFTER = re.compile(r"\\[1-9dws+?](?![a-z])|\\\{[0-9]|\*(?:$|\s)|[*+][/$]|\+$")
_COMMAND = re.compile(r"\\(?:[a-zA-Z]{2,}|[%,;{}])")
_SCRIPT = re.compile(r"[\w)}]\^[\w{(+-]|_\{")
_NOT_PROSE = re.compile(r"\\(?:text[a-z]*|mathrm|mbox|ce)\{[^{}]*\}|\\[a-zA-Z]+|[_^]\{[^{}]*\}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_CODE = re.compile(r"""["`@#]|->|=>|==|&&|\+\+|::|^\{\w+\}$|^_[A-Z]{2}|^'|\['""")
_ENDING = re.compile(r"(?:th|st|nd|rd|s)?(?![A-Za-z0-9_{])")


class Written(Struct, frozen=True):
    """A formula as it stands in a text."""

    source: str  # with its delimiters
    tex: str
    display: bool


def split(text: str) -> tuple[str | Written, ...]:
    """A text as its prose and its formulas, in order."""
    if "$" not in text and "\\" not in text:
        return (text,)
    return _split(text)


@lru_cache(maxsize=1024)
def _split(text: str) -> tuple[str | Written, ...]:
    marks = [(mark.start(), mark[0]) for mark in _MARK.finditer(text)]
    places = defaultdict(list)
    for place, mark in marks:
        places[mark].append(place)

    def following(mark: str, place: int) -> int:
        index = bisect_left(places[mark], place)
        return places[mark][index] if index < len(places[mark]) else len(text)

    parts: list[str | Written] = []
    kept = passed = 0
    for place, mark in marks:
        start = place + len(mark)
        if place < passed:
            continue
        if mark[-1] in "`~" and mark != "\\`":
            # A fence that is never closed runs to the end; a stray backtick is only itself.
            if (end := following(mark, start)) < len(text) or len(mark) >= 3:
                passed = end + len(mark)
        elif closer := _CLOSERS.get(mark):
            end = following(closer, start)
            if end == len(text) or following(mark, start) < end:
                continue
            tex, stop = text[start:end], end + len(closer)
            if _is_maths(mark, tex, text[max(0, place - 1) : place], text[stop : stop + 4]):
                formula = Written(text[place:stop], tex.strip(), mark in ("$$", r"\["))
                parts += [text[kept:place].replace(r"\$", "$"), formula]
                kept = passed = stop
    rest = text[kept:].replace(r"\$", "$") if parts else text
    return tuple(part for part in (*parts, rest) if part)


def _is_maths(mark: str, tex: str, before: str, after: str) -> bool:
    if not tex.strip() or "`" in tex or _PATTERN_INSIDE.search(tex):
        return False
    if mark == "$":
        return _is_unmistakable(tex, before, after)
    is_tex = bool(_COMMAND.search(tex) or _SCRIPT.search(tex))
    if mark == "$$":
        if is_tex:
            return not re.search(r"(?<!\\)\\[(\[]", tex)
        if "$" in tex or before == "$" or after[:1] == "$" or _CODE.search(tex):
            return False
        return _is_whole(tex.strip()) and not _has_sentence(tex) and bool(_ENDING.match(after))
    if is_tex:
        return True
    if (
        before == "^"
        or (mark, tex) == (r"\[", "0-9")
        or (before != "*" and _PATTERN_AFTER.match(after))
    ):
        return False
    # Markdown escapes brackets in the same way: \[citation needed\].
    return not (_has_sentence(tex) and tex.replace(" ", "").isalpha())


def _is_unmistakable(tex: str, before: str, after: str) -> bool:
    if "\n" in tex or re.search(r"(?<!\\)\\[()\[\]]", tex):
        return False
    body = tex.strip()
    joined = before.isascii() and (before.isalnum() or before == "_")
    if re.fullmatch(r"[_^](?:[^\W_]|[+-]|\{[^{}]+\})", tex):  # H$_2$O
        return not tex[1].isalpha() or joined
    if _COMMAND.search(tex) and not re.match(r"\w{3,}[:\\]\w*\\|[A-Z_]{4,}\\", tex):
        if tex == body and (not joined or tex[0] in "\\^_"):
            return not (after[:1].isdigit() and _has_sentence(tex))
        return not joined and not _has_sentence(tex) and not after[:1].isalnum()
    if joined or _CODE.search(tex) or _has_sentence(tex):
        return False
    if tex != body and not (tex == f" {body} " and re.search(r"\w\^|[a-z] ?[=<>] ?[\w-]", body)):
        return False
    if not (_ENDING.match(after) or (_SCRIPT.search(tex) and after[:1].isalpha())):
        return False
    names = [word for word in _WORD.findall(_NOT_PROSE.sub(" ", body)) if word not in FUNCTIONS]
    if "=" not in body and any(len(name) > (4 if name.isupper() else 3) for name in names):
        return False
    return _is_whole(body)


def _is_whole(tex: str) -> bool:
    """Whether it could be a formula, and is not just what lay between two dollar signs."""
    if len(tex) == 1:
        return tex.isalnum() or tex in "+-=<>" or not tex.isascii()
    if tex in ("or", "and", "to", "vs") or tex[0] in ")}/,;:*?" or not re.search(r"\w", tex):
        return False
    return tex[-1] not in "({/,;:+-–_&\\" or tex[-2:] in ("^+", "^-")


def _has_sentence(tex: str) -> bool:
    """Whether a word stands next to another word or a number, as in `5 or 6`."""
    tex = _NOT_PROSE.sub("+", tex)
    for word in _WORD.finditer(tex):
        if word[0] in FUNCTIONS or word[0] in UNITS or word[0].isupper():
            continue
        before = tex[max(0, word.start() - 2) : word.start()]
        after = tex[word.end() : word.end() + 2]
        if re.fullmatch(r"[\w.;]\s", before) or re.fullmatch(r"\s\w", after):
            return True
    return False
