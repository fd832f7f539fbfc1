"""The layout of the rows under a header: what its headings say, and then what the cells show."""

import re

from msgspec.structs import replace

from escape.content.quizzes.sheets.cells import SheetRow
from escape.content.quizzes.sheets.evidence import ColumnEvidence, numbered
from escape.content.quizzes.sheets.header_row import HeaderRow
from escape.content.quizzes.sheets.key_columns import with_key
from escape.content.quizzes.sheets.layout import ColumnLayout, column_names
from escape.content.quizzes.sheets.lists import CellLists
from escape.content.quizzes.sheets.unheaded import (
    unknown_columns,
    with_unheaded_key,
    with_unheaded_options,
)

_PLURAL = re.compile(r"(s|en|ate|oste|ori)(?![a-z])", re.IGNORECASE)
_PROGRAM = re.compile(r"[\n=;]|\w\(")


def layout_under(header: HeaderRow, rows: list[SheetRow]) -> ColumnLayout:
    """Which column holds what. If that is unclear, the layout has a fault and is a guess."""
    fitting = [row for row in rows if len(row.cells) <= len(header.row.cells)]
    # A few rows that are wider than the header have been cut, and their cells moved.
    cells = ColumnEvidence(fitting if len(fitting) * 2 >= len(rows) else rows)
    layout = _with_options(_plain_columns(header, cells), header, cells)
    layout = _with_question(layout, header, cells)
    layout = with_key(layout, header, cells)
    if layout.key is None and layout.options and not layout.flags:
        layout = with_unheaded_key(layout, header, cells)
    elif layout.key is not None and not layout.offers_options:
        layout = with_unheaded_options(layout, layout.key, header, cells)
    layout = with_key_heading(_unless_example(layout, header, cells), header)
    if layout.listed is not None and _says_alternatives(header, layout.listed):
        return layout  # which, if the key is not among them, may as well be right ones
    return with_distractors(layout, header.row, cells)


def _unless_example(layout: ColumnLayout, header: HeaderRow, cells: ColumnEvidence) -> ColumnLayout:
    """In "Question, Wrong, Right, Wrong, 2", only that row's right answer is in the middle."""
    if layout.key is None or not layout.wrong:
        return layout
    options = sorted((layout.key, *layout.wrong))
    for column in header.columns["label"]:
        is_key = cells.last_label(column, "position") or cells.last_label(column, "letter")
        keys = {header.row[column].text, *cells.texts(column)}
        if is_key and len(keys) > 1 and column not in layout.roles:
            fault = (
                f"Row {header.row.number} seems to be an example, not a header, so the right "
                f"answers could be in {column_names(None, [layout.key])} or be named by "
                f"{column_names(None, [column])}. Say which column is which, or add a header."
            )
            return replace(layout, key=column, options=numbered(options), wrong=(), fault=fault)
    return layout


def _says_alternatives(header: HeaderRow, column: int) -> bool:
    return column in header.headings and "alternative" in header.headings[column].meanings


def with_key_heading(layout: ColumnLayout, header: HeaderRow) -> ColumnLayout:
    """The layout, with what the header says of how its keys are written."""
    tool = header.tool(layout.key)
    times = header.columns["time"] if tool else []
    return replace(
        layout,
        tool=tool,
        key_form=header.key_form(layout.key),
        zero_hint=header.zero_hint(layout.key),
        unremarkable=frozenset((*header.columns["number"], *times)),
        lists_wrong=len(layout.wrong) == 1
        and (layout.lists_wrong or bool(_PLURAL.search(header.row[layout.wrong[0]].text))),
        language=header.language,
        is_glossary=header.is_glossary,
    )


