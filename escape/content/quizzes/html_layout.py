"""HTML laid out as plain text."""

import re
from collections.abc import Callable
from html.parser import HTMLParser

from msgspec import Struct

from escape.content.quizzes.html_images import formula_in
from escape.content.quizzes.html_markup import (
    EMPHASIS,
    HIDDEN,
    LINES,
    NEEDS,
    PARAGRAPHS,
    STRUCK,
)
from escape.content.quizzes.html_tables import TableGrid
from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.scripts import lowered, raised

_KEPT_ELSEWHERE = re.compile(r"@@PLUGINFILE@@|IMS.CC.FILEBASE|@X@EmbeddedFile")
_UNSEEN = re.compile(r"display:none|hidden-readable|MJX_Assistive_MathML")
# Editors write these as styles on a span.
_STYLES = {
    "vertical-align:super": "sup",
    "vertical-align:sub": "sub",
    "line-through": "s",
    "underline": "u",
    "font-weight:bold": "b",
    "font-style:italic": "i",
}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_DEEPEST = 40


class Surroundings(Struct):
    """What the texts of one question share."""

    notes: list[str] = []  # gathers what the teacher should know about them
    marks_emphasis: bool = False  # the question speaks of, say, an underlined word
    language: str = ""  # the one that is kept, once a text has had several
    locate: Callable[[str], str] = str  # from a picture's address to its name in the reading


class _Element(Struct, frozen=True):
    tag: str
    role: str  # the tag that it acts as
    start: int  # its first piece of text
    link: str


class PlainPage(HTMLParser):
    """Lays HTML out as plain text."""

    def __init__(self, around: Surroundings, keeps_spacing: bool) -> None:
        super().__init__()
        self._around = around
        self._keeps_spacing = keeps_spacing
        self._pieces: list[str] = []
        self._gap = ""  # white space that is owed, if more text follows
        self._open: list[_Element] = []
        self._lists: list[tuple[str, int]] = []  # kind of numbering, and the next number
        self._cells = 0  # so far in this row
        self._grid = TableGrid()
        self._holds_line = False  # a paragraph in a cell or just after a bullet starts no line

    def text(self) -> str:
        while self._open:
            self._finish()
        return "".join(self._pieces).replace("\xa0", " ").strip()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if tag in NEEDS:
            raise Unplayable(f"It needs {NEEDS[tag]}.")
        if _KEPT_ELSEWHERE.search(values.get("href", "")):
            raise Unplayable("It needs an attached file, which a room cannot show.")
        self._break_at(tag)
        if tag in ("ul", "ol"):
            start = values.get("start", "")
            first = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1
            self._lists.append((values.get("type", "1") if tag == "ol" else "", first))
        elif tag == "li":
            self._bullet()
        elif tag in ("td", "th"):
            self._write(self._grid.dividers(values, starts_row=not self._cells))
            self._cells += 1
        elif tag == "table":
            self._grid = TableGrid()
        elif tag == "img":
            self._write(formula_in(values) or self._picture(values))
            self._holds_line = False
        elif tag in {*EMPHASIS, *STRUCK, *HIDDEN, "sup", "sub", "pre", "a", "q", "span"}:
            self._begin(tag, values)

    def _picture(self, values: dict[str, str]) -> str:
        address, alt = values.get("src", "").strip(), values.get("alt", "")
        if "emoticon" in values.get("class", ""):
            return ""
        if not address:
            raise Unplayable("It needs a picture, and does not say which.")
        return picture_mark(self._around.locate(address), alt)

    def _begin(self, tag: str, values: dict[str, str]) -> None:
        if len(self._open) == _DEEPEST:
            raise Unplayable("Its HTML is nested too deeply.")
        style = values.get("style", "").replace(" ", "") if tag == "span" else ""
        role = next((role for rule, role in _STYLES.items() if rule in style), tag)
        if _UNSEEN.search(f"{style} {values.get('class', '')}"):
            role = "script"
        self._open.append(_Element(tag, role, len(self._pieces), values.get("href", "")))

    def handle_endtag(self, tag: str) -> None:
        while self._inside(tag):
            if self._finish() == tag:
                break
        if tag in ("ul", "ol") and self._lists:
            self._lists.pop()
        if tag != "br":
            self._break_at(tag)

    def handle_data(self, data: str) -> None:
        if self._keeps_spacing or self._inside("pre"):
            self._write(data)
            return
        for index, word in enumerate(re.split(r"[ \t\r\n\f]+", data)):
            if index and not self._holds_line:
                self._gap = self._gap or " "
            if word:
                self._write(word)
                self._holds_line = False

    def _inside(self, tag: str) -> bool:
        return any(element.tag == tag for element in self._open)

    def _write(self, text: str) -> None:
        self._pieces += [self._gap, text]
        self._gap = ""

    def _break_at(self, tag: str) -> None:
        if tag in ("tr", "table", "li", "ul", "ol"):
            self._holds_line = False
        if tag in ("tr", "table"):
            self._cells = 0
        if tag in ("td", "th"):
            self._gap, self._holds_line = "" if self._cells else self._gap, True
        if self._holds_line or tag not in {*PARAGRAPHS, *LINES, "br"}:
            return
        if self._cells:
            self._gap = " "
        elif tag == "br" and self._inside("pre"):
            self._write("\n")
        elif tag == "br":
            self._gap = (self._gap.strip(" ") + "\n")[:2]
        elif self._gap != "\n\n":
            self._gap = "\n\n" if tag in PARAGRAPHS and not self._lists else "\n"

    def _bullet(self) -> None:
        kind, number = self._lists.pop() if self._lists else ("", 1)
        label = str(number)
        if kind in ("a", "A") and 1 <= number <= 26:
            label = chr(ord(kind) + number - 1)
        elif kind in ("i", "I") and 1 <= number <= len(_ROMAN):
            label = _ROMAN[number - 1].upper() if kind == "I" else _ROMAN[number - 1]
        self._write("  " * min(len(self._lists), _DEEPEST) + (f"{label}. " if kind else "• "))
        self._lists.append((kind, number + 1))
        self._holds_line = True

    def _finish(self) -> str:
        """Rewrite the text of the innermost open element, and give its tag."""
        element = self._open.pop()
        gap, *pieces = self._pieces[element.start :] or [""]
        if element.role in HIDDEN:
            del self._pieces[element.start :]
            self._gap = gap or self._gap
        elif element.role != "span" and (inner := "".join(pieces)).strip():
            self._pieces[element.start :] = [gap, self._dressed(element, inner)]
        return element.tag

    def _dressed(self, element: _Element, text: str) -> str:
        tag, link = element.role, element.link
        if tag == "sup":
            return raised(text.strip(), self._pieces[element.start - 1] if element.start else "")
        if tag == "sub":
            return lowered(text.strip())
        if self._inside("pre"):
            return text
        if tag == "pre":
            return "```\n" + text.strip("\n").rstrip() + "\n```"
        if tag == "a":
            return f"{text} ({link})" if link.startswith("http") and link != text else text
        if tag == "q":
            return f"“{text}”"
        return f"~~{text}~~" if tag in STRUCK else self._emphasised(tag, text)

    def _emphasised(self, tag: str, text: str) -> str:
        if self._around.marks_emphasis:
            return f"{EMPHASIS[tag]}{text}{EMPHASIS[tag]}"
        if tag in ("u", "mark"):
            self._around.notes.append("Underlining or highlighting is not shown.")
        return text
