"""Reading tables: finding the separator, the headers, and the sheets that hold questions."""

import re
from collections import Counter
from collections.abc import Iterator

from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.content.quizzes.model import AS_FOUND, MOST_IN_A_FILE, ReadAs, Reading
from escape.content.quizzes.sheets.card_text import anki_cards, cards_in
from escape.content.quizzes.sheets.cells import Sheet, SheetRow
from escape.content.quizzes.sheets.headers import ColumnLayout, layout_of, missing_column
from escape.content.quizzes.sheets.markdown import markdown_table
from escape.content.quizzes.sheets.pairs import is_prose, names_languages, pair_layout
from escape.content.quizzes.sheets.questions import Section
from escape.content.quizzes.sheets.text import SEPARATORS, declared_separator, split

ROWS_ABOVE_HEADER = 50
_TITLE_ROWS = 3
_SAMPLE = 30_000  # characters, from which the separator is chosen
_GUIDANCE = re.compile(r"(instructions?|examples?|samples?|read ?me|help|guide)", re.IGNORECASE)


def headed_table(text: str) -> Sheet | None:
    """The table in `text`, if some separator shows a header."""
    declared, text = declared_separator(text)
    known = {}
    for separator in declared or SEPARATORS:
        sample = _sample(text, separator)
        if (header := _first_header(sample)) and not _is_chance(sample, header[0]):
            known[separator] = len(header[1].known)
    return split(text, max(known, key=known.__getitem__)) if known else None


def _is_chance(sheet: Sheet, header: int) -> bool:
    """Whether words such as "question, answer" are only a line deep in some other text."""
    below = sheet.rows[header + 1 :]
    is_split = sum(len(row.cells) > 1 for row in below) * 2 > len(below)
    return header > _TITLE_ROWS and not is_split


def pair_table(text: str) -> Sheet | None:
    """The table in `text`, if some separator shows questions and answers with no header."""
    declared, text = declared_separator(text)
    for separator in declared or SEPARATORS:
        if not is_prose(text[:_SAMPLE], separator) and pair_layout(_sample(text, separator)):
            return split(text, separator)
    return None


def any_table(text: str) -> Sheet | None:
    """The table in `text`, if it plainly is one, whatever its columns hold."""
    if table := markdown_table(text):
        return table
    declared, text = declared_separator(text)
    widths = {}
    for separator in declared or f"{SEPARATORS}|":
        rows = _sample(text, separator).rows
        counts = Counter(len(row.cells) for row in rows if len(row.filled) > 1)
        width, alike = max(counts.items(), key=lambda item: item[::-1], default=(0, 0))
        is_regular = alike > 1 and alike * 2 > len(rows) and counts.total() * 4 >= len(rows) * 3
        is_punctuation = separator != "|" and is_prose(text[:_SAMPLE], separator)
        if is_regular and not is_punctuation and (separator != "|" or width > 2):
            widths[separator] = (alike, width)
    return split(text, max(widths, key=widths.__getitem__)) if widths else None


def separated_cards(text: str) -> Sheet | None:
    """The flashcards in `text`, if something other than a table's separator parts their sides."""
    return anki_cards(text) or cards_in(text)


def header_advice(text: str) -> str:
    """What would make a table of text that is in no known format."""
    return _advice([_sample(text, separator) for separator in SEPARATORS])


def _advice(sheets: list[Sheet]) -> str:
    for row in (row for sheet in sheets for row in sheet.rows[:ROWS_ABOVE_HEADER]):
        if missing := missing_column(row):
            return f"Row {row.number} looks like a header, but no column is headed {missing}."
    return (
        "A sheet needs a header row with Question and Answer, and may have Option 1, Option 2 "
        "and so on."
    )


def _sample(text: str, separator: str) -> Sheet:
    return split(text.lstrip("\n")[:_SAMPLE], separator)


