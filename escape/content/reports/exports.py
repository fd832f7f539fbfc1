"""Grades in the files that Moodle and Canvas import. Neither is meant for a spreadsheet."""

import re
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from escape.common.answers import plain_characters
from escape.content.reports.course_tables import distinct
from escape.content.spreadsheets import Cell, csv_text, inert
from escape.rules.challenges.course import Course, Learner
from escape.rules.challenges.matching import number_key, words_of

MOODLE_COLUMNS = ("ID number", "Name")
CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
MOODLE_NO_GRADE = "-"

# Moodle takes 0 for a blank, and gives a blank's grades to the student in the row above.
_USABLE_NUMBER = re.compile(r"(?!0\Z)\w[\w .@/-]*")
# Canvas takes a row or a column with these in it for one of its own, if the capitals agree.
_CANVAS_WORDS = re.compile(r"Points Possible|(Current|Final|Override) (Score|Points|Grade|Status)")
_ASSIGNMENT_ID = re.compile(r"\((\d+)\)\Z")


class Omission(Enum):
    """Why a student has no grade in a file."""

    NOT_STARTED = auto()
    REMOVED = auto()
    NO_NUMBER = auto()
    BAD_NUMBER = auto()
    SHARED = auto()
    NOT_FOUND = auto()
    UNCLEAR = auto()
    HAS_A_WORD = auto()


class Exports(NamedTuple):
    """Either file is None if it would hold nobody."""

    moodle: bytes | None
    canvas: bytes | None
    by_number: bool
    left_out: list[tuple[Learner, Omission]]


def ungraded(learner: Learner) -> Omission | None:
    """Why a student has no grade to hand in, if they have none."""
    if learner.is_removed:
        return Omission.REMOVED
    return None if learner.grades else Omission.NOT_STARTED


def exports(course: Course) -> Exports:
    """Keyed by student number if any was asked for. Without one, only Canvas can go by names."""
    present = [learner for learner in course.learners if not learner.is_removed]
    by_number = any(learner.number for learner in present)

    def key(learner: Learner) -> str:
        if by_number:
            return number_key(learner.number)
        return " ".join(words_of(learner.called)) or learner.called

    keys, keyed, left_out = Counter(map(key, present)), [], []
    for learner in course.learners:
        reason = ungraded(learner)
        if not reason and by_number:
            reason = _number_fault(learner.number)
        if not reason and keys[key(learner)] > 1:
            reason = Omission.SHARED
        if reason:
            left_out.append((learner, reason))
        else:
            keyed.append(learner)
    moodle = _moodle(course, keyed) if keyed and by_number else None
    return Exports(moodle, _canvas(course, keyed) if keyed else None, by_number, left_out)


def _number_fault(number: str) -> Omission | None:
    if not number:
        return Omission.NO_NUMBER
    return None if _USABLE_NUMBER.fullmatch(plain_characters(number)) else Omission.BAD_NUMBER


def _moodle(course: Course, learners: list[Learner]) -> bytes:
    """Percents, since the item that Moodle makes for a new column is out of 100."""
    names = distinct((inert(sitting.name) for sitting in course.sittings), MOODLE_COLUMNS)
    rows: list[list[Cell]] = [[*MOODLE_COLUMNS, *names]]
    for learner in learners:
        grades = map(learner.grades.get, range(len(names)))
        percents = [grade.percent if grade else MOODLE_NO_GRADE for grade in grades]
        rows.append([plain_characters(learner.number), inert(learner.called), *percents])
    return csv_text(rows).encode()


def canvas_heading(name: str) -> str:
    """A name that Canvas takes for a title. It would read the 3 in `Week (3)` as an id."""
    return _ASSIGNMENT_ID.sub(r"[\1]", _canvas_text(name))


def _canvas_text(text: str) -> str:
    return inert(_CANVAS_WORDS.sub(lambda found: found[0].capitalize(), text))


def _canvas(course: Course, learners: list[Learner]) -> bytes:
    """`ID` is Canvas's own, and a student number there could be another student's."""
    names = distinct((canvas_heading(sitting.name) for sitting in course.sittings), CANVAS_COLUMNS)
    rows: list[list[Cell]] = [
        [*CANVAS_COLUMNS, *names],
        ["Points Possible", "", "", "", "", *(sitting.possible for sitting in course.sittings)],
    ]
    for learner in learners:
        grades = map(learner.grades.get, range(len(names)))
        points = [grade.points if grade else None for grade in grades]
        number = plain_characters(learner.number)
        rows.append([_canvas_text(learner.called), "", number, "", "", *points])
    return csv_text(rows).encode()
