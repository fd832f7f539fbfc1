"""Characters that a keyboard cannot type, as people type them."""

import re
import unicodedata
from functools import lru_cache

from escape.common.answers import plain_characters

_RAISED_RUN = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ]+")
_LOWERED_RUN = re.compile("[₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_SPELLED = str.maketrans(
    {"×": "*", "⋅": "*", "∙": "*", "÷": "/", "⁄": "/", "∕": "/", "≤": "<=", "≥": ">=", "⩽": "<="}
    | {"⩾": ">=", "≠": "!=", "±": "+/-", "→": "->", "←": "<-", "⇌": "<=>", "⇒": "=>", "…": "..."}
    | {"√": "sqrt", "œ": "oe", "Œ": "OE", "˚": "°", "‐": "-", "‑": "-", "℃": "°C", "℉": "°F"}
    | {"∛": "cbrt", "↔": "<->", "⇔": "<=>", "⟶": "->", "⇄": "<=>", "♯": "#", "ʼ": "'", "ʻ": "'"}
)
_PI = re.compile("(?<![ά-ώ])π(?![ά-ώ])")  # not within a Greek word
_ATOM = r"(-?[0-9]+(?:\.[0-9]+)?|-?[^\W\d_]|[0-9]?[+-])"
_NEEDLESS_BRACKETS = re.compile(rf"(\^|_|sqrt|cbrt) ?(?:\( ?{_ATOM} ?\)|\{{{_ATOM}\}})")
_BRACES = re.compile(r"(?<=[\^_])\{([^{}]*)\}")
_CHARGE = re.compile(r"[0-9]?[+-]")
_TIMES_DOT = re.compile("(?<![lL])·|·(?![lL])")  # and not the Catalan l·l
_POWER_OF_TEN = re.compile(r"(?<=[0-9]) ?[*x] ?10\^(-?[0-9]+)")
_ORDINAL = re.compile("st|nd|rd|th|e|er|re")
_GREEK = "αβγδεζηθικλμνξοπρστυφχψω"
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma "
    "tau upsilon phi chi psi omega"
)
_LETTER_NAMES = dict(zip(_GREEK, _GREEK_NAMES.split(), strict=True))
_LETTER_NAMES |= {letter.upper(): name.title() for letter, name in _LETTER_NAMES.items()}
_GREEK_ALONE = re.compile(f"(?<![Ά-ώ])[{''.join(_LETTER_NAMES)}](?![Ά-ώ])")
# Looser ways to type a symbol, which would lose too much to be the one way.
_STAND_INS = [
    (re.compile(symbol), typed)
    for symbol, typed in (
        (r"(?<=[0-9]) ?× ?(?=[0-9])", "x"),
        (r"(?:^|(?<==)) ?±", "+-"),
        (r"[µμ](?=[a-zA-Z]{1,3}\b)", "u"),
        (r"·(?=[0-9]*H[₂2]O)", "."),
        (r"[°º]", " degrees "),
        (r"[°º](?= ?[A-Z])", ""),
        (r"(?<=[0-9])º", "o"),
        (r"(?<=[0-9])ª", "a"),
        (r"(?<=\w)`(?=\w)", "'"),
        ("∞", "infinity"),
        ("≈", "~"),
        ("♭", "b"),
    )
]
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans("łøđħı", "lodhi") | str.maketrans({"æ": "ae", "ð": "d", "þ": "th"})


def unaccented(text: str) -> str:
    """Text without its accents. The marks of other scripts make other letters, and stay."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).translate(_STROKED)


@lru_cache(maxsize=1024)
def keyed(text: str) -> str:
    """The one way of typing some text that loses nothing: `x⁵` is `x^5`, and `3½` is `3 1/2`."""
    text = _TIMES_DOT.sub("*", unicodedata.normalize("NFC", plain_characters(text)))
    text = _RAISED_RUN.sub(_raised, text)
    text = _LOWERED_RUN.sub(lambda run: f"_({_on_the_line(run)})", text)
    text = _VULGAR.sub(_fraction, text)
    text = _PI.sub("pi", text.translate(_SPELLED))
    text = _NEEDLESS_BRACKETS.sub(lambda m: _apart(m, f"{m[1]}{m[2] or m[3]}"), text)
    return " ".join(_BRACES.sub(r"(\1)", text).split())


@lru_cache(maxsize=1024)
def keyings(text: str) -> frozenset[str]:
    """Every way of typing some text, `H2O` for `H₂O` included."""
    named = _GREEK_ALONE.sub(lambda letter: _LETTER_NAMES[letter[0]], text)
    forms = {text, named, *(symbol.sub(typed, text) for symbol, typed in _STAND_INS)}
    lowered = {_LOWERED_RUN.sub(_flat_subscript, form) for form in forms}
    raised = {_RAISED_RUN.sub(_flat_superscript, form) for form in forms}
    both = {_LOWERED_RUN.sub(_flat_subscript, form) for form in raised}
    with_exponent = _POWER_OF_TEN.sub(r"e\1", keyed(text))
    return frozenset({*map(keyed, forms | lowered | both), with_exponent})


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 1) : match.start()]


def _apart(match: re.Match[str], typed: str) -> str:
    """With a space before a digit that follows, so that `log₂8` never becomes `log28`."""
    return f"{typed} " if match.string[match.end() : match.end() + 1].isdecimal() else typed


def _on_the_line(run: re.Match[str]) -> str:
    return plain_characters(unicodedata.normalize("NFKC", run[0]))


def _raised(run: re.Match[str]) -> str:
    typed = _on_the_line(run)
    return f"^{typed}" if typed.startswith("(") else f"^({typed})"


def _flat_superscript(run: re.Match[str]) -> str:
    """Only what cannot be a power comes down: `Ca2+`, `14C` and `19th`."""
    typed, before = _on_the_line(run), _before(run)
    is_charge = _CHARGE.fullmatch(typed) and not before.isdecimal()
    is_ordinal = _ORDINAL.fullmatch(typed) and re.fullmatch("[0-9IVX]", before)
    return typed if is_charge or is_ordinal or not before else run[0]


def _flat_subscript(run: re.Match[str]) -> str:
    typed = _on_the_line(run)
    return _apart(run, typed) if typed.isdecimal() and not _before(run).isdecimal() else run[0]


def _fraction(match: re.Match[str]) -> str:
    typed = _apart(match, unicodedata.normalize("NFKC", match[0]))
    if _before(match) == "^":
        return f"({typed})"
    return f" {typed}" if _before(match).isdecimal() else typed
