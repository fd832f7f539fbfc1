"""Finding the tables on a sheet."""

from collections.abc import Iterator

from escape.content.quizzes.model import ReadAs
from escape.content.quizzes.sheets.cells import Sheet, SheetRow
from escape.content.quizzes.sheets.guess import ROWS_ABOVE_HEADER, guessed_table
from escape.content.quizzes.sheets.header_row import HeaderRow
from escape.content.quizzes.sheets.headings import heading_of
from escape.content.quizzes.sheets.inference import layout_under
from escape.content.quizzes.sheets.layout import SheetTable
from escape.content.quizzes.sheets.mapping import mapped
from escape.content.quizzes.sheets.shifted import out_of_step, over_its_columns
from escape.content.quizzes.sheets.stacked import unstacked
from escape.content.quizzes.sheets.unheaded import with_lettered_keys

_ROWS_COMPARED = 8
_MOST_HEADERS = 100  # that differ from the one before, on a sheet


def first_header(sheet: Sheet) -> tuple[int, HeaderRow] | None:
    """A sheet's header, and the index of its row."""
    is_among_pairs = False
    for index, row in enumerate(sheet.rows[:ROWS_ABOVE_HEADER]):
        if not (filled := row.filled):
            continue
        # Halfway down a list of opposites, "front, back" is just one more.
        header, is_plain = HeaderRow(row), row[filled[0]].text.casefold() == "term"
        may_be_card = header.is_glossary and is_among_pairs and not is_plain
        is_deep = index > 0 and len(sheet.rows[index - 1].filled) >= len(filled) > 2
        is_doubtful = is_deep and len(header.understood) * 2 <= len(filled)
        is_doubtful |= is_deep and header.repeats_number
        if header.is_header and not (
            may_be_card or is_doubtful or _is_record(sheet, index, header)
        ):
            return index, header
        is_among_pairs = len(filled) == 2 and not row[filled[0]].text.endswith(":")
    return None


def _is_record(sheet: Sheet, index: int, header: HeaderRow) -> bool:
    """Whether a word such as "MCQ" heads nothing, but is the type of this row and of others."""
    row, near = header.row, sheet.rows[max(0, index - _ROWS_COMPARED) : index + _ROWS_COMPARED]
    others = [other for other in near if _said(other) != _said(row)]
    return any(
        sum(other[column].text == row[column].text for other in others) > 1
        for column in header.columns["question"]
    )


def headed_tables(sheet: Sheet) -> Iterator[SheetTable]:
    """The rows under each header. One that is only repeated starts no new table."""
    if not (first := first_header(sheet)):
        return
    start, header = first
    rows: list[SheetRow] = []
    said, headers = _said(header.row), 1
    for row in sheet.rows[start + 1 :]:
        if not any(heading_of(row[column].text).role for column in row.filled[:4]):
            rows.append(row)  # a short cut, since every row is asked
        elif _said(row) == said:
            continue
        elif headers < _MOST_HEADERS and _follows(again := HeaderRow(row), header):
            yield _table(sheet, header, rows)
            header, rows, said, headers = again, [], _said(row), headers + 1
        else:
            rows.append(row)
    yield _table(sheet, header, rows)


def _table(sheet: Sheet, header: HeaderRow, rows: list[SheetRow]) -> SheetTable:
    header = over_its_columns(header, rows)
    if table := out_of_step(sheet, header, rows):
        return table
    rows = with_lettered_keys(header, rows)
    return unstacked(SheetTable(sheet, layout_under(header, rows), header.row, rows), header)


def _follows(header: HeaderRow, first: HeaderRow) -> bool:
    """Whether a row is a new header. In a list of words, "Frage, Antwort" is one more card."""
    is_foreign_pair = len(header.headings) == 2 and header.language != first.language
    return header.is_surely_header and not is_foreign_pair


def _said(row: SheetRow | None) -> list[tuple[int, str]]:
    return [(column, row[column].text.casefold()) for column in row.filled] if row else []


def as_told(tables: list[SheetTable], first: SheetTable, read_as: ReadAs) -> list[SheetTable]:
    """A sheet's tables, corrected by the teacher where they are laid out as the first one is."""
    if read_as.header is not None and read_as.header != bool(first.header):
        if not _is_alike(tables[0], first):
            return tables
        tables = [guessed_table(tables[0].sheet, read_as.header)]
        first = tables[0]
    if not read_as.columns:
        return tables
    return [mapped(one, read_as.columns) if _is_alike(one, first) else one for one in tables]


def _is_alike(table: SheetTable, first: SheetTable) -> bool:
    if table is first or table.header or first.header:
        return _said(table.header) == _said(first.header)
    return len(table.columns()) == len(first.columns())
