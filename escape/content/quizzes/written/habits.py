"""Whether a star or some formatting marks the right options, judged over the whole file."""

import re
from collections import Counter
from contextlib import suppress

from escape.common.wording import series
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.written.entries import WrittenEntry, WrittenKey
from escape.content.quizzes.written.keys import named_options
from escape.content.quizzes.written.lines import ITALIC
from escape.content.quizzes.written.marks import STARRED, singled_out
from escape.content.quizzes.written.words import any_of

_SEVERAL = re.compile(rf"\b{any_of('several')}")
_NUMBER = re.compile(r"= ++(-?[0-9.]++(?: \+- [0-9.]++)?)")
_FEWEST_IN_ITALICS = 3  # questions

Singled = dict[str, frozenset[int]]


def mark_ticked(entry: WrittenEntry) -> None:
    """Note the options whose marks can mean nothing else."""
    for mark in ("crossed", "right"):
        if places := [at for at, option in enumerate(entry.options) if option.mark == mark]:
            entry.marked = frozenset(places)
    # A marked paper shows both what was chosen and what was right.
    boxes = [item.first.box for item in entry.items]
    if "[x]" in map(str.lower, boxes) and any(
        option.is_denied or (box == "[ ]" and option.mark)
        for box, option in zip(boxes, entry.options, strict=False)
    ):
        entry.fault = "Its boxes disagree with its ticks or crosses."


def accept_starred(entries: list[WrittenEntry]) -> None:
    """Where `*b)` marks right options, as in text2qti, `* Paris` and `= 5` are typed."""
    if not any(item.first.is_starred for entry in entries for item in entry.items):
        return
    for entry in entries:
        number = _NUMBER.fullmatch(entry.stem[-1].text) if len(entry.stem) > 1 else None
        if number and not entry.items and not entry.has_key:
            entry.stem, entry.keys = entry.stem[:-1], [WrittenKey(number[1])]
        labels = {(item.first.bullet, item.first.name, item.first.box) for item in entry.items}
        is_plain = not any(option.looks for option in entry.options)
        if labels == {("*", "", "")} and is_plain and not entry.has_key:
            entry.accepted, entry.options = tuple(option.text for option in entry.options), []


def mark_by_habit(entries: list[WrittenEntry]) -> list[str]:
    """Take as keys the looks that mark options throughout. Returns what to tell the teacher."""
    found = [(entry, singled_out(entry.options)) for entry in entries if len(entry.options) > 1]
    habits = _habits(found)
    used, passed_over = set(), set()
    for entry, singled in found:
        marking = {look: places for look, places in singled.items() if _kind(look) in habits}
        if marking and _lacks_key(entry):
            _mark(entry, marking)
            used |= {_kind(look) for look in marking}
        else:
            key = _known_key(entry) if singled else None
            passed_over |= {_kind(look) for look, places in singled.items() if places != key}
        if STARRED in marking and marking[STARRED] == _known_key(entry):
            for option in entry.options:
                option.text = option.unstarred or option.text
    if _mark_italics([entry for entry, _ in found]):
        used.add(ITALIC)
    remarks = []
    if kinds := sorted(used - {STARRED}):
        remarks.append(f"The options that are {series(kinds, 'or')} were taken as the right ones.")
    if kinds := sorted(passed_over - {STARRED}):
        remarks.append(f"Some options are {series(kinds, 'or')}, which was not taken as a key.")
    return remarks


def _mark_italics(entries: list[WrittenEntry]) -> bool:
    """Titles and species are in italics too, so nearly every question must have just one."""
    if len(entries) < _FEWEST_IN_ITALICS or any(entry.has_key for entry in entries):
        return False
    slanted = [[at for at, one in enumerate(entry.options) if one.is_italic] for entry in entries]
    single = [places[0] for places in slanted if len(places) == 1]
    # The same place each time may be "None of these", or a note.
    if 5 * len(single) < 4 * len(entries) or len(set(single)) == 1:
        return False
    for entry, places in zip(entries, slanted, strict=True):
        if len(places) == 1:
            entry.marked = frozenset(places)
    return True


def _kind(look: str) -> str:
    return look.partition(" ")[0]


def _habits(found: list[tuple[WrittenEntry, Singled]]) -> set[str]:
    marking: Counter[str] = Counter()
    agreeing: Counter[str] = Counter()
    differing: Counter[str] = Counter()
    for entry, singled in found:
        key = _known_key(entry) if singled else None
        for kind, places in {_kind(look): places for look, places in singled.items()}.items():
            if key is None:
                marking[kind] += 1
            else:
                (agreeing if places == key else differing)[kind] += 1
    keyless = sum(_lacks_key(entry) for entry, _ in found)
    habits = set()
    for kind in marking | agreeing:
        share = 3 if kind == STARRED else 2  # a star is seldom there by accident
        is_usual = share * agreeing[kind] > len(found) > 1 or 0 < keyless <= share * marking[kind]
        if is_usual and 4 * differing[kind] <= agreeing[kind]:
            habits.add(kind)
    return habits


def _lacks_key(entry: WrittenEntry) -> bool:
    """Whether it has no key, or only a solution in prose that names no option."""
    if not entry.has_key:
        return True
    is_prose = all(not key.is_plain and len(key.text.split()) > 5 for key in entry.keys)
    return bool(entry.keys) and is_prose and _known_key(entry) is None


def _known_key(entry: WrittenEntry) -> frozenset[int] | None:
    for key in entry.keys:
        with suppress(Unplayable):
            return frozenset(named_options(key.text, entry.options)[0])
    return entry.marked or None


def _has_pointers(entry: WrittenEntry) -> bool:
    """Whether `*p` stands among options such as `int *p` and `&p`."""
    texts = [option.text for option in entry.options]
    has_other = any(re.search(r"^&\w|[ (]\*\w", text) for text in texts)
    return has_other and any(re.match(r"\*\w", text) for text in texts)


def _mark(entry: WrittenEntry, marking: Singled) -> None:
    places, *others = {marking[STARRED]} if STARRED in marking else set(marking.values())
    is_all_but_one = len(places) == len(entry.options) - 1 > 1
    if others:
        entry.fault = "Its options are marked in different ways, so it is unclear which is right."
    elif STARRED in marking and _has_pointers(entry):
        entry.fault = "A * could mark the right option, or be part of it. Add an answer line."
    elif is_all_but_one and STARRED not in marking and not _SEVERAL.search(entry.text):
        entry.fault = "All its options but one are marked, so it is unclear which are right."
    elif len(places) > 1 and not entry.items and not _SEVERAL.search(entry.text):
        entry.fault = "Several lines are marked, and may be several questions. Number them."
    entry.marked = places
