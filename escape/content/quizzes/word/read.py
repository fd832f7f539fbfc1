"""The questions in a Word document."""

from zipfile import ZipFile

from escape.content.quizzes.model import ReadAs, Reading
from escape.content.quizzes.word.package import WordPackage


def read_word(archive: ZipFile, read_as: ReadAs) -> Reading | None:
    """The questions in an archive, if it is a Word document."""
    package = WordPackage(archive)
    if not package.is_document:
        return None
    from escape.content.quizzes.word.document import read_document  # slow to load

    return read_document(package, read_as)
