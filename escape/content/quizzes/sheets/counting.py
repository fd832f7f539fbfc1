"""Whether a column of keys counts its options from 0 or from 1."""

import re
from typing import Literal

from msgspec import Struct

from escape.common.wording import quote, shorten
from escape.content.quizzes.model import Doubt
from escape.content.quizzes.sheets.layout import ZeroHint

# People count from 1, so that is the custom where no key is 0 and none names the last option.
Origin = Literal["zero", "one", "one, by custom", "unsettled"]

UNSETTLED = "Its key may count from 0 or from 1. Say which."

_LONGEST_EXAMPLE = 40
_ENOUGH_ROWS = 5  # for several zeros not to be gaps
_ENOUGH_EXPLAINED = 4
_LONGEST = 1000  # characters of a text that are compared


class CountedKey(Struct, frozen=True):
    """A row whose key is one number or several."""

    places: list[int]
    options: dict[int, str]  # by position from 1
    is_an_option: bool  # the number is also an option's text
    explanation: str
    question: str


def origin(rows: list[CountedKey], hint: ZeroHint, *, are_usual: bool) -> Origin:
    """Where keys count from. `are_usual` unless many of their column are not numbers."""
    if hint == "stated":
        return "zero"
    zeros = sum(0 in row.places for row in rows)
    has_stray_zero = any(0 in row.places and not row.is_an_option for row in rows)
    if not (are_usual and _fit_zero(rows)):
        reach_last = any(max(row.options) in row.places for row in rows)
        if has_stray_zero or ((hint == "index" or zeros) and not reach_last):
            return "unsettled"
        return "one" if reach_last or hint == "denied" else "one, by custom"
    leanings = [_leaning(row) for row in rows if len(row.places) == 1 and row.explanation]
    later, named = leanings.count(1), leanings.count(-1)
    if later >= _ENOUGH_EXPLAINED and later > 4 * named:
        return "zero"
    if has_stray_zero:
        # Between two options, 0 and 1 may as well mean false and true.
        are_places = any(max(r.places) > 1 for r in rows) or all(len(r.options) > 2 for r in rows)
        are_no_gaps = hint in ("program", "index") or (len(rows) >= _ENOUGH_ROWS and zeros > 1)
        return "zero" if hint == "index" or (are_places and are_no_gaps) else "unsettled"
    if (hint == "denied" or named > max(1, 4 * later)) and not zeros:
        return "one"
    if hint == "index" or zeros or later > max(1, 2 * named):
        return "unsettled"
    return "one, by custom"


def doubt_about(rows: list[CountedKey], assumed: str) -> Doubt:
    """The question to put to the teacher, with a row that shows what each answer would mean."""
    question = "Do the keys count from 1 or from 0?"
    choices = {"1": "From 1, so 1 is the first option", "0": "From 0, so 1 is the second option"}
    for row in rows:
        place = row.places[0]
        if len(row.places) == 1 and {place, place + 1} <= row.options.keys():
            texts = (row.question, row.options[place], row.options[place + 1])
            asked, one, zero = (quote(shorten(text, _LONGEST_EXAMPLE)) for text in texts)
            question += f" The key of {asked} is {place}."
            choices = {"1": f"From 1, so it is {one}", "0": f"From 0, so it is {zero}"}
            break
    if assumed:
        question += f" They were counted from {assumed}."
    return Doubt("count_from", question, choices, assumed)


def _fit_zero(rows: list[CountedKey]) -> bool:
    """Whether every key would name an option if they counted from 0."""
    fits = all(place + 1 in row.options for row in rows for place in row.places)
    return fits and sum(row.is_an_option for row in rows) * 2 < len(rows)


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
