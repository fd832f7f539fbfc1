"""Keys and options that stand apart from their question, in lines that look like prose."""

import re

from escape.common.answers import word_key
from escape.content.quizzes.written.belonging import ONLY_LETTERS
from escape.content.quizzes.written.entries import WrittenEntry, WrittenKey
from escape.content.quizzes.written.habits import mark_ticked
from escape.content.quizzes.written.labels import labelled
from escape.content.quizzes.written.lines import WrittenLine
from escape.content.quizzes.written.marks import WrittenOption
from escape.content.quizzes.written.words import VERDICT, any_of

_OPTIONS = re.compile(
    rf"(?:[-*•◦] +)?(?:{any_of('options')}|(?P<wrong>{any_of('wrong_answer')}) ?[0-9]?) ?: *+"
)
_STATED = re.compile(rf"{any_of('answer')}(?: {any_of('is')}:?| ?:) (.+)")
_CHINESE = re.compile("[\u4e00-\u9fff]")
_FILLED_BRACKETS = re.compile(r"（\s*+([A-F]{1,6})\s*+）|\(\s++([A-F]{1,6})\s++\)")
_EMPTY_BRACKETS = re.compile(r"[(（]\s*+[)）]|__|[?？]")
_MOST_BOXES = 20
_SEPARATORS = (" | ", ";", "|", " / ", ", ")


def rejoin_keys(entries: list[WrittenEntry], unused: list[WrittenLine]) -> list[WrittenEntry]:
    """A remark between the options and their key is not a question that the key answers."""
    kept: list[WrittenEntry] = []
    for entry in entries:
        if kept and _has_key_of(entry, kept[-1]):
            above = kept[-1]
            above.keys = entry.keys
            above.explanation += entry.explanation
            above.hint += entry.hint
            unused += [*entry.stem, *entry.item_lines]
        elif kept and _has_boxes_of(entry, kept[-1]):
            above = kept[-1]
            above.items += entry.items
            above.options = above.listed_options()
            above.explanation += entry.explanation
            mark_ticked(above)
            unused += entry.stem
        else:
            kept.append(entry)
    return kept


def _has_boxes_of(entry: WrittenEntry, above: WrittenEntry) -> bool:
    """Whether a remark has cut a list of boxes in two, so that each part has a part of the key."""
    if entry.label or not above.label or entry.asks or entry.keys or above.keys:
        return False
    parts = (above, entry)
    if entry.text.endswith(":") or not all(0 < len(one.items) < _MOST_BOXES for one in parts):
        return False
    are_boxes = all(item.first.box[:1] == "[" for one in parts for item in one.items)
    is_short = any(len(one.items) < 2 or not one.marked for one in parts)
    return are_boxes and (is_short or bool(VERDICT.fullmatch(entry.text.partition("\n")[0])))


def _has_key_of(entry: WrittenEntry, above: WrittenEntry) -> bool:
    key = next((key.text for key in entry.keys if key.text), "")
    if not key or entry.label or entry.is_lettered or above.has_key or len(above.options) < 2:
        return False
    if not above.is_lettered:
        return bool(ONLY_LETTERS.fullmatch(key)) and entry.text.endswith(":") and not entry.asks
    # What is indented or bulleted under a numbered question is its working.
    depth = len(entry.stem[0].margin.expandtabs(4)) if entry.stem else 0
    if above.label and (entry.items or depth > above.label.depth + 1) and not entry.asks:
        return True
    said = labelled(WrittenLine(0, key))
    return any(
        (option.name, word_key(option.text)) == (said.name, word_key(said.body.text))
        for option in above.options
    )


def find_stated_key(entry: WrittenEntry) -> None:
    """Read a key that starts the explanation, or that fills the brackets of a Chinese question."""
    if entry.has_key:
        return
    said = _STATED.match(entry.explanation[0].text) if entry.explanation else None
    filled = _FILLED_BRACKETS.findall(entry.text) if _CHINESE.search(entry.text) else []
    if said and (entry.options or any(line.text == said[1].strip("'.") for line in entry.stem)):
        entry.keys.append(WrittenKey(said[1]))
        del entry.explanation[0]
    elif len(filled) == 1 and entry.is_lettered and not _EMPTY_BRACKETS.search(entry.text):
        entry.keys.append(WrittenKey("".join(filled[0])))
        entry.stem = [
            WrittenLine(line.number, _FILLED_BRACKETS.sub("（ ）", line.text))
            for line in entry.stem
        ]


def find_named_options(entry: WrittenEntry) -> None:
    """Read `Options: oak; elm` or `Wrong answer: oak`, beside a key that is in words."""
    keys = [key.text for key in entry.keys if key.text]
    if entry.options or len(keys) != 1:
        return
    texts: list[str] = []
    used = set()
    for line in (*entry.stem[1:], *entry.explanation):
        if label := _OPTIONS.match(line.text):
            if label["wrong"] and not texts:
                texts.append(keys[0])
            is_one = label["wrong"] and not label["wrong"].lower().endswith("s")
            rest = line.text[label.end() :]
            texts += [rest] if is_one else _parted(rest.strip("[]"))
            used.add(line)
    if len(texts) > 1 and word_key(keys[0]) in map(word_key, texts):
        entry.options = [WrittenOption(text) for text in texts]
        entry.stem = [line for line in entry.stem if line not in used]
        entry.explanation = [line for line in entry.explanation if line not in used]


def _parted(text: str) -> list[str]:
    separator = next((one for one in _SEPARATORS if one in text), _SEPARATORS[0])
    return [part.strip() for part in text.split(separator) if part.strip()]
