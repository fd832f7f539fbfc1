"""Moodle's Aiken format: a question, lettered options and an ANSWER line, all plain text."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec import Struct

from escape.common.answers import word_key
from escape.common.wording import quote
from escape.content.quizzes.model import MOST_IN_A_FILE, Reading
from escape.content.quizzes.playable import Unplayable
from escape.rules.rooms.model import Question

_SAMPLE = 1 << 20  # characters that decide the format
_MOST_OPTION_LINES = 100
# `a.sort()` is code, but `A.Paris` is an option.
_OPTION = re.compile(r"\s*+\(?([A-Za-z])(?:\)|\.(?!\S)|(?<=[A-Z])\.(?![A-Z]\.))\s*+(.*)")
_ANSWER = re.compile(
    r"\s*+(?:correct |right )?(?:answers?|ans)\s*+(?:[:：]|[=.-]?\s*+(?=[a-z]\W*+$))\s*+(.*)", re.I
)
_KEY = re.compile(r"\(?([A-Za-z])(?:[).]\s*+|\s++|$)(.*)")
_FEEDBACK = re.compile(r"\s*+(?:explanation|feedback|rationale)\s*+:(.*)", re.IGNORECASE)
_NUMBER = re.compile(r"\s*+(?:(?:Q|Question ?)[0-9]{1,4}[.):]|[0-9]{1,4}[.)])\s+(?=\S)", re.I)
_HEADING = re.compile(r"[^\W_][^=(){}<>;?_+*]{0,100}[^\W_]")
_QUOTED_CELL = re.compile(r'(?<![^,;\t\n]) ?"(?:[^"]|"")*+"(?![^,;\t\n])')


class _Line(Struct, frozen=True):
    number: int
    text: str
    after_gap: bool  # a blank line comes before it
    letter: str  # if it starts like an option


class _Entry(Struct):
    """The lines of one question."""

    stem: list[_Line] = []
    options: list[_Line] = []  # with any other lines among or after them
    keys: list[str] = []
    explanation: str = ""


def without_quoted_cells(text: str) -> str:
    """Text with what would be a table's quoted cells blanked, since those may hold anything."""
    return _QUOTED_CELL.sub('""', text)


def looks_like_aiken(text: str) -> bool:
    """Whether text has an ANSWER line after an option, or at least lettered options throughout."""
    lines = [*filter(None, map(str.strip, without_quoted_cells(text[:_SAMPLE]).split("\n")))]
    # `Answer: {=B}` would be GIFT.
    kinds = "".join(
        "-" if line.endswith("}") and not _OPTION.match(line) else _kind(line) for line in lines
    ).upper()
    tabbed = sum("\t" in line[4:] and not _ANSWER.match(line) for line in lines)
    if 2 * tabbed > len(lines) or any(all(mark in line for line in lines) for mark in ",;"):
        return False
    if re.search(r"A-*+B[B-Z]{0,24}-?!", kinds):
        return True
    return "-AB" in kinds and 2 * kinds.count("-") < len(kinds) and "{" not in text


def read_aiken(text: str) -> Reading:
    """The questions of an Aiken file."""
    reading = Reading("Moodle Aiken")
    entries = list(islice(_entries(text), MOST_IN_A_FILE + 1))
    for entry in entries:
        _drop_heading(entry, reading)
    numbered = sum(bool(_NUMBER.match(entry.stem[0].text)) for entry in entries)
    for entry in entries:
        stem = "".join("\n" * (1 + line.after_gap) + line.text for line in entry.stem).strip()
        if 2 * numbered > len(entries) and (number := _NUMBER.match(stem)):
            stem = stem[number.end() :]
        where = f"line {entry.stem[0].number}"
        reading.add(where, stem, partial(_question, stem, entry))
    return reading


def _kind(line: str) -> str:
    option = _OPTION.match(line)
    return option[1] if option else "!" if _ANSWER.match(line) else "-"


