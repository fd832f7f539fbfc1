"""Algebra: the order of terms and of bracketed factors, and the name of the unknown.

Nothing is worked out, so `x + x` is never `2x`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from escape.common.answers import LONGEST_ANSWER, word_key
from escape.rules.marking.cues import folded, mentions, pattern, words
from escape.rules.marking.notation import keyed

_ALLOWED = re.compile(r"(?:[0-9a-zα-ω+\-*/^()=<> ]|(?<=[0-9])\.(?=[0-9]))+")
_RELATION = re.compile(r"(<=>|->|<=|>=|=|<|>)")
_NEEDLESS_TIMES = re.compile(r"(?<=[0-9a-z)])(?<!\^[a-z])\*(?=[a-z(])")
_VARIABLE = r"[a-zα-ω](?:_?[0-9])?"
_NAMED = re.compile(rf"({_VARIABLE}) ?= ?([^=<>]+)|([^=<>!]+?) ?= ?({_VARIABLE})", re.IGNORECASE)
_MATHS_TOKEN = re.compile(r"(?:[0-9+\-*/^()=<>.]|sqrt|pi|sin|cos|tan|log|ln|[a-zα-ω](?![a-z]{2}))+")
_OPERATOR = re.compile(r"(?<=.)[+\-*/^=(]|\)\(|sqrt")
_LETTER_ALONE = re.compile(r"(?<![a-zα-ω])[a-zα-ω](?![a-zα-ω])")
_NEXT_SOLUTION = re.compile(rf"(?: ?[,;] ?| )(?:(?:or|and|ou|et|oder|und) )?(?={_VARIABLE} ?=)")
_RANGE = re.compile(r"[0-9]+-[0-9]+")  # of years, or a score
_MOST_BRACKETS = 20


class _NotAlgebra(Exception):
    pass


@lru_cache(maxsize=1024)
def in_any_order(text: str) -> str | None:
    """A form that two expressions share if only their order differs. None for other text."""
    if len(text) > LONGEST_ANSWER or text.count("(") > _MOST_BRACKETS:
        return None
    text = keyed(text).casefold().replace("**", "^")
    solutions = _NEXT_SOLUTION.split(text)
    names = {unnamed(one)[0] for one in solutions}
    if len(solutions) == 1 or "" in names:
        return _in_order(word_key(text))
    if len(names) > 1 and re.search(r" (or|ou|oder) ", text):
        return None
    forms = [_in_order(word_key(one)) or "" for one in solutions]
    return ",".join(sorted(forms)) if all(forms) else None


def _in_order(compact: str) -> str | None:
    names = re.findall("[a-z]{4,}", re.sub("|".join(words().lists["functions"]), " ", compact))
    if not _ALLOWED.fullmatch(compact) or names or "+/-" in compact or _RANGE.fullmatch(compact):
        return None
    try:
        parts = _RELATION.split(compact)
        return "".join(part if index % 2 else _sum(part) for index, part in enumerate(parts))
    except _NotAlgebra:
        return None


def _pieces(text: str) -> Iterator[str]:
    """Each character outside brackets, and each outermost bracket whole."""
    depth = start = 0
    for index, character in enumerate(text):
        depth += {"(": 1, ")": -1}.get(character, 0)
        if depth < 0:
            raise _NotAlgebra
        if not depth:
            yield text[start : index + 1]
            start = index + 1
    if depth:
        raise _NotAlgebra


def _sum(text: str) -> str:
    terms: list[list[str]] = [] if text[:1] in ("+", "-") else [["+"]]
    for piece in _pieces(text):
        if piece in ("+", "-") and not (terms and terms[-1][-1] in ("*", "/", "^")):
            terms.append([piece])
        else:
            terms[-1].append(f"({_sum(piece[1:-1])})" if len(piece) > 1 else piece)
    if any(len(term) == 1 or term[-1] in ("*", "/", "^") for term in terms):
        raise _NotAlgebra
    return "".join(sorted(sign + _product(pieces) for sign, *pieces in terms))


def _product(pieces: list[str]) -> str:
    """Only sums in brackets move, and only where nothing divides by them or acts on them."""
    if "/" in pieces:
        return "".join(pieces)
    first = next((n for n, piece in enumerate(pieces) if len(piece) > 1), len(pieces))
    head = "".join(pieces[:first]).removesuffix("*")
    factors: list[str] = []
    for piece in pieces[first:]:
        if len(piece) > 1 and not (factors and factors[-1].endswith("^")):
            factors.append(piece)
        else:
            factors[-1] += piece
    movable = [factor.removesuffix("*") for factor in factors]
    is_applied = re.search(r"[fgh^-]$|[a-z]{2}$", head)
    if is_applied or not all(re.fullmatch(r"\(.+[+-].*\)(\^[0-9]+)?", one) for one in movable):
        return _NEEDLESS_TIMES.sub("", "".join(pieces))
    return _NEEDLESS_TIMES.sub("", head) + "".join(sorted(movable))


def unnamed(text: str) -> tuple[str, str]:
    """The variable that an answer such as `x = 3` names, if it names one, and the rest of it."""
    if not (named := _NAMED.fullmatch(text)):
        return "", text
    return word_key(named[1] or named[4]).replace("_", ""), (named[2] or named[3]).strip()


@lru_cache(maxsize=512)
def expressions_in(question: str) -> frozenset[str]:
    """The stretches of maths in a question, and the sides of its equations, as `word_key`s."""
    runs: list[list[str]] = [[]]
    for token in re.sub(r"\\[()\[\]]|\$", " ", keyed(question).casefold()).split():
        bare = token.rstrip(".,;:?")
        is_joined = runs[-1] and (runs[-1][-1][-1] in "+-*/^=<>(" or bare[:1] in "+-*/^=<>()")
        if not _MATHS_TOKEN.fullmatch(bare):
            runs.append([])
        elif is_joined or (runs[-1] and runs[-1][-1].isdecimal() and "/" in bare):
            runs[-1].append(bare)
        else:
            runs.append([bare])
        if bare != token:
            runs.append([])
    whole = {word_key(" ".join(run)) for run in runs if run}
    return frozenset(whole | {side for one in whole for side in one.split("=") if side})


def has_operator(text: str) -> bool:
    """Whether something is an expression, and not one number or word."""
    return bool(_OPERATOR.search(text))


@lru_cache(maxsize=512)
def unknown_in(question: str) -> str:
    """The variable that a question asks for: the one that it names, or else its only one."""
    asked = rf"{pattern('solve_for').pattern} ({_VARIABLE})(?=[.,;:?]|$| (?:if|when|in|si|se)\b)"
    if named := re.search(asked, folded(re.sub(r"\\[()]|\$", "", keyed(question)))):
        return str(named.groups()[-1]).replace("_", "")
    if mentions(question, "asks"):
        return ""  # it asks for something else, such as 2x or a gradient
    equations = (one for one in expressions_in(question) if "=" in one)
    letters = {letter for one in equations for letter in _LETTER_ALONE.findall(one)}
    return letters.pop() if len(letters) == 1 else ""
