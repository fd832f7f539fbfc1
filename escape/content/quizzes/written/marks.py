"""The marks that people put on a right option: ticks, words, stars and formatting."""

import re
from typing import Literal

from msgspec import Struct

from escape.content.quizzes.written.labels import CROSSED_BOXES, FILLED_CIRCLES, TICKS, Labelled
from escape.content.quizzes.written.lines import CODE, WrittenLine, joined
from escape.content.quizzes.written.words import any_of

STARRED = "starred"
_END = 60  # characters, in which a closing mark is sought

_TICK = rf"(?:[{TICKS[:-1]}]\ufe0f?|:(?:white|heavy)_check_mark:)"
_RIGHT_BEFORE = re.compile(rf"(?:{_TICK}|\[[xX*]\](?= )|[(\[]{any_of('right')}[)\]])\s*+(?=\S)")
_RIGHT_AFTER = re.compile(
    rf"(?:(?:<-+|<=+|←|(?<= )[–—]) ?)?(?:{_TICK}\s*+(?:\(?{any_of('right')}\)?)?"
    rf"|[(\[](?:{_TICK} ?)?{any_of('right')}!?[)\]](?: ?{_TICK})?"
    rf"|(?:<-+|<=+|←|(?<=\s)[-–—]+|-+>) ?{any_of('right')}"
    r"|(?<=\s)(?:<-+|←|\[[xX]\]|\(X\)|√|\([*✓✔]\)))[.!]?$"
)
_MARK_AND_REMARK = re.compile(
    rf"(?: [–—])?\s(?:(?P<right>{_TICK}|\({any_of('right')}(?:\)|[:,.!]| [-–—]))"
    rf"|❌|\({any_of('wrong')}(?:\)|[:,.!]| [-–—]))\s"
)
_SIGN = re.compile(r"[^\w\s,.?']")
_STRUCK = re.compile(r"~~[^~]++~~")
_WRONG = re.compile(rf"^(?:[❌✗✘☐]|\[ \]|:x:)\s*+|(?:[❌✗✘]|:x:|[(\[]{any_of('wrong')}[)\]])$")
_STAR_BEFORE = re.compile(r"\*{1,3}+\s*+(?=[^\s*])")
_STAR_AFTER = re.compile(r"(?<=[^*])\*{1,3}$|(?<=\s)\+{1,4}$|(?<=[^+])\+{3}$")


class WrittenOption(Struct):
    """An option, without its marks."""

    text: str
    name: str = ""  # its letter or number
    mark: Literal["", "right", "crossed"] = ""  # a crossed box is right unless another is ticked
    looks: frozenset[str] = frozenset()  # may be a key, if the file makes a habit of it
    label_looks: frozenset[str] = frozenset()
    is_italic: bool = False
    is_denied: bool = False  # its box is ticked, but it is then marked as wrong
    remark: str = ""  # after its tick or cross
    lines: list[WrittenLine] = []  # with their formatting
    unstarred: str = ""  # its text, if its star is a mark and not, as in `int *`, part of it


def option_of(piece: Labelled, more: list[WrittenLine]) -> WrittenOption:
    """The option that starts with a line, and runs on over `more`."""
    option = WrittenOption("", piece.name)
    if piece.box[:1] in tuple(CROSSED_BOXES):
        option.mark = "crossed"
    if (
        piece.is_starred
        or piece.box[:1] in tuple(TICKS + FILLED_CIRCLES)
        or piece.box.strip("[( )]") in tuple("xX*•✓✔")
    ):
        option.mark = "right"
    option.is_denied = bool(option.mark and _WRONG.search(piece.body.text[-_END:], 1))
    lines = [piece.body, *more]
    first = piece.body
    mark = _MARK_AND_REMARK.search(first.text) if first.form != "code" else None
    if mark and not first.is_code_at(mark.end() - 2) and not _closing_tick(first):
        option.is_denied = bool(option.mark and not mark["right"])
        lines[0], remark = first.part(0, mark.start()), first.text[mark.end() :].lstrip(" -–—:")
        option.remark = (
            remark.removesuffix(")") if mark[0].count("(") > mark[0].count(")") else remark
        )
        option.mark = "right" if mark["right"] else option.mark
    if _STRUCK.fullmatch(lines[0].text) and not lines[0].is_code_at(0):
        lines[0] = lines[0].part(2, -2)
    for index in {0, len(lines) - 1}:
        lines[index], is_right = _without_ticks(lines[index])
        if is_right:
            option.mark = "right"
    option.text, option.lines = joined(lines), lines
    option.looks, option.is_italic = lines[0].looks - {CODE}, lines[0].is_italic
    if piece.name and piece.line.spans:
        start = piece.line.text.find(piece.name)
        option.label_looks = piece.line.part(start, start + len(piece.name)).looks
    if piece.is_flagged:
        option.looks |= {"flagged with a sign"}
    if (bare := _without_stars(lines[0])) != lines[0].text:
        option.looks |= {STARRED}
        option.unstarred = option.text.replace(lines[0].text, bare, 1)
    return option


def is_marked(piece: Labelled) -> bool:
    """Whether a line has a tick or a star, as a right option might."""
    if not (piece.box or piece.is_starred or _SIGN.search(piece.body.text)):
        return False  # a short cut, since every line is asked
    option = option_of(piece, [])
    return bool(option.mark or option.unstarred)


def _without_ticks(line: WrittenLine) -> tuple[WrittenLine, bool]:
    if line.form == "code":
        return line, False
    text = line.text
    if (mark := _RIGHT_BEFORE.match(text)) and not line.is_code_at(0):
        return _without_ticks_after(line.part(mark.end()))[0], True
    return _without_ticks_after(line)


def _without_ticks_after(line: WrittenLine) -> tuple[WrittenLine, bool]:
    text = line.text
    tail = max(len(text) - _END, 1)
    if mark := _closing_tick(line):
        return line.part(0, mark.start()), True
    if (mark := _WRONG.match(text)) and mark.end() < len(text):
        return line.part(mark.end()), False
    if mark := _WRONG.search(text, tail):
        return line.part(0, mark.start()), False
    return line, False


def _closing_tick(line: WrittenLine) -> re.Match[str] | None:
    mark = _RIGHT_AFTER.search(line.text, max(len(line.text) - _END, 1))
    return mark if mark and not line.is_code_at(mark.start()) else None


def _without_stars(line: WrittenLine) -> str:
    text = line.text
    if line.form == "code":
        return text
    after = _STAR_AFTER.search(text, max(len(text) - _END, 1))
    if after and not line.is_code_at(after.start()):
        text = text[: after.start()].rstrip()
    if (before := _STAR_BEFORE.match(text)) and not line.is_code_at(0):
        text = text[before.end() :]
    return text


def singled_out(options: list[WrittenOption]) -> dict[str, frozenset[int]]:
    """Each look that some of the options have and others lack, with those that have it."""
    for looks in ([one.looks for one in options], [one.label_looks for one in options]):
        some = frozenset[str]().union(*looks)
        found = {
            look: having
            for look in sorted(some)
            if len(having := frozenset(i for i, one in enumerate(looks) if look in one))
            < len(looks)
        }
        if found:
            return found
    return {}
