"""A challenge's workbook: the gradebook as it is read by eye, with everything behind it."""

from collections.abc import Iterator, Sequence

from escape.content.reports import tables
from escape.content.spreadsheets import Cell
from escape.content.workbooks import CellStyle, SheetRows, Styled, xlsx_bytes
from escape.rules.challenges.gradebook import Gradebook, Row, Status
from escape.rules.challenges.subject import ItemResult, SubjectMarks, result_of
from escape.rules.games.record import LoggedMove

_RED, _AMBER, _BLUE, _GREY = "F8D7DA", "FFF3CD", "DBE7FB", "E9ECEF"
# A word or a sign goes with each colour. Where there is no word, the cell is still a number.
_LOOKS = {
    ItemResult.RIGHT: (None, CellStyle(centred=True)),
    ItemResult.PARTLY_RIGHT: (None, CellStyle(_AMBER, '0" (partly)"', centred=True)),
    ItemResult.WRONG: (None, CellStyle(_RED, '0" ✗"', bold=True, centred=True)),
    ItemResult.PASSED: ("passed", CellStyle(_BLUE, centred=True)),
    ItemResult.NOT_OPENED: ("not opened", CellStyle(_BLUE, centred=True)),
    ItemResult.BELOW_PASS_MARK: ("below pass mark", CellStyle(_RED, centred=True)),
    ItemResult.NOT_REACHED: ("not reached", CellStyle(_GREY, centred=True)),
    ItemResult.VOID: ("void", CellStyle(centred=True)),
}
_MEANINGS = (
    (ItemResult.RIGHT, 10, "Right at the first try, or opened. Hints and slips cost points."),
    (ItemResult.PARTLY_RIGHT, 5, "An order or a matching that was partly right at the first try."),
    (ItemResult.WRONG, 0, "Wrong at the first try, even if it was put right afterwards."),
    (ItemResult.PASSED, 0, "They saw the question and chose not to answer. It scores 0."),
    (ItemResult.NOT_OPENED, 0, "A door or a lock that they tried and did not open. It scores 0."),
    (ItemResult.BELOW_PASS_MARK, 0, "They got to the end with too few right answers. It scores 0."),
    (ItemResult.NOT_REACHED, 0, "They never got there, or had not answered yet. It scores 0."),
    (ItemResult.VOID, 0, "You voided it, so it counts for nobody."),
)
_FIGURES = ("Points", "Percent", "Time (seconds)", "Slips", "Hints")


def report_workbook(book: Gradebook, moves: Sequence[tuple[int, LoggedMove]]) -> bytes:
    """Every table of a report. The topics are there if its questions have any."""
    subject = SubjectMarks(book)
    sheets: dict[str, SheetRows] = {"Gradebook": _grade_rows(book, subject), "Legend": _legend()}
    if subject.named:
        sheets["Topics"] = tables.topic_rows(subject.class_topics())
        sheets["Topics by student"] = _student_topic_rows(book, subject)
    sheets |= {"Items": tables.item_rows(book), "Moves": tables.move_rows(book, moves)}
    return xlsx_bytes(sheets)


def _shown(result: ItemResult, points: Cell) -> Styled:
    word, style = _LOOKS[result]
    return Styled(word or points, style)


def _legend() -> Iterator[list[Cell | Styled]]:
    yield ["In the gradebook", "Meaning"]
    for result, points, meaning in _MEANINGS:
        yield [_shown(result, points), meaning]
    yield ["Empty cells", "They never started, so they have no grade. That is not a 0."]
    yield ["Percent", "Points out of all that were on offer, with doors, locks and the ending."]
    yield ["Subject percent", "The same for questions alone. One that was not reached scores 0."]
    yield ["A topic's percent", "Points out of those on offer at the questions that were reached."]


def _grade_rows(book: Gradebook, subject: SubjectMarks) -> Iterator[list[Cell | Styled]]:
    header, *lines = tables.gradebook_rows(book)
    subject_at = header.index("Percent") + 1
    yield [*header[:subject_at], "Subject percent", *header[subject_at:]]
    for row, line in zip(book.rows, lines, strict=True):
        cells = _grade_cells(book, row, header, line)
        percent = None if row.status is Status.WITHDRAWN else subject.percent(row.progress)
        yield [*cells[:subject_at], percent, *cells[subject_at:]]


def _grade_cells(
    book: Gradebook, row: Row, header: list[Cell], line: list[Cell]
) -> list[Cell | Styled]:
    first_item = len(header) - len(book.scheme.items)
    if row.progress is None:
        named = zip(header[:first_item], line[:first_item], strict=True)
        return [None if heading in _FIGURES else cell for heading, cell in named]
    items = zip(book.scheme.items, line[first_item:], strict=True)
    marks = [_shown(result_of(book, item, row.progress), points) for item, points in items]
    return [*line[:first_item], *marks]


def _student_topic_rows(book: Gradebook, subject: SubjectMarks) -> Iterator[list[Cell]]:
    yield ["Display name", "User name", *(score.topic for score in subject.topics_of([]))]
    for row in book.enrolled:
        scores = subject.topics_of([row.progress] if row.progress else [])
        yield [row.student.name, row.student.username, *(score.percent for score in scores)]
