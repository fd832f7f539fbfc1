"""A question as a room file has it: the reverse of `questions.py`."""

from decimal import Decimal
from typing import Any

from escape.content.art.subjects import PICTURE_FORMAT
from escape.rules.illustration import Illustration
from escape.rules.rooms.model import Marking, Question

TomlTable = dict[str, Any]


def file_name(picture_id: str) -> str:
    """What a picture is called where nobody has named it."""
    return f"{picture_id}.{PICTURE_FORMAT}"


def question_table(question: Question, usual: Marking = "usual") -> TomlTable:
    """The keys of a question, in a room whose marking is `usual`."""
    table = {
        "question": question.text,
        "instruction": question.instruction,
        "pictures": [*map(_picture, question.pictures)],
        **(_arrangement(question) if question.arranged else _key(question)),
        "marking": "" if question.options or question.marking == usual else question.marking,
        "topic": question.topic,
        "hint": question.hint,
        "explanation": question.explanation,
    }
    return {key: value for key, value in table.items() if value or key == "answer"}


def _picture(picture: Illustration) -> TomlTable:
    return {"picture": file_name(picture.id)} | ({"alt": picture.alt} if picture.alt else {})


def _options(question: Question) -> list[str | TomlTable]:
    pictures = question.option_pictures or [None] * len(question.options)
    return [
        {"text": option, **_picture(picture)} if picture else option
        for option, picture in zip(question.options, pictures, strict=True)
    ]


def _arrangement(question: Question) -> TomlTable:
    options = _options(question)
    if not question.prompts:
        return {"order": [options[index] for index in question.right]}
    pairs = zip(question.prompts, question.right, strict=True)
    return {
        "pairs": [[prompt, options[index]] for prompt, index in pairs],
        "extra": [option for index, option in enumerate(options) if index not in question.right],
    }


def _key(question: Question) -> TomlTable:
    answers: list[str] | list[Decimal] = [question.options[index] for index in question.right]
    if question.tolerance is not None:
        answers = [Decimal(number) for number in question.accepted]
    elif not question.options:
        answers = list(question.accepted)
    return {
        "options": _options(question),
        "answer": answers[0] if len(answers) == 1 else answers,
        "need_all": question.need_all,
        "keep_order": question.keep_order,
        "tolerance": Decimal(question.tolerance or 0),
        "as_written": list(question.written),
        "not_right": list(question.not_right),
    }
