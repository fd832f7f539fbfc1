"""The Markdown within a line: emphasis, code, links and pictures."""

import html
import re
from collections.abc import Iterator

from escape.content.quizzes.pictures import has_picture, picture_mark
from escape.content.quizzes.scripts import lowered, raised
from escape.content.quizzes.written.lines import BOLD, CODE, ITALIC, LONGEST_LINE

# Unicode keeps these for a program's own use. Each of the last four turns a look on or off.
_KEPT = "\ufdd3"
_SWITCHES = {"\ufdd4": BOLD, "\ufdd5": "highlighted", "\ufdd6": "underlined", "\ufdd7": ITALIC}
_OURS = re.compile("([\ufdd3-\ufdd7])")

_ADDRESS = r"\((?P<{}>(?:[^()\s]|\([^()\s]*+\))*+)(?: +\"[^\"]*+\")?\)"
_PICTURE = re.compile(
    rf"!\[(?P<alt>[^\[\]]*+)\]{_ADDRESS.format('source')}|<img\s(?P<tag>[^<>]*+)>"
)
_VERBATIM = re.compile(
    r"(?<!`)(?P<ticks>`{1,3}+)(?!`)(?P<code>.{1,500}?)(?<!`)(?P=ticks)(?!`)"
    r"|<code>(?P<tagged>[^<]*+)</code>"
    r"|\$\$[^$]++\$\$|\$(?=\S)[^$]++(?<=\S)\$(?!\d)|\\\(.{1,500}?\\\)|\\\[.{1,500}?\\\]"
    r"|\\(?P<escaped>[*_`#.<>|~$!+)\[\]-])|(?P<entity>&#?\w{2,8};)"
    r"|\ufdd0[^\ufdd0\ufdd2]*+\ufdd2|(?<!\]\()https?://[^\s*<]++"
)
_LINK = re.compile(rf"(?<![\w\]])\[([^\[\]]++)\]{_ADDRESS.format('address')}")
BOLD_PAIR = re.compile(
    r"(?<![\w*])\*\*(?=[^\s*,])((?:[^*\n]|\*(?!\*))++)"
    r"(?:(?<=\S)\*\*(?![\w*])|(?:(?<=[:.)])|(?<=: ))\*\*)"
)
_EMPHASIS = [
    (re.compile(r"(?<![\w*])\*\*\*(?=\S)([^*]++)\*\*\*(?![\w*])"), "\ufdd4\\1\ufdd4"),
    (BOLD_PAIR, "\ufdd4\\1\ufdd4"),
    # `__init__` is a name.
    (re.compile(r"(?<!\w)__(?![a-z]+__)(?=\S)([^_]++)(?<=\S)__(?!\w)"), "\ufdd4\\1\ufdd4"),
    (
        re.compile(r"(?<![\w*)\]])\*(?=[^\s*.,/)])([^*]++)(?<=[^\s(/])\*(?![\w*(])"),
        "\ufdd7\\1\ufdd7",
    ),
    (re.compile(r"(?<![\w}])_(?=[^\s_])([^_]++)(?<=\S)_(?![\w{])"), "\ufdd7\\1\ufdd7"),
    (re.compile(r"(?<!\S)==(?=\w)([^=]++)(?<=\S)==(?!\S)"), "\ufdd5\\1\ufdd5"),
]
_TAG_SWITCHES = {
    "b": "\ufdd4",
    "strong": "\ufdd4",
    "mark": "\ufdd5",
    "u": "\ufdd6",
    "ins": "\ufdd6",
    "i": "\ufdd7",
    "em": "\ufdd7",
}
_TAG_PAIR = re.compile(
    r"<(b|strong|mark|u|ins|i|em|span|font|p|kbd|sup|sub)( [^<>]*+)?>([^<]++)</\1>"
)
_GREEN = re.compile(r"color\W{1,4}\w*green")  # any other colour may as well mark a wrong answer
_DEEPEST_TAGS = 3


def runs_of(text: str) -> Iterator[tuple[str, frozenset[str]]]:
    """The text that a line of Markdown shows, in runs with their looks."""
    text = _with_pictures(_OURS.sub("", text))
    if len(text) > LONGEST_LINE:
        yield text, frozenset()
        return
    kept = [_verbatim(match) for match in _VERBATIM.finditer(text)][::-1]
    text = _LINK.sub(_link, _VERBATIM.sub(_KEPT, text))
    for pattern, replacement in _EMPHASIS:
        text = pattern.sub(replacement, text)
    for _ in range(_DEEPEST_TAGS):
        text = _TAG_PAIR.sub(_untagged, text)
    looks: frozenset[str] = frozenset()
    for part in _OURS.split(text):
        if part == _KEPT:
            shown, is_code = kept.pop()
            yield shown, looks | {CODE} if is_code else looks
        elif part in _SWITCHES:
            looks ^= {_SWITCHES[part]}
        else:
            yield part, looks


def _with_pictures(text: str) -> str:
    """Pictures come first, since one that holds its own data is longer than any other line."""
    parts = text.split("`")
    parts[::2] = [_PICTURE.sub(_picture, part) for part in parts[::2]]
    return "`".join(parts)


def _picture(match: re.Match[str]) -> str:
    if match["tag"] is None:
        return picture_mark(match["source"], match["alt"])
    said = dict(re.findall(r"""\b(src|alt)=["']([^"']*+)""", match["tag"]))
    return picture_mark(said["src"], said.get("alt", "")) if "src" in said else match[0]


def _verbatim(match: re.Match[str]) -> tuple[str, bool]:
    if match["code"]:
        return match["code"].strip() or match["code"], True
    if match["tagged"] is not None:
        return html.unescape(match["tagged"]), True
    if match["entity"]:
        return html.unescape(match[0]), False
    return match["escaped"] or match[0], bool(match["escaped"])


def _link(match: re.Match[str]) -> str:
    """A link's words, with its address if that leads anywhere from a chat."""
    if match["address"].startswith("http") or _KEPT in match["address"]:
        return f"{match[1]} ({match['address']})"
    return match[1] if re.search("[./#]", match["address"]) or has_picture(match[1]) else match[0]


def _untagged(match: re.Match[str]) -> str:
    tag, attributes, inner = match.groups("")
    if tag == "sup":
        return raised(inner, match.string[match.start() - 1 : match.start()])
    if tag == "sub":
        return lowered(inner)
    switch = _TAG_SWITCHES.get("mark" if _GREEN.search(attributes) else tag, "")
    return f"{switch}{inner}{switch}"
