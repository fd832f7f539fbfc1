"""What a button or a modal carries back to us: `1:pick:2f9c…:7.a41e09d3:4`.

That is the format's version, the verb, the target's id, its turn, and a value. There is never a
secret in it. Buttons outlive releases, so version 1 must always be readable.
"""

import re
from typing import NamedTuple

from escape.common.errors import Refusal
from escape.screens.model import Verb

_FORMAT = re.compile(r"1:([^:]+):([0-9a-f]{1,16}):([^:]*):(.*)")
_VERBS = {verb.value: verb for verb in Verb}
_LARGEST_ID = 2**63 - 1


class UnknownButton(Refusal):
    """A `custom_id` that we did not write."""

    def __init__(self) -> None:
        super().__init__("That button is not one that I know. Use /escape to carry on playing.")


class Press(NamedTuple):
    """A decoded `custom_id`."""

    verb: Verb
    target: int
    turn: str
    value: str

    @property
    def number(self) -> int:
        """The value, for verbs that take a count or an id."""
        return _number(self.value)

    def words(self) -> tuple[str, list[int]]:
        """The value, for verbs that take a word and then any numbers."""
        word, *numbers = self.value.split(" ")
        return word, [_number(number) for number in numbers]

    def split(self) -> tuple[str, int]:
        """The value, for verbs that take a word and perhaps one number."""
        word, numbers = self.words()
        return word, numbers[0] if numbers else 0


def _number(digits: str) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", digits) or int(digits) > _LARGEST_ID:
        raise UnknownButton
    return int(digits)


def encode(verb: Verb, target: int, turn: str, value: str) -> str:
    """The `custom_id` for a press."""
    return f"1:{verb}:{target:x}:{turn}:{value}"


def decode(custom_id: str) -> Press:
    """The press that a `custom_id` stands for."""
    match = _FORMAT.fullmatch(custom_id)
    if not match or match[1] not in _VERBS or int(match[2], 16) > _LARGEST_ID:
        raise UnknownButton
    return Press(_VERBS[match[1]], int(match[2], 16), match[3], match[4])
