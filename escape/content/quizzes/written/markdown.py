"""Text as lines, with any Markdown read: headings, code, quotations, tables and folds."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from msgspec.structs import replace

from escape.content.quizzes.written.callouts import CALLOUT, OpenCallouts
from escape.content.quizzes.written.emphasis import BOLD_PAIR, runs_of
from escape.content.quizzes.written.lines import WrittenLine, require_few_lines, styled_line

_SIGNS = re.compile(
    r"(?:\A|\n\n)# (?!.*\n[Aa][.)])|^#{2,6} "
    r"|^ *+(?:```|~~~\w*+$|[-*] \[[ xX]\] |\| ?:?--)|<details|!\[.{0,200}\]\("
    rf"|^{CALLOUT}|^__[A-Z][a-z]++ [\w ]+__$",
    re.MULTILINE,
)
_FILLED = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_RULE = re.compile(r"(?:[-*_=─—.…] ?){3,}+|—|\|?(?: ?:?-{2,}+:? ?\|)++(?: ?:?-++:?)?")
_FENCE = re.compile(r"(\s*+)((?:[-*+] (?:\[.\] )?|\w[.)] )?) *+(```++|~~~++)[^`]*+")
_HEADING = re.compile(r"#{1,6}\s++(.*)|<h[1-6]\b[^<>]*+>(.*)</h[1-6]>")
_UNTITLED = re.compile(r"#{2,6}\s++[-–—]")
_QUOTED = re.compile(r"\s*+(?:>(?: |$))++")
_FRONT_MATTER = re.compile(r"---\n(?:\w[\w-]*+:.*+\n)(?:[\w -].*+\n){0,40}?---\n")
_BLOCK_TAG = re.compile(
    r"(`[^`]*+`|<!--|-->|</?(?:details|summary)\b[^<>]*+>|(?<![\])-] )(?<!\b\w\. )<br ?/?>)"
)
_WRAPPER = re.compile(r"^\s*+(?:</?(?:p|div|ul|ol|li|blockquote)\b[^<>]*+>)++|</(?:p|li)>\s*+$")
# A style that shows the numbers of a list as letters, by which its key then goes.
_LETTERING = re.compile(r"<div [^<>]{0,30}(?:upper|lower)-alpha|</div>")
_NUMBERED = re.compile(r" *+([1-9])(?=\. )")
_UNSEEN = re.compile(r"<a (?:id|name)=[^<>]*+></a>|<hr ?/?>|</?section\b[^<>]*+>|</quiz>")
_ITEM = re.compile(r"\s*+<li>(.+)</li>\s*+")
_LINE_BREAK = re.compile(r"(?<=[ *?])\\$")
_CELL_EDGE = re.compile(r"(?<!\\)\|")


def is_markdown(text: str) -> bool:
    """Whether text shows signs of Markdown. In any other, a `*` or a `<b>` is what it says."""
    return bool(_SIGNS.search(text) or BOLD_PAIR.search(text))


def is_rule(text: str) -> bool:
    """Whether a line is only a rule across the page, or a space in which to write."""
    return bool(_RULE.fullmatch(text.strip()))


def lines_of(text: str) -> list[WrittenLine]:
    """The lines that have something on them."""
    reader = _MarkdownLines() if is_markdown(text) else None
    front_matter = _FRONT_MATTER.match(text)
    lines: list[WrittenLine] = []
    last = 0
    for number, start, typed in _filled(text):
        if front_matter and start < front_matter.end():
            found = [] if typed == "---" else [WrittenLine(number, typed, form="remark")]
        elif reader:
            found = reader.read(number, typed)
        else:
            found = [] if is_rule(typed) else [_as_typed(number, typed)]
        if found:
            is_run_on = reader and reader.is_after_unshown(number) and last + 2 == number
            first = next((at for at, line in enumerate(found) if line.text), 0)
            found[first] = replace(found[first], after_gap=number > last + 1 and not is_run_on)
            lines += found
            last = number
            require_few_lines(len(lines))
    return lines


def _filled(text: str) -> list[tuple[int, int, str]]:
    """Each filled line's number, place and text."""
    found, number, start = [], 1, 0
    for match in _FILLED.finditer(text):
        number += text.count("\n", start, match.start())
        start = match.start()
        found.append((number, start, match[0].rstrip().replace("\u200b", "")))
        require_few_lines(len(found))
    return found


