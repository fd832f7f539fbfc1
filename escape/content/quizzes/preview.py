"""Questions with their keys, as a teacher checks them."""

import sys
from collections.abc import Iterator

from escape.common.wording import count, shorten
from escape.rules.marking.explaining import how_marked
from escape.rules.rooms.model import Question
from escape.rules.rooms.questions import key_of, listed


def described(questions: list[Question], longest: int = sys.maxsize) -> Iterator[str]:
    """Each question with its key, and then its wrong options, each cut to `longest`."""
    for number, question in enumerate(questions):
        before = questions[number - 1] if number else Question("")
        heading = [
            f"{mark} {text}"
            for mark, text, earlier in (
                ("📚", question.topic, before.topic),
                ("📄", question.instruction, before.instruction),
            )
            if text and text != earlier
        ]
        yield "\n".join(shorten(line, longest) for line in (*heading, *lines_of(number, question)))


def lines_of(index: int, question: Question) -> Iterator[str]:
    """One question, its pictures, its key and how that is marked."""
    yield f"Q{index + 1}: {question.text}"
    if pictures := question.illustrations:
        described = all(picture.alt for picture in pictures)
        yield f"🖼️ {count(len(pictures), 'picture')}{'' if described else ', with no description'}"
    yield f"✅ {key_of(question)}{_how(question)}"
    wrong = [option for index, option in enumerate(question.options) if index not in question.right]
    if wrong := wrong or list(question.not_right):
        yield f"❌ {listed(wrong, 'and')}"


def _how(question: Question) -> str:
    if question.arranged:
        return " (matched, with part marks)" if question.prompts else " (in order, with part marks)"
    if question.options:
        return " (all required)" if question.need_all else ""
    return f" ({how_marked(question)})"
