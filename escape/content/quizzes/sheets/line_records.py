"""Tables that give each cell a line: a question, its options and its key, again and again."""

from escape.common.wording import count
from escape.content.quizzes.sheets.cells import MOST_ROWS, Sheet, SheetCell, SheetRow
from escape.content.quizzes.sheets.evidence import nearly_all
from escape.content.quizzes.sheets.keys import label_form

_SIZES = range(4, 10)  # lines to a question
_FEWEST = 3  # questions
_MOST_ABOVE = 3  # lines of a title or a count


def line_records(text: str) -> Sheet | None:
    """The table in `text`, if every question has as many lines and its key in the same place."""
    if text.count("\n") > 5 * MOST_ROWS:
        return None
    lines = [(at, line.strip()) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    cells = [SheetCell(line) for _, line in lines]
    for size in _SIZES:
        above = len(lines) % size
        if above > _MOST_ABOVE or not _FEWEST <= len(lines) // size <= MOST_ROWS:
            continue
        starts = range(above, len(lines), size)
        rows = [SheetRow(lines[at][0], cells[at : at + size]) for at in starts]
        if _are_questions(rows):
            remarks = [f"Every {size} lines were read as one row of a table."]
            if above:
                remarks.append(f"The {count(above, 'line')} at the top could not be used.")
            return Sheet(rows, remarks=remarks)
    return None


def _are_questions(rows: list[SheetRow]) -> bool:
    """One line too many anywhere would shift all after it, so every row must fit."""
    question = 1 if all(row[0].text.isdigit() for row in rows) else 0
    last = len(rows[0].cells) - 1
    if last - question < 3 or not nearly_all([" " in row[question].text for row in rows]):
        return False
    if any(cell.text.endswith("?") for row in rows for cell in row.cells[question + 1 :]):
        return False
    return any(
        all(_is_place(row[key]) for row in rows) or all(_is_repeated(row, key) for row in rows)
        for key in (last, question + 1)
    )


def _is_place(cell: SheetCell) -> bool:
    return len(cell.text) == 1 and label_form(cell) is not None


def _is_repeated(row: SheetRow, key: int) -> bool:
    return row.cells.count(row[key]) == 2
