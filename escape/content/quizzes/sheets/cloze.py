"""Anki's cloze notes, such as `{{c1::Owls}} fly`, whose keys are in their gaps."""

import re

from msgspec.structs import replace

from escape.content.quizzes.entries import OTHER_GAP
from escape.content.quizzes.model import require_few_questions
from escape.content.quizzes.pairs import GAP
from escape.content.quizzes.playable import LARGEST_QUESTION
from escape.content.quizzes.sampling import SAMPLE_CHARACTERS
from escape.content.quizzes.sheets.cells import Sheet, SheetCell, SheetRow, require_few_rows
from escape.content.quizzes.sheets.headings import heading_of
from escape.content.quizzes.sheets.layout import ColumnLayout
from escape.content.quizzes.sheets.pairs import is_prose
from escape.content.quizzes.sheets.text import SEPARATORS, split

_START = re.compile(r"\{\{c[0-9]++::")
_CLOZE = re.compile(r"\{\{c([0-9]++)::([^{}]*+)\}\}")


def cloze_notes(text: str) -> Sheet | None:
    """The notes in text with no header that we know, if most of its lines have gaps."""
    sample = text[:SAMPLE_CHARACTERS]
    lines = [line for line in sample.split("\n") if line.strip()]
    if 2 * sum(bool(_START.search(line)) for line in lines) <= len(lines):
        return None
    for separator in SEPARATORS:
        is_usual = 2 * sum(separator in _CLOZE.sub("", line) for line in lines) > len(lines)
        if separator in sample and (
            separator == "\t" or (is_usual and not is_prose(sample, separator))
        ):
            sheet = split(text, separator)
            break
    else:
        notes = [(at, line.strip()) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
        require_few_rows(len(notes))
        sheet = Sheet([SheetRow(number, [SheetCell(note)]) for number, note in notes])
    if not any(_START.search(row[0].text) for row in sheet.rows):
        return None
    return replace(sheet, is_cards=True, has_header=bool(heading_of(sheet.rows[0][0].text).role))


def with_gaps_asked(layout: ColumnLayout, rows: list[SheetRow]) -> list[SheetRow]:
    """The rows, with one for each gap in place of a note that has some."""
    if layout.question is None or layout.key is None or layout.offers_options:
        return rows
    asked: list[SheetRow] = []
    for row in rows:
        is_note = not row.fault and _START.search(row[layout.question].text)
        asked += _each_gap(row, layout.question, layout.key) if is_note else [row]
        require_few_questions(len(asked))
    return asked


def _each_gap(row: SheetRow, question: int, key: int) -> list[SheetRow]:
    text = row[question].text
    if len(text) > 2 * LARGEST_QUESTION:
        return [replace(row, fault="It is too long for a Discord message.")]
    gaps = [*_CLOZE.finditer(text)]
    if len(gaps) < len(_START.findall(text)):
        return [replace(row, fault="One of its gaps is not closed, or has braces in it.")]
    notes = ["each gap became a question"] if len(gaps) > 1 else []
    if row[key].text:
        notes.append("the key was taken from the gap, so the back of the card was not used")
    note = f"{', and '.join(notes)}." if notes else row.note
    rows = []
    for gap in gaps:
        cells = [row[column] for column in range(max(len(row.cells), key + 1))]
        cells[question] = replace(cells[question], text=_front(text, gap))
        cells[key] = SheetCell(gap[2].partition("::")[0].strip())
        rows.append(replace(row, cells=cells, note=note))
    return rows


def _front(text: str, asked: re.Match[str]) -> str:
    """As in Anki, gaps with the same number are hidden together, and the others are filled."""

    def shown(gap: re.Match[str]) -> str:
        answer, _, hint = gap[2].partition("::")
        if gap.start() == asked.start():
            return f"{GAP} ({hint})" if hint else GAP
        return OTHER_GAP if gap[1] == asked[1] else answer

    return _CLOZE.sub(shown, text)
