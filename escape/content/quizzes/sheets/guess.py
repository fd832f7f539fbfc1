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
    uncut,
)
from escape.content.quizzes.sheets.header_row import HeaderRow
from escape.content.quizzes.sheets.headings import speaks_of_key
from escape.content.quizzes.sheets.keys import label_form, named_positions
from escape.content.quizzes.sheets.layout import ColumnLayout, SheetTable, column_names
from escape.content.quizzes.sheets.pairs import pair_layout
from escape.content.quizzes.sheets.shown import layout_shown

ROWS_ABOVE_HEADER = 50
NO_HEADER = "No header was recognised"
NEEDS_HEADER = (
    "A sheet needs a header row with Question and Answer, and may have Option 1, Option 2 "
    "and so on."
)
_RESPONSES = (
    "It seems to hold the responses to a form, with a column for each question. That has what "
    "people answered, but not the options or the key. Copy the questions from the form itself, "
    "and put a line such as “Answer: Paris” under each."
)
_ASIDES = ("aside", "time", "points", "topic", "subject", "type", "hint", "explanation", "picture")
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
        if has_header is None and _heads_pairs(rows, pairs):
            said = f"Row {rows[0].number} asks nothing, so it was read as a header."
            return SheetTable(sheet, replace(pairs, inferred=(said,)), rows[0], rows[1:])
        return SheetTable(sheet, pairs, None, sheet.rows)
    if has_header is None and _are_responses(rows):
        return SheetTable(sheet, ColumnLayout(None, None, fault=_RESPONSES), rows[0], rows[1:])
    if has_header is None:
        has_header = sheet.has_header or _is_unlike_the_rest(rows)
    header, rows = (rows[0], rows[1:]) if has_header else (None, rows)
    cells = ColumnEvidence(rows, _asides(header))
    layout, is_sure = layout_shown(cells)
    if not is_sure and sheet.separator and len(whole := uncut(rows)) < len(rows) <= 2 * len(whole):
        cells = ColumnEvidence(whole, _asides(header))
        layout, is_sure = layout_shown(cells)
    if is_sure:
        said = f"{NO_HEADER}, so {roles_said(layout, header, 'was')}."
        if header:
            said += f" Row {header.number} was taken to name the columns."
        return SheetTable(sheet, replace(layout, inferred=(said, *layout.inferred)), header, rows)
    return SheetTable(
        sheet, replace(layout, fault=_doubt(sheet, header, cells, layout)), header, rows
    )


def _are_responses(rows: list[SheetRow]) -> bool:
    """Whether questions run along the top, over rows that start with when each was sent in."""
    cells, top = ColumnEvidence(rows[1:]), rows[0]
    stamps = [c for c in cells.filled[:2] if cells.is_timestamps(c) and top[c].text[:1].isalpha()]
    asking = [c for c in top.filled if ASKS.search(top[c].text[:500]) and " " in top[c].text]
    return bool(stamps) and len(asking) > 1


def _doubt(
    sheet: Sheet, header: SheetRow | None, cells: ColumnEvidence, layout: ColumnLayout
) -> str:
    """Why a likely layout is not read."""
    fault = header_fault([sheet], layout.key)
    is_quiz = fault == NEEDS_HEADER and _asks(cells, layout)
    if layout.key is not None and (is_quiz or (fault == NEEDS_HEADER and layout.offers_options)):
        fault = (
            f"{NO_HEADER}. Perhaps {roles_said(layout, header, 'should be')}, but the "
            f"cells do not prove it. Say which column is which, or add a header. {NEEDS_HEADER}"
        )
    elif is_quiz and layout.key is None and not layout.offers_options:
        fault = (
            f"{NO_HEADER}, and the sheet has no key that we can find: no column seems to answer "
            f"the questions in {column_names(header, [layout.question or 0])}. {NEEDS_HEADER}"
        )
    elif is_quiz and layout.offers_options:
        fault = (
            f"{NO_HEADER}, and the sheet has no key that we can find: nothing says which option "
            f"in {_option_names(layout, header)} is right. If one column is always right, say "
            "that it is the answer and that the others are wrong options. Otherwise add a header "
            "and a column headed Correct answer."
        )
    return fault


