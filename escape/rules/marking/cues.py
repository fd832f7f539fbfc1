"""What a question's own words say about the form that its answer must take."""

import re
from functools import cache, lru_cache
from typing import Literal

from msgspec import Struct

from escape.rules.data_files import read_prose
from escape.rules.marking.notation import unaccented

Cue = Literal[
    "code",
    "punctuation",
    "capitals",
    "genetics",
    "order",
    "equation",
    "algebra",
    "number_form",
    "digits",
    "choice",
    "several",
    "asks",
    "how_many",
    "solve_for",
]

_CODE = re.compile(r"""`|\w\([)'"]|==|\w\[[^\s\[\]]*\]|\b[a-z]+_[a-z]{2,}\b""")


class MarkingWords(Struct, frozen=True):
    """`words.toml`."""

    cues: dict[Cue, list[str]]
    lists: dict[str, frozenset[str]]
    units: dict[str, list[list[str]]]


@cache
def words() -> MarkingWords:
    """The words that marking knows."""
    return read_prose(__name__.rpartition(".")[0], "words", MarkingWords)


@cache
def pattern(cue: Cue) -> re.Pattern[str]:
    """What finds a cue in `folded` text."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(words().cues[cue])})")


@lru_cache(maxsize=512)
def folded(text: str) -> str:
    """Text without capitals, accents or line breaks."""
    return unaccented(" ".join(text.casefold().replace("’", "'").split()))


@lru_cache(maxsize=2048)
def mentions(question: str, cue: Cue) -> bool:
    """Whether a question's text has one of a cue's words."""
    return bool(pattern(cue).search(folded(question)))


def is_about_code(question: str) -> bool:
    """Whether every character of the answer may matter."""
    return bool(_CODE.search(question)) or mentions(question, "code")
