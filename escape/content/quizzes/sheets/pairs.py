"""Telling a headerless list of questions and answers from prose, or from some other table."""

import re
from collections import Counter

from escape.content.quizzes.sheets.cells import MOST_COLUMNS, Sheet, SheetRow
from escape.content.quizzes.sheets.evidence import ASKS, NUMBERING
from escape.content.quizzes.sheets.layout import ColumnLayout, Tool
from escape.content.quizzes.sheets.lists import are_options

_FIGURES = re.compile(r"[-+$£€]?[0-9][0-9 .,:/%TZ+-]*")
_RECORD_FIELD = re.compile(
    r"((first|last|full|user|student|product|item)[ _]?)?(name|id)|student|surname|e-?mail|phone"
    r"|address|age|date|time(stamp)?|price|cost|amount|quantity|qty|total|count|score|grade|marks?"
    r"|item|product|sku|key|value|status|city|class|month|year|sales|population|password|x|y",
    re.IGNORECASE,
)


def pair_layout(sheet: Sheet) -> ColumnLayout | None:
    """The columns of a sheet that has no header, if it plainly lists questions and answers."""
    if sheet.is_cards:
        return ColumnLayout(0, 1, "Quizlet", understood=frozenset(range(MOST_COLUMNS)))
    shapes = Counter(shape for row in sheet.rows if len(shape := _shape(row)) > 1)
    if not shapes:
        return None
    columns = min(shapes, key=lambda shape: (-shapes[shape], len(shape)))
    pairs = [row for row in sheet.rows if _shape(row) == columns]
    worded = [row for row in sheet.rows if not _is_numbered_only(row)]
    if len(columns) != 2 or len(pairs) * 2 < len(worded):
        return None
    question, key = columns
    asking = sum(bool(ASKS.search(row[question].text)) for row in pairs)
    if asking * 2 >= len(pairs) and are_options([row[key].text for row in pairs]):
        return ColumnLayout(question, None, listed=key)
    # Tabs between two cells are Quizlet's own form. Anything else needs more to show for it.
    is_quizlet = sheet.separator == "\t"
    if asking * 2 < len(pairs) and not is_glossary(pairs, question, key, is_quizlet=is_quizlet):
        return None
    is_indented = sheet.separator and question and not any(row[0].text for row in pairs)
    if is_indented and any(row[0].text for row in sheet.rows):
        return None
    tool: Tool = "Quizlet" if is_quizlet else ""
    return ColumnLayout(question, key, tool, is_bare_pairs=True)


def is_prose(text: str, separator: str) -> bool:
    """Whether the commas or semicolons in `text` are punctuation: followed by a space."""
    spaced = len(re.findall(rf'(?<![?=]){re.escape(separator)} +(?![" 0-9])', text))
    tight = len(re.findall(rf"{re.escape(separator)}(?!\s)|[?=]{re.escape(separator)} ", text))
    quoted = text.count(f'{separator} "')
    return separator != "\t" and spaced > 0 and (tight + quoted) * 2 < text.strip().count("\n") + 1


def _shape(row: SheetRow) -> tuple[int, ...]:
    """The filled columns, apart from a row number before the rest."""
    filled = row.filled
    is_numbered = len(filled) > 2 and NUMBERING.fullmatch(row[filled[0]].text)
    return tuple(filled[1:] if is_numbered else filled)


def _is_numbered_only(row: SheetRow) -> bool:
    return len(filled := row.filled) == 1 and bool(NUMBERING.fullmatch(row[filled[0]].text))


def is_glossary(pairs: list[SheetRow], term: int, meaning: int, *, is_quizlet: bool) -> bool:
    """Whether pairs that ask nothing are terms with their meanings."""
    terms = [row[term].text for row in pairs]
    meanings = [row[meaning].text for row in pairs]
    enough = all if is_quizlet else any
    if enough(_RECORD_FIELD.fullmatch(text) for text in (terms[0], meanings[0])):
        return False
    figures = [bool(_FIGURES.fullmatch(text)) or "@" in text for text in meanings]
    if len(pairs) > 2 and not figures[0] and all(figures[1:]):
        return False  # the first row is a header, over a column of measurements
    if enough((all(figures), all(map(_FIGURES.fullmatch, terms[1:] or terms)))):
        return False
    if len(set(terms)) * 2 <= len(terms):
        return False
    if is_quizlet:
        return True
    longest = 12 if len(pairs) >= 6 else 4  # words; many rows of two cells are no chance
    short = sum(len(text.split()) <= longest for text in terms)
    return len(pairs) > 1 and short * 5 >= len(terms) * 4
