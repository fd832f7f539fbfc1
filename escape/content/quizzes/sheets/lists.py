"""Several options or answers in one cell."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from html.entities import html5
from operator import itemgetter
from string import ascii_lowercase

from msgspec import Struct

from escape.content.quizzes.sheets.cells import LONGEST_CELL

_SURE_SEPARATORS = ("\n", "||", "|", ":::")
_PUNCTUATION = (";", " / ", ",")
_MADE_UP = (";;", "//", "::", "##", "@@", "$$", "$", "#", "~", "@", "^", "\\n")
_QUOTED = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_QUOTED_ITEM = re.compile(rf"\s*+(?:(['\"])(\w)\1\s*+:\s*+)?({_QUOTED})\s*+,?", re.DOTALL)
_FIRST_LABEL = re.compile(r"(\(?)([aA1])(\)|\.(?!\d)|:(?!\d)| :(?= )| ?->| ?=>| -(?= ))")
_SEMICOLON = re.compile(r"(?:&(#[0-9]{1,7}|[A-Za-z0-9]{2,10}))?;")
_FLAGGED = re.compile(r"(.+)[%:#](true|false)", re.IGNORECASE)
_BETWEEN = " \t\n|;,"


def bracketed(text: str) -> list[str] | None:
    """The items of a list or a lettered table, as JSON or Python writes them."""
    if text[:1] + text[-1:] not in ("[]", "{}") or len(text) > LONGEST_CELL:
        return None
    with suppress(ValueError, RecursionError):
        value = json.loads(text, parse_int=str, parse_float=str)
        items = [*value.values()] if isinstance(value, dict) else value
        is_in_order = not isinstance(value, dict) or _are_in_order([*value])
        if is_in_order and all(isinstance(item, str | bool) for item in items):
            return [str(item).strip() for item in items]
    labels: list[str] = []
    found, at = [], 1
    while item := _QUOTED_ITEM.match(text, at):
        found.append(re.sub(r"\\(['\"\\])", r"\1", item[3][1:-1]).strip())
        labels += item[2] or ""
        at = item.end()
    return found if found and not text[at:-1].strip() and _are_in_order(labels) else None


def _are_in_order(labels: list[str]) -> bool:
    joined = "".join(labels).lower()
    return ascii_lowercase.startswith(joined) or "123456789".startswith(joined)


def labelled(text: str) -> list[str] | None:
    """The items of "a) … b) …". Empty, if a label is there twice and so may be part of one."""
    if not (first := _FIRST_LABEL.match(text)):
        return None
    opening, label, closing = first.groups()
    for before in ("[\n|;] *", " / ", r"[\s|;,]"):
        items, start = [], first.end()
        for step in range(1, 9 if label == "1" else 26):
            mark = re.escape(f"{opening}{chr(ord(label) + step)}{closing}")
            ahead = r"(?!\d)" if closing in ".:" else ""
            marks = [*re.finditer(f"{before}{mark}{ahead}", text[start:])]
            if len(marks) > 1:
                return []
            if not marks:
                break
            items.append(text[start : start + marks[0].start()])
            start += marks[0].end()
        items.append(text[start:])
        if len(items) > 1 and not re.search(rf"\s{mark}\s", items[-1]):
            return [item.strip(_BETWEEN) or item.strip() for item in items]
    return None


def _parts(text: str, separator: str) -> list[str]:
    if separator == "," and ", " in text and not re.search(r",(?![ 0-9])", text):
        separator = ", "  # 1,000, 2,000
    elif separator == "," and re.search(r",\S", text):
        return [part.strip() for part in re.split(r",(?! )", text.rstrip(","))]
    elif separator == ";" and "&" in text:
        return _between_semicolons(text)
    return [part.strip() for part in text.removesuffix(separator).split(separator)]


def _between_semicolons(text: str) -> list[str]:
    """The semicolon that ends a character such as `&iacute;` parts nothing."""
    parts, start = [], 0
    for mark in _SEMICOLON.finditer(text):
        if not mark[1] or not (mark[1][0] == "#" or f"{mark[1]};" in html5):
            parts.append(text[start : mark.end() - 1].strip())
            start = mark.end()
    return [*parts, text[start:].strip()] if text[start:] else parts


def _made_up(cells: list[str]) -> list[str]:
    """A sign that parts nearly every cell into the same few items, where no punctuation could."""
    sample = cells[:30]
    for sign in _MADE_UP:
        lists = [parts for x in sample if len(parts := x.split(sign)) > 2 and all(parts)]
        length, alike = max(Counter(map(len, lists)).items(), key=itemgetter(1), default=(0, 0))
        has_rival = any(all(x in text for text in sample) for x in ",;" if x not in sign)
        if length and alike > 1 and alike * 5 >= len(sample) * 4 and not has_rival:
            return [sign]
    return []


def _ticked_if_true(parts: list[str]) -> list[str]:
    """Items such as `Paris:true` and `Rome:false`, with a tick in place of each "true"."""
    flagged = [found for part in parts if (found := _FLAGGED.fullmatch(part))]
    if len(flagged) < len(parts):
        return []
    return [f"{found[1]} ✓" if found[2].lower() == "true" else found[1] for found in flagged]


def are_options(texts: list[str]) -> bool:
    """Whether cells that might be answers say which item is right, or are too alike to be."""
    lists = CellLists.survey(texts)
    if lists.separator not in ("|", "||", ";"):
        return False
    parted = [_parts(text[:LONGEST_CELL], lists.separator) for text in texts]
    flagged = sum(bool(_ticked_if_true(parts)) for parts in parted)
    alike = sum(len(parts) == lists.usual_length > 3 for parts in parted)
    return flagged * 2 > len(texts) or alike >= max(4, 0.9 * len(texts))


def answers_in(text: str) -> list[str]:
    """The answers in a cell that is meant to list them."""
    items = bracketed(text)
    return [*filter(None, map(str.strip, re.split(r"[|;\n]", text) if items is None else items))]


class CellLists(Struct, frozen=True):
    """How one column writes its lists."""

    separator: str = ""
    usual_length: int = 0

    @classmethod
    def survey(cls, texts: Iterable[str]) -> "CellLists":
        cells = [text for text in texts if text and len(text) <= LONGEST_CELL]
        for separator in (*_SURE_SEPARATORS, *_made_up(cells), *_PUNCTUATION):
            lists = [text for text in cells if separator in text]
            if lists and len(lists) * 2 >= len(cells):
                lengths = Counter(len(_parts(text, separator)) for text in lists)
                return cls(separator, min(lengths, key=lambda n: (-lengths[n], n)))
        return cls()

    @property
    def is_plain(self) -> bool:
        """Whether no sentence would have such a separator in it."""
        return self.separator not in ("", ",")

    def items(self, text: str) -> list[str]:
        """A cell's items without their labels, or its whole text if it is no list."""
        if len(text) > LONGEST_CELL:
            return [text]
        if (items := bracketed(text)) is not None:
            return items
        if (items := labelled(text)) is not None:
            return items or [text]
        for separator in (self.separator, *_SURE_SEPARATORS):
            if separator and separator in text:
                parts = _parts(text, separator)
                if ticked := _ticked_if_true(parts):
                    return ticked
                return [*filter(None, parts)] if separator == "\n" else parts
        return [text] if text else []

    def may_be_cut(self, text: str) -> bool:
        """Whether a separator may be part of an item, which would move the places after it."""
        if bracketed(text) is not None or labelled(text):
            return False
        items = self.items(text)
        # Within an option, a space or a small letter would follow the separator.
        is_tight = self.separator in (";", "|") and f"{self.separator} " not in text
        are_whole = self.separator == "||" or (is_tight and all(x[:1].isupper() for x in items))
        return not are_whole and len(items) > self.usual_length > 0
