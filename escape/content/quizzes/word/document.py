"""Reading a document's paragraphs and tables as questions."""

from contextlib import suppress
from xml.etree.ElementTree import Element

from escape.common.errors import BadInput
from escape.common.wording import capitalised, quote, series, shorten
from escape.content.quizzes.gift.read import looks_like_gift
from escape.content.quizzes.model import MOST_IN_A_FILE, NONE_FOUND, ReadAs, Reading
from escape.content.quizzes.sheets.read import read_sheets
from escape.content.quizzes.texts import read_text
from escape.content.quizzes.word.body import WordBody
from escape.content.quizzes.word.package import WordPackage
from escape.content.quizzes.word.tables import Rows, as_sheet
from escape.content.quizzes.written.lines import joined
from escape.content.quizzes.written.read import TYPED, NoKeys, read_written
from escape.content.quizzes.written.remarks import places, unused_text

_FORMAT = "Word document"
_UNIT = "paragraph"
_NOTES_QUOTED = 5
_HOW_TO_MARK = "In Word, you can also make each right option bold, or highlight it."


def read_document(package: WordPackage, read_as: ReadAs) -> Reading:
    """The questions in a document, with all that was left out of them."""
    body = WordBody(package)
    remarks = _remarks(package, body)
    try:
        reading = _questions(body, read_as)
    except NoKeys as refusal:
        raise BadInput(" ".join([str(refusal), _HOW_TO_MARK, *remarks])) from None
    reading.format = _FORMAT
    reading.warnings += remarks
    return reading


def _questions(body: WordBody, read_as: ReadAs) -> Reading:
    text = joined(body.lines)
    if not body.sheets and not body.files and looks_like_gift(text):
        reading = read_text(text, read_as)
        if reading.format != TYPED:  # whose code has braces, and whose keys may be in bold
            return reading
    typed, no_keys = Reading(_FORMAT, files=body.files), None
    try:
        is_quiz = read_written(body.lines, typed, _UNIT)
    except NoKeys as refusal:
        is_quiz, no_keys = False, refusal
    if body.sheets:
        tabled = _read_tables(body.sheets, body, read_as)
        if not is_quiz:
            tabled.warnings += unused_text(body.lines, _UNIT)
            return tabled
        is_table_first = _start(body.sheets[0]) < body.lines[len(body.lines) // 2].number
        return _together(tabled, typed) if is_table_first else _together(typed, tabled)
    if is_quiz:
        return typed
    if no_keys and no_keys.has_options:
        raise no_keys
    if other := _in_another_format(body, read_as):
        return other
    raise no_keys or BadInput(
        f"{NONE_FOUND} in this Word document. Type each question with its options, "
        "and make the right one bold or add a line such as “Answer: B”."
    )


def _start(table: Rows) -> int:
    return next(line.number for cell in table[0] for line in cell)


def _read_tables(tables: list[Rows], body: WordBody, read_as: ReadAs) -> Reading:
    sheets = [as_sheet(rows, f"table {at}", body.files) for at, rows in enumerate(tables, 1)]
    return read_sheets([sheet for sheet in sheets if sheet.rows], read_as)


def _together(first: Reading, second: Reading) -> Reading:
    first.questions += second.questions
    first.skipped += second.skipped
    first.warnings += second.warnings
    first.doubts += second.doubts
    first.pictures |= second.pictures
    if len(first.questions) + len(first.skipped) > MOST_IN_A_FILE:
        raise BadInput(f"The file has over {MOST_IN_A_FILE:,} questions, which is the limit.")
    return first


def _in_another_format(body: WordBody, read_as: ReadAs) -> Reading | None:
    """A table with no known header, or flashcards that were typed in Word."""
    in_tables = {
        line.number for rows in body.tables for row in rows for cell in row for line in cell
    }
    outside = [line for line in body.lines if line.number not in in_tables]
    if len(outside) < len(body.lines) - len(outside):
        reading = _read_tables(body.tables, body, read_as)
        reading.warnings += unused_text(outside, _UNIT)
        return reading
    with suppress(BadInput):
        return read_text(joined(body.lines), read_as)
    return None


def _remarks(package: WordPackage, body: WordBody) -> list[str]:
    """What the document holds that was not read."""
    remarks = [
        f"{capitalised(what)} at {places(numbers, _UNIT)} was not read."
        for what, numbers in body.left_out.items()
    ]
    for kind in dict.fromkeys(kind for kind, _, _ in body.notes):
        texts = {note.get("id"): _text(note) for note in package.part(f"{kind}s")}
        notes = [(texts.get(key, ""), number) for one, key, number in body.notes if one == kind]
        named = [
            f"{quote(shorten(text, 60))} at {_UNIT} {number}"
            for text, number in notes[:_NOTES_QUOTED]
        ]
        if more := [number for _, number in notes[_NOTES_QUOTED:]]:
            named.append(f"those at {places(more, _UNIT)}")
        remarks.append(f"{capitalised(kind)}s were not read: {series(named)}.")
    for kind in ("header", "footer"):
        texts_there = (_text(part) for part in package.parts(kind))
        if text := next((one for one in texts_there if any(map(str.isalpha, one))), ""):
            remarks.append(f"The page {kind}, {quote(text)}, was not read.")
    return remarks


def _text(element: Element) -> str:
    return "".join(part.text or "" for part in element.iter("t")).strip()
