"""Putting one challenge's grades into the list that a school's own system exported."""

from typing import NamedTuple

from msgspec import Struct

from escape.common.answers import number_in
from escape.common.errors import BadInput
from escape.content.archives import is_archive
from escape.content.reports.class_list import ClassList
from escape.content.reports.delimited import DelimitedSheet
from escape.content.reports.exports import Omission, canvas_heading, ungraded
from escape.content.reports.school_sheet import Change, SchoolSheet
from escape.rules.challenges.course import Course, Learner
from escape.rules.challenges.matching import Pairing

PERCENT = 100
_NO_GRADE = ("", "-", "–", "—")


class FillOrder(Struct, frozen=True):
    """An uploaded file, and what the teacher said about it."""

    name: str
    data: bytes
    column: str | None = None
    out_of: int | None = None
    locale: str = ""


class FilledList(Struct, kw_only=True):
    """The file to hand back, and an account of what was done to it."""

    data: bytes = b""
    sheet: str
    heading: str
    is_new: bool
    scales: set[float] = set()  # what the grades are out of; empty if nothing says
    filled: int = 0
    replaced: int = 0
    left_out: list[tuple[Learner, Omission]] = []
    by_display_name: list[Learner] = []
    strangers: list[tuple[str, str]] = []  # the name and number in each row that is nobody's


class _Found(NamedTuple):
    sheet: SchoolSheet
    listed: ClassList
    pairing: Pairing
    by_display_name: set[int]


def fill(course: Course, order: FillOrder) -> FilledList:
    """Fill a column with the grades of a course of one challenge. Raises `BadInput`."""
    (sitting,) = course.sittings
    name = " ".join((order.column or "").split()) or sitting.name
    found = _best_sheet(course, order, name)
    sheet, listed = found.sheet, found.listed
    column = listed.column_for(name)
    if column is None and listed.is_canvas:
        name = canvas_heading(name)
        column = listed.column_for(name)
    changes: dict[int, Change] = {}
    stated: float | None = order.out_of
    if column is None:
        column, changes[listed.header] = listed.width, name
        if listed.possible_row is not None:
            stated = changes[listed.possible_row] = order.out_of or sitting.possible
    is_new = column == listed.width
    heading = name if is_new else listed.headings[column]
    done = FilledList(sheet=sheet.title, heading=heading, is_new=is_new)
    for learner in course.learners:
        if reason := ungraded(learner) or _fault(found, learner, column):
            done.left_out.append((learner, reason))
            continue
        row, share = found.pairing.rows[learner.user], learner.grades[0].points / sitting.possible
        scale = stated or (None if is_new else listed.out_of(row, column))
        if sheet.is_percent(row, column):
            scale, grade = None, round(share, 4)
        else:
            grade = round(share * (scale or PERCENT), 2)
        changes[row] = grade
        _note(done, listed.cell(row, column), grade, scale)
        if learner.user in found.by_display_name:
            done.by_display_name.append(learner)
    taken = set(found.pairing.rows.values())
    done.strangers = [person for row, person in listed.people().items() if row not in taken]
    done.data = sheet.written(column, listed.header, changes)
    return done


def _note(done: FilledList, before: str, grade: float, scale: float | None) -> None:
    done.filled += 1
    if (old := number_in(before.rstrip(" %"))) is not None and abs(old - grade) > 0.00001:
        done.replaced += 1
    if scale:
        done.scales.add(scale)


def _fault(found: _Found, learner: Learner, column: int) -> Omission | None:
    if (row := found.pairing.rows.get(learner.user)) is None:
        return Omission.UNCLEAR if learner.user in found.pairing.unclear else Omission.NOT_FOUND
    # "EX" or "absent" is a teacher's decision, which a number must not undo.
    before = found.listed.cell(row, column)
    if before not in _NO_GRADE and number_in(before.rstrip(" %")) is None:
        return Omission.HAS_A_WORD
    return None


def _sheets(order: FillOrder) -> list[SchoolSheet]:
    if not is_archive(order.data):
        return [DelimitedSheet(order.data, order.locale)]
    from escape.content.reports.excel import excel_sheets  # openpyxl is slow to load

    return excel_sheets(order.data)


def _best_sheet(course: Course, order: FillOrder, name: str) -> _Found:
    """The sheet that has the column, or else the one with most of the students."""
    learners = [learner for learner in course.learners if not learner.is_removed]
    lists = [(sheet, ClassList(sheet.grid)) for sheet in _sheets(order)]
    if not any(listed.rows for _, listed in lists):
        raise BadInput("That file lists nobody. It needs a row of headings, and a row per student.")
    tried = [_Found(sheet, one, *one.find(learners)) for sheet, one in lists if one.rows]
    useful = [found for found in tried if found.pairing.rows or found.pairing.unclear]
    if not useful:
        raise BadInput(
            "None of this challenge's students is in that file. I look for the student number or "
            "full name that they gave on joining, or else for their Discord name. Check that it "
            "is this class's file, and that it has a column of numbers or names."
        )
    best = max(useful, key=lambda f: (bool(f.listed.columns_called(name)), len(f.pairing.rows)))
    if best.listed.has_student_as_header(learners):
        raise BadInput("That file has no headings. Add a row of them above the first student.")
    return best
