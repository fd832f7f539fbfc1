"""Splitting CSV and tab-separated text into rows.

The csv module will not do: after one stray quote it silently joins all the rows that follow.
"""

import re
from collections.abc import Iterator

from escape.common.errors import BadInput
from escape.content.quizzes.sheets.cells import (
    MOST_COLUMNS,
    Sheet,
    SheetRow,
    require_few_rows,
    text_cell,
)
from escape.content.quizzes.sheets.quoting import (
    cell_pattern,
    cell_text,
    uses_single_quotes,
    without_second_quotes,
)

SEPARATORS = "\t;,"
MOST_CELLS = 1_000_000  # empty ones included

_DECLARATION = re.compile(r'"?sep=([^\w\n"])"?[\t;,]*\n', re.IGNORECASE)
_BRACKETED = re.compile(r"[(\[{][^()\[\]{}]*+[)\]}]")
_WRAPPED_LINE = re.compile(r'^"((?:[^"]++|"")*+)"[;,]*+$', re.MULTILINE)
OPEN_QUOTE = "A quotation mark is not closed, so it is unclear where its cells end."


def declared_separator(text: str) -> tuple[str, str]:
    """The separator in Excel's `sep=` line, if there is one, and the text after that line."""
    line = _DECLARATION.match(text)
    return (line[1], text[line.end() :]) if line else ("", text)


def unwrapped(text: str) -> str:
    """The table inside, if Excel took each of its lines for one cell and saved it again."""
    if not _WRAPPED_LINE.match(text):
        return ""
    return _WRAPPED_LINE.sub(lambda line: line[1].replace('""', '"'), text)


def split(text: str, separator: str) -> Sheet:
    """The table in `text`. Rows are numbered as a spreadsheet would show them."""
    # Excel may save a million empty rows below the last real one.
    end = text.find("\n", len(text.rstrip(f"{separator} \n")))
    text = text if end < 0 else text[:end]
    if text.count(separator) + text.count("\n") > MOST_CELLS:
        raise BadInput(f"The file has over {MOST_CELLS:,} cells, which is the limit.")
    cell = cell_pattern(separator, has_single_quotes=uses_single_quotes(text, separator))
    places, records = [], []
    for number, (texts, fault) in enumerate(_records(text, separator, cell), 1):
        if any(map(str.strip, texts := texts[:MOST_COLUMNS])):
            places.append((number, fault))
            records.append(texts)
            require_few_rows(len(records))
    rows = []
    for (number, fault), texts in zip(places, without_second_quotes(records), strict=True):
        spaced = frozenset(at for at, x in enumerate(texts) if x[:1] == " " and x.strip())
        rows.append(SheetRow(number, [*map(text_cell, texts)], fault, spaced))
    return Sheet(rows, separator=separator)


def _records(text: str, separator: str, cell: re.Pattern[str]) -> Iterator[tuple[list[str], str]]:
    texts: list[str] = []
    start, fault, width = 0, "", 0
    for match in cell.finditer(text):
        bare, ending = match["bare"], match["ending"]
        texts.append(cell_text(match))
        # Quizlet never quotes, so between tabs a lone quotation mark is only text.
        if bare and separator != "\t" and bare.lstrip().startswith('"') and bare.count('"') % 2:
            fault = OPEN_QUOTE
        if bare and separator in ",;" and _is_cut_off(bare, texts):
            fault = f"Its question seems cut in two at a “{separator}”. Put it in quotation marks."
        if ending == separator:
            continue
        lines = text[start : match.start("ending")]
        if _are_joined_rows(lines, len(texts), separator):
            yield from _line_by_line(lines, separator, cell)
        elif inner := _wrapped_row(lines, width, separator, cell):
            yield inner
        else:
            width = len(texts) if len(texts) > 1 else width
            yield texts, fault
        texts, start, fault = [], match.end(), ""


def _wrapped_row(
    line: str, width: int, separator: str, cell: re.Pattern[str]
) -> tuple[list[str], str] | None:
    """The row inside one quoted cell. Excel does this only to the lines that had quotes in them."""
    if width < 3 or '""' not in line or "\n" in line or not (inner := unwrapped(line)):
        return None
    texts, fault = next(_records(inner, separator, cell))
    return (texts, fault) if len(texts) == width and inner != line else None


def _is_cut_off(bare: str, texts: list[str]) -> bool:
    """Whether the latest cell is the end of a sentence, as in `If so, why?`."""
    if not (bare.endswith("?") and bare[0] == " " and bare[1].islower() and len(texts) > 1):
        return False
    return "?" not in texts[-2] and any(map(str.isalpha, texts[-2]))


def _are_joined_rows(record: str, cells: int, separator: str) -> bool:
    """Whether two stray quotes have made one record out of lines that are each a whole row."""
    if "\n" not in record:
        return False
    lines = [line for line in record.split("\n") if line]
    if any(line.startswith((" ", "\t")) for line in lines):
        return False  # indented code
    bare = [_BRACKETED.sub("", line) for line in lines]
    counts = {line.count(separator) - line.count(f"{separator} ") for line in bare}
    # Two cells are weak evidence, so there the lines must agree exactly.
    return len(lines) > 1 and min(counts) >= max(1, cells - 1) and (cells != 2 or len(counts) == 1)


def _line_by_line(
    lines: str, separator: str, cell: re.Pattern[str]
) -> Iterator[tuple[list[str], str]]:
    for line in lines.split("\n"):
        texts, fault = next(_records(line, separator, cell))
        unsure = separator != "\t" and line.count('"') % 2
        yield texts, OPEN_QUOTE if unsure else fault
