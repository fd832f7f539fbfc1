"""A room's maths in its plain form, with the TeX kept beside it where that is worth drawing."""

from typing import Any

import msgspec
from msgspec.structs import replace

from escape.content.maths.text import formulas, needs_drawing, plain, typeable
from escape.rules.rooms.model import Question, Room

_TYPED = ("accepted", "written", "not_right")


def typeset(room: Room) -> tuple[Room, tuple[str, ...]]:
    """The room as it is played, and every text that had maths in it."""
    found: dict[str, str] = {}

    def converted(value: Any, field: str) -> Any:
        if isinstance(value, dict):
            return {key: converted(inner, key) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [converted(inner, field) for inner in value]
        if not (isinstance(value, str) and ("$" in value or "\\" in value) and formulas(value)):
            return value
        if field in _TYPED:
            return typeable(value)
        return found.setdefault(value, plain(value))

    written = msgspec.to_builtins(room)
    if not any(mark in msgspec.json.encode(written) for mark in (b"$", b"\\\\")):
        return room, ()
    fields = converted(written, "")
    drawn = {words: tex for tex, words in found.items() if needs_drawing(tex)}
    return msgspec.convert(fields | {"formulas": drawn}, Room, str_keys=True), tuple(found)


def as_written(room: Room, question: Question) -> Question:
    """A question with its TeX back, for editing."""

    def tex(text: str) -> str:
        return room.formulas.get(text, text)

    return replace(
        question,
        text=tex(question.text),
        instruction=tex(question.instruction),
        options=tuple(map(tex, question.options)),
        prompts=tuple(map(tex, question.prompts)),
        hint=tex(question.hint),
        explanation=tex(question.explanation),
    )
