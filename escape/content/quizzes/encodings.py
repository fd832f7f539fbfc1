"""The text of a quiz file, whatever wrote it."""

from escape.content.quizzes.model import Doubt, ReadAs
from escape.content.text_files import decode


def read(data: bytes, read_as: ReadAs) -> tuple[str, Doubt | None]:
    """A file's text, and any doubt about its encoding."""
    return decode(data), None