def _entries(text: str) -> Iterator[_Entry]:
    entry, after_gap = _Entry(), False
    for number, content in enumerate(text.split("\n"), 1):
        if not content.strip():
            after_gap = True
            continue
        kind = _kind(content)
        line = _Line(number, content.rstrip(), after_gap, kind.strip("!-"))
        after_gap = False
        answer = _ANSWER.match(line.text)
        if entry.stem and answer and (not entry.keys or _KEY.fullmatch(answer[1])):
            entry.keys.append(answer[1])
        elif entry.options and (feedback := _FEEDBACK.match(line.text)):
            entry.explanation = feedback[1]
        elif entry.keys or _follows_bare_question(entry, line):
            yield entry
            entry = _Entry([line])
        elif entry.stem and kind in "Aa":
            if entry.options and (stem := _next_stem(entry, line)):
                yield entry
                entry = _Entry(stem)
            entry.options.append(line)
        else:
            (entry.options if entry.options else entry.stem).append(line)
    if entry.stem:
        yield entry


def _follows_bare_question(entry: _Entry, line: _Line) -> bool:
    """Whether a line starts a new question, after one that was given no options."""
    if entry.options or not entry.stem or not line.after_gap or line.letter:
        return False
    both_numbered = _NUMBER.match(entry.stem[0].text[:20]) and _NUMBER.match(line.text)
    return bool(both_numbered) or (entry.stem[-1].text.endswith("?") and line.text.endswith("?"))


def _next_stem(entry: _Entry, line: _Line) -> list[_Line]:
    """At a second option A, take from the entry any lines that start a new question."""
    lines = entry.options[:_MOST_OPTION_LINES]
    if len(lines) == _MOST_OPTION_LINES:
        return []
    asks = lines[-1].text.endswith(("?", ":"))
    has_gap = any(one.after_gap for one in lines[1:])
    are_statements = (lines[0].letter, line.letter) == ("a", "A") and (
        not has_gap or entry.stem[-1].text.endswith(":")
    )
    if are_statements or (len(lines) == 1 and asks):
        entry.stem += lines
        entry.options = []
        return []
    end = count = 0
    for index, one in enumerate(lines, 1):
        if one.letter and _index(one.letter) == count:
            end, count = index, count + 1
    if end == len(lines) > 1 and (asks or (lines[-1].after_gap and not lines[-2].after_gap)):
        end -= 1  # the new question starts like the next option
    entry.options = lines[:end]
    return lines[end:]


def _drop_heading(entry: _Entry, reading: Reading) -> None:
    first, *rest = entry.stem
    stands_apart = rest and rest[0].after_gap
    if stands_apart and _HEADING.fullmatch(first.text) and not _NUMBER.match(first.text):
        reading.warnings.append(f"line {first.number}: {quote(first.text)} was read as a heading.")
        entry.stem = rest


def _index(letter: str) -> int:
    return ord(letter.upper()) - ord("A")


def _question(stem: str, entry: _Entry) -> Question:
    if not entry.options:
        raise Unplayable("It needs a question, and then options that start with A) and B).")
    if not entry.keys:
        raise Unplayable("It has no ANSWER line after its options.")
    options = _options(entry.options)
    right, *others = {_position(key, options) for key in entry.keys}
    if others:
        raise Unplayable("It has several ANSWER lines, which disagree.")
    return Question(stem, tuple(options), (right,), explanation=entry.explanation)


def _options(lines: list[_Line]) -> list[str]:
    options: list[list[str]] = []
    last = max(line.number for line in lines if line.letter)
    for line in lines:
        if option := _OPTION.match(line.text):
            if _index(line.letter) != len(options):
                raise Unplayable(f"Its options are not lettered in order, at line {line.number}.")
            options.append([option[2]])
            continue
        runs_on = not line.after_gap and (line.text[0].isspace() or line.text[0].islower())
        if line.number > last and not runs_on:
            # It could be another question, to which the ANSWER line belongs.
            raise Unplayable(f"Line {line.number} is neither an option nor the ANSWER line.")
        options[-1].append(line.text)
    return ["\n".join(option).strip() for option in options]


def _position(key: str, options: list[str]) -> int:
    if not (match := _KEY.fullmatch(key)):
        raise Unplayable(f"Its ANSWER must be one option's letter, not {quote(key)}.")
    position = _index(match[1])
    if position >= len(options):
        raise Unplayable(f"Its ANSWER is {match[1]}, but it has no such option.")
    if match[2].strip(".") and word_key(match[2]) != word_key(options[position]):
        raise Unplayable(f"Its ANSWER must be one option's letter, not {quote(key)}.")
    return position
