"""What one heading says about its column, in any of the languages that we have words for."""

import re
from functools import lru_cache

from msgspec import Struct

from escape.content.quizzes.sheets.words import sheet_words, unaccented

_LONGEST_HEADING = 250
_LONGEST_COMPOUND = 40
_MOST_WORDS = 8
_LONGEST_PHRASE = 4  # words
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_BRACKETED = re.compile(r"[(\[]([^)\]]*)[)\]]?| [-–—] (.*)| max\b.*")
_WORD = re.compile(r"[^\W\d_]+|[0-9]+|#")
_CODE = re.compile(r"//|::|[={}<>;|]")
_LABEL = re.compile(r"[0-9]{1,2}|[a-t]")
_SHORT_OPTION = re.compile(r"([acorw]) ?([1-9])")
_ANSWERS = {"answer", "option", "alternative"}
_SIDES = {1: "term", 2: "definition"}
_FORMS = {"number", "letter", "index", "text"}
_LABELLED = {*_ANSWERS, "wrong", "right", "points", "alt"}
# Each is the role of a heading that has that word in it, whatever else it has.
_PLAIN_ROLES = (
    *("aside", "time", "sound", "marking", "type"),
    *("hint", "topic", "subject", "instruction"),
)


class ColumnHeading(Struct, frozen=True):
    """A heading, understood. Its role is empty if any of its words is unknown."""

    role: str = ""
    label: int | None = None  # the number or letter in it; A is 1
    meanings: frozenset[str] = frozenset()
    words: tuple[str, ...] = ()  # as the word lists spell them


_UNKNOWN = ColumnHeading()


def position_of(label: str) -> int:
    """The position, from 1, that a number or a small letter stands for."""
    return int(label) if label.isdigit() else ord(label) - ord("a") + 1


def heading_of(text: str) -> ColumnHeading:
    """What a cell would say, were it a heading."""
    return _heading(text) if 0 < len(text) <= _LONGEST_HEADING else _UNKNOWN


@lru_cache(maxsize=512)
def _heading(text: str) -> ColumnHeading:
    written, vocabulary = _written_words(text), sheet_words()
    if len(written) == 1 and written[0] in vocabulary.language_names:
        return ColumnHeading("language", words=(written[0],))
    if short := _SHORT_OPTION.fullmatch(" ".join(written)):
        return ColumnHeading("wrong" if short[1] == "w" else "option", int(short[2]))
    if written and vocabulary.meanings.get(written[0]) == "time":
        return ColumnHeading("time")
    if len(written) > _MOST_WORDS or not (parts := _known_parts(written)):
        return _UNKNOWN
    words = tuple(part for part in parts if part in vocabulary.meanings)
    labels = [position_of(part) for part in parts if part not in words]
    if len(labels) > 1:
        return _UNKNOWN
    meanings = frozenset(vocabulary.meanings[word] for word in words) - {"filler"}
    if meanings == {"side"}:
        return ColumnHeading(_SIDES.get(min(labels, default=0), "aside"), words=words)
    return ColumnHeading(_role(meanings, bool(labels)), min(labels, default=None), meanings, words)


def speaks_of_key(text: str) -> bool:
    """Whether a heading has a word for the right answer, among others that we may not know."""
    words = _written_words(text[:_LONGEST_HEADING])
    meanings = {sheet_words().meanings.get(_listed(word)) for word in words}
    return bool(meanings & {"answer", "right", "key"}) and "wrong" not in meanings


def _written_words(text: str) -> list[str]:
    text = _CAMEL.sub(" ", unaccented(re.sub("^[Nn] ?[°º]", "# ", text))).casefold()
    text = re.sub(r"\((e?s|e?n)\)|\b[dl]['’]", "", " ".join(text.split()))
    text = _BRACKETED.sub(_unless_advice, text)
    return [] if _CODE.search(text) else _WORD.findall(text)


def _unless_advice(aside: re.Match[str]) -> str:
    inside = aside[1] or aside[2] or ""
    matters = _LABEL.fullmatch(inside) or sheet_words().meanings.get(inside) in ("right", "wrong")
    return f" {inside} " if matters else " "


