"""Reading tables: finding the separator, and the sheets that hold questions."""

from collections import Counter

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.content.quizzes.model import (
    AS_FOUND,
    NONE_FOUND,
    ReadAs,
    Reading,
    UnclearSheet,
    require_few_questions,
)
from escape.content.quizzes.sampling import SAMPLE_CHARACTERS
from escape.content.quizzes.sheets.card_text import anki_cards, cards_in
from escape.content.quizzes.sheets.cells import Sheet, SheetRow
from escape.content.quizzes.sheets.counting import UNSETTLED
from escape.content.quizzes.sheets.evidence import ColumnEvidence, nearly_all
from escape.content.quizzes.sheets.guess import (
    NEEDS_HEADER,
    NO_HEADER,
    blank_headed_blooket,
    guessed_table,
    header_fault,
)
from escape.content.quizzes.sheets.headings import speaks_of_key
from escape.content.quizzes.sheets.layout import SheetTable
from escape.content.quizzes.sheets.line_records import line_records
from escape.content.quizzes.sheets.markdown import markdown_table
from escape.content.quizzes.sheets.pairs import is_prose, pair_layout
from escape.content.quizzes.sheets.questions import Section, question_rows
from escape.content.quizzes.sheets.signs import signed_table
from escape.content.quizzes.sheets.socrative import with_plain_header
from escape.content.quizzes.sheets.tables import as_told, first_header, headed_tables
from escape.content.quizzes.sheets.text import SEPARATORS, declared_separator, split, unwrapped
from escape.content.quizzes.sheets.unused import unread_top
from escape.content.quizzes.sheets.words import letters, sheet_words

_TITLE_ROWS = 3
_WIDE = 20  # columns
_LONGEST_NAME = 4  # words, of a heading
_REASONS_SHOWN = 3
_LONG_BACKS = "Flashcards with long answers can be reversed, or made multiple choice."


def headed_table(text: str) -> Sheet | None:
    """The table in `text`, if it shows a header or is plainly one tool's own."""
    if table := anki_cards(text):
        return table
    if (table := markdown_table(text)) and first_header(table):
        return table
    declared, text = declared_separator(text)
    return _headed(text, declared) or ((inner := unwrapped(text)) and _headed(inner, "")) or None


def _headed(text: str, declared: str) -> Sheet | None:
    known = {}
    for separator in declared or f"{SEPARATORS}|":
        sample = _sample(text, separator)
        if (header := first_header(sample)) and not _is_chance(sample, header[0]):
            known[separator] = len(header[1].understood)
        elif blank_headed_blooket(sample):
            known[separator] = 0
    return split(text, max(known, key=known.__getitem__)) if known else None


def _is_chance(sheet: Sheet, header: int) -> bool:
    """Whether words such as "question, answer" are only a line deep in some other text."""
    below = sheet.rows[header + 1 :]
    is_split = sum(len(row.cells) > 1 for row in below) * 2 > len(below)
    return (header > _TITLE_ROWS or sheet.separator == "|") and not is_split


def pair_table(text: str) -> Sheet | None:
    """The table in `text`, if some separator shows questions and answers with no header."""
    if (table := markdown_table(text)) and pair_layout(table):
        return table
    declared, text = declared_separator(text)
    for separator in declared or SEPARATORS:
        if not is_prose(text[:SAMPLE_CHARACTERS], separator) and pair_layout(
            _sample(text, separator)
        ):
            return split(text, separator)
    return None


def any_table(text: str) -> Sheet | None:
    """The table in `text`, if it plainly is one, whatever its columns hold."""
    table = headed_table(text) or markdown_table(text) or pair_table(text)
    table = table or wide_table(text) or keyed_table(text)
    return table or _regular_table(text) or line_records(text) or _fielded(text)


def keyed_table(text: str) -> Sheet | None:
    """The table in `text`, if a column of it is headed like a key or holds only letters."""
    declared, text = declared_separator(text)
    for separator in declared or f"{SEPARATORS}|":
        rows = _sample(text, separator).rows
        if _usual_width(rows) < 2:
            continue
        names, cells = [rows[0][column].text for column in rows[0].filled], ColumnEvidence(rows)
        are_names = all(len(name.split()) <= _LONGEST_NAME and "?" not in name for name in names)
        if are_names and any(map(speaks_of_key, names[1:])):
            return replace(split(text, separator), has_header=True)
        if any(cells.last_label(c, "letter") > 1 and cells.length(c) < 2 for c in cells.filled[1:]):
            return split(text, separator)
    return None


