"""The separate answers in a key such as `couch | sofa` or `el/la amigo/a`."""

import re
from functools import cache
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from escape.rules.data_files import read_prose
from escape.rules.marking.notation import unaccented
from escape.rules.marking.phrases import is_phrase
from escape.rules.marking.quantities import is_unit

LONGEST_SYNONYM = 4  # words; any more, and a semicolon or a comma is only punctuation
MOST_OPTIONAL = 3  # bracketed parts, each of which doubles the answers

_BRACKETED = re.compile(r" ?\(([^()]+)\)")
_NOT_A_NOTE = re.compile(r"[IVX]+|.*[0-9=+*^].*|[a-eg-lo-z]|aq")
_BRACKETED_A = re.compile(r"(?<=[a-zé][a-zó])\(-?(as?)\)")  # amigo(a)
_LISTED_ENDING = re.compile(r"(?<=\w{3}), ?-(\w+)$")  # cansado, -a
_GERMAN_PLURAL = re.compile(r'^((?:der|die|das) \w+), ?(?:[-¨"]+(?:e|er|e?n|s|nen|se)?)$')
_SLASHED = re.compile(r"([^\W\d_]+)/-?([^\W\d_]+)")


class _AlternativeWords(Struct, frozen=True):
    commands: frozenset[str]
    quantities: frozenset[str]
    articles: frozenset[str]
    inseparable: frozenset[str]
    endings: frozenset[str]
    lead_ins: frozenset[str]


@cache
def _words() -> _AlternativeWords:
    return read_prose(__name__.rpartition(".")[0], "alternatives", _AlternativeWords)


class Alternatives(NamedTuple):
    """The answers that a key plainly lists, and those that it may."""

    sure: list[str]
    possible: list[str]


def alternatives(key: str, *, is_flashcard: bool) -> Alternatives:
    """Take a key apart. Where it lists nothing, both lists are just the key."""
    return Alternatives(*(_taken_apart(key, is_flashcard, boldly) for boldly in (False, True)))


def _taken_apart(key: str, is_flashcard: bool, boldly: bool) -> list[str]:
    parts = _at_bars(key, boldly)
    if is_flashcard:
        parts = [_LISTED_ENDING.sub(_slashed, _GERMAN_PLURAL.sub(r"\1", part)) for part in parts]
        parts = [phrase for part in parts for phrase in _parallel(part)]
    if is_flashcard or boldly:
        for mark in (";", " / ", *([", "] if boldly and is_flashcard else [])):
            parts = [piece for part in parts for piece in _listed(part, mark, boldly)]
    if is_flashcard:
        parts = [_BRACKETED_A.sub(r"/\1", part) for part in parts]
        parts = [form for part in parts for form in _genders(part, boldly)]
        parts = [form for part in parts for form in _without_brackets(part)]
    return list(dict.fromkeys(parts))


def _slashed(ending: re.Match[str]) -> str:
    return f"/{ending[1]}" if ending[1] in _words().endings else ending[0]


def _parallel(key: str) -> list[str]:
    """Phrases that start alike need no spaces round their slash: `el chico/la chica`."""
    pieces = _pieces(key, "/")
    if len(pieces) != 2 or not all(" " in one and is_phrase(one) for one in pieces):
        return [key]
    first, second = (piece.split()[0].casefold() for piece in pieces)
    is_alike = first == second or f"{first}/{second}" in _words().articles
    return pieces if is_alike and not _is_formula(pieces) else [key]


def _is_formula(pieces: list[str]) -> bool:
    return all(_words().quantities.intersection(piece.casefold().split()) for piece in pieces)


def _pieces(key: str, mark: str) -> list[str]:
    """A key's pieces between a mark, where that is not inside brackets."""
    return [piece.strip() for piece in re.split(rf"{re.escape(mark)}(?![^()]*\))", key)]


def _is_wordy(piece: str) -> bool:
    bare = _SLASHED.sub(r"\1", _BRACKETED.sub("", piece))
    return is_phrase(bare)


def _at_bars(key: str, boldly: bool) -> list[str]:
    pieces = _pieces(key, "|")
    if not all(pieces) or not all(_is_wordy(one) or one.isalnum() for one in pieces):
        return [key]
    is_pipe = all(piece.split()[0] in _words().commands for piece in pieces)
    return pieces if boldly or (any(map(_is_wordy, pieces)) and not is_pipe) else [key]


