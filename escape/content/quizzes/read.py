"""Recognising a quiz file's format by its content, and reading it."""

from escape.common.errors import BadInput
from escape.common.wording import count, quote, series
from escape.content.archives import is_archive, open_archive
from escape.content.bundles import unpack
from escape.content.quizzes import encodings, exports
from escape.content.quizzes.foreign import (
    archive_advice,
    refuse_other_files,
    refuse_other_text,
)
from escape.content.quizzes.model import AS_FOUND, LARGEST_QUIZ, PicturesMissing, ReadAs, Reading
from escape.content.quizzes.playable import TERMINAL_CODE
from escape.content.quizzes.settling import settle
from escape.content.quizzes.sheets import books
from escape.content.quizzes.sheets.read import read_sheets
from escape.content.quizzes.texts import read_text
from escape.content.quizzes.word.read import read_word
from escape.content.text_files import require_size
from escape.rules.rooms.model import Question

_REASONS_SHOWN = 3


def read_quiz(data: bytes, read_as: ReadAs = AS_FOUND) -> Reading:
    """The questions in a file of any known format. `BadInput` if none can be played."""
    require_size("The file", len(data), LARGEST_QUIZ)
    reading = _read_archive(data, read_as) if is_archive(data) else _read_file(data, read_as)
    if read_as.keep_unillustrated:
        reading.keep_unillustrated()
    if reading.questions:
        settle(reading, read_as)
        return reading
    if not reading.skipped:
        raise BadInput(f"The file was read as {reading.format}, but it has no questions in it.")
    reasons = [f"Skipped {skipped}" for skipped in reading.skipped[:_REASONS_SHOWN]]
    if more := len(reading.skipped[_REASONS_SHOWN:]):
        reasons.append(f"And {more:,} more.")
    headline = f"The file was read as {reading.format}, but none of its questions can be played."
    if any(skipped.unillustrated for skipped in reading.skipped):
        advice = "Put the file and its pictures in one .zip, and use that."
        raise PicturesMissing("\n".join([headline, *reasons, advice]))
    raise BadInput("\n".join([headline, *reasons]))


def _read_archive(data: bytes, read_as: ReadAs, *, is_outermost: bool = True) -> Reading:
    with open_archive(data) as archive:
        if (sheets := books.read_zipped(data, archive)) is not None:
            return read_sheets(sheets, read_as)
        if reading := read_word(archive, read_as) or exports.read_package(archive):
            return reading
        if not (bundle := unpack(archive) if is_outermost else None):
            raise BadInput(archive_advice(archive.namelist()))
    require_size(bundle.name, len(bundle.document), LARGEST_QUIZ)
    if is_archive(bundle.document):
        reading = _read_archive(bundle.document, read_as, is_outermost=False)
    else:
        reading = _read_file(bundle.document, read_as)
    reading.supply(bundle.find)
    used = set(reading.pictures.values())
    if unused := [name for name, data in bundle.pictures.items() if data not in used]:
        listed = series(map(quote, unused[:_REASONS_SHOWN]))
        reading.warnings.append(f"No question uses {count(len(unused), 'picture')}: {listed}.")
    return reading


def _read_file(data: bytes, read_as: ReadAs) -> Reading:
    if (sheets := books.read_binary(data)) is not None:
        return read_sheets(sheets, read_as)
    refuse_other_files(data)
    text, doubt = encodings.read(data, read_as)
    text, codes = TERMINAL_CODE.subn("", text)
    if not (reading := exports.read_export(text)):
        refuse_other_text(text)
        reading = read_text(text, read_as)
    if codes:
        reading.warnings.append("The file's colour codes for a terminal were left out.")
    if doubt:
        reading.doubts.append(doubt)
    return reading


def typed_questions(text: str) -> tuple[list[Question], list[str]]:
    """The questions that a teacher typed into a form, and what was not used."""
    reading = read_quiz(text.encode())
    notes = [*(f"Skipped {skipped}" for skipped in reading.skipped), *reading.warnings]
    return [one for one in reading.questions if not one.illustrations], notes