def _usual_width(rows: list[SheetRow]) -> int:
    """How many filled cells nearly every row has, or 0 if the rows are few or uneven."""
    widths = [len(row.filled) for row in rows]
    usual = max(set(widths), key=widths.count, default=0)
    return usual if len(widths) > 2 and nearly_all([width == usual for width in widths]) else 0


def _fielded(text: str) -> Sheet | None:
    """Lines such as `front; back; tag`. Prose has not the same number of semicolons in each."""
    return split(text, ";") if _usual_width(_sample(text, ";").rows) > 2 else None


def wide_table(text: str) -> Sheet | None:
    """The table in `text`, if it has more separators or more pattern than typed lines would."""
    if table := signed_table(text) or _spaced_table(text):
        return table
    sample = _regular_table(text[:SAMPLE_CHARACTERS])
    is_wide = sample and nearly_all([len(row.filled) >= _WIDE for row in sample.rows])
    return _regular_table(text) if is_wide else None


def _spaced_table(text: str) -> Sheet | None:
    """A space after each comma is the look of prose, but prose has no options and keys."""
    for separator in ",;":
        if is_prose(text[:SAMPLE_CHARACTERS], separator):
            sample = _sample(text, separator)
            if nearly_all([len(row.filled) > 3 for row in sample.rows]):
                layout = guessed_table(sample).layout
                if layout.options and not layout.fault:
                    return split(text, separator)
    return None


def _regular_table(text: str) -> Sheet | None:
    declared, text = declared_separator(text)
    return _regular(text, declared) or ((inner := unwrapped(text)) and _regular(inner, "")) or None


def _regular(text: str, declared: str) -> Sheet | None:
    widths = {}
    for separator in declared or f"{SEPARATORS}|":
        rows = _sample(text, separator).rows
        counts = Counter(len(row.cells) for row in rows if len(row.filled) > 1)
        width, alike = max(counts.items(), key=lambda item: item[::-1], default=(0, 0))
        is_regular = alike > 1 and alike * 2 > len(rows) and counts.total() * 4 >= len(rows) * 3
        is_punctuation = separator != "|" and is_prose(text[:SAMPLE_CHARACTERS], separator)
        if is_regular and not is_punctuation and (separator != "|" or width > 2):
            # A list of options in one cell has separators too, but none where the question ends.
            asked = sum(cell.text.endswith("?") for row in rows for cell in row.cells)
            widths[separator] = (asked * 2 > len(rows), alike, width)
    return split(text, max(widths, key=widths.__getitem__)) if widths else None


def separated_cards(text: str) -> Sheet | None:
    """The flashcards in `text`, if something other than a table's separator parts their sides."""
    if cards := anki_cards(text):
        return cards
    # Every question in a wide table may have a colon or a dash in it.
    table = _regular_table(text[:SAMPLE_CHARACTERS])
    is_wide = table and nearly_all([len(row.filled) > 2 for row in table.rows])
    return None if is_wide else cards_in(text)


def header_advice(text: str) -> str:
    """What would make a table of text that is in no known format."""
    return header_fault([_sample(text, separator) for separator in SEPARATORS])


def _sample(text: str, separator: str) -> Sheet:
    return split(text.lstrip("\n")[:SAMPLE_CHARACTERS], separator)


def read_sheets(sheets: list[Sheet], read_as: ReadAs = AS_FOUND) -> Reading:
    """The questions of every sheet that has some, in order."""
    sheets = [*map(with_plain_header, sheets)]
    shown = [sheet for sheet in sheets if any(row.filled for row in sheet.rows)]
    if not shown:
        raise BadInput(f"{NONE_FOUND} in the file. {NEEDS_HEADER}{_on_hidden(sheets)}")
    quizzes = _quizzes(shown, read_as)
    require_few_questions(sum(len(question_rows(t)) for tables in quizzes for t in tables))
    sections = [Section(table, read_as) for tables in quizzes for table in tables]
    first = sections[0].table
    reading = Reading(
        _format(next((s.table for s in sections if not s.fault), first)),
        columns=first.columns(),
        has_header=first.header is not None,
        is_flashcards=all(section.is_flashcards for section in sections if not section.fault),
        language=first.layout.language,
        separator=first.sheet.separator,
    )
    filled = [section for section in sections if section.rows] or sections
    if all(section.fault for section in filled) or (read_as.columns and filled[0].fault):
        message = f"{filled[0].fault}{_on_hidden(sheets)}"
        if filled[0].fault == NEEDS_HEADER:
            message = f"As it stands, the table is not a quiz in a known format. {message}"
        elif not (read_as.columns or message.startswith(NO_HEADER)):
            message = f"{NONE_FOUND} in the file. {message}"
        raise UnclearSheet(message, reading)
    tops = {id(tables[0]) for tables in quizzes}
    for section in sections:
        place = f"sheet {section.table.sheet.name}, " if len(shown) > 1 else ""
        if id(section.table) in tops:
            reading.warnings += _on_top(section.table, place, read_as)
        _add(section, reading, place)
    reading.warnings += _unread_sheets(sheets, [tables[0].sheet for tables in quizzes])
    # One answer serves every table, so ask it of one that cannot be read without.
    doubts = [doubt for one in sections if not one.fault and (doubt := one.counting_doubt)]
    reading.doubts += sorted(doubts, key=lambda doubt: doubt.assumed)[:1]
    _require_questions(reading)
    if reading.has_long_backs:
        reading.warnings.append(_LONG_BACKS)
    return reading


