"""Finding students in a school's own list. Where two could be meant, neither is."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from escape.common.answers import plain_characters

LONGEST_NAME = 200

_ACCENTS = re.compile("[\u0300-\u036f]")  # other scripts' marks are vowels, and stay
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_GUARDED = re.compile(r'="(.*)"|\'(.*)')


class Pairing(NamedTuple):
    """Students and rows, each known by a number."""

    rows: dict[int, int]  # by student
    unclear: set[int]  # students who fit several rows, or a row that somebody else fits too


def words_of(text: str) -> list[str]:
    """Words without case, accents or punctuation."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text[:LONGEST_NAME].casefold()))
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in bare)
    return "".join(kept).translate(_PLAIN_LETTERS).split()


def number_key(text: str) -> str:
    """A student number without case, spaces or the guards that keep it text in a spreadsheet."""
    number = "".join(plain_characters(text).casefold().split())
    guarded = _GUARDED.fullmatch(number)
    return (guarded[1] or guarded[2] or "") if guarded else number


def by_name(students: Mapping[int, str], rows: Mapping[int, str]) -> Pairing:
    """Pair names, whichever of the family name and the given names comes first."""

    def orders(name: str) -> set[str]:
        words = words_of(name)
        return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}

    return _paired(students, rows, orders)


def by_number(students: Mapping[int, str], rows: Mapping[int, str]) -> Pairing:
    """Pair numbers exactly, and then the rest without the zeros that spreadsheets drop."""
    exact = _paired(students, rows, lambda number: [number_key(number)])
    loose = _paired(students, rows, lambda number: [number_key(number).lstrip("0")])
    found = loose.rows | exact.rows
    # Two who typed 007 and 7 for the list's only 007 may be one person, or either may be wrong.
    spellings = Counter(number_key(number).lstrip("0") for number in students.values())
    listed = Counter(number_key(number).lstrip("0") for number in rows.values())
    for student in exact.rows:
        bare = number_key(students[student]).lstrip("0")
        if spellings[bare] > listed[bare]:
            del found[student]
    return Pairing(found, (exact.unclear | loose.unclear) - found.keys())


def _paired(
    students: Mapping[int, str], rows: Mapping[int, str], keys: Callable[[str], Iterable[str]]
) -> Pairing:
    index: dict[str, set[int]] = defaultdict(set)
    for row, text in rows.items():
        for key in filter(None, keys(text)):
            index[key].add(row)
    fits = {
        student: {row for key in keys(text) for row in index.get(key, ())}
        for student, text in students.items()
    }
    claims = Counter(row for found in fits.values() for row in found)
    sure = {
        student: min(found)
        for student, found in fits.items()
        if len(found) == 1 and claims[min(found)] == 1
    }
    return Pairing(sure, {student for student, found in fits.items() if found} - sure.keys())
