"""Recognising a workbook, whichever program saved it."""

from zipfile import ZipFile

from escape.content.quizzes.sheets.cells import Sheet


def read_zipped(data: bytes, archive: ZipFile) -> list[Sheet] | None:
    """The sheets in an archive, if it is a workbook."""
    if "xl/workbook.xml" not in archive.namelist():
        return None
    from escape.content.quizzes.sheets.workbook import sheets_in  # slow to import

    return sheets_in(data)


def read_binary(data: bytes) -> list[Sheet] | None:
    """The sheets in a file, if it is an old Excel workbook."""
    return None
