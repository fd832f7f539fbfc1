"""What a control or a form carries back to us: `2:teach:2f9c…::place:4,2:`.

That is the format's version, the verb, the target's id, its turn, and the three parts of a value:
an action, numbers and a name. There is never a secret in it. Buttons outlive releases, so every
version must stay readable.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from escape.screens.controls import Value, Verb
from escape.services.pipeline.exchange import Press, UnknownButton

_FORMAT = re.compile(r"([12]):([^:]+):([0-9a-f]{1,16}):([^:]*):(.*)")
_VERBS = {verb.value: verb for verb in Verb}
_LARGEST_ID = 2**63 - 1


def encode(verb: Verb, target: int, turn: str, value: Value) -> str:
    """The `custom_id` for a press."""
    return address(target, turn).join(around_address(verb, value))


def address(target: int, turn: str) -> str:
    """The part of a `custom_id` that says what it acts on, and as of when."""
    return f"{target:x}:{turn}"


def around_address(verb: Verb, value: Value) -> tuple[str, str]:
    """The parts before and after that."""
    return f"2:{verb}:", f":{encode_value(value)}"


def encode_value(value: Value) -> str:
    """A value as text, which is also how a select's entry carries it."""
    return f"{value.action}:{','.join(map(str, value.numbers))}:{value.name}"


def decode(custom_id: str, chosen: Sequence[str] = (), typed: str | None = None) -> Press:
    """The press that a `custom_id` stands for, with a select's entries or a form's text."""
    match = _FORMAT.fullmatch(custom_id)
    if not match or match[2] not in _VERBS or int(match[3], 16) > _LARGEST_ID:
        raise UnknownButton
    verb = _VERBS[match[2]]
    value = _first_value(verb, match[5]) if match[1] == "1" else _value(match[5])
    if chosen and value.action:  # a select of several
        value = value.plus(*(_value(entry).number() for entry in chosen))
    elif chosen:
        value = _value(chosen[0])
    return Press(verb, int(match[3], 16), match[4], value, typed)


@lru_cache(maxsize=1024)  # most presses are of a few buttons
def _value(text: str) -> Value:
    if text.count(":") < 2:
        raise UnknownButton
    action, numbers, name = text.split(":", 2)
    return Value(action, _numbers(numbers.split(",")), name)


def _first_value(verb: Verb, text: str) -> Value:
    """Version 1 had a grammar for origins, one for rooms, and one for the rest."""
    if verb is Verb.AFRESH:
        return Value(name=text)
    if verb is Verb.ROOM:
        head, _, name = text.partition(" ")
        action, _, page = head.partition("-")
        return Value(action, _numbers([page]), name)
    words = text.split(" ")
    action = words.pop(0) if text[:1].isalpha() else ""
    return Value(action, _numbers(words))


def _numbers(words: Sequence[str]) -> tuple[int, ...]:
    numbers = []
    for word in filter(None, words):
        if not (word.isascii() and word.isdigit()) or int(word) > _LARGEST_ID:
            raise UnknownButton
        numbers.append(int(word))
    return tuple(numbers)
