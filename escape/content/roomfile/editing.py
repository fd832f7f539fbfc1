"""Changing a room file in place, so that its author's layout and comments stay."""

from decimal import Decimal
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array

from escape.common.errors import Refusal
from escape.content.roomfile.references import EFFECT_KEYS
from escape.content.roomfile.writing import TomlTable, question_table
from escape.rules.rooms.model import Marking, Question

# A question's keys that say the same as another, and give way to it.
_SAID_BY = {"pictures": ("picture", "alt")}
_OF_ANY_SCENE = ("text", "title", "to", *EFFECT_KEYS)


def _toml(value: object) -> Any:
    """A value on one line, where it can stand in any kind of table."""
    if isinstance(value, Decimal):
        return tomlkit.value(f"{value:f}" if abs(value.adjusted()) < 20 else f"{value:e}")
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend([*map(_toml, value)])
        return array
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _toml(inner) for key, inner in value.items()})
        return table
    return value


class RoomSource:
    """The text of a faultless room file."""

    def __init__(self, source: str) -> None:
        self._document: Any = tomlkit.parse(source)

    def __str__(self) -> str:
        return str(self._document.as_string())

    @property
    def marking(self) -> Marking:
        """That of the questions that do not say."""
        marking: Marking = self._document.get("marking", "usual")
        return marking

    def set(self, key: str, value: str | int) -> None:
        """Set a key at the top of the file."""
        self._document[key] = value

    def change(self, scene: str, index: int, old: Question, new: Question) -> None:
        """Rewrite just those keys of a question that differ."""
        table = self._document["scenes"][scene]
        if "questions" in table:
            listed = table["questions"]
            table = listed[index] if isinstance(listed, AoT | Array) else listed
        before, after = question_table(old, self.marking), question_table(new, self.marking)
        if "options" in before and "options" not in table:  # it said only true or false
            del before["options"], before["answer"]
            before.pop("keep_order", None)
        changed = [key for key in {**before, **after} if before.get(key) != after.get(key)]
        # The file may spell an option's maths another way, and its key must repeat it.
        if new.options and {"options", "answer"}.intersection(changed):
            changed += ["options", "answer"]
        for key in changed:
            for gone in _SAID_BY.get(key, ()):
                table.pop(gone, None)
            if key in after:
                table[key] = _toml(after[key])
            else:
                table.pop(key, None)

    def add(self, scene: str, question: Question) -> None:
        """Put a question at the end of a scene's list."""
        listed, keys = self._list(scene), question_table(question, self.marking)
        listed.append(_table(keys) if isinstance(listed, AoT) else _toml(keys))

    def drop(self, scene: str, index: int) -> None:
        """Take a question out. A scene that is left with none only leads on."""
        table = self._document["scenes"][scene]
        if isinstance(listed := table.get("questions"), AoT | Array) and len(listed) > 1:
            del listed[index]
        elif "wrong" in table:
            raise Refusal("The story branches on that question. Edit the room's file to drop it.")
        else:
            for key in [key for key in table if key not in _OF_ANY_SCENE]:
                del table[key]

    def _list(self, scene: str) -> Any:
        listed = self._document["scenes"][scene].get("questions")
        if not isinstance(listed, AoT | Array):
            raise Refusal("This room has no list of questions to add to. Edit its file instead.")
        return listed


def _table(keys: TomlTable) -> Any:
    table = tomlkit.table()
    table.update({key: _toml(value) for key, value in keys.items()})
    return table
