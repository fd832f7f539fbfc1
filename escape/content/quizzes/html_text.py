"""The text that a student would see, from text that may be HTML."""

import re
import tomllib
from functools import cache
from html import escape
from importlib.resources import files

from escape.content.quizzes.html_layout import PlainPage, Surroundings
from escape.content.quizzes.html_markup import (
    has_layout,
    looks_like_html,
    well_formed,
    without_tags,
)
from escape.content.quizzes.mathml import FORMULA, tex_from_mathml
from escape.content.quizzes.multilang import first_language
from escape.content.quizzes.playable import Unplayable

_MOST_TAGS = 20_000


def plain(text: str, *, is_html: bool | None = None, around: Surroundings | None = None) -> str:
    """Text without its HTML, if it is HTML. Raises `Unplayable` if it needs a sound or such."""
    around = around or Surroundings()
    text = in_one_language(text, around)
    if not (looks_like_html(text) if is_html is None else is_html):
        return text
    if text.count("<") > _MOST_TAGS:
        raise Unplayable(f"It has over {_MOST_TAGS:,} HTML tags, which is the limit.")
    around.marks_emphasis = around.marks_emphasis or speaks_of_emphasis(without_tags(text))
    page = PlainPage(around, keeps_spacing=is_html is None and not has_layout(text))
    page.feed(well_formed(FORMULA.sub(_as_tex, text)))
    page.close()
    return page.text()


def in_one_language(text: str, around: Surroundings) -> str:
    """Text without the other languages that Moodle would choose between."""
    kept, around.language = first_language(text, around.language)
    if kept != text:
        around.notes.append(f"Of several languages, only the first ({around.language}) is kept.")
    return kept


def speaks_of_emphasis(text: str) -> bool:
    """Whether text points at formatting, which must then be shown somehow."""
    return bool(_emphasis_words().search(text.lower()))


@cache
def _emphasis_words() -> re.Pattern[str]:
    lists = tomllib.loads((files(__package__) / "html_emphasis.toml").read_text("utf-8"))
    return re.compile(rf"\b(?:{'|'.join(word for words in lists.values() for word in words)})")


def _as_tex(formula: re.Match[str]) -> str:
    return escape(tex_from_mathml(formula[0]), quote=False)
