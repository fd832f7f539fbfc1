"""The text that a student would see, from text that may be HTML."""

import re
from html.parser import HTMLParser

from msgspec import Struct

from escape.content.quizzes.html_markup import (
    EMPHASIS,
    HIDDEN,
    LINES,
    NEEDS,
    PARAGRAPHS,
    STRUCK,
    has_layout,
    looks_like_html,
    well_formed,
    without_tags,
)
from escape.content.quizzes.playable import Unplayable

_ABOUT_EMPHASIS = re.compile(r"\b(underlined|bold(ed)?|italic(s|i[sz]ed)?|highlighted)\b", re.I)
_SCRIPTS = {
    "sup": ("^", dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))),
    "sub": ("_", dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))),
}
_ORDINALS = {"st", "nd", "rd", "th", "er", "ème"}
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


def plain(text: str, *, is_html: bool | None = None) -> str:
    """Text without its HTML, if it is HTML. Raises `Unplayable` if it needs a picture or such."""
    if not (looks_like_html(text) if is_html is None else is_html):
        return text
    page = _Page(
        marks_emphasis=bool(_ABOUT_EMPHASIS.search(without_tags(text))),
        keeps_spacing=is_html is None and not has_layout(text),
    )
    page.feed(well_formed(text))
    page.close()
    return page.text()


def _script(tag: str, text: str, follows_digit: bool) -> str:
    sign, small = _SCRIPTS[tag]
    if tag == "sup" and (text in ("®", "™", "°") or (follows_digit and text in _ORDINALS)):
        return text
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return f"{sign}({text})"


class _Element(Struct, frozen=True):
    tag: str
    role: str  # the tag that it acts as
    start: int  # its first piece of text
    link: str


class _Page(HTMLParser):
    """Lays HTML out as plain text."""

    def __init__(self, marks_emphasis: bool, keeps_spacing: bool) -> None:
        super().__init__()
        self._marks_emphasis = marks_emphasis
        self._keeps_spacing = keeps_spacing
        self._pieces: list[str] = []
        self._gap = ""  # white space that is owed, if more text follows
        self._open: list[_Element] = []
        self._lists: list[tuple[str, int]] = []  # kind of numbering, and the next number
        self._cells = 0  # so far in this row
        self._holds_line = False  # a paragraph in a cell or just after a bullet starts no line

    def text(self) -> str:
        while self._open:
            self._finish()
        return "".join(self._pieces).replace("\xa0", " ").strip()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if tag in NEEDS:
            raise Unplayable(f"It needs {NEEDS[tag]}.")
        if "@@PLUGINFILE@@" in values.get("href", ""):
            raise Unplayable("It needs a file that is kept in Moodle.")
        self._break_at(tag)
        if tag in ("ul", "ol"):
            start = values.get("start", "")
            first = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1
            self._lists.append((values.get("type", "1") if tag == "ol" else "", first))
        elif tag == "li":
            self._bullet()
        elif tag in ("td", "th"):
            self._write(" | " * bool(self._cells))
            self._cells += 1
        elif tag in {*_SCRIPTS, *EMPHASIS, *STRUCK, *HIDDEN, "pre", "a", "q", "span"}:
            if len(self._open) == _DEEPEST:
                raise Unplayable("Its HTML is nested too deeply.")
            style = values.get("style", "").replace(" ", "") if tag == "span" else ""
            role = next((role for rule, role in _STYLES.items() if rule in style), tag)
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
        if element.tag in HIDDEN:
            del self._pieces[element.start :]
            self._gap = gap or self._gap
        elif element.role != "span" and (inner := "".join(pieces)).strip():
            self._pieces[element.start :] = [gap, self._dressed(element, inner)]
        return element.tag

    def _dressed(self, element: _Element, text: str) -> str:
        tag, link = element.role, element.link
        if tag in _SCRIPTS:
            follows_digit = element.start > 0 and self._pieces[element.start - 1][-1:].isdigit()
            return _script(tag, text.strip(), follows_digit)
        if self._inside("pre"):
            return text
        if tag == "pre":
            return "```\n" + text.strip("\n").rstrip() + "\n```"
        if tag == "a":
            return f"{text} ({link})" if link.startswith("http") and link != text else text
        if tag == "q":
            return f"“{text}”"
        mark = "~~" if tag in STRUCK else EMPHASIS[tag] * self._marks_emphasis
        return f"{mark}{text}{mark}"