def with_distractors(
    layout: ColumnLayout, header: SheetRow | None, cells: ColumnEvidence
) -> ColumnLayout:
    """The layout with its options as wrong ones, if the key is never among them."""
    options = tuple(layout.options.values()) if layout.listed is None else (layout.listed,)
    if layout.key is None or layout.tool or layout.wrong or not options:
        return layout
    if not cells.never_has_key(layout.key, options):
        return layout
    said = (
        f"The right answer is never among the options in {column_names(header, options)}, so "
        "those were read as the wrong ones."
    )
    layout = replace(layout, options={}, listed=None, inferred=(*layout.inferred, said))
    return replace(layout, wrong=options, lists_wrong=len(options) == 1)


def _plain_columns(header: HeaderRow, cells: ColumnEvidence) -> ColumnLayout:
    def first(*roles: str) -> int | None:
        return next((column for role in roles for column in header.columns[role]), None)

    columns = header.columns
    # A column headed "Code" may as well hold each question's reference.
    programs = [c for c in columns["code"] if any(map(_PROGRAM.search, cells.texts(c)))]
    return ColumnLayout(
        None,
        None,
        also=tuple(sorted(columns["also"])),
        wrong=tuple(columns["wrong"]),
        pictures=tuple(columns["picture"]),
        option_pictures={header.headings[c].label or 0: c for c in columns["option_picture"]},
        sounds=tuple(columns["sound"]),
        instructions=(*columns["instruction"], *programs),
        alt=first("alt") if columns["picture"] else None,
        kind=first("type"),
        hint=first("hint"),
        explanation=first("explanation"),
        topic=first("topic", "subject"),
        marking=first("marking"),
        exact=first("exact"),
        understood=header.understood - set(columns["other"]),
    )


def _under_one_heading(first: int, header: HeaderRow, cells: ColumnEvidence) -> list[int]:
    """A column, and those after it with no heading of their own, as when headings are merged."""
    columns = [first]
    while not header.row[after := columns[-1] + 1].text and after in cells.filled:
        columns.append(after)
    is_usual = len(columns) > 1 and len(cells.texts(columns[1])) * 2 > len(cells.rows)
    is_list = CellLists.survey(cells.texts(first)).separator in ("\n", "|", "||")
    return columns if is_usual and not is_list else [first]


def _with_options(layout: ColumnLayout, header: HeaderRow, cells: ColumnEvidence) -> ColumnLayout:
    if len(layout.wrong) == 1:
        layout = replace(layout, wrong=tuple(_under_one_heading(layout.wrong[0], header, cells)))
    columns = header.columns["option"]
    labels = [label for c in columns if (label := header.headings[c].label) is not None]
    if len(columns) == 1:
        columns = _under_one_heading(columns[0], header, cells)
    if len(columns) == 1:
        return replace(layout, listed=columns[0])
    if len(labels) > 1:  # beside these, "Options" is something else, such as how many there are
        columns = [column for column in columns if header.headings[column].label is not None]
    if len(set(labels)) < len(labels):
        fault = "The option columns must each have their own letter or number."
        return replace(layout, options=numbered(sorted(columns)), fault=fault)
    if len(labels) < 2 or 0 in labels:
        return replace(layout, options=numbered(columns))
    return replace(layout, options=dict(zip(labels, columns, strict=True)))


def _with_question(layout: ColumnLayout, header: HeaderRow, cells: ColumnEvidence) -> ColumnLayout:
    columns = header.columns["question"]
    if not columns:
        question = cells.question_among(unknown_columns(layout, cells))
        if question is None:
            return replace(layout, fault="No column is headed Question.")
        said = f"The questions were taken from {column_names(header.row, [question])}."
        return replace(layout, question=question, inferred=(*layout.inferred, said))
    # Beside "Question text", a column called "Question" holds numbers.
    meanings = {column: header.headings[column].meanings for column in columns}
    columns = [c for c in columns if not cells.is_numbers(c)] or columns
    columns = [c for c in columns if "text" in meanings[c]] or columns
    columns = [c for c in columns if "name" not in meanings[c]] or columns
    if len(columns) > 1:
        layout = replace(layout, fault="More than one column could hold the question.")
    return replace(layout, question=columns[0], are_within="option" in meanings[columns[0]])