def _known_parts(written: list[str]) -> list[str]:
    """The listed words and the labels that make up a heading, if nothing else is in it."""
    parts: list[str] = []
    while written:
        for length in range(min(_LONGEST_PHRASE, len(written)), 1, -1):
            phrase = "".join(written[:length])
            # "Richtig E" is a word and a label, although "richtige" is a word too.
            if len(written[length - 1]) > 1 and phrase in sheet_words().meanings:
                found: tuple[str, ...] = (phrase,)
                break
        else:
            length, found = 1, _parts_of(written[0])
        if not found:
            return []
        parts += found
        written = written[length:]
    return parts


def _listed(word: str) -> str:
    ends = ("s", "es", "n", "en") if len(word) > 5 else ("s",)
    singulars = (word.removesuffix(end) for end in ends if len(word) > 3)
    return next((form for form in (word, *singulars) if form in sheet_words().meanings), "")


@lru_cache(maxsize=512)
def _parts_of(word: str) -> tuple[str, ...]:
    """A word as listed, or the parts of one such as "fragetext" or "optiona"."""
    if listed := _listed(word):
        return (listed,)
    if _LABEL.fullmatch(word):
        return (word,)
    if len(word) > _LONGEST_COMPOUND:
        return ()
    meanings = sheet_words().meanings
    if word[-1] in "abcdefgh" and meanings.get(word[:-1]) in _LABELLED:
        return word[:-1], word[-1]
    for cut in range(len(word) - 2, 1, -1):
        first = _listed(word[:cut])
        is_word = first and (first == "is" or (cut > 2 and meanings[first] != "filler"))
        if is_word and (rest := _parts_of(word[cut:])) and meanings.get(rest[-1]) != "filler":
            return first, *rest
    return ()


def _role(meanings: frozenset[str], has_label: bool) -> str:
    if not meanings:
        return "label" if has_label else ""
    if meanings & {"picture", "alt"} or meanings == {"alternative", "text"}:
        return _picture_role(meanings, has_label)
    if "explanation" in meanings or meanings == {"answer", "definition"}:
        return "aside" if has_label or meanings & {"wrong", "link"} else "explanation"
    for role in _PLAIN_ROLES:
        if role in meanings:
            return "aside" if {"number", "link"} & meanings and role != "sound" else role
    if "points" in meanings:
        return "points"
    if meanings & {*_ANSWERS, "right", "wrong", "key", "also"}:
        return _answer_role(meanings - {"question", "definition"}, has_label)
    return "" if has_label else _question_role(meanings)


def _picture_role(meanings: frozenset[str], has_label: bool) -> str:
    if has_label and meanings == {"alt"}:
        return "option"
    if "alt" in meanings and meanings & {"answer", "right"}:
        return "other" if "answer" in meanings else "key"
    if meanings & {"alt", "definition", "text"}:
        return "alt"
    if has_label and meanings & _ANSWERS:
        return "option_picture"
    return "aside" if meanings & {*_ANSWERS, "explanation", "hint", "type"} else "picture"


def _answer_role(meanings: frozenset[str], has_label: bool) -> str:
    if not meanings <= {*_ANSWERS, *_FORMS, "right", "wrong", "key", "also", "other", "exact"}:
        return "key" if meanings <= {"right", "answer", "term"} and "right" in meanings else ""
    if "wrong" in meanings:
        return "" if meanings & {"right", "also"} else "wrong"
    is_further = "other" in meanings or {"alternative", "answer"} <= meanings
    if "also" in meanings or (is_further and meanings & {"right", "key"}):
        return "also"
    if is_further:
        return "other" if "answer" in meanings else "wrong"
    if meanings & {"right", "key", "exact"}:
        return "right" if has_label else "key"
    if has_label or ("answer" not in meanings and not meanings & (_FORMS - {"text"})):
        return "option"
    return "option" if "option" in meanings and not meanings & _FORMS else "key"


def _question_role(meanings: frozenset[str]) -> str:
    if meanings & {"number", "index"}:
        return "number"
    if "question" in meanings:
        return "question" if meanings <= {"question", "text", "term", "name"} else ""
    if meanings <= {"term", "text"}:
        return "term"
    if meanings - {"text", "term"} == {"definition"}:
        return "definition"
    if meanings == {"code"}:
        return "code"
    if meanings == {"name"}:
        return "aside"
    return "exact" if meanings == {"exact"} else ""
