"""Reading a code that was typed, and writing one out."""

import re
import unicodedata
from collections.abc import Sequence
from typing import assert_never

from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.rules.chambers.riddle import CodeKind

DIRECTIONS = {"L": "left", "U": "up", "D": "down", "R": "right"}
_SHAPES = {
    CodeKind.DIGITS: "{length} digits",
    CodeKind.WORD: "{length} letters",
    CodeKind.DIRECTIONS: "{length} directions",
    CodeKind.ORDER: "{length} buttons, in order",
}


def shape_of(kind: CodeKind, length: int) -> str:
    """What a lock plainly wants."""
    return _SHAPES[kind].format(length=length)


def keys_of(kind: CodeKind, names: Sequence[str]) -> dict[str, str]:
    """Each part that a lock has a button for, with its name. A typed code has none."""
    match kind:
        case CodeKind.DIGITS | CodeKind.WORD:
            return {}
        case CodeKind.DIRECTIONS:
            return DIRECTIONS
        case CodeKind.ORDER:
            return {str(index): name for index, name in enumerate(names)}
        case _:
            assert_never(kind)


def write_code(kind: CodeKind, names: Sequence[str], code: str) -> str:
    """A code, or the start of one, in words."""
    keys = keys_of(kind, names)
    return ", ".join(keys[part] for part in code) if keys else code


def read_code(kind: CodeKind, length: int, typed: str) -> str:
    """The digits or letters in some text. What cannot be the code is `BadInput`, and is free."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper()
    if kind is CodeKind.DIGITS and re.fullmatch(r"\s*0[0-9][:.][0-9]{2}\s*", typed) and length == 3:
        code = code[1:]  # a time, written 03:50
    if not re.fullmatch(f"[{'0-9' if kind is CodeKind.DIGITS else 'A-Z'}]{{{length}}}", code):
        raise BadInput(
            f"{quote(typed)} does not fit: this lock takes {shape_of(kind, length)}. "
            "That cost you nothing."
        )
    return code
