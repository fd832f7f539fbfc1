"""Answers in words: the punctuation that does not matter, and near misses."""

import re
from functools import lru_cache

from escape.common.answers import without_spaces
from escape.rules.marking.cues import words
from escape.rules.marking.notation import keyed, unaccented

LONG_WORD = 7  # letters; among shorter words, one typo too often makes another

# With the vowel signs of Indic scripts and Thai, which Python does not count as letters.
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0e4e])"
_TOKEN = re.compile(r"""([¿¡"'(「]*)(.*?)((?:[,.;:!?"')。、」।،؟])*)""")
_WORD = re.compile(rf"{_LETTER}+(?:['-]{_LETTER}+)*(?:-[0-9]+)?")
_INITIALS = re.compile(rf"(?:{_LETTER}{{1,2}}\.)+{_LETTER}{{1,2}}")
_NUMBER = re.compile(rf"[-+$£€]?[0-9]+(?:[.,:/][0-9]+)*(?:%|{_LETTER}{{1,2}})?")
_COMMA_BETWEEN_WORDS = re.compile(rf"(?<={_LETTER}{{2}})([,、。])(?={_LETTER})")
_RUN_ON = re.compile(r"(?<=[0-9])(?=(?i:bce?|ad|ce|[ap]m)\b)|(?<=[a-z]{2})(?=\([IVX]+\))")  # 3pm
_LONE_MARKS = re.compile(r'(?:(?<= )|^)[?!:;"]+(?= |$)')  # French sets these apart
_HYPHEN = re.compile("(?<=.)-")  # and not a minus sign
_MAKES_ANOTHER_WORD = re.compile(r"(re|un)-|co-op")
_SAFE_APOSTROPHE = re.compile(r"\w+(n't|'ve)|i'm|(you|they)'re|o'\w+|aujourd'hui")
_NAME = re.compile(r"[dDlL]'[A-ZÀ-Ý]\w+")
_POSSESSOR = re.compile(r"[A-ZÀ-Ý]\w+'s")


@lru_cache(maxsize=2048)
def _words(text: str) -> tuple[str, ...]:
    """A phrase's words without the punctuation around them. Code and maths give none."""
    text = _COMMA_BETWEEN_WORDS.sub(r"\1 ", _RUN_ON.sub(" ", keyed(text)))
    if text.count("(") != text.count(")"):
        return ()
    if re.search(rf'{_LETTER}{{2}}(?: [?!"]+)?$|{_LETTER}{{2}} [?!:;]', text):
        text = _LONE_MARKS.sub("", text)
    tokens = text.split()
    found = [_word(token, is_alone=len(tokens) == 1) for token in tokens]
    has_word = any(re.search(f"{_LETTER}{{2}}|[^\\x00-\\u2fff]", word) for word in found)
    is_phrase = has_word and all(found) and not all(map(_NUMBER.fullmatch, found))
    return tuple(found) if is_phrase else ()


def _word(token: str, *, is_alone: bool) -> str:
    parts = _TOKEN.fullmatch(token)
    assert parts
    opening, core, closing = parts.groups()
    if is_alone and closing in (";", ":"):
        return ""  # a statement, as in break;
    if closing.startswith("'") and core.endswith("s") and "'" not in opening:
        return f"{core}'" if _WORD.fullmatch(core) else ""
    if _INITIALS.fullmatch(core):
        is_plain = not is_alone or not core.islower() or "." in closing or core.count(".") > 1
        return core.replace(".", "") if is_plain else ""
    if "!" in closing and (len(core) == 1 or core[-1:].isdecimal()) and core.isascii():
        return ""  # a factorial
    if _WORD.fullmatch(core):
        is_difference = "-" in core and max(map(len, core.split("-"))) < 3 and core != "co-op"
        return "" if is_difference else core
    return core if _NUMBER.fullmatch(core) or core == "&" else ""


def is_phrase(text: str) -> bool:
    """Whether text is words, and not code, maths or a bare number."""
    return bool(_words(text))


def _joined(parts: list[str]) -> str:
    return without_spaces(" ".join(parts).casefold())


def _unhyphenated(word: str) -> str:
    return word if _MAKES_ANOTHER_WORD.match(word.casefold()) else _HYPHEN.sub(" ", word)


def _without_safe_apostrophe(word: str, *, is_alone: bool) -> str:
    small = word.casefold()
    is_name = _NAME.fullmatch(word) or (_POSSESSOR.fullmatch(word) and not is_alone)
    if small not in words().lists["other_words"] and (is_name or _SAFE_APOSTROPHE.fullmatch(small)):
        return word.replace("'", "")
    return word


def readings(text: str) -> set[str]:
    """Forms of a phrase, of which two phrases share one if only harmless punctuation differs."""
    if not (found := [*map(_unhyphenated, _words(text))]):
        return set()
    bare = [_without_safe_apostrophe(word, is_alone=len(found) == 1) for word in found]
    return {_joined(found), _joined(bare)}


def is_lookalike(one: str, other: str) -> bool:
    """Whether only one of two phrases has a word such as `porque`, which is not `por que`."""
    ones, others = ({word.lower() for word in _words(text)} for text in (one, other))
    return not words().lists["lookalikes"].isdisjoint(ones ^ others)


def letters_of(text: str) -> str:
    """A phrase with no punctuation at all."""
    return _joined([_HYPHEN.sub("", word).replace("'", "") for word in _words(text)])


def is_near(key: str, typed: str) -> bool:
    """Whether two phrases differ only in accents and punctuation, or by a typo in a long word."""
    wanted, given = unaccented(letters_of(key)), unaccented(letters_of(typed))
    if not (wanted and given):
        return False
    if wanted == given or _without_umlauts(letters_of(key)) == given:
        return True
    start = 0
    for word in (part for whole in _words(key) for part in _HYPHEN.split(whole)):
        length = len(unaccented(word.casefold().replace("'", "")))
        before, after = wanted[:start], wanted[start + length :]
        rest_agrees = length >= LONG_WORD and given.startswith(before) and given.endswith(after)
        typed_word = given[start : len(given) - len(after)]
        if rest_agrees and _is_typo(wanted[start : start + length], typed_word):
            return True
        start += length
    return False


def _without_umlauts(text: str) -> str:
    return unaccented(text.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue"))


def _is_typo(word: str, typed: str) -> bool:
    """One letter added, dropped, changed, or swapped with the next."""
    if any(character.isdecimal() for character in word + typed):
        return False
    same = next((n for n, (a, b) in enumerate(zip(word, typed, strict=False)) if a != b), None)
    if same is None:
        return abs(len(word) - len(typed)) == 1
    word, typed = word[same:], typed[same:]
    is_swap = word[:2] == typed[1::-1] and word[2:] == typed[2:]
    return is_swap or word[1:] in (typed, typed[1:]) or word == typed[1:]
