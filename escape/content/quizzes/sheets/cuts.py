"""Text that a separator has cut in two, for want of quotation marks round it."""

import re
from itertools import pairwise

from msgspec.structs import replace

from escape.common.wording import quote
from escape.content.quizzes.sheets.cells import SheetCell, SheetRow
from escape.content.quizzes.sheets.keys import label_form
from escape.content.quizzes.sheets.layout import SheetTable

_QUOTE_IT = "Put quotation marks around any text with a comma in it."


def joined(row: SheetRow, tails: set[int], separator: str) -> SheetRow:
    """The row, with each of some cells put back on the end of the one before."""
    cells: list[SheetCell] = []
    for column, cell in enumerate(row.cells):
        if column in tails:
            space = " " if column in row.spaced else ""
            cells[-1] = SheetCell(f"{cells[-1].text}{separator}{space}{cell.text}")
        else:
            cells.append(cell)
    return SheetRow(row.number, cells)


def rejoined(table: SheetTable, row: SheetRow, width: int) -> SheetRow | None:
    """The row at its table's width, if it shows just as many cuts as it has cells too many."""
    separator, excess = table.sheet.separator, len(row.cells) - width
    if separator not in (",", ";") or excess < 1:
        return None
    bracketed = _inside_brackets(row)
    for tails in (_rest_of_question(row, table.layout.question), bracketed, _after_spaces(row)):
        if len(tails := tails | bracketed) == excess and not _may_be_thousands(row, tails):
            note = f"a {quote(separator)} outside quotation marks was read as part of the text."
            return replace(joined(row, tails, separator), note=note)
    return None


def _rest_of_question(row: SheetRow, question: int | None) -> set[int]:
    ends = [column for column in row.filled if row[column].text.endswith("?")]
    if question is None or len(ends) != 1 or "?" in row[question].text:
        return set()
    tails = set(range(question + 1, ends[0] + 1))
    # An option may end in a question mark too, but it starts as a sentence does.
    runs_on = all(row[c].text[:1].islower() or row[c].text[:1] == "¿" for c in tails)
    return tails if runs_on or tails == row.spaced else set()


def _inside_brackets(row: SheetRow) -> set[int]:
    tails, depth = set(), 0
    for column, cell in enumerate(row.cells):
        if depth:
            tails.add(column)
        depth += sum(map(cell.text.count, "([{")) - sum(map(cell.text.count, ")]}"))
        if depth < 0:
            return set()
    return set() if depth else tails


def _after_spaces(row: SheetRow) -> set[int]:
    """People type a space after a comma, and a program puts none between cells."""
    tails = set(row.spaced - {0})
    if any(label_form(row[c]) or row[c - 1].text[-1:] in ("", "?") for c in tails):
        return set()
    return tails


def _may_be_thousands(row: SheetRow, tails: set[int]) -> bool:
    return any(
        column not in tails and before.text[-1:].isdigit() and re.match(r"\d{3}\b", after.text)
        for column, (before, after) in enumerate(pairwise(row.cells), 1)
        if column not in row.spaced
    )


def unless_cut(table: SheetTable, row: SheetRow, *, has_short_rows: bool) -> SheetRow:
    """A row of the usual width may still have an option cut in two, which moves its key."""
    layout = table.layout
    options = [column for column in layout.options.values() if row[column].text]
    tails = [column for column in options[1:] if column in row.spaced]
    if row.fault or table.sheet.separator != "," or not tails or not label_form(row[layout.key]):
        return row
    heads = [column for column in options if column not in tails]
    is_lower = all(row[column].text[0].islower() for column in tails)
    if not is_lower or len(heads) < 2 or layout.key in row.spaced:
        return row
    # Where every other row fills its options, and capitals tell nothing, it may be a stray space.
    if not (has_short_rows or all(row[column].text[0].isupper() for column in heads)):
        note = f"a comma may have cut an option in two, so check the key. {_QUOTE_IT}"
        return replace(row, note=note)
    fault = f"A comma seems to have cut an option in two, so its answer is unclear. {_QUOTE_IT}"
    return replace(row, fault=fault)
