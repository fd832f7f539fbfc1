"""Moodle XML."""

from functools import partial
from xml.etree.ElementTree import Element

from escape.content.quizzes.bank import Bank, topic_of
from escape.content.quizzes.entries import BankEntry
from escape.content.quizzes.moodle.fields import source_of
from escape.content.quizzes.moodle.question import MoodleQuestion
from escape.content.quizzes.multilang import first_language

MOODLE_XML = "Moodle XML"


def is_moodle(root: Element) -> bool:
    """Whether a <quiz> is Moodle's, since other programs use that name too."""
    marks = (".//question/questiontext", "question[@type='category']")
    return not len(root) or any(root.find(mark) is not None for mark in marks)


def read_moodle(root: Element, bank: Bank, file: str = "") -> None:
    """Put a <quiz> into a bank. `file` starts the name of each place in it."""
    number = 0
    for question in root.iter("question"):
        if question.get("type") == "category":
            category, _ = first_language(source_of(question.find("category")))
            bank.begin_topic(topic_of(category))
        else:
            number += 1
            bank.add(f"{file}question {number}", partial(_read, question, bank.reading.files))


def _read(question: Element, files: dict[str, bytes], entry: BankEntry) -> None:
    MoodleQuestion(question, entry, files).read()
