"""A line of a typed quiz with its formatting, whether it came from text, Markdown or Word."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.content.quizzes.model import MOST_IN_A_FILE

MOST_LINES = 20 * MOST_IN_A_FILE  # with anything on them
LONGEST_LINE = 5000  # a longer one fits in no question, and is not searched for labels

BOLD = "bold"
CODE = "code"
ITALIC = "italic"
_MOSTLY = 0.6  # people select a little less than the whole


class StyledSpan(Struct, frozen=True):
    """Part of a line that looks different."""

    start: int
    end: int
    look: str  # such as "bold", or "coloured FF0000": a kind, and perhaps which of that kind


class WrittenLine(Struct, frozen=True):
    """One line, or a part of one."""

    number: int
    text: str
    margin: str = ""  # the space before it
    after_gap: bool = False  # a blank line comes before it
    spans: tuple[StyledSpan, ...] = ()
    form: Literal["", "heading", "code", "remark", "summary", "summary's end"] = ""
    cells: tuple[str, ...] = ()  # if it is a row of a table
    is_quoted: bool = False
    is_beside: bool = False  # it stands to the right of the line before it

    def part(self, start: int, end: int | None = None) -> "WrittenLine":
        """Some of its text, trimmed, with the formatting that is on it."""
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        text = text.strip()
        spans = tuple(
            StyledSpan(max(one.start - start, 0), min(one.end - start, len(text)), one.look)
            for one in self.spans
            if one.end > start and one.start < start + len(text)
        )
        return replace(self, text=text, margin="", spans=spans)

    @property
    def looks(self) -> frozenset[str]:
        """The formatting that covers most of it, but for italics, which have many other uses."""
        return self._covering - {ITALIC}

    @property
    def is_italic(self) -> bool:
        return ITALIC in self._covering

    @property
    def _covering(self) -> frozenset[str]:
        if not self.spans:
            return frozenset()
        covered: Counter[str] = Counter()
        for one in self.spans:
            covered[one.look] += len(self.text[one.start : one.end].replace(" ", ""))
        enough = _MOSTLY * len(self.text.replace(" ", ""))
        return frozenset(look for look, size in covered.items() if size > enough)

    def is_code_at(self, index: int) -> bool:
        return any(one.look == CODE and one.start <= index < one.end for one in self.spans)


def styled_line(number: int, runs: Iterable[tuple[str, Iterable[str]]]) -> WrittenLine:
    """A line from its runs of text, each with its looks."""
    texts, spans, size = [], [], 0
    for text, looks in runs:
        if size < LONGEST_LINE and text:
            spans += [StyledSpan(size, size + len(text), look) for look in looks]
        texts.append(text)
        size += len(text)
    whole = "".join(texts)
    line = WrittenLine(number, whole, spans=tuple(spans)).part(0)
    return replace(line, margin=whole[: len(whole) - len(whole.lstrip())])


def joined(lines: Iterable[WrittenLine]) -> str:
    """Lines as one text, laid out as they were typed."""
    parts = []
    for line in lines:
        parts += ["\n\n" if line.after_gap else "\n", line.margin, line.text]
    return "".join(parts).strip()


def require_few_lines(lines: int) -> None:
    """Refuse a text that is too long to be a quiz."""
    if lines > MOST_LINES:
        raise BadInput(
            f"The file has over {MOST_LINES:,} lines. The limit is {MOST_IN_A_FILE:,} questions."
        )