def _asides(header: SheetRow | None) -> set[int]:
    """The columns that their headings rule out as a key or an option, such as "Level"."""
    columns = HeaderRow(header or SheetRow(0, [])).columns
    return {column for role in _ASIDES for column in columns[role]}


def _heads_pairs(rows: list[SheetRow], pairs: ColumnLayout) -> bool:
    """Whether the first row has only names for the columns, above rows that all ask something."""
    front, back = rows[0][pairs.question].text, rows[0][pairs.key].text
    are_names = speaks_of_key(back) or (front.isalpha() and back.isalpha())
    asks = [ASKS.search(row[pairs.question].text[:500]) for row in rows[1:ROWS_ABOVE_HEADER]]
    return are_names and not ASKS.search(front[:500]) and len(asks) > 2 and nearly_all(asks)


def _asks(cells: ColumnEvidence, layout: ColumnLayout) -> bool:
    return sum(bool(ASKS.search(x)) for x in cells.texts(layout.question)) * 2 > len(cells.rows)


def _option_names(layout: ColumnLayout, header: SheetRow | None) -> str:
    return column_names(header, layout.options.values() or [layout.listed or 0])


def roles_said(layout: ColumnLayout, header: SheetRow | None, verb: str) -> str:
    """A clause on which column is read as what."""
    options = f", {_option_names(layout, header)} as the options" if layout.offers_options else ""
    key = "the marks on them" if layout.key is None else column_names(header, [layout.key])
    question = column_names(header, [layout.question or 0])
    return f"{question} {verb} read as the questions{options} and {key} as the key"


def header_fault(sheets: list[Sheet], likely_key: int | None = None) -> str:
    """What sheets with no known header lack."""
    for row in (row for sheet in sheets for row in sheet.rows[:ROWS_ABOVE_HEADER]):
        if not _has_question(row) and (missing := HeaderRow(row).missing_column):
            cause = _missing_key(row, likely_key) if missing == "Answer" else ""
            return (
                f"Row {row.number} looks like a header, but no column is headed {missing}{cause}."
            )
    return NEEDS_HEADER


def _missing_key(header: SheetRow, likely_key: int | None) -> str:
    near = [column for column in header.filled if speaks_of_key(header[column].text)]
    if near := near if likely_key is None else [likely_key]:
        return f". If {column_names(header, near[:1])} is the key, say so or rename it"
    return ", so the sheet has no key that we can find"


def _has_question(row: SheetRow) -> bool:
    """Such a row is no header, even if the numbers and words beside it could be headings."""
    return any(cell.text.endswith("?") and cell.text.count(" ") > 1 for cell in row.cells)


def _is_unlike_the_rest(rows: list[SheetRow]) -> bool:
    first, cells = rows[0], ColumnEvidence(rows[1:])
    header = HeaderRow(first)
    has_rest_of_question = any(first[column].text.endswith("?") for column in first.spaced)
    if _has_question(first) or has_rest_of_question:
        return False
    layout, is_sure = layout_shown(cells)
    if is_keyed := is_sure and bool(layout.options) and layout.key is not None:
        key = first[layout.key]
        options = [first[column].text for column in layout.options.values()]
        if label_form(key) or (key.text and key.text in options):
            return False
    if header.missing_column or len(header.understood) * 2 > len(first.filled):
        return True
    if any(ASKS.search(cell.text[:500]) for cell in first.cells):
        return False
    is_over_numbers = any(
        cells.texts(c) and cells.is_numbers(c) and not NUMBERING.fullmatch(first[c].text)
        for c in first.filled
    )
    asks = nearly_all([*map(ASKS.search, cells.texts(layout.question))])
    return is_keyed or is_over_numbers or asks
