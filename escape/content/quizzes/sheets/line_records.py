"""Tables that give each cell a line: a question, its options and its key, again and again."""

import re
from collections import Counter

from escape.common.wording import count
from escape.content.quizzes.sheets.cells import MOST_ROWS, Sheet, SheetCell, SheetRow
from escape.content.quizzes.sheets.evidence import nearly_all
from escape.content.quizzes.sheets.keys import label_form

_SIZES = range(4, 10)  # lines to a question
_FEWEST = 3  # questions
_MOST_ABOVE = 3  # lines of a title or a count
# A number by itself may be an option or a level, so it needs a marker such as `;R;` or `#A`.
_KEY = re.compile(
    r"(?P<letter>[A-Ha-h])|(?P<marker>[^\w\s]{1,2}(?i:r|a|ans)[^\w\s]{0,2}) ?(?P<place>[0-9A-H])"
)
_LEAD = re.compile(r"^[^\w\s¿¡]{1,2}[PQ](?:[;:#>\]|]| ) *")
_LABEL = re.compile(r"(?:\(?[A-Ha-h][.):]|[1-9][.)]|[-*•]) ")
_ASKING = ("?", ":")
_TRUE_OR_FALSE = 3  # lines
_UNEVEN = "It has not as many lines as the other questions, so its key may name the wrong one."

Numbered = tuple[int, str]  # a line


def line_records(text: str) -> Sheet | None:
    """The table in `text`, if its keys or its regular number of lines part its questions."""
    if text.count("\n") > 5 * MOST_ROWS:
        return None
    lines = [(at, line.strip()) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    return _up_to_keys(lines) or _of_one_size(lines)


def _up_to_keys(lines: list[Numbered]) -> Sheet | None:
    """Records that each end in a line that can only be a key, and perhaps in their points."""
    keys = {at: key for at, (_, line) in enumerate(lines) if (key := _KEY.fullmatch(line))}
    marker = Counter(key["marker"] for key in keys.values()).most_common(1)
    keys = {at: key for at, key in keys.items() if key["marker"] == marker[0][0]}
    if not 1 < len(keys) <= MOST_ROWS:
        return None
    has_points = all(at + 1 < len(lines) and lines[at + 1][1].isdigit() for at in keys)
    starts = [0, *(at + 1 + has_points for at in keys)]
    records = [lines[start:end] for start, end in zip(starts, keys, strict=False)]
    top = [line for _, line in records[0][: _MOST_ABOVE + 1]]
    above = next((at for at, line in enumerate(top) if line.endswith("?")), 0)
    records[0] = records[0][above:]
    if starts[-1] < len(lines) or not all(map(_is_question_and_options, records)):
        return None
    sizes = Counter(map(len, records))
    usual = min(sizes, key=lambda size: (-sizes[size], size))
    if not nearly_all([record[0][1].endswith(_ASKING) for record in records]) and len(sizes) > 1:
        return None
    ends = [
        (key["letter"] or key["place"], *(x for _, x in lines[at + 1 : at + 1 + has_points]))
        for at, key in keys.items()
    ]
    said = "The lines under each question were read as its options and then its key."
    return Sheet(_rows(records, ends, usual), remarks=[said, *_on_top(above)])


def _rows(records: list[list[Numbered]], ends: list[tuple[str, ...]], usual: int) -> list[SheetRow]:
    """A header, and under it each record with its key and any points."""
    most = max(map(len, records))
    is_led = all(_LEAD.match(record[0][1]) for record in records)
    names = ["Question", *(f"Option {n}" for n in range(1, most)), "Answer", "Points"]
    rows = [SheetRow(0, [*map(SheetCell, names[: most + len(ends[0])])])]
    for record, end in zip(records, ends, strict=True):
        (number, question), *options = record
        texts = [_LEAD.sub("", question) if is_led else question, *(text for _, text in options)]
        cells = [*map(SheetCell, (*texts, *[""] * (most - len(record)), *end))]
        rows.append(
            SheetRow(
                number, cells, fault=_UNEVEN if len(record) not in (usual, _TRUE_OR_FALSE) else ""
            )
        )
    return rows


def _is_question_and_options(record: list[Numbered]) -> bool:
    texts = [line for _, line in record]
    if not 3 <= len(texts) < _SIZES.stop or " " not in texts[0]:
        return False
    return not any(text.endswith(("?", ":")) or _LABEL.match(text) for text in texts[1:])


def _on_top(lines: int) -> list[str]:
    return [f"The {count(lines, 'line')} at the top could not be used."] if lines else []


def _of_one_size(lines: list[Numbered]) -> Sheet | None:
    cells = [SheetCell(line) for _, line in lines]
    for size in _SIZES:
        above = len(lines) % size
        if above > _MOST_ABOVE or not _FEWEST <= len(lines) // size <= MOST_ROWS:
            continue
        starts = range(above, len(lines), size)
        rows = [SheetRow(lines[at][0], cells[at : at + size]) for at in starts]
        if _are_questions(rows):
            said = f"Every {size} lines were read as one row of a table."
            return Sheet(rows, remarks=[said, *_on_top(above)])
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
