"""The questions in a Word document."""

from zipfile import ZipFile

from escape.content.quizzes.model import ReadAs, Reading


def read_word(archive: ZipFile, read_as: ReadAs) -> Reading | None:
    """The questions in an archive, if it is a Word document."""
    return None