def _as_typed(number: int, typed: str) -> WrittenLine:
    text = typed.lstrip()
    return WrittenLine(number, text, typed[: len(typed) - len(text)])


class _MarkdownLines:
    """Reads Markdown a line at a time, knowing what is still open."""

    def __init__(self) -> None:
        self._fence = ""
        self._fence_margin = ""
        self._is_fence_quoted = False
        self._unshown = -1  # the last fence, or rule of a table, which is not a blank line
        self._in_comment = False
        self._in_summary = False
        self._is_lettering = False
        self._folds = 0
        self._callouts = OpenCallouts()

    def is_after_unshown(self, number: int) -> bool:
        return number == self._unshown + 1

    def read(self, number: int, typed: str) -> list[WrittenLine]:
        if self._fence:
            if self._is_fence_quoted and (quoted := _QUOTED.match(typed)):
                typed = typed[quoted.end() :]
            if not typed.strip().startswith(self._fence):
                code = _as_typed(number, typed.removeprefix(self._fence_margin))
                return [replace(code, form="code")]
            self._fence, self._unshown = "", number
            return []
        ended = self._callouts.ended_by(typed)
        ends = [*self._parts(number, "</details>" * ended)] if ended else []
        lines = [*ends, *self._outside_code(number, self._callouts.as_html(typed))]
        return [line for line in lines if line.text or line.form]

    def _outside_code(self, number: int, typed: str) -> list[WrittenLine]:
        if quoted := _QUOTED.match(typed):
            typed = typed[quoted.end() :]
        if fence := _FENCE.fullmatch(typed):
            self._fence_margin, label, self._fence = fence.groups()
            self._unshown, self._is_fence_quoted = number, bool(quoted)
            return [_as_typed(number, label.strip())] if label else []
        if is_rule(typed):
            if "|" in typed:
                self._unshown = number
            return []
        if tag := _LETTERING.search(typed):
            self._is_lettering = tag[0] != "</div>"
        if self._is_lettering and (item := _NUMBERED.match(typed)):
            typed = f"{ascii_uppercase[int(item[1]) - 1]}{typed[item.end() :]}"
        lines = [*self._parts(number, typed)]
        return [replace(line, is_quoted=True) for line in lines] if quoted else lines

    def _parts(self, number: int, typed: str) -> Iterator[WrittenLine]:
        text = ""
        for index, part in enumerate(_BLOCK_TAG.split(typed)):
            is_stray = part == "-->" and not self._in_comment
            if index % 2 == 0 or part.startswith("`") or is_stray:
                text += part
                continue
            yield self._line(number, text)
            text = ""
            if part in ("<!--", "-->"):
                self._in_comment = part == "<!--"
            elif part.startswith("<details"):
                self._folds += 1
            elif part.startswith("</details"):
                self._folds = max(self._folds - 1, 0)
                yield WrittenLine(number, "", form="summary's end")
            elif "summary" in part:
                self._in_summary = part.startswith("<summary")
        yield self._line(number, text)

    def _line(self, number: int, typed: str) -> WrittenLine:
        if not self._folds and (item := _ITEM.fullmatch(typed)):
            typed = f"- {item[1]}"
        if self._folds or _WRAPPER.fullmatch(typed):
            typed = _WRAPPER.sub("", typed)
        bare = typed.strip()
        if bare == "<quiz>":
            return WrittenLine(number, "", form="heading")
        if not bare or _UNSEEN.fullmatch(bare):
            return WrittenLine(number, "")
        if self._in_comment:
            return WrittenLine(number, bare, form="remark")
        if self._in_summary:
            return replace(styled_line(number, runs_of(bare)), form="summary")
        if _UNTITLED.fullmatch(bare):
            return WrittenLine(number, "")
        if heading := _HEADING.fullmatch(bare):
            title = heading[1] or heading[2]
            return replace(styled_line(number, runs_of(title)), form="heading")
        if len(bare) > 2 and bare[0] == bare[-1] == "|" and "|" in bare[1:-1]:
            typed_cells = _CELL_EDGE.split(bare[1:-1], maxsplit=100)
            cells = tuple(styled_line(number, runs_of(cell)).text for cell in typed_cells)
            return WrittenLine(number, " | ".join(cells), cells=cells)
        return styled_line(number, runs_of(_LINE_BREAK.sub("", typed)))
