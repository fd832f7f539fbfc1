"""Reading a code that was typed, and writing one out."""

import re
import unicodedata
from collections.abc import Sequence
from typing import assert_never

from escape.common.answers import word_key
from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.rules.chambers.riddle import CodeKind

DIRECTIONS = {"L": "left", "U": "up", "D": "down", "R": "right"}
LONGEST_WORD = 40
_SHAPES = {
    CodeKind.DIGITS: "{length} digits",
    CodeKind.WORD: "{length} letters",
    CodeKind.DIRECTIONS: "{length} directions",
    CodeKind.ORDER: "{length} buttons, in order",
}


def shape_of(kind: CodeKind, length: int) -> str:
    """What a lock plainly wants."""
    if not length:
        return "a word"
    if length == 1:
        return "1 digit" if kind is CodeKind.DIGITS else "1 letter"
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


def word_code(word: str) -> str:
    """A word of any alphabet as a code, whatever its case and spacing."""
    return word_key(word).upper().replace("I\u0307", "I")  # Turkish has a dotted capital


def letters_in(words: Sequence[str]) -> int:
    """How many letters a lock can say that it takes, or 0 if its words do not agree on that."""
    lengths = {len(spelling) for word in words for spelling in (word, word_code(word))}
    return lengths.pop() if len(lengths) == 1 and all(word.isalpha() for word in words) else 0


def read_word(length: int, typed: str) -> str:
    """The word in some text, for a written lock. What cannot be its word is free."""
    code = word_code(typed)
    if not 0 < len(code) <= 2 * LONGEST_WORD or length not in (0, len(code)):
        raise _misfit(CodeKind.WORD, length, typed)
    return code


def _misfit(kind: CodeKind, length: int, typed: str) -> BadInput:
    return BadInput(
        f"{quote(typed)} does not fit: this lock takes {shape_of(kind, length)}. "
        "That cost you nothing."
    )


def read_code(kind: CodeKind, length: int, typed: str) -> str:
    """The digits or letters in some text. What cannot be the code is `BadInput`, and is free."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper()
    if kind is CodeKind.DIGITS and re.fullmatch(r"\s*0[0-9][:.][0-9]{2}\s*", typed) and length == 3:
        code = code[1:]  # a time, written 03:50
    if not re.fullmatch(f"[{'0-9' if kind is CodeKind.DIGITS else 'A-Z'}]{{{length}}}", code):
        raise _misfit(kind, length, typed)
    return code
