"""The line on which each key and value of a TOML file stands, which `tomllib` does not tell."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

KeyPath = tuple[str | int, ...]  # the keys and indexes that lead to a value

# Closing quotes are optional, so that broken text too is split in a single pass.
_TOKEN = re.compile(
    r"""
      (?P<comment> \#[^\n]* )
    | (?P<string> "{3} (?: [^"\\]+ | \\. | "(?!"") )* "{0,5}
                | '{3} (?: [^']+ | '(?!'') )* '{0,5}
                | " (?: [^"\\\n]+ | \\[^\n] )* "?
                | ' [^'\n]* '? )
    | (?P<mark> [\[\]{}=,\n] )
    | (?P<bare> [^\[\]{}=,\n\#"'\ \t]+ )
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    """A quoted string, a mark such as a bracket or a line break, or a bare run of characters."""

    kind: str
    text: str
    line: int


def tokens(source: str) -> Iterator[Token]:
    """The tokens of any text, valid TOML or not, without its comments."""
    line = 1
    for match in _TOKEN.finditer(source):
        if match.lastgroup != "comment":
            yield Token(match.lastgroup or "", match[0], line)
        line += match[0].count("\n")


def lines_of(source: str) -> dict[KeyPath, int]:
    """The first line of every table, key and list entry. The source must be valid TOML."""
    walk = _Walk(source)
    walk.document()
    return walk.lines


class _Walk:
    def __init__(self, source: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._latest: dict[KeyPath, int] = {}  # the last index so far of each [[array]]
        self._rest = tokens(source + "\n")
        self._token = next(self._rest)

    def document(self) -> None:
        table: KeyPath = ()
        while self._skip("\n"):
            if self._token.text == "[":
                table = self._heading()
            else:
                self._pair(table)

    def _take(self) -> Token:
        taken, self._token = self._token, next(self._rest, Token("end", "", 0))
        return taken

    def _skip(self, *marks: str) -> str:
        while self._token.text in marks:
            self._take()
        return self._token.text

    def _key(self) -> Iterator[str]:
        while self._token.kind != "mark":
            kind, text, _ = self._take()
            if kind == "bare":
                yield from filter(None, text.split("."))
            else:
                yield from tomllib.loads(f"{text} = 0")

    def _heading(self) -> KeyPath:
        line = self._take().line
        is_array = self._token.text == "["
        self._skip("[")
        place: KeyPath = ()
        for key in self._key():
            if place in self._latest:
                place += (self._latest[place],)
            place += (key,)
            self.lines.setdefault(place, line)
        self._skip("]")
        if is_array:
            self._latest[place] = self._latest.get(place, -1) + 1
            place += (self._latest[place],)
        self.lines[place] = line
        return place

    def _pair(self, place: KeyPath) -> None:
        line = self._token.line
        for key in self._key():
            place += (key,)
            self.lines.setdefault(place, line)
        self._skip("=")
        self._value(place)

    def _value(self, place: KeyPath) -> None:
        first = self._take()
        self.lines.setdefault(place, first.line)
        if first.text == "[":
            index = 0
            while self._skip("\n", ",") != "]":
                self._value((*place, index))
                index += 1
            self._take()
        elif first.text == "{":
            while self._skip("\n", ",") != "}":
                self._pair(place)
            self._take()
        elif self._token.kind == "bare":  # the time after a date
            self._take()
