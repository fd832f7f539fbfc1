"""Headers with more or fewer cells than their rows, which are over the wrong columns."""

from msgspec.structs import replace

from escape.content.quizzes.sheets.cells import EMPTY, Sheet, SheetRow
from escape.content.quizzes.sheets.evidence import ColumnEvidence, nearly_all
from escape.content.quizzes.sheets.guess import roles_said
from escape.content.quizzes.sheets.header_row import HeaderRow
from escape.content.quizzes.sheets.inference import layout_under
from escape.content.quizzes.sheets.layout import SheetTable
from escape.content.quizzes.sheets.shown import layout_shown


def over_its_columns(header: HeaderRow, rows: list[SheetRow]) -> HeaderRow:
    """The header, moved along by one if the rows start with a number that it has no cell for."""
    if header.columns["question"] != [0]:
        return header
    cells = ColumnEvidence(rows)
    is_short = nearly_all([len(row.cells) == len(header.row.cells) + 1 for row in cells.rows])
    if is_short and cells.counts_rows(0) and cells.question_among(cells.filled) == 1:
        return HeaderRow(replace(header.row, cells=[EMPTY, *header.row.cells]))
    return header


def out_of_step(sheet: Sheet, header: HeaderRow, rows: list[SheetRow]) -> SheetTable | None:
    """The table as its cells show it, if a heading too few or too many has moved the key's."""
    if not sheet.separator:
        return None
    cells, width = ColumnEvidence(rows), len(header.row.cells)
    moved = [len(row.cells) - width for row in cells.rows]
    if not nearly_all(moved):
        return None
    headed, (shown, is_sure) = layout_under(header, rows), layout_shown(cells)
    if not (is_sure and shown.options) or headed.key is None or shown.key is None:
        return None
    if not nearly_all([step == shown.key - headed.key for step in moved]):
        return None
    said = (
        f"The header in row {header.row.number} has {width} cells, unlike the rows under it, so "
        f"{roles_said(shown, None, 'was')}."
    )
    return SheetTable(sheet, replace(shown, inferred=(said, *shown.inferred)), None, rows)
