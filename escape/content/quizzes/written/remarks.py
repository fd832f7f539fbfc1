"""Telling the teacher about the parts of a typed quiz that were not simply read."""

import re
from itertools import pairwise

from escape.common.wording import quote, series, shorten
from escape.content.quizzes.odd_marks import repeated_mark
from escape.content.quizzes.pictures import without_pictures
from escape.content.quizzes.written.entries import WrittenEntry
from escape.content.quizzes.written.gathering import Gathered
from escape.content.quizzes.written.lines import WrittenLine

_PLACES_SHOWN = 12
_ENTRIES_SEEN = 50
_LIKE_A_KEY = re.compile(r"(?:^|[:=>?-] ?|[0-9]\.? ?)[(\[]?[A-Ea-e][.)\]]*$|: ?[1-5]$")
_ODD_MARK = re.compile(r"^[!#$@>^=] ?[^\W\d]{3}| (?:[!#@<+=X]|\([^\W\d]++\))$")


def warnings_about(found: Gathered, cut: dict[str, list[int]], unit: str) -> list[str]:
    """What was guessed, cut short or left out. `cut` has the places of each part that was cut."""
    warnings = [*dict.fromkeys(found.remarks)]
    if len(found.titles) > 3:
        where = places([line.number for line in found.titles], unit)
        warnings.append(f"These were read as headings: {where}.")
    else:
        warnings += [
            f"{unit} {one.number}: {quote(one.text)} was read as a heading." for one in found.titles
        ]
    if where := places(cut["instruction"], unit):
        warnings.append(f"The instruction or passage is too long to show with {where}.")
    if where := places(cut["explanation"], unit):
        warnings.append(f"The explanation was shortened to fit at {where}.")
    if where := places(cut["underlining"], unit):
        warnings.append(f"Underlining or highlighting is not shown at {where}.")
    if any(entry.is_key_bare for entry in found.entries):
        warnings.append(
            "Where no answer was marked, the words after the question were taken as it."
        )
    return warnings + unused_text(found.unused, unit)


def possible_key(found: Gathered, unit: str) -> str:
    """The end of a sentence that names what may be a key, written in a way that is not known."""
    first = found.entries[0].start
    lines = [line for line in (*found.unused, *found.titles) if line.number > first]
    signs = [line for line in lines if _LIKE_A_KEY.search(line.text[-200:])]
    if not signs and (mark := repeated_mark(map(_offered, found.entries[:_ENTRIES_SEEN]))):
        return f" that can be read. Most have {quote(mark)} once, which is not a mark that we know"
    signs = signs or [line for entry in found.entries if (line := _odd_line(entry))]
    if 2 * len(signs) < len(found.entries):
        return ""
    where = f"{unit.capitalize()} {signs[0].number}, {quote(signs[0].text)}"
    return f" that can be read. {where}, was not taken for one"


def _offered(entry: WrittenEntry) -> list[str]:
    return [option.text for option in entry.options] or [line.text for line in entry.stem]


def _odd_line(entry: WrittenEntry) -> WrittenLine | None:
    """The one option that is unlike the others, or words that come after the question."""
    odd = [one for one in entry.options if one.looks or _ODD_MARK.search(one.text[:300])]
    if len(odd) == 1 and odd[0].lines:
        return odd[0].lines[0]
    if entry.stem and entry.options and _LIKE_A_KEY.search(entry.stem[-1].text[-10:]):
        return entry.stem[-1]
    after = (line for above, line in pairwise(entry.stem) if above.text.endswith("?"))
    return None if entry.options else next((line for line in after if not line.form), None)


def unused_text(lines: list[WrittenLine], unit: str) -> list[str]:
    """A warning that names the lines that were not used, if there are any."""
    paragraphs: list[list[WrittenLine]] = []
    for line in lines:
        if paragraphs and line.number <= paragraphs[-1][-1].number + 1:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    named = []
    for first, last in ((one[0], one[-1]) for one in paragraphs[:_PLACES_SHOWN]):
        place = f"{unit} {first.number}"
        if last.number > first.number:
            place = f"{unit}s {first.number} to {last.number}"
        words = without_pictures(first.text)
        named.append(f"{place} ({quote(shorten(words, 40)) if words else 'a picture'})")
    if more := [one[0].number for one in paragraphs[_PLACES_SHOWN:]]:
        named.append(f"the text at {places(more, unit)}")
    return (
        [f"This is not part of any question, and was not used: {series(named)}."] if named else []
    )


def places(numbers: list[int], unit: str) -> str:
    """`line 4`, or `lines 4, 9 and 12`."""
    numbers = [*dict.fromkeys(numbers)]
    shown = [*map(str, numbers[:_PLACES_SHOWN])]
    if more := len(numbers[_PLACES_SHOWN:]):
        shown.append(f"{more:,} more")
    return f"{unit}{'s' if len(numbers) > 1 else ''} {series(shown)}" if numbers else ""
