"""The words of typed quizzes, as patterns."""

import re
import tomllib
import unicodedata
from importlib.resources import files

_WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))

ALPHABETS: list[str] = _WORDS["alphabets"]
SIGN_SERIES: list[str] = _WORDS["sign_series"]
TRUTH_PAIRS: list[tuple[str, str]] = [(true, false) for true, false in _WORDS["true_false"]]
TRUTH = "|".join(dict.fromkeys(word for pair in TRUTH_PAIRS for word in pair))


def any_of(*lists: str) -> str:
    """A pattern for any whole word of these lists, with or without its accents."""
    words = sorted({word for name in lists for word in _WORDS[name]}, key=lambda w: (-len(w), w))
    return rf"(?i:{'|'.join(''.join(map(_letter, word)) for word in words)})(?![^\W\d_])"


def _letter(letter: str) -> str:
    if letter == " ":
        return "[ _]?"  # as in `correct_answer` and `CorrectAnswer`
    bare = unicodedata.normalize("NFD", letter)[0]
    return re.escape(letter) if bare == letter else f"[{letter}{bare}]"


VERDICT = re.compile(any_of("verdict"))


def truth_of(text: str) -> bool | None:
    """What a word for true or false means, or its first letter does."""
    word = text.strip(" .!()[]").capitalize()
    for true, false in TRUTH_PAIRS:
        if word in (true, true[0], false, false[0]):
            return word in (true, true[0])
    return None
