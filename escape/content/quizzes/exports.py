"""Recognising what a school's own system exported: Moodle XML, QTI and Blackboard."""

from zipfile import ZipFile

from escape.content.quizzes.model import Reading


def read_export(text: str) -> Reading | None:
    """The questions in some text, if it is in one of these formats."""
    return None


def read_package(archive: ZipFile) -> Reading | None:
    """The questions in an archive, if it is a package of them."""
    return None
