"""The ways in which text files quote their cells, by the rules and against them."""

import re
from functools import lru_cache

from escape.content.quizzes.sampling import SAMPLE_CHARACTERS

_ASKED_IN_QUOTES = re.compile(r'"[^"]*[?:]"')


@lru_cache(maxsize=16)
def cell_pattern(separator: str, *, has_single_quotes: bool) -> re.Pattern[str]:
    """One cell and its ending. No way of quoting runs on past the start of another quoted cell."""
    mark = re.escape(separator)
    ways = [r'"(?P<doubled>(?:[^"]++|"")*+)"']
    if separator != "\t":  # Quizlet never quotes, so there such marks are only text
        inner = rf'(?<=[ "(\[=:])"[^"\n]++(?<![ {mark}])"'
        ways += (
            r'"(?P<escaped>(?:[^"\\\n]++|\\.)*+)"',
            rf'"(?P<nested>(?:[^"\n]++|{inner})++)"',
            r"""(?P<listed>\[ *+["'][^\[\]\n]*+\]|\{ *+["'][^{}\n]*+\})""",
        )
    if has_single_quotes:
        ways.append(rf"'(?P<single>(?:(?!{mark} *+'|' *+(?:{mark}|$)).)*+)'")
    quoted = "|".join(ways)
    return re.compile(
        rf"(?: *+(?:{quoted}) *+|(?P<bare>[^{mark}\n]*+))(?P<ending>{mark}|\n|\Z)", re.MULTILINE
    )


def cell_text(cell: re.Match[str]) -> str:
    """What a match of `cell_pattern` says."""
    if (bare := cell["bare"]) is not None:
        return bare
    way, text = next((way, x) for way, x in cell.groupdict().items() if x is not None)
    if way == "doubled":
        return text.replace('""', '"')
    if way == "single":
        return re.sub(r"['\\]'", "'", text)
    return text.replace('\\"', '"') if way == "escaped" else text


def uses_single_quotes(text: str, separator: str) -> bool:
    """Whether they are round most rows' questions or lists, and not only round a string in code."""
    lines = [line for line in text[:SAMPLE_CHARACTERS].split("\n") if line.strip()]
    mark = re.escape(separator)
    opening = re.compile(rf"(?:^|{mark}) *+'")
    closing = re.compile(rf"(?:[?:]|[\"'][\]}}])' *+{mark}")
    return sum(bool(opening.search(x) and closing.search(x)) for x in lines) * 2 >= len(lines) > 0


def without_second_quotes(records: list[list[str]]) -> list[list[str]]:
    """Cells as they were before a program quoted again what was already in quotation marks."""
    filled = [texts for texts in records[:200] if len(texts) > 1]
    twice = sum(any(map(_ASKED_IN_QUOTES.fullmatch, texts)) for texts in filled)
    if not twice or twice * 2 < len(filled):
        return records
    return [[re.sub(r'(?s)^"(.*)"\Z', r"\1", text) for text in texts] for texts in records]
