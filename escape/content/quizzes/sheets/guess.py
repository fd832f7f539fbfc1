"""The layout of a table with no header that we know."""

from msgspec.structs import replace

from escape.common.answers import number_in
from escape.content.quizzes.sheets.cells import Sheet, SheetRow
from escape.content.quizzes.sheets.evidence import (
    ASKS,
    NUMBERING,
    ColumnEvidence,
    nearly_all,
    numbered,
)
from escape.content.quizzes.sheets.header_row import HeaderRow
from escape.content.quizzes.sheets.keys import label_form, named_positions
from escape.content.quizzes.sheets.layout import ColumnLayout, SheetTable, column_names
from escape.content.quizzes.sheets.pairs import pair_layout

ROWS_ABOVE_HEADER = 50
NEEDS_HEADER = (
    "A sheet needs a header row with Question and Answer, and may have Option 1, Option 2 "
    "and so on."
)
_ENOUGH_ROWS = 4  # for a pattern in them not to be chance
_BLOOKET = ColumnLayout(
    1,
    7,
    "Blooket",
    "position",
    options=numbered(range(2, 6)),
    understood=frozenset((0, 6)),
    unremarkable=frozenset((0, 6)),
)


def below_titles(sheet: Sheet) -> list[SheetRow]:
    """A sheet's rows, from the first that is as wide as a table."""
    top = sheet.rows[:ROWS_ABOVE_HEADER]
    widths = sorted(len(row.filled) for row in top if len(row.filled) > 1) or [0]
    usual = widths[len(widths) // 2]
    least = 3 if usual > 4 else 2
    return sheet.rows[next((at for at, row in enumerate(top) if len(row.filled) >= least), 0) :]


def blank_headed_blooket(sheet: Sheet) -> SheetTable | None:
    """Blooket's template with its header wiped: number, question, four answers, time and key."""
    top = sheet.rows[:ROWS_ABOVE_HEADER]
    start = next((at for at, row in enumerate(top) if label_form(row[7])), 0)
    while start and NUMBERING.fullmatch(top[start - 1][0].text):
        start -= 1
    rows = sheet.rows[start:]
    facts = [
        bool(row[1].text and row[2].text)
        and 5 <= (number_in(row[6].text[:10]) or 0) <= 300
        and label_form(row[7]) == "position"
        and set(named_positions(row[7])) <= {1, 2, 3, 4}
        for row in rows[:ROWS_ABOVE_HEADER]
        if len(row.filled) > 1
    ]
    is_numbered = sum(row[0].text[:1].isdigit() for row in rows[: len(facts)]) * 2 > len(facts)
    return SheetTable(sheet, _BLOOKET, None, rows) if nearly_all(facts) and is_numbered else None


def guessed_table(sheet: Sheet, has_header: bool | None = None) -> SheetTable:
    """The likeliest layout. Unless the cells leave no doubt, it has a fault and is only shown."""
    if not has_header and (table := blank_headed_blooket(sheet)):
        return table
    rows = below_titles(sheet)
    if pairs := pair_layout(sheet):
        if has_header or (has_header is None and sheet.has_header):
            return SheetTable(sheet, pairs, rows[0], rows[1:])
        return SheetTable(sheet, pairs, None, sheet.rows)
    if has_header is None:
        has_header = sheet.has_header or _is_unlike_the_rest(rows)
    header, rows = (rows[0], rows[1:]) if has_header else (None, rows)
    layout, is_sure = _from_cells(ColumnEvidence(rows))
    if not is_sure:
        return SheetTable(sheet, replace(layout, fault=header_fault([sheet])), header, rows)
    options = column_names(header, layout.options.values() or [layout.listed or 0])
    said = (
        f"No header was recognised, so {column_names(header, [layout.question or 0])} was read as "
        f"the questions, {options} as the options and {column_names(header, [layout.key or 0])} "
        "as the key."
    )
    return SheetTable(sheet, replace(layout, inferred=(said,)), header, rows)


def header_fault(sheets: list[Sheet]) -> str:
    """What sheets with no known header lack."""
    for row in (row for sheet in sheets for row in sheet.rows[:ROWS_ABOVE_HEADER]):
        if missing := HeaderRow(row).missing_column:
            cause = ", so the sheet has no key that we can find" if missing == "Answer" else ""
            return (
                f"Row {row.number} looks like a header, but no column is headed {missing}{cause}."
            )
    return NEEDS_HEADER


def _is_unlike_the_rest(rows: list[SheetRow]) -> bool:
    first, cells = rows[0], ColumnEvidence(rows[1:])
    header = HeaderRow(first)
    if header.missing_column or len(header.understood) * 2 > len(first.filled):
        return True
    if any(ASKS.search(cell.text[:500]) for cell in first.cells):
        return False
    layout, is_sure = _from_cells(cells)
    if is_sure and layout.options:
        key = first[layout.key]
        options = [first[column].text for column in layout.options.values()]
        return not label_form(key) and key.text not in options
    is_over_numbers = any(
        cells.texts(c) and cells.is_numbers(c) and not NUMBERING.fullmatch(first[c].text)
        for c in first.filled
    )
    return is_over_numbers or nearly_all([*map(ASKS.search, cells.texts(layout.question))])


def _from_cells(cells: ColumnEvidence) -> tuple[ColumnLayout, bool]:
    """A layout, and whether the cells settle it."""
    question = cells.question_among(cells.filled)
    if question is None:
        return ColumnLayout(None, None), False
    others = [c for c in cells.filled if c != question and not cells.counts_rows(c)]
    after = [column for column in others if column > question]
    has_sentences = nearly_all([" " in x or ASKS.search(x) for x in cells.texts(question)])
    is_enough = len(cells.rows) >= _ENOUGH_ROWS and has_sentences
    for key in others[:12]:
        among = [column for column in after if column != key]
        if len(homes := cells.homes(key, among)) > 1:
            options = numbered(cells.widened(homes, among))
            return ColumnLayout(question, key, key_form="text", options=options), is_enough
        if listed := [column for column in among[:12] if cells.lists_options(column, key)]:
            return ColumnLayout(question, key, listed=listed[0]), is_enough
    for form in ("letter", "position"):
        for key in others:
            between = [column for column in after if column < key]
            last = cells.last_label(key, form)
            columns = between if len(between) > 1 else [c for c in after if c > key]
            if 0 < last <= len(columns) > 1:
                # A column of small numbers could as well be levels or points.
                is_sure = is_enough and form == "letter" and last == len(columns)
                return ColumnLayout(question, key, options=numbered(columns)), is_sure
    if not after:
        return ColumnLayout(question, min(others, default=None)), False
    wrong = tuple(column for column in after[1:] if cells.looks_like(column, after[0]))
    if len(wrong) > 1:  # options, of which nothing says that the first is right
        return ColumnLayout(question, None, options=numbered((after[0], *wrong))), False
    return ColumnLayout(question, after[0]), False
