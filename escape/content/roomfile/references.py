"""The names that a room declares, and every use of them: in conditions, effects, text and ways."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction

from escape.common.errors import BadInput
from escape.content.bundles import picture_key
from escape.content.roomfile.limits import LONGEST_ALT, LONGEST_NAME, MOST_NAMES
from escape.content.roomfile.maths import with_tex_kept
from escape.content.roomfile.tables import Key, Table, nearest, quoted
from escape.rules.illustration import Illustration
from escape.rules.rooms.conditions import Compare, Name, atoms, parse
from escape.rules.rooms.model import Effects, Marking
from escape.rules.rooms.prose import LARGEST_SCENE, placeholders

FLAG, ITEM, COUNTER = "a flag", "an item", "a counter"
TYPED = {"integer": "a typed whole number", "decimal": "a typed decimal", "text": "typed text"}
UNCLEAR = "a typed value"  # of an `ask` whose own fault has been reported

EFFECT_KEYS = ("set", "clear", "give", "take", "add")
_SWITCHES = {
    "set": (FLAG, True),
    "clear": (FLAG, False),
    "give": (ITEM, True),
    "take": (ITEM, False),
}
_CHANGED_BY = {FLAG: '"set" or "clear"', ITEM: '"give" or "take"', COUNTER: '"add"'}
_DECLARED_IN = {FLAG: "flags = [...]", ITEM: "items = [...]", COUNTER: "[counters]"}
_LINK = re.compile(r"[a-z][a-z0-9+.-]*://|//|www\.|data:", re.IGNORECASE)


def _is_usable(name: str) -> bool:
    try:
        return parse(name) == Name(name) and placeholders(f"{{{name}}}") == [name]
    except BadInput:
        return False


class Names:
    """What each name in a room stands for."""

    def __init__(self, scenes: Collection[str], version: int, pictures: Mapping[str, str]) -> None:
        self._scenes, self.version = scenes, version
        self._pictures = {picture_key(name): picture for name, picture in pictures.items()}
        self.marking: Marking = "usual"  # of the questions that do not say
        self._kinds: dict[str, str] = {}
        self._lines: dict[str, int] = {}

    def declare(self, table: Table, key: Key, name: str, kind: str) -> bool:
        """Give a name its meaning, and say whether it was new."""
        if earlier := self._kinds.get(name):
            both_typed = {earlier, kind}.isdisjoint(_DECLARED_IN)
            if not both_typed or (earlier != kind and UNCLEAR not in (earlier, kind)):
                message = f"{quoted(name)} is already {earlier}, on line {self._lines[name]}."
                note = table.fault if earlier == kind else table.reject
                note(key, f"{message} Give this one another name.")
            return False
        if len(name) > LONGEST_NAME:
            table.fault(
                key, f"{quoted(name)} is too long. A name can be {LONGEST_NAME} characters."
            )
        elif not _is_usable(name):
            table.fault(
                key,
                f"{quoted(name)} cannot be a name. Use letters, digits and _, as in brass_key. "
                'Start with a letter, and avoid reserved words such as "and", "class" and "pass".',
            )
        self._kinds[name], self._lines[name] = kind, table.line(key)
        return True

    def scene(self, table: Table, key: str) -> str:
        """The scene that a key leads to. An unknown one is kept, for the checker to pass over."""
        name = table.text(key)
        if name and name not in self._scenes:
            table.fault(key, f"There is no scene {quoted(name)}.{nearest(name, self._scenes)}")
        return name

    def require_format_2(self, table: Table, key: str) -> None:
        """Note a key that came with format 2, in a file that says it is older."""
        if self.version < 2:
            table.fault(key, f'"{key}" needs format 2. Change the first line to format = 2.')

    def picture(self, table: Table) -> Illustration | None:
        """The `picture` in a table, with its `alt`."""
        name = table.text("picture").strip()
        alt = table.one_line("alt", LONGEST_ALT, may_be_empty=True)
        if "alt" in table and "picture" not in table:
            table.fault("alt", '"alt" describes a picture. Add picture = "cell.png", or remove it.')
        if not name:
            return None
        self.require_format_2(table, "picture")
        advice = "Put the room file and its pictures in one .zip, and use that."
        if _LINK.match(name):
            message = f"{quoted(name)} is a link, and links are never fetched. Save the picture."
            table.fault("picture", f"{message} {advice}")
        elif picture := self._pictures.get(picture_key(name)):
            return Illustration(picture, alt)
        else:
            message = f"The picture {quoted(name)} did not come with the room."
            table.fault(
                "picture", f"{message}{nearest(picture_key(name), self._pictures)} {advice}"
            )
        return None

    def _unknown(self, name: str, kinds: Collection[str], advice: str) -> str:
        known = [other for other, kind in self._kinds.items() if kind in kinds]
        return f"Nothing is called {quoted(name)}.{nearest(name, known) or ' ' + advice}"

    def prose(self, table: Table, key: Key, *, may_be_empty: bool = True) -> str:
        """Text that may repeat values."""
        text = table.text(key, may_be_empty=may_be_empty)
        if self.version > 1 and len(text) <= LARGEST_SCENE:
            text = with_tex_kept(text)
        shown = (COUNTER, UNCLEAR, *TYPED.values())
        # Longer text is refused for its size, and could be slow to search.
        for name in dict.fromkeys(placeholders(text) if len(text) <= LARGEST_SCENE else ()):
            if (kind := self._kinds.get(name)) in shown:
                continue
            message = (
                f"{quoted(name)} is {kind}. Text can repeat only counters and typed values."
                if kind
                else self._unknown(name, shown, "To show the braces themselves, double them.")
            )
            table.findings.add(table.place, message, _line_of_placeholder(table, key, name))
        return text

    def condition(self, table: Table) -> str:
        """The `if` of a way or a result line."""
        if not (source := table.text("if").strip()):
            return ""
        try:
            messages = [self._misuse(atom) for atom in dict.fromkeys(atoms(parse(source)))]
        except BadInput as error:
            messages = [str(error)]
        for message in dict.fromkeys(filter(None, messages)):
            table.reject("if", message)
        return source

    def _misuse(self, atom: Name | Compare) -> str | None:
        other = atom.other if isinstance(atom, Compare) else None
        name, kind = atom.name, self._kinds.get(atom.name)
        if kind is None:
            advice = "Declare it in flags, items or [counters], or ask for it."
            return self._unknown(name, set(self._kinds.values()), advice)
        if kind in (FLAG, ITEM):
            alone = f'"{name}" is {kind}, so it stands alone: write "{name}" or "not {name}".'
            return None if other is None else alone
        if kind == COUNTER:
            return self._misused_counter(name, other)
        if kind == TYPED["text"] and not isinstance(other, str):
            return f"\"{name}\" is {kind}. Compare it with a quoted word, as in {name} == 'yes'."
        if kind not in (TYPED["text"], UNCLEAR) and not isinstance(other, Fraction):
            return f'"{name}" is {kind}. Compare it with a plain number, as in {name} > 3.'
        return None

    def _misused_counter(self, name: str, other: Fraction | str | Name | None) -> str | None:
        if isinstance(other, Name) and other.name not in self._kinds:
            return self._unknown(other.name, [COUNTER], "Declare it in [counters].")
        if isinstance(other, str) or (
            isinstance(other, Name) and self._kinds[other.name] != COUNTER
        ):
            return f'"{name}" is a counter. Compare it with a number or with another counter.'
        return None

    def effects(self, table: Table) -> Effects:
        """What a scene or a way changes."""
        effects: Effects = {}
        for key, (kind, value) in _SWITCHES.items():
            listed = table.entries(key, MOST_NAMES, may_be_empty=True)
            for index in listed:
                name = listed.text(index)
                if not name or not self._can_change(listed, index, name, kind):
                    continue
                if effects.setdefault(name, value) != value:
                    listed.reject(index, f"{quoted(name)} is both gained and lost. Keep only one.")
        if added := table.table("add", "add = { water = -1 }"):
            for name in added:
                change = added.whole(name)
                if self._can_change(added, name, name, COUNTER) and change:
                    effects[name] = change
        return effects

    def _can_change(self, table: Table, key: Key, name: str, wanted: str) -> bool:
        kind = self._kinds.get(name)
        if kind is None:
            advice = f"Declare it in {_DECLARED_IN[wanted]}, at the top of the file."
            table.reject(key, self._unknown(name, [wanted], advice))
        elif kind != wanted:
            advice = f"Change it with {_CHANGED_BY.get(kind, 'an ask scene')}."
            table.reject(key, f"{quoted(name)} is {kind}, not {wanted}. {advice}")
        return kind == wanted


def _line_of_placeholder(table: Table, key: Key, name: str) -> int:
    """The line of `{name}` itself, which in a long text is below that of its key."""
    first, placeholder = table.line(key), re.compile(rf"\{{{name}\}}(?!\}})")
    lines = table.findings.source_lines[first - 1 : first + LARGEST_SCENE]
    return next((n for n, line in enumerate(lines, first) if placeholder.search(line)), first)
