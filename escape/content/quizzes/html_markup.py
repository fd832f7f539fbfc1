"""Telling HTML from code, maths and questions about tags."""

import re
from collections import Counter
from html.entities import html5

PARAGRAPHS = {"p", "blockquote", "hr", "table", "pre", "figure", *(f"h{n}" for n in range(1, 7))}
LINES = {"div", "ul", "ol", "li", "dl", "dt", "dd", "tr", "caption", "center", "section"}
HIDDEN = {"script", "style", "title", "xml"}
EMPHASIS = {"b": "*", "strong": "*", "i": "*", "em": "*", "mark": "*", "u": "_"}
STRUCK = {"s", "strike", "del"}
NEEDS = {
    **dict.fromkeys(("svg", "canvas"), "a picture that is drawn in the page"),
    **dict.fromkeys(("iframe", "embed", "object"), "something embedded in the page"),
    **{"audio": "a sound", "video": "a video"},
}
_VOID = {"br", "hr", "img", "embed", "col", "wbr", "meta", "source"}
_MEDIA = {*NEEDS, "img", "picture", "math"}
_KNOWN = {
    *(*PARAGRAPHS, *LINES, *HIDDEN, *EMPHASIS, *STRUCK, *_MEDIA, *_VOID),
    *("a", "span", "font", "sup", "sub", "code", "tt", "kbd", "samp", "var", "small", "big", "q"),
    *("td", "th", "thead", "tbody", "tfoot", "colgroup", "abbr", "cite", "ins", "label"),
    *("html", "head", "body", "figcaption", "article", "header", "footer", "nolink"),
    *("acronym", "address", "aside", "bdi", "bdo", "dfn", "main", "nobr", "tex", "time"),
}
# An attribute needs a value, or `a<b and c>d` would hold a tag.
_ATTRIBUTE = (
    r"""\s++(?:[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
    r"|controls|autoplay|loop|muted|allowfullscreen|nowrap|alt|data-[\w-]++)"
)
_TAG = re.compile(rf"<(/?)([a-z][a-z0-9:]*+)(?:{_ATTRIBUTE}){{0,30}}+\s*+/?>", re.I | re.ASCII)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([a-zA-Z][a-zA-Z0-9]{1,30}));")
_MARKUP = re.compile(rf"{_TAG.pattern}|{_ENTITY.pattern}|[<&]", re.I | re.ASCII)
_FROM_WORD = re.compile(r"(?:[ovw]|st1):")  # what pasting from it leaves behind
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)

_ABOUT_MARKUP = re.compile(
    r"\b(?i:x?html5?|xml|css|jsx|markup|browsers?|web ?pages?)\b|\b(?:tags?|balises?)\b|`"
)
_FORMULA_END = re.compile(r"</m[a-z]+>\s*</math>|</semantics>\s*</math>")
_WRAPPED = re.compile(r"\s*<(p|div|pre)[\s>].*</(p|div|pre|ul|ol|table)>\s*", re.I | re.DOTALL)
# A pair of tags with nothing real between them, or a tag that starts a string in code.
_QUOTED = re.compile(r"""(?<!\S)<(\w+)>(?: and | or | ?\.\.\. ?| ?… ?)</\1>|(?:\w\(| = )["']<\w""")
_NAMED_IN_A_SENTENCE = re.compile(
    r"\b(?:does|do|is|the|an?|of|for|use|using) (?:<[bh]r ?/?>|&#?\w+;)(?: [a-z]|[?.,]|$)"
)


def is_about_markup(text: str) -> bool:
    """Whether a question is about HTML, so that tags in it and its options are meant to be seen."""
    return bool(_ABOUT_MARKUP.search(without_tags(text)))


def without_tags(text: str) -> str:
    """Text with a space in place of each tag."""
    return _TAG.sub(" ", text)


def has_layout(text: str) -> bool:
    """Whether tags, and not the line breaks as typed, divide text into lines."""
    return any(tag[2].lower() in {*PARAGRAPHS, *LINES, "br"} for tag in _TAG.finditer(text))


def well_formed(text: str) -> str:
    """HTML with no comments, in which each < and & that is not real markup is escaped."""
    return _MARKUP.sub(_markup_or_escaped, _COMMENT.sub("", text))


def is_known_tag(name: str) -> bool:
    """Whether a name is that of a tag that formats text."""
    return name.lower() in _KNOWN or bool(_FROM_WORD.match(name))


def _is_markup(match: re.Match[str]) -> bool:
    if match[2]:
        return is_known_tag(match[2])
    return len(match[0]) > 1 and (not match[3] or f"{match[3]};" in html5)


def _markup_or_escaped(match: re.Match[str]) -> str:
    # The parser would swallow `List<int>`, and takes quadratic time over unfinished tags.
    return match[0] if _is_markup(match) else match[0].replace("&", "&amp;").replace("<", "&lt;")


def looks_like_html(text: str) -> bool:
    """Whether the tags and entities in text are there to format it, and not to be read."""
    found = [match for match in _MARKUP.finditer(text) if _is_markup(match)]
    if not found or _QUOTED.search(text):
        return False
    tags = [(match[2].lower(), bool(match[1]), match[0]) for match in found if match[2]]
    has_media = any(name in {*_MEDIA, "source"} and "src" in tag.lower() for name, _, tag in tags)
    has_words = bool(_MARKUP.sub("", text).strip())
    if _WRAPPED.fullmatch(text) and (has_words or has_media or len(found) > len(tags)):
        return True
    if is_about_markup(text):
        return False
    if has_media or _FORMULA_END.search(text):
        return True
    opened = Counter(name for name, closes, _ in tags if not closes and name not in _VOID)
    closed = Counter(name for name, closes, _ in tags if closes and name not in _VOID)
    if not has_words or opened != closed or any(name in {*_MEDIA, *HIDDEN} for name, *_ in tags):
        return False
    is_named = _NAMED_IN_A_SENTENCE.search(text) or (tags and text.startswith("<"))
    return bool(opened) or not is_named
