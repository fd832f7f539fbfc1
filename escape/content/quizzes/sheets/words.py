"""The words in `words.toml`, made ready for looking up."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct

from escape.rules.rooms.model import Marking

RowKind = Literal[
    "unmarked", "unplayable", "ordering", "matching", "typed", "need_all", "true_false", ""
]

_LONGEST_WORD = 50
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "ae", "Ö": "oe", "Ü": "ue"})
_TICKS = ("x", "y", "*", "✓", "✔", "✔️", "✅", "☑")
_CROSSES = ("", "n", "-", "✗", "✘", "❌", "☐")


class SheetLanguage(Struct, frozen=True, forbid_unknown_fields=True):
    """One language's words."""

    truth: list[tuple[str, str]]
    yes_no: tuple[str, str]
    headings: dict[str, list[str]]
    and_or: list[str] = []
    articles: list[str] = []
    asks_for_all: list[str] = []
    template: list[str] = []
    guidance: list[str] = []
    marking: dict[Marking, list[str]] = {}
    kinds: dict[RowKind, list[str]] = {}


class _WordFile(Struct, frozen=True):
    languages: list[str]
    vague: list[str]
    totals: list[str]
    spoken: dict[str, SheetLanguage] = msgspec.field(name="in")


def unaccented(text: str) -> str:
    """Text without its accents."""
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def letters(text: str) -> str:
    """The small, plain letters of a word or a short phrase."""
    return "".join(filter(str.isalpha, unaccented(text[:_LONGEST_WORD]).casefold()))


def _spellings(word: str) -> set[str]:
    return {letters(word) or word, letters(word.translate(_UMLAUTS)) or word}


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    spellings = {
        ".*".join(map(letters, spelling.split("*")))
        for pattern in patterns
        for spelling in (pattern, pattern.translate(_UMLAUTS))
    }
    return re.compile("|".join(sorted(spellings)))


class SheetWords:
    """Every language's words together, spelled as `letters` gives them."""

    def __init__(self, file: _WordFile) -> None:
        self.spoken = file.spoken
        self.language_names = {
            spelling: index
            for index, names in enumerate(file.languages)
            for name in names.split()
            for spelling in _spellings(name)
        }
        self.vague = {*map(letters, file.vague)}
        self.totals = {word.casefold() for word in file.totals}
        self.meanings: dict[str, str] = {}
        self.languages: defaultdict[str, set[str]] = defaultdict(set)
        self.markings: dict[str, Marking] = {}
        kinds: defaultdict[RowKind, list[str]] = defaultdict(list)
        for code, language in self.spoken.items():
            for meaning, words in language.headings.items():
                for spelling in set().union(*map(_spellings, words)):
                    self.meanings.setdefault(spelling, meaning)
                    self.languages[spelling].add(code)
            for marking, words in language.marking.items():
                self.markings |= dict.fromkeys(set().union(*map(_spellings, words)), marking)
            for kind, words in language.kinds.items():
                kinds[kind] += words
        self.kinds = {kind: _any_of(words) for kind, words in kinds.items()}
        every = self.spoken.values()
        self.truths = _opposites([pair for language in every for pair in language.truth])
        self.yes_no = _opposites([language.yes_no for language in every])
        self.and_or = {word for language in every for word in language.and_or}
        self.articles = {word for language in every for word in language.articles}
        self.guidance = _any_of([word for language in every for word in language.guidance])
        self.template = _phrases([word for language in every for word in language.template])
        self.asks_for_all = _phrases([x for language in every for x in language.asks_for_all])


def _opposites(pairs: list[tuple[str, str]]) -> dict[str, bool]:
    return {word.casefold(): word == pair[0] for pair in pairs for word in pair}


def _phrases(phrases: list[str]) -> re.Pattern[str]:
    spellings = {spelling for phrase in phrases for spelling in (phrase, unaccented(phrase))}
    return re.compile(rf"\b({'|'.join(map(re.escape, sorted(spellings)))})\b", re.IGNORECASE)


@cache
def sheet_words() -> SheetWords:
    """The words, which are read when the first sheet is."""
    text = files(__package__).joinpath("words.toml").read_text(encoding="utf-8")
    return SheetWords(msgspec.convert(tomllib.loads(text), _WordFile))


@lru_cache(maxsize=64)
def kind_named(text: str) -> RowKind:
    """The kind of question that a Type cell names."""
    name = letters(text)
    return next((kind for kind, names in sheet_words().kinds.items() if names.fullmatch(name)), "")


def truth_of(text: str) -> bool | None:
    """What a word for true or false says."""
    return sheet_words().truths.get(text[:_LONGEST_WORD].casefold().removesuffix("."))


def flag_of(text: str) -> bool | None:
    """What a cell that should say yes or no says. An empty one says no."""
    words, text = sheet_words(), text[:_LONGEST_WORD].casefold()
    if text in (*_TICKS, "1", "t", "v", "si") or words.meanings.get(text) == "right":
        return True
    if text in (*_CROSSES, "0", "f", "nao") or words.meanings.get(text) == "wrong":
        return False
    return words.truths.get(text, words.yes_no.get(text))