def read_sheets(sheets: list[Sheet], read_as: ReadAs = AS_FOUND) -> Reading:
    """The questions of every sheet that has some, in order."""
    shown = [sheet for sheet in sheets if sheet.rows]
    found = {sheet.name: [*_sections(sheet)] for sheet in shown}
    if not any(section.rows for sections in found.values() for section in sections):
        found = {sheet.name: found[sheet.name] or _headerless(sheet) for sheet in shown}
    found = {name: sections for name, sections in found.items() if sections}
    quizzes = {
        name: sections
        for name, sections in found.items()
        if not _GUIDANCE.fullmatch(name.strip()) and any(section.rows for section in sections)
    } or found
    if not quizzes:
        hidden = " Hidden sheets are not read." * any(sheet.hidden for sheet in sheets)
        raise BadInput(f"No questions were found in the file. {_advice(shown)}{hidden}")
    sections = [section for group in quizzes.values() for section in group]
    if sum(len(section.rows) for section in sections) > MOST_IN_A_FILE:
        raise BadInput(f"The file has over {MOST_IN_A_FILE:,} questions, which is the limit.")
    reading = Reading(_format(sections[0]))
    for section in sections:
        prefix = f"sheet {section.sheet.name}, " * (len(shown) > 1)
        if section.header and section.layout.fault:
            reading.warnings += _refuse_section(section, section.header, prefix, sections)
            continue
        if section is quizzes[section.sheet.name][0]:
            reading.warnings += _doubts(section, prefix)
        section.add_to(reading, prefix)
    for sheet in sheets:
        if sheet.name not in quizzes and (sheet.hidden or sheet.rows):
            why = "seems to be guidance" if sheet.name in found else "has no header row"
            reading.warnings.append(
                f"The sheet {quote(sheet.name)} was not read, as it "
                f"{'is hidden' if sheet.hidden else why}."
            )
    return reading


def _refuse_section(
    section: Section, header: SheetRow, prefix: str, all_: list[Section]
) -> list[str]:
    problem = f"The header in {prefix}row {header.number} is unclear. {section.layout.fault}"
    if all(other.layout.fault for other in all_):
        raise BadInput(problem)
    return [f"{problem} The rows under it were not read."]


def _first_header(sheet: Sheet) -> tuple[int, ColumnLayout] | None:
    is_among_pairs = False
    for index, row in enumerate(sheet.rows[:ROWS_ABOVE_HEADER]):
        # Halfway down a list of opposites, "front, back" is just one more.
        layout, is_plain = layout_of(row), row[row.filled[0]].text.casefold() == "term"
        if layout and (is_plain or not (layout.is_glossary and is_among_pairs)):
            return index, layout
        filled = row.filled
        is_among_pairs = len(filled) == 2 and not row[filled[0]].text.endswith(":")
    return None


def _sections(sheet: Sheet) -> Iterator[Section]:
    if not (first := _first_header(sheet)):
        return
    start, layout = first
    header = sheet.rows[start]
    rows: list[SheetRow] = []
    for row in sheet.rows[start + 1 :]:
        again = layout_of(row)
        if again is None or not _is_new_header(row, again, header):
            rows.append(row)
        elif again != layout:
            yield Section(sheet, layout, header, rows)
            layout, header, rows = again, row, []
    yield Section(sheet, layout, header, rows)


def _is_new_header(row: SheetRow, layout: ColumnLayout, first: SheetRow) -> bool:
    """Below one header, another must be the same again or else leave no doubt."""
    said, said_first = ([cell.text.casefold() for cell in r.cells] for r in (row, first))
    return said == said_first or (layout.key is not None and not layout.is_glossary)


def _headerless(sheet: Sheet) -> list[Section]:
    if not (layout := pair_layout(sheet)):
        return []
    if names_languages(sheet.rows[0]):
        return [Section(sheet, layout, sheet.rows[0], sheet.rows[1:])]
    return [Section(sheet, layout, None, sheet.rows)]


def _doubts(section: Section, prefix: str) -> list[str]:
    """What the teacher should check about the top of a sheet."""
    layout, header = section.layout, section.header
    if header is None:
        if layout.tool or not section.rows:
            return []
        return [
            f"There is no header, so from {prefix}row {section.rows[0].number} on, the first "
            "column was read as questions and the second as answers."
        ]
    return [
        f"Above the header, {prefix}row {row.number} was not read: {quote(text)}."
        for row in section.sheet.rows[:ROWS_ABOVE_HEADER]
        if row.number < header.number
        and (text := row[layout.question].text)
        and not text.endswith(":")
        and row[layout.key].text
    ]


def _format(section: Section) -> str:
    tool = section.layout.tool
    if not tool and "gimkit" in section.sheet.rows[0][0].text.casefold():
        tool = "Gimkit"
    if tool == "Quizlet":
        return "Quizlet text"
    return f"{tool or 'plain'} spreadsheet"
