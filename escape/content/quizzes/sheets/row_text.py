"""The text and the pictures that a row's cells give to its question."""

import re

from escape.content.quizzes.html_layout import Surroundings
from escape.content.quizzes.html_markup import is_about_markup
from escape.content.quizzes.html_text import plain
from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.sheets.cells import SheetCell, SheetRow
from escape.content.quizzes.sheets.layout import ColumnLayout
from escape.content.quizzes.sheets.words import flag_of

_ABOUT_ERRORS = re.compile(r"error|excel|spreadsheet|formula|=[A-Z]+\(", re.IGNORECASE)
_PICTURE_LINK = re.compile(r"https?://[^\s?]+\.(png|jpe?g|gif|webp|svg)(\?\S*)?", re.IGNORECASE)
_MARKDOWN_PICTURE = re.compile(r"!\[([^\[\]]*+)\]\(([^()\s]++)\)")
_RECORDING = re.compile(r"\.(mp[34]|wav|ogg|m4a|webm|mov)\b|youtu\.?be|vimeo\.", re.IGNORECASE)
_NOTHING = ("none", "n/a", "na", "null", "nan")


def shown_text(cell: SheetCell, question: SheetCell, around: Surroundings) -> str:
    """A cell's text as a student sees it. Raises `Unplayable`."""
    if cell.fault:
        raise Unplayable(cell.fault)
    if cell.is_error and (question.is_error or not _ABOUT_ERRORS.search(question.text)):
        raise Unplayable(f"One of its cells shows the spreadsheet error {cell.text}")
    if _PICTURE_LINK.fullmatch(cell.text):
        return picture_mark(cell.text)
    is_quoting = cell is not question and ("<" in cell.text or "&" in cell.text)
    is_wrapped = cell.text.startswith("<p>") and question.text.startswith("<p>")
    if is_quoting and not is_wrapped and is_about_markup(question.text):
        return cell.text
    text = plain(cell.text, around=around)
    if cell is question and "`" not in cell.text and "markdown" not in cell.text.casefold():
        return _MARKDOWN_PICTURE.sub(lambda link: picture_mark(link[2], link[1]), text)
    return text


def with_pictures(text: str, pictures: tuple[str, ...]) -> str:
    """Text, with the marks of some pictures under it."""
    return "\n".join(filter(None, (text, *pictures)))


def _names_something(cell: SheetCell) -> bool:
    has_name = any(map(str.isalnum, cell.text)) and cell.text.casefold() not in _NOTHING
    return has_name and flag_of(cell.text) is not False


def named_pictures(cell: SheetCell, alt: str = "") -> tuple[str, ...]:
    """The pictures in a cell of a picture column or, failing those, the one that it names."""
    if cell.pictures or not _names_something(cell):
        return cell.pictures
    if link := _MARKDOWN_PICTURE.fullmatch(cell.text):
        return (picture_mark(link[2], alt or link[1]),)
    return (picture_mark(cell.text, alt),)


def question_pictures(row: SheetRow, layout: ColumnLayout) -> tuple[str, ...]:
    """The pictures of a row that belong to no other part of it. Raises `Unplayable`."""
    if any(_names_something(row[column]) for column in layout.sounds) or any(
        _RECORDING.search(row[column].text[:500]) for column in layout.pictures
    ):
        raise Unplayable("It has a sound or a video, which a room cannot play.")
    elsewhere = {*layout.options.values(), *layout.option_pictures.values(), *layout.wrong}
    elsewhere_too = {layout.hint, layout.explanation}
    if any(row[column].text or row[column].pictures for column in layout.wrong):
        elsewhere_too |= {layout.key, *layout.right}
    marks: list[str] = []
    for column, cell in enumerate(row.cells):
        if column in layout.pictures:
            marks += named_pictures(cell, row[layout.alt].text)
        elif cell.pictures and column not in elsewhere and column not in elsewhere_too:
            marks += cell.pictures
    return tuple(marks)
