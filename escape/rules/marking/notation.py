"""Characters that a keyboard cannot type, as people type them."""

import re
import unicodedata
from functools import lru_cache

from escape.common.answers import plain_characters

_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱˣʸᵃᵇᵏᵐᵗ", "0123456789+-()nixyabkmt", strict=True))
_LOWERED = dict(zip("₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₙᵢₓₐₑₖₘₜ", "0123456789+-()nixaekmt", strict=True))
_RAISED_RUN, _LOWERED_RUN = (re.compile(f"[{''.join(run)}]+") for run in (_RAISED, _LOWERED))
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_SPELLED = str.maketrans(
    {"×": "*", "⋅": "*", "∙": "*", "÷": "/", "⁄": "/", "∕": "/", "≤": "<=", "≥": ">=", "⩽": "<="}
    | {"⩾": ">=", "≠": "!=", "±": "+/-", "→": "->", "←": "<-", "⇌": "<=>", "⇒": "=>", "…": "..."}
    | {"√": "sqrt", "œ": "oe", "Œ": "OE", "˚": "°", "‐": "-", "‑": "-", "℃": "°C", "℉": "°F"}
)
_PI = re.compile("(?<![ά-ώ])π(?![ά-ώ])")  # not within a Greek word
_ATOM = r"(-?[0-9]+(?:\.[0-9]+)?|-?[^\W\d_]|[0-9]?[+-])"
_NEEDLESS_BRACKETS = re.compile(rf"(\^|_|sqrt) ?(?:\( ?{_ATOM} ?\)|\{{{_ATOM}\}})")
_BRACES = re.compile(r"(?<=[\^_])\{([^{}]*)\}")
_CHARGE = re.compile(r"[0-9]?[+-]")
_TIMES_BETWEEN_NUMBERS = re.compile(r"(?<=[0-9]) ?× ?(?=[0-9])")
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans("łøđħı", "lodhi")


def unaccented(text: str) -> str:
    """Text without its accents. The marks of other scripts make other letters, and stay."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).translate(_STROKED)


def keyed(text: str) -> str:
    """The one way of typing some text that loses nothing: `x⁵` is `x^5`, and `3½` is `3 1/2`."""
    return _keyed(text, flat=False)


@lru_cache(maxsize=1024)
def keyings(text: str) -> frozenset[str]:
    """Every way of typing some text, `H2O` for `H₂O` included."""
    with_an_x = _TIMES_BETWEEN_NUMBERS.sub("x", text)
    return frozenset({keyed(text), _keyed(text, flat=True), keyed(with_an_x)})


def _keyed(text: str, *, flat: bool) -> str:
    text = unicodedata.normalize("NFC", plain_characters(text))
    text = _RAISED_RUN.sub(lambda run: _raised(run, flat=flat), text)
    text = _LOWERED_RUN.sub(lambda run: _lowered(run, flat=flat), text)
    text = _VULGAR.sub(_fraction, text)
    text = _PI.sub("pi", text.translate(_SPELLED))
    text = _NEEDLESS_BRACKETS.sub(lambda m: _apart(m, f"{m[1]}{m[2] or m[3]}"), text)
    return " ".join(_BRACES.sub(r"(\1)", text).split())


def _before(match: re.Match[str]) -> str:
    return match.string[: match.start()][-1:]


def _apart(match: re.Match[str], typed: str) -> str:
    """With a space before a digit that follows, so that `log₂8` never becomes `log28`."""
    return f"{typed} " if match.string[match.end() :][:1].isdecimal() else typed


def _raised(run: re.Match[str], *, flat: bool) -> str:
    typed = "".join(_RAISED[character] for character in run[0])
    if flat and _CHARGE.fullmatch(typed) and not _before(run).isdecimal():
        return typed  # an ion, as in Ca2+
    return f"^{typed}" if typed.startswith("(") else f"^({typed})"


def _lowered(run: re.Match[str], *, flat: bool) -> str:
    typed = "".join(_LOWERED[character] for character in run[0])
    if flat and typed.isdecimal() and not _before(run).isdecimal():
        return _apart(run, typed)
    return f"_({typed})"


def _fraction(match: re.Match[str]) -> str:
    typed = _apart(match, unicodedata.normalize("NFKC", match[0]))
    if _before(match) == "^":
        return f"({typed})"
    return f" {typed}" if _before(match).isdecimal() else typed
