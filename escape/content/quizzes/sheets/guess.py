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
from escape.content.quizzes.sheets.lists import CellLists
from escape.content.quizzes.sheets.pairs import pair_layout
from escape.content.quizzes.sheets.words import flag_of

ROWS_ABOVE_HEADER = 50
NO_HEADER = "No header was recognised"
NEEDS_HEADER = (
    "A sheet needs a header row with Question and Answer, and may have Option 1, Option 2 "
    "and so on."
)
_NUMBERS_AS_KEYS = (
    "The key's numbers were read as positions, with 1 for the first option, because they cover "
    "every option and vary as keys do. Check that they are not levels or points."
)
_ENOUGH_ROWS = 4  # for a pattern in them not to be chance
_MANY_ROWS = 12  # among which every option should have been the right one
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
    if is_sure:
        said = f"{NO_HEADER}, so {_roles(layout, header, 'was')}."
        return SheetTable(sheet, replace(layout, inferred=(said, *layout.inferred)), header, rows)
    fault = header_fault([sheet])
    if fault == NEEDS_HEADER and layout.key is not None and layout.offers_options:
        fault = (
            f"{NO_HEADER}. Perhaps {_roles(layout, header, 'should be')}, but the "
            f"cells do not prove it. Say which column is which, or add a header. {NEEDS_HEADER}"
        )
    return SheetTable(sheet, replace(layout, fault=fault), header, rows)


def _roles(layout: ColumnLayout, header: SheetRow | None, verb: str) -> str:
    options = column_names(header, layout.options.values() or [layout.listed or 0])
    return (
        f"{column_names(header, [layout.question or 0])} {verb} read as the questions, {options} "
        f"as the options and {column_names(header, [layout.key or 0])} as the key"
    )


def header_fault(sheets: list[Sheet]) -> str:
    """What sheets with no known header lack."""
    for row in (row for sheet in sheets for row in sheet.rows[:ROWS_ABOVE_HEADER]):
        if not _has_question(row) and (missing := HeaderRow(row).missing_column):
            cause = ", so the sheet has no key that we can find" if missing == "Answer" else ""
            return (
                f"Row {row.number} looks like a header, but no column is headed {missing}{cause}."
            )
    return NEEDS_HEADER


def _has_question(row: SheetRow) -> bool:
    """Such a row is no header, even if the numbers and words beside it could be headings."""
    return any(cell.text.endswith("?") and cell.text.count(" ") > 1 for cell in row.cells)


def _is_unlike_the_rest(rows: list[SheetRow]) -> bool:
    first, cells = rows[0], ColumnEvidence(rows[1:])
    header = HeaderRow(first)
    if _has_question(first):
        return False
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
            # A key that repeats a different option each time is no chance, even in two rows.
            return ColumnLayout(question, key, key_form="text", options=options), has_sentences
        if listed := [column for column in among[:12] if cells.lists_options(column, key)]:
            return ColumnLayout(question, key, listed=listed[0]), is_enough
    for form in ("letter", "position"):
        for key in others:
            between = [column for column in after if column < key]
            last = cells.last_label(key, form)
            columns = between if len(between) > 1 else [c for c in after if c > key]
            if 0 < last <= len(columns) > 1:
                if form == "position" and is_enough and _are_keys(cells, key, others, columns):
                    layout = ColumnLayout(question, key, key_form=form, options=numbered(columns))
                    return replace(layout, inferred=(_NUMBERS_AS_KEYS,)), True
                # Other columns of small numbers could as well be levels or points.
                are_options = last == len(columns) or _last_awaits_turn(cells, columns, last)
                is_sure = is_enough and form == "letter" and are_options
                return ColumnLayout(question, key, options=numbered(columns)), is_sure
    return _without_labels(cells, question, others), False


def _are_keys(cells: ColumnEvidence, key: int, others: list[int], options: list[int]) -> bool:
    """Whether one column of numbers, and no other, looks like the right options' positions."""
    return [c for c in others if cells.varies_as_keys(c, len(options))] == [key]


def _without_labels(cells: ColumnEvidence, question: int, others: list[int]) -> ColumnLayout:
    """The likeliest layout, where no column names one of some others."""
    after = [column for column in others if column > question]
    if len(after) == 2 and (layout := _of_two_columns(cells, question, *after)):
        return layout
    if not after:
        return ColumnLayout(question, min(others, default=None))
    wrong = tuple(column for column in after[1:] if cells.looks_like(column, after[0]))
    if len(wrong) > 1:  # options, of which nothing says that the first is right
        return ColumnLayout(question, None, options=numbered((after[0], *wrong)))
    return ColumnLayout(question, after[0])


def _last_awaits_turn(cells: ColumnEvidence, columns: list[int], last: int) -> bool:
    """Whether a column more than the keys name is an option too, and not a topic or a note."""
    if last != len(columns) - 1 or last < 3 or len(cells.rows) >= _MANY_ROWS:
        return False
    middle = columns[1:-1]
    least = min(map(cells.variety, middle))
    return all(
        cells.variety(end) >= least and all(cells.looks_like(end, model) for model in middle)
        for end in (columns[0], columns[-1])
    )


def _of_two_columns(
    cells: ColumnEvidence, question: int, first: int, second: int
) -> ColumnLayout | None:
    """A list of options and a place in it, or a topic and an answer."""
    texts = cells.texts(first)
    if CellLists.survey(texts).usual_length > 2 and cells.last_label(second, "position"):
        return ColumnLayout(question, second, listed=first)
    is_repeated = cells.variety(first) <= 0.5 < cells.variety(second)
    if is_repeated and not any(flag_of(text) is not None or len(text) < 3 for text in texts):
        return ColumnLayout(question, second, topic=first)
    return None
