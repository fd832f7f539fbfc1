"""Naming what a table has that its questions do not."""

from escape.common.wording import capitalised, count, quote, series
from escape.content.quizzes.sheets.cells import SheetRow
from escape.content.quizzes.sheets.evidence import ColumnEvidence
from escape.content.quizzes.sheets.layout import SheetTable, column_names
from escape.content.quizzes.sheets.spills import is_typing_mark
from escape.content.quizzes.sheets.words import sheet_words

_ROWS_NAMED = 5


def row_names(numbers: list[int]) -> str:
    """Such as `row 3`, or `rows 2, 3, 5, 8, 9 and 4 more`."""
    numbers = [*dict.fromkeys(numbers)]
    names = [*map(str, numbers[:_ROWS_NAMED])]
    if more := len(numbers[_ROWS_NAMED:]):
        names.append(f"{more:,} more")
    return f"{'row' if len(numbers) == 1 else 'rows'} {series(names)}"


def unused_columns(table: SheetTable, rows: list[SheetRow], typed: int, place: str) -> list[str]:
    """A sentence on the filled columns that were not read. `typed` questions have no options."""
    layout, cells = table.layout, ColumnEvidence(rows)
    filled = {
        column
        for row in rows
        if not row.fault
        for column in row.filled
        if not (layout.options and is_typing_mark(row[column]))
    }
    unused = sorted(filled - layout.roles.keys() - layout.unremarkable)
    if not (unused := [c for c in unused if not (cells.texts(c) and cells.counts_rows(c))]):
        return []
    verb = "was" if len(unused) == 1 else "were"
    said = f"{capitalised(place + column_names(table.header, unused))} {verb} not used."
    if typed and (unknown := [column for column in unused if column not in layout.understood]):
        said += (
            f" Check this: {count(typed, 'question')} must now be answered by typing. If there "
            f"are options in {column_names(table.header, unknown)}, say which column is which."
        )
    return [said]


def unread_top(table: SheetTable, place: str) -> list[str]:
    """A sentence on the rows above a sheet's first table, apart from a template's own."""
    layout, first = table.layout, table.header or next(iter(table.rows), None)
    above = [row for row in table.sheet.rows if first and row.number < first.number and row.filled]
    titles = [row for row in above if sheet_words().template.search(row[row.filled[0]].text)]
    if titles and layout.tool:  # a tool follows its title with advice
        above = [row for row in above if row[layout.question].text and row[layout.key].text]
    elif titles and len(titles[0].filled) == 1:
        above.remove(titles[0])
    if not above:
        return []
    text = " ".join(above[0][column].text for column in above[0].filled)
    verb = "was not read:" if len(above) == 1 else "were not read, starting with"
    rows = row_names([row.number for row in above])
    return [
        f"Above the {'header' if table.header else 'table'}, {place}{rows} {verb} {quote(text)}."
    ]
