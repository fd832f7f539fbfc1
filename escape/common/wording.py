"""Small pieces of English that many screens need."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from escape.common.direction import contained

# These count as letters or symbols, and are drawn as nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
_UNSEEN = {"Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs"}
_MOST_MARKS = 4  # on one character, in any real script


def count(number: int, noun: str, plural: str | None = None) -> str:
    """`1 move`, `3 moves`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def series(items: Iterable[object], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def capitalised(words: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return words[:1].upper() + words[1:]


def duration(seconds: float) -> str:
    """A length of time in its two largest units."""
    minutes, rest = divmod(max(0, round(seconds)), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{count(days, 'day')} {hours} h"
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters, with an ellipsis where the text was cut."""
    if len(text) <= limit:
        return text
    # A character goes with its marks, so that a keycap or an accented letter is never split.
    cuts = range(limit - 1, max(-1, limit - 2 - _MOST_MARKS), -1)
    cut = next((at for at in cuts if unicodedata.category(text[at])[0] != "M"), limit - 1)
    return text[:cut] + "…"


def is_visible(text: str) -> bool:
    """Whether any of a text would show."""
    if text[:1].isalpha() and text[0] not in _FILLERS:  # nearly always
        return True
    return any(unicodedata.category(one) not in _UNSEEN and one not in _FILLERS for one in text)


def inert(typed: str) -> str:
    """Somebody's words for use in a refusal outside quotes, where none may pass for a command."""
    return typed.replace("/", "/\u2060")


def quote(typed: str) -> str:
    """What somebody typed, short enough to repeat inside a sentence."""
    return f"“{contained(shorten(' '.join(typed.split()), 100))}”"


def is_web_address(text: str) -> bool:
    """Whether this is one link and nothing more."""
    scheme, _, rest = text.partition("://")
    is_whole = text.isprintable() and set(text).isdisjoint(' <>"')
    return scheme in ("http", "https") and rest[:1].isalnum() and is_whole


def keycaps(number: int) -> str:
    """A number in emoji digits."""
    return "".join(f"{digit}\ufe0f\u20e3" for digit in str(number))


def suggestion(name: str, known: Iterable[str]) -> str:
    """` Did you mean "x"?`, or nothing."""
    close = get_close_matches(name.lower(), list(known), n=1)
    return f' Did you mean "{close[0]}"?' if close else ""