def _on_hidden(sheets: list[Sheet]) -> str:
    return " Hidden sheets are not read." if any(sheet.hidden for sheet in sheets) else ""


def _is_guidance(sheet: Sheet) -> bool:
    return bool(sheet_words().guidance.fullmatch(letters(sheet.name)))


def _quizzes(sheets: list[Sheet], read_as: ReadAs) -> list[list[SheetTable]]:
    """The tables of each sheet that is to be read."""
    found = [[*headed_tables(sheet)] for sheet in sheets]
    if not any(question_rows(table) for tables in found for table in tables):
        found = [x or [guessed_table(sheet)] for x, sheet in zip(found, sheets, strict=True)]
        if not read_as.columns or any(not tables[0].layout.fault for tables in found):
            found = [tables for tables in found if not tables[0].layout.fault] or found
    found = [tables for tables in found if tables]
    quizzes = [
        tables
        for tables in found
        if not _is_guidance(tables[0].sheet) and any(map(question_rows, tables))
    ] or found
    return [as_told(tables, quizzes[0][0], read_as) for tables in quizzes]


def _on_top(table: SheetTable, place: str, read_as: ReadAs) -> list[str]:
    """What the teacher should check about the top of a sheet."""
    warnings = [*table.sheet.remarks, *unread_top(table, place)]
    layout, is_told = table.layout, read_as.columns or read_as.header is not None
    if layout.is_bare_pairs and table.rows and not (table.header or layout.tool or is_told):
        warnings.append(
            f"There is no header, so from {place}row {table.rows[0].number} on, the first "
            "column was read as questions and the second as answers."
        )
    return warnings


def _add(section: Section, reading: Reading, place: str) -> None:
    if not section.fault:
        section.add_to(reading, place)
    elif section.table.rows:
        start = (section.table.header or section.table.rows[0]).number
        reading.warnings.append(f"The table from {place}row {start} was not read. {section.fault}")


def _unread_sheets(sheets: list[Sheet], read: list[Sheet]) -> list[str]:
    warnings = []
    for sheet in sheets:
        if any(sheet is other for other in read):
            continue
        if not (sheet.hidden or sheet.rows):
            warnings += sheet.remarks
            continue
        why = "has no header row"
        if sheet.hidden:
            why = "is hidden"
        elif first_header(sheet):
            why = "seems to be guidance" if _is_guidance(sheet) else "has no questions"
        warnings.append(f"The sheet {quote(sheet.name)} was not read, as it {why}.")
    return warnings


def _require_questions(reading: Reading) -> None:
    """With nothing to play, the likeliest cause is a column that was taken for another."""
    skipped = reading.skipped
    if reading.questions or not skipped or any(one.unillustrated for one in skipped):
        return
    if all(one.reason == UNSETTLED for one in skipped):
        raise UnclearSheet("The keys are numbers that may count from 0 or from 1.", reading)
    lines = [f"The file was read as {reading.format}, but none of its questions can be played."]
    if reading.has_long_backs:
        lines.append(_LONG_BACKS)
    lines += (f"Skipped {one}" for one in skipped[:_REASONS_SHOWN])
    if more := len(skipped[_REASONS_SHOWN:]):
        lines.append(f"And {more:,} more.")
    raise UnclearSheet("\n".join(lines), reading)


def _format(table: SheetTable) -> str:
    tool = table.layout.tool
    if not tool and "gimkit" in table.sheet.rows[0][0].text.casefold():
        tool = "Gimkit"
    if table.sheet.is_cards:
        return "flashcard text"
    return "Quizlet text" if tool == "Quizlet" else f"{tool or 'plain'} spreadsheet"
