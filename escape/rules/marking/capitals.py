"""The few keys whose capitals count although their question is not marked exactly."""

import re

from escape.rules.marking.asking import Asking

# With other capitals these are other things: cobalt, hafnium, megawatts.
_SYMBOL = re.compile(r"C[Oo]|H[Ff]|[0-9.,]+ ?[mM][WVJΩ]")
_GENOTYPE = re.compile(r"(?!XX)(?i:([a-z])\1)+")
_FLAG = re.compile(r"(?<=[a-z]{2} )-[A-Za-z]+\b")  # as in wc -l
_CHOICE = re.compile(r"\b(\w+),? or (\w+)")


def count_in(key: str, asking: Asking) -> bool:
    """Whether a question is about a key's capitals, or others would make another answer."""
    if _SYMBOL.fullmatch(key) or _FLAG.search(key):
        return True
    if _GENOTYPE.fullmatch(key):
        return asking.mentions("genetics") or not (key.islower() or key.isupper())
    if asking.mentions("choice"):
        pairs = _CHOICE.findall(asking.text)
        return any(a != b and a.casefold() == b.casefold() == key.casefold() for a, b in pairs)
    if not asking.mentions("capitals"):
        return False
    return any(_pattern(given) != _pattern(key) for given in asking.spellings_of(key))


def differ(key: str, typed: str, asking: Asking) -> bool:
    """Whether an answer has the wrong capitals. A symbol typed with none claims nothing."""
    if flags := _FLAG.findall(key):
        return not all(flag in "".join(typed.split()) for flag in flags)
    if _pattern(key) == _pattern(typed) or (typed.islower() and _SYMBOL.fullmatch(key)):
        return False
    return count_in(key, asking)


def _pattern(text: str) -> list[bool]:
    return [character.isupper() for character in text if character.isalpha()]
