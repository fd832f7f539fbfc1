"""Quiz spreadsheets made on the spot, and their readings in a form that is easy to compare."""

import csv
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from escape.common.errors import BadInput
from escape.content.quizzes.read import read_quiz

SHEET = "xl/worksheets/sheet1.xml"
KAHOOT = [
    "Question - max 120 characters",
    *(f"Answer {number} - max 75 characters" for number in range(1, 5)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
]


def as_text(rows, separator=",", **style):
    text = StringIO()
    csv.writer(text, delimiter=separator, **style).writerows(rows)
    return text.getvalue()


def workbook(rows=None, **sheets):
    """A cell given as a pair is a value and its number format."""
    book = Workbook()
    book.remove(book.active)
    for name, table in (sheets or {"Quiz": rows}).items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(table, 1):
            for column, value in enumerate(row, 1):
                is_styled = isinstance(value, tuple)
                cell = sheet.cell(number, column, value[0] if is_styled else value)
                if is_styled:
                    cell.number_format = value[1]
    return book


def saved(book):
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(book):
    with ZipFile(BytesIO(saved(book))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(book, old, new):
    parts = parts_of(book)
    assert old in parts[SHEET]
    return zipped(parts | {SHEET: parts[SHEET].replace(old, new)})


def read(source):
    if isinstance(source, Workbook):
        return read_quiz(saved(source))
    return read_quiz(source.encode() if isinstance(source, str) else source)


def keys(source):
    """Each question's text, with its right answers."""
    return {
        question.text: [question.options[index] for index in question.right] or [*question.accepted]
        for question in read(source).questions
    }


def skipped(source):
    return {one.where: one.reason for one in read(source).skipped}


def refusal(source):
    with pytest.raises(BadInput) as caught:
        read(source)
    return str(caught.value)
