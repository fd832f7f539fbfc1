"""The text that a student would see, from text that may be HTML."""

import re
from collections import Counter
from html.entities import html5
from html.parser import HTMLParser

from escape.quizzes.playable import Unplayable

_PARAGRAPHS = {"p", "blockquote", "hr", "table", "pre", "figure", *(f"h{n}" for n in range(1, 7))}
_LINES = {"div", "ul", "ol", "li", "dl", "dt", "dd", "tr", "caption", "center", "section"}
_HIDDEN = {"script", "style", "title", "xml"}
_EMPHASIS = {"b": "*", "strong": "*", "i": "*", "em": "*", "mark": "*", "u": "_"}
_STRUCK = {"s", "strike", "del"}
_NEEDS = {
    **dict.fromkeys(("img", "svg", "canvas", "picture"), "a picture"),
    **dict.fromkeys(("iframe", "embed", "object"), "something embedded in the page"),
    **{"audio": "a sound", "video": "a video", "math": "a formula written in MathML"},
}
_VOID = {"br", "hr", "img", "embed", "col", "wbr", "meta", "source"}
_KNOWN = {
    *(*_PARAGRAPHS, *_LINES, *_HIDDEN, *_EMPHASIS, *_STRUCK, *_NEEDS, *_VOID),
    *("a", "span", "font", "sup", "sub", "code", "tt", "kbd", "samp", "var", "small", "big", "q"),
    *("td", "th", "thead", "tbody", "tfoot", "colgroup", "abbr", "cite", "ins", "label", "o:p"),
    *("html", "head", "body", "figcaption", "article", "header", "footer", "nolink"),
}
# An attribute needs a value, or `a<b and c>d` would hold a tag.
_ATTRIBUTE = (
    r"""\s++(?:[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
    r"|controls|autoplay|loop|muted|allowfullscreen|nowrap|alt|data-[\w-]++)"
)
_TAG = re.compile(rf"<(/?)([a-z][a-z0-9:]*+)(?:{_ATTRIBUTE}){{0,30}}+\s*+/?>", re.I | re.ASCII)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([a-zA-Z][a-zA-Z0-9]{1,30}));")
_MARKUP = re.compile(rf"{_TAG.pattern}|{_ENTITY.pattern}|[<&]", re.I | re.ASCII)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)

_ABOUT_MARKUP = re.compile(
    r"\b(?i:x?html5?|xml|css|jsx|markup|browsers?|web ?pages?)\b|\b(?:tags?|balises?)\b|`"
)
_WRAPPED = re.compile(r"\s*<(p|div|pre)[\s>].*</(p|div|pre|ul|ol|table)>\s*", re.I | re.DOTALL)
_NAMED_IN_A_SENTENCE = re.compile(
    r"\b(?:does|do|is|the|an?|of|for|use|using) (?:<[bh]r ?/?>|&#?\w+;)(?: [a-z]|[?.,]|$)"
)
_ABOUT_EMPHASIS = re.compile(r"\b(underlined|bold(ed)?|italic(s|i[sz]ed)?|highlighted)\b", re.I)
_SCRIPTS = {
    "sup": ("^", dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))),
    "sub": ("_", dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))),
}
_RAISED_ANYWAY = {"st", "nd", "rd", "th", "er", "ème", "®", "™", "°", ""}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_DEEPEST = 20


def plain(text: str, *, is_html: bool | None = None) -> str:
    """Text without its HTML, if it is HTML. Raises `Unplayable` if it needs a picture or such."""
    if not (_looks_like_html(text) if is_html is None else is_html):
        return text
    page = _Page(marks_emphasis=bool(_ABOUT_EMPHASIS.search(_TAG.sub("", text))))
    page.feed(_MARKUP.sub(_markup_or_escaped, _COMMENT.sub("", text)))
    page.close()
    return page.text()


def is_about_markup(text: str) -> bool:
    """Whether a question is about HTML, so that tags in it and its options are meant to be seen."""
    return bool(_ABOUT_MARKUP.search(_TAG.sub(" ", text)))


def _is_markup(match: re.Match[str]) -> bool:
    if match[2]:
        return match[2].lower() in _KNOWN
    return len(match[0]) > 1 and (not match[3] or f"{match[3]};" in html5)


def _markup_or_escaped(match: re.Match[str]) -> str:
    # The parser would swallow `List<int>`, and takes quadratic time over unfinished tags.
    return match[0] if _is_markup(match) else match[0].replace("&", "&amp;").replace("<", "&lt;")


def _looks_like_html(text: str) -> bool:
    found = [match for match in _MARKUP.finditer(text) if _is_markup(match)]
    if not found:
        return False
    tags = [(match[2].lower(), bool(match[1]), match[0]) for match in found if match[2]]
    has_media = any(name in _NEEDS and "src" in whole.lower() for name, _, whole in tags)
    has_words = bool(_MARKUP.sub("", text).strip())
    if _WRAPPED.fullmatch(text) and (has_words or has_media or len(found) > len(tags)):
        return True
    if is_about_markup(text):
        return False
    if has_media:
        return True
    opened = Counter(name for name, closes, _ in tags if not closes and name not in _VOID)
    closed = Counter(name for name, closes, _ in tags if closes and name not in _VOID)
    if not has_words or opened != closed or any(name in {*_NEEDS, *_HIDDEN} for name, *_ in tags):
        return False
    if opened:
        return not re.search(r"(?<!\S)<(\w+)>(?: and | or |\.\.\.|…)?</\1>", text)
    return not _NAMED_IN_A_SENTENCE.search(text) and not (tags and text.startswith("<"))


def _script(tag: str, text: str) -> str:
    sign, small = _SCRIPTS[tag]
    if tag == "sup" and text in _RAISED_ANYWAY:
        return text
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return f"{sign}({text})"


class _Page(HTMLParser):
    """Lays HTML out as plain text."""

    def __init__(self, marks_emphasis: bool) -> None:
        super().__init__()
        self._marks_emphasis = marks_emphasis
        self._pieces: list[str] = []
        self._gap = ""  # white space that is owed, if more text follows
        self._open: list[tuple[str, int, str]] = []  # tag, its first piece and its link
        self._lists: list[tuple[str, int]] = []  # kind of numbering, and the next number
        self._cells = 0  # so far in this row
        self._holds_line = False  # a paragraph in a cell or just after a bullet starts no line

    def text(self) -> str:
        while self._open:
            self._finish()
        return "".join(self._pieces).replace("\xa0", " ").strip()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if tag in _NEEDS:
            raise Unplayable(f"It needs {_NEEDS[tag]}.")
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
        elif tag in {*_SCRIPTS, *_EMPHASIS, *_STRUCK, *_HIDDEN, "pre", "a", "q"}:
            if len(self._open) == _DEEPEST:
                raise Unplayable("Its HTML is nested too deeply.")
            self._open.append((tag, len(self._pieces), values.get("href", "")))

    def handle_endtag(self, tag: str) -> None:
        while self._inside(tag):
            self._finish()
        if tag in ("ul", "ol") and self._lists:
            self._lists.pop()
        if tag != "br":
            self._break_at(tag)

    def handle_data(self, data: str) -> None:
        if self._inside("pre"):
            self._write(data)
            return
        for index, word in enumerate(re.split(r"[ \t\r\n\f]+", data)):
            if index and not self._holds_line:
                self._gap = self._gap or " "
            if word:
                self._write(word)
                self._holds_line = False

    def _inside(self, tag: str) -> bool:
        return any(tag == name for name, _, _ in self._open)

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
        if self._holds_line or tag not in {*_PARAGRAPHS, *_LINES, "br"}:
            return
        if self._cells:
            self._gap = " "
        elif tag == "br" and self._inside("pre"):
            self._write("\n")
        elif tag == "br":
            self._gap = (self._gap.strip(" ") + "\n")[:2]
        elif self._gap != "\n\n":
            self._gap = "\n\n" if tag in _PARAGRAPHS and not self._lists else "\n"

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

    def _finish(self) -> None:
        """Rewrite the text of the innermost open element."""
        tag, start, link = self._open.pop()
        before, inner = "".join(self._pieces[start : start + 1]), "".join(self._pieces[start + 1 :])
        if tag in _HIDDEN:
            del self._pieces[start:]
            self._gap = before or self._gap
        elif inner.strip():
            self._pieces[start:] = [before, self._dressed(tag, inner, link)]

    def _dressed(self, tag: str, text: str, link: str) -> str:
        if tag in _SCRIPTS:
            return _script(tag, text.strip())
        if self._inside("pre"):
            return text
        if tag == "pre":
            return "```\n" + text.strip("\n").rstrip() + "\n```"
        if tag == "a":
            return f"{text} ({link})" if link.startswith("http") and link != text else text
        if tag == "q":
            return f"“{text}”"
        mark = "~~" if tag in _STRUCK else _EMPHASIS[tag] * self._marks_emphasis
        return f"{mark}{text}{mark}"
