"""The tables of `vocabulary.toml`."""

import tomllib
import unicodedata
from importlib.resources import files

from latex2mathml.symbols_parser import convert_symbol

_WORDS = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))

LIMITS = frozenset(_WORDS["limits"].split())
FUNCTIONS = frozenset(_WORDS["functions"].split()) | {name for name in LIMITS if name.isascii()}
UNITS = frozenset(_WORDS["units"].split())
IGNORED = frozenset(_WORDS["ignored"].split())
IGNORED_WITH_ARGUMENT = frozenset(_WORDS["ignored_with_argument"].split())
BLANKS = frozenset(_WORDS["blanks"].split())
SIZES = frozenset(_WORDS["sizes"].split())
TEXTS = frozenset(_WORDS["texts"].split())
KINDS: dict[str, str] = {sign: kind for kind, signs in _WORDS["kinds"].items() for sign in signs}
SPACES: dict[str, float] = _WORDS["spaces"]
STYLES: dict[str, str] = _WORDS["styles"]
SWITCHES: dict[str, str] = _WORDS["switches"]
ACCENTS: dict[str, list[str]] = _WORDS["accents"]
ENVIRONMENTS: dict[str, list[str]] = _WORDS["environments"]
REACTIONS: dict[str, str] = _WORDS["reactions"]
TYPED: dict[str, str] = _WORDS["typed"]


def symbol(command: str) -> str:
    """The character that a command such as `alpha` stands for, or nothing."""
    if command in _WORDS["symbols"]:
        return str(_WORDS["symbols"][command])
    if not (code := convert_symbol("\\" + command)):
        return ""
    character = chr(int(code, 16))
    if unicodedata.category(character).startswith("M"):
        return ""
    # Some Greek letters are listed only in italics, which few fonts have.
    return unicodedata.normalize("NFKC", character) if character > "\uffff" else character


def in_alphabet(letter: str, alphabet: str) -> str:
    """A letter of an alphabet such as DOUBLE-STRUCK, or the letter itself if that has none."""
    name = f"{alphabet} {'CAPITAL' if letter.isupper() else 'SMALL'} {letter.upper()}"
    for known_as in (f"MATHEMATICAL {name}", name.replace("FRAKTUR", "BLACK-LETTER")):
        try:
            return unicodedata.lookup(known_as)
        except KeyError:
            continue
    return letter
