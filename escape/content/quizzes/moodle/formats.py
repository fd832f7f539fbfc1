"""The formats that any text in Moodle may be in."""

import re

from escape.content.quizzes.entries import BankEntry
from escape.content.quizzes.html_markup import is_about_markup
from escape.content.quizzes.pictures import picture_mark, without_pictures
from escape.content.quizzes.playable import Unplayable

_MARKDOWN_PICTURE = re.compile(
    r"""(`[^`]*+`)|!\[([^\[\]]*+)\]\(\s*+([^()\s]++)(?:\s++["'][^()]*+)?\)(?:\{[^{}]*+\})?"""
)


def formatted(entry: BankEntry, text: str, style: str) -> str:
    """Text as a student would see it. `style` is html, markdown, plain or else Moodle's own."""

    def mark(found: re.Match[str]) -> str:
        return found[1] or picture_mark(entry.around.locate(found[3]), found[2])

    if style == "markdown":
        text = _MARKDOWN_PICTURE.sub(mark, text)
    if style == "html":
        text = entry.shown(text, is_html=True)
    elif style.startswith("plain") or (
        ("<" in text or "&" in text) and is_about_markup(entry.text)
    ):
        text = entry.shown(text, is_html=False)
    else:
        text = entry.shown(text)
    if "@@PLUGINFILE@@" in without_pictures(text):
        raise Unplayable("It needs a sound or another file that is kept in Moodle.")
    return text
