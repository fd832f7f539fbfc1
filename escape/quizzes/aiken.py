"""Moodle's Aiken format: a question, lettered options and an ANSWER line, all plain text."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec import Struct

from escape.answers import word_key
from escape.quizzes.model import MOST_IN_A_FILE, Reading
from escape.quizzes.playable import Unplayable
from escape.rooms.model import Question
from escape.wording import quote

_SAMPLE = 1 << 20  # characters that decide the format
# `a.sort()` is code, but `A.Paris` is an option.
_OPTION = re.compile(r"\s*+\(?([A-Za-z])(?:\)|\.(?!\S)|(?<=[A-Z])\.(?![A-Z]\.))\s*+(.*)")
_ANSWER = re.compile(
    r"\s*+(?:correct |right )?(?:answers?|ans)\s*+(?:[:：]|[=.-]?\s*+(?=[a-z]\W*+$))\s*+(.*)", re.I
)
_KEY = re.compile(r"\(?([A-Za-z])(?:[).]\s*+|\s++|$)(.*)")
_FEEDBACK = re.compile(r"\s*+(?:explanation|feedback|rationale)\s*+:(.*)", re.IGNORECASE)
_NUMBER = re.compile(r"\s*+(?:(?:Q|Question ?)[0-9]{1,4}[.):]|[0-9]{1,4}[.)])\s+(?=\S)", re.I)
_HEADING = re.compile(r"[^=(){}<>;?_]{0,100}[^\W_]")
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
    lines = [line for line in without_quoted_cells(text[:_SAMPLE]).split("\n") if line.strip()]
    letters = "".join(_kind(line) for line in lines).upper()
    tabbed = sum("\t" in line.strip()[3:] and not _ANSWER.match(line) for line in lines)
    if 2 * tabbed > len(lines):
        return False
    if any(all(mark in line for line in lines) for mark in ",;\t"):
        return False
    has_answer = re.search(r"A-*+B[A-Z]{0,24}-?!", letters)
    return bool(has_answer) or ("-AB" in letters and 2 * letters.count("-") < len(letters))


def read_aiken(text: str) -> Reading:
    """The questions of an Aiken file."""
    reading = Reading("Moodle Aiken")
    entries = list(islice(_entries(text), MOST_IN_A_FILE + 1))
    for entry in entries:
        _drop_heading(entry, reading)
    numbered = sum(bool(entry.stem and _NUMBER.match(entry.stem[0].text)) for entry in entries)
    for entry in entries:
        stem = "".join("\n" * (1 + line.after_gap) + line.text for line in entry.stem).strip()
        if 2 * numbered > len(entries) and (number := _NUMBER.match(stem)):
            stem = stem[number.end() :]
        where = f"line {(entry.stem or entry.options)[0].number}"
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
        if entry.stem and (answer := _ANSWER.match(line.text)):
            entry.keys.append(answer[1])
        elif entry.options and (feedback := _FEEDBACK.match(line.text)):
            entry.explanation = feedback[1]
        elif entry.keys:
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


def _next_stem(entry: _Entry, line: _Line) -> list[_Line]:
    """At a second option A: take from the entry the lines that start a new question, if any do."""
    lines = entry.options
    if line.letter != lines[0].letter and not any(one.after_gap for one in lines[1:]):
        # Statements a, b and c in the question, and now its options A, B and C.
        entry.stem += lines
        entry.options = []
        return []
    end = 1
    for index, one in enumerate(lines[-100:], max(0, len(lines) - 100)):
        if one.letter and ord(one.letter.upper()) - ord("A") == _count(lines[-100:], one):
            end = index + 1
    if end == len(lines) > 1 and (lines[-1].text.endswith(("?", ":")) or _stands_apart(lines)):
        end -= 1  # the new question starts like the next option
    stem = lines[end:]
    del lines[end:]
    return stem


def _count(lines: list[_Line], before: _Line) -> int:
    return sum(bool(line.letter) for line in lines if line.number < before.number)


def _stands_apart(lines: list[_Line]) -> bool:
    return lines[-1].after_gap and not lines[-2].after_gap


def _drop_heading(entry: _Entry, reading: Reading) -> None:
    while len(entry.stem) > 1 and entry.stem[1].after_gap:
        first = entry.stem[0]
        if not _HEADING.fullmatch(first.text) or _NUMBER.match(first.text):
            return
        reading.warnings.append(f"line {first.number}: {quote(first.text)} was read as a heading.")
        del entry.stem[0]
        return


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
            if ord(line.letter.upper()) - ord("A") != len(options):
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
    position = ord(match[1].upper()) - ord("A")
    if position >= len(options):
        raise Unplayable(f"Its ANSWER is {match[1]}, but it has no such option.")
    if match[2].strip(".") and word_key(match[2]) != word_key(options[position]):
        raise Unplayable(f"Its ANSWER must be one option's letter, not {quote(key)}.")
    return position