def _listed(key: str, mark: str, boldly: bool) -> list[str]:
    pieces = _pieces(key.rstrip(";"), mark)
    if len(pieces) < 2 or not all(map(_is_wordy, pieces)):
        return [key]
    if mark == " / " and all(map(is_unit, pieces)):
        return [key]
    is_long = any(len(_BRACKETED.sub("", piece).split()) > LONGEST_SYNONYM for piece in pieces)
    if mark == ", " and is_long:
        return [key]
    # Three single words may be a verb's forms, as in "go / went / gone".
    is_verb = len(pieces) == 3 and not any(" " in piece for piece in pieces)
    is_one_answer = mark == " / " and (is_verb or _is_formula(pieces))
    # Phrases may be the halves of a definition, as in "makes ATP; stores calcium".
    is_one_answer |= mark == ";" and not any(map(_is_one_term, pieces))
    # In "he / she eats", the first piece is not an answer by itself.
    shares_an_end = "/".join([pieces[0], pieces[1].split()[0]]).casefold() in _words().articles
    if shares_an_end and len(pieces) == 2 and " " in pieces[1]:
        return ["/".join(pieces)]
    return pieces if boldly or not (is_long or is_one_answer) else [key]


def _is_one_term(piece: str) -> bool:
    first, *rest = _BRACKETED.sub("", piece).casefold().split() or [""]
    articles = {word for pair in _words().articles for word in (pair, *pair.split("/"))}
    return not rest or (len(rest) == 1 and first in articles | _words().lead_ins)


def _genders(key: str, boldly: bool) -> list[str]:
    """Both forms of a phrase whose words each give two. They change together, or not at all."""
    forms = [_two_forms(word, boldly) for word in key.split()]
    if not all(forms) or not _is_wordy(key):
        return [key]
    return [" ".join(pair[side] for pair in forms if pair) for side in (0, 1)]


def _two_forms(word: str, boldly: bool) -> tuple[str, str] | None:
    if not (slashed := _SLASHED.fullmatch(word)):
        return None if "/" in word else (word, word)
    first, second = slashed.groups()
    if word.casefold() == "un/a":
        return first, f"{first}a"
    if word.casefold() in _words().articles:
        return first, second
    if word.casefold() in _words().inseparable:
        return None
    if word.isupper() or is_unit(word) or (is_unit(first) and is_unit(second)):
        return None
    if second in _words().endings and len(first) > 2:
        return first, _with_ending(first, second)
    is_one_word = len(first) > 3 and unaccented(first[:-1]) == unaccented(second[: len(first) - 1])
    return (first, second) if is_one_word or (boldly and min(len(first), len(second)) > 1) else None


def _with_ending(word: str, ending: str) -> str:
    """`amigo` and `a` give `amiga`; `profesor`, `profesora`; `acteur` and `trice`, `actrice`."""
    bare = unaccented(word)
    if ending == "rice":
        return re.sub("(eur|ore?)$", "", word) + ending
    if ending in ("a", "as") and (stem := re.sub("[oe]s?$", "", word)) != word:
        return stem + ending
    if ending in ("se", "ve") and word[-1] in "xrf":
        return word[:-1] + ending
    if len(ending) > 2 and ending != "innen":
        overlap = bare.rfind(unaccented(ending)[0], max(1, len(word) - len(ending)))
        return word[:overlap] + ending if overlap > 0 else word + ending
    if ending == "ra":
        return f"{word}a"
    return word[:-2] + bare[-2:] + ending if ending == "a" else word + ending


def _without_brackets(key: str) -> list[str]:
    """A note, as in `el agua (f.)`, may be left out, and so may the `to` of `(to) run`."""
    brackets = [*_BRACKETED.finditer(key)]
    if not 0 < len(brackets) <= MOST_OPTIONAL or not _is_wordy(key):
        return [key]
    choices: list[list[str]] = []
    done = 0
    for bracket in brackets:
        if not (forms := _bracket_forms(bracket)):
            return [key]
        choices += [[key[done : bracket.start()]], forms]
        done = bracket.end()
    choices.append([key[done:]])
    # Endings change together: "un(e) ami(e)" is never "une ami".
    has_endings = any(not b[0].startswith(" ") and b.start() for b in brackets)
    sides = [[c[side] for c in choices] for side in (0, -1)] if has_endings else product(*choices)
    return ["".join(side).strip() for side in sides]


def _bracket_forms(bracket: re.Match[str]) -> list[str]:
    inside, is_first = bracket[1], bracket.start() == 0
    if not (is_first or bracket[0].startswith(" ")):
        stem = bracket.string[: bracket.start()]
        is_ending = inside in _words().endings and stem[-1].islower()
        return ["", inside] if is_ending else []
    if _NOT_A_NOTE.fullmatch(inside) and not is_first:
        return []
    return ["", inside] if is_first else [""]
