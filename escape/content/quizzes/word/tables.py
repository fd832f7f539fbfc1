"""Tables in a document: a sheet of questions, a list of answers, data, or only a layout."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from escape.content.quizzes.pictures import has_picture, without_pictures
from escape.content.quizzes.sheets.cells import EMPTY, MOST_COLUMNS, Sheet, SheetCell, SheetRow
from escape.content.quizzes.sheets.read import headed_table
from escape.content.quizzes.written.key_tables import is_key_table
from escape.content.quizzes.written.labels import labelled
from escape.content.quizzes.written.lines import WrittenLine, joined, styled_line
from escape.content.quizzes.written.sentences import asks

Cell = list[WrittenLine]
Rows = list[list[Cell]]

_HEADER_ROWS = 3
_LONGEST_LABEL = 3
_TICK_COLUMN = ("x", "X", "*", "✓", "✔", "☒", "☑")


def is_sheet(rows: Rows) -> bool:
    """Whether a table has a quiz's header, with questions under it."""
    texts = _texts(rows)
    top = "\n".join("\t".join(row) for row in texts[: _HEADER_ROWS + 2])
    return len(rows) > 1 and not is_key_table(texts) and headed_table(top) is not None


def as_sheet(rows: Rows, name: str, files: dict[str, bytes]) -> Sheet:
    """A table as the reader of spreadsheets takes it."""
    cells = ([*map(_sheet_cell, row[:MOST_COLUMNS])] for row in rows)
    return Sheet(
        [SheetRow(at, row) for at, row in enumerate(cells, 1) if any(one.text for one in row)],
        name,
        files=files,
    )


def _sheet_cell(cell: Cell) -> SheetCell:
    if not cell:
        return EMPTY
    text = joined(cell)
    return SheetCell(
        without_pictures(text),
        pictures=tuple(re.findall("\ufdd0[^\ufdd2]*+\ufdd2", text)) if has_picture(text) else (),
        stands_out=all(line.looks for line in cell),
    )


def table_lines(rows: Rows) -> Iterator[WrittenLine]:
    """A table's text in reading order. Rows stay whole if their cells only make sense together."""
    texts = _texts(rows)
    if is_key_table(texts) or not _is_layout(rows):
        for at, (row, cells) in enumerate(zip(rows, texts, strict=True)):
            number = next(line.number for cell in row for line in cell)
            yield WrittenLine(number, " | ".join(cells), after_gap=not at, cells=tuple(cells))
        return
    for row in rows:
        for at, cell in enumerate(_with_labels([cell for cell in row if cell])):
            yield replace(cell[0], is_beside=at > 0, after_gap=False, margin="")
            yield from cell[1:]


def _texts(rows: Rows) -> list[list[str]]:
    return [[" ".join(joined(cell).split()) for cell in row] for row in rows]


def _is_layout(rows: Rows) -> bool:
    if all(sum(map(bool, row)) < 2 for row in rows):
        return True
    lines = [line for row in rows for cell in row for line in cell]
    firsts = [joined(next(cell for cell in row if cell)).lower() for row in rows]
    is_pairs = len(rows) > 1 and all([*map(len, row)] == [1, 1] for row in rows)
    is_pairs = is_pairs and max(map(len, firsts)) > _LONGEST_LABEL
    is_lettered = firsts[:2] == ["a", "b"]
    return is_lettered or any(
        labelled(line).name
        or labelled(line).role == "answer"
        or labelled(line).box
        or (asks(line.text) and " " in line.text and not is_pairs)
        for line in lines
    )


def _with_labels(cells: list[Cell]) -> list[Cell]:
    """Join a cell that is only a label, such as `1` or `B)`, or only a tick, to its words."""
    done: list[Cell] = []
    label = ""
    for at, cell in enumerate(cells):
        text = joined(cell)
        piece = labelled(cell[0])
        is_name = not label and ((text.isalpha() and len(text) == 1) or (text.isdigit() and not at))
        is_label = piece.role != "text" and not piece.body.text and len(cell) == 1
        if text in _TICK_COLUMN and done and at == len(cells) - 1 and not label:
            done[-1][-1] = _with_text(done[-1][-1], "", " ✓")
        elif text in _TICK_COLUMN and not at:
            label = "✓ "
        elif (is_name or is_label or (label == "✓ " and len(text) == 1)) and at < len(cells) - 1:
            label += f"{text}{_closing(text)} "
        else:
            done.append([_with_text(cell[0], label, ""), *cell[1:]])
            label = ""
    return done


def _closing(label: str) -> str:
    """What a label needs after it, once it is no longer in a cell of its own."""
    if label[-1].isdigit() or len(label) == 1:
        return "." if label[-1].isalnum() else ""
    return ":" if label[-1].isalpha() else ""


def _with_text(line: WrittenLine, before: str, after: str) -> WrittenLine:
    if not before and not after:
        return line
    return styled_line(line.number, [(before, ()), (line.text, line.looks), (after, ())])
