"""Recognising a workbook, whichever program saved it. Each reader is slow to import."""

from zipfile import ZipFile

from escape.content.quizzes.sheets.assembly import assembled
from escape.content.quizzes.sheets.cells import Sheet
from escape.content.quizzes.sheets.compound import compound_stream
from escape.content.quizzes.sheets.stored import BookLimits

_SPREADSHEET = b"application/vnd.oasis.opendocument.spreadsheet"


def read_zipped(data: bytes, archive: ZipFile) -> list[Sheet] | None:
    """The sheets in an archive, if it is a workbook."""
    names, limits = archive.namelist(), BookLimits()
    if "xl/workbook.xml" in names:
        from escape.content.quizzes.sheets.workbook import xlsx_sheets

        return assembled(xlsx_sheets(data, archive, limits), limits)
    if "mimetype" in names and archive.read("mimetype").startswith(_SPREADSHEET):
        from escape.content.quizzes.sheets.ods import ods_sheets

        return assembled(ods_sheets(data, archive, limits), limits)
    return None


def read_binary(data: bytes) -> list[Sheet] | None:
    """The sheets in a file, if it is an old Excel workbook with no password."""
    if (stream := compound_stream(data, ("Workbook", "Book"))) is None:
        return None
    from escape.content.quizzes.sheets.xls import xls_sheets

    limits = BookLimits()
    stored = xls_sheets(data, stream, limits)
    return None if stored is None else assembled(stored, limits)
