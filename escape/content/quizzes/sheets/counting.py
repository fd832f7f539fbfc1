"""Whether a column of keys counts its options from 0 or from 1."""

import re

from msgspec import Struct

_ENOUGH_ROWS = 5  # for several zeros not to be gaps
_MANY_ROWS = 12  # among which the last option should have had its turn
_ENOUGH_EXPLAINED = 4
_LONGEST = 1000  # characters of a text that are compared


class CountedKey(Struct, frozen=True):
    """A row whose key is one number or several."""

    places: list[int]
    options: dict[int, str]  # by position from 1
    is_an_option: bool  # the number is also an option's text
    explanation: str


def fit_zero(rows: list[CountedKey]) -> bool:
    """Whether every key would name an option if they counted from 0."""
    fits = all(place + 1 in row.options for row in rows for place in row.places)
    return fits and sum(row.is_an_option for row in rows) * 2 < len(rows)


def show_zero(rows: list[CountedKey]) -> bool:
    """Whether there are too many zeros for them to be gaps."""
    # Between two options, 0 and 1 may as well mean false and true.
    are_places = any(max(row.places) > 1 for row in rows) or all(len(r.options) > 2 for r in rows)
    return len(rows) >= _ENOUGH_ROWS and sum(0 in row.places for row in rows) > 1 and are_places


def explained_from_zero(rows: list[CountedKey]) -> bool | None:
    """Whether the explanations describe the option after each key. None if they only seem to."""
    leanings = [_leaning(row) for row in rows if len(row.places) == 1 and row.explanation]
    later, named = leanings.count(1), leanings.count(-1)
    if later >= _ENOUGH_EXPLAINED and later > 4 * named:
        return True
    return None if later > max(1, 2 * named) else False


def never_reach_last(rows: list[CountedKey]) -> bool:
    """Whether varied keys stop one short of the last option, as they would if counted from 0."""
    places = {place for row in rows for place in row.places}
    stop_short = any(max(row.options) - 1 in row.places for row in rows)
    return len(rows) >= _MANY_ROWS and len(places) > 1 and stop_short


def _leaning(row: CountedKey) -> int:
    """1 if the explanation has the words of the option after the key, and -1 if of the key's."""
    place, said = row.places[0], _words(row.explanation)
    named, later = _words(row.options.get(place, "")), _words(row.options[place + 1])
    lead = _share(later - named, said) - _share(named - later, said)
    if abs(lead) < 0.4:
        return 0
    return 1 if lead > 0 else -1


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text[:_LONGEST].casefold()))


def _share(words: set[str], said: set[str]) -> float:
    return len(words & said) / max(1, len(words))
