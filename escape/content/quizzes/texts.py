"""Telling apart the formats that are plain text: tables, GIFT, Aiken and typed questions."""

import re
from contextlib import suppress

from escape.common.errors import BadInput
from escape.content.quizzes.aiken import looks_like_aiken, read_aiken, without_quoted_cells
from escape.content.quizzes.gift.read import looks_like_gift, read_gift
from escape.content.quizzes.model import NONE_FOUND, ReadAs, Reading
from escape.content.quizzes.sampling import SAMPLE_CHARACTERS
from escape.content.quizzes.sheets.cells import Sheet
from escape.content.quizzes.sheets.cloze import cloze_notes
from escape.content.quizzes.sheets.line_records import line_records
from escape.content.quizzes.sheets.read import (
    any_table,
    headed_table,
    header_advice,
    keyed_table,
    pair_table,
    read_sheets,
    separated_cards,
    wide_table,
)

# Braces alone prove nothing, since a flashcard may show a set or some code.
_MOODLE_LINE = re.compile(
    r"^\s*(::|//|\$CATEGORY|[=~]\S|[A-Z][.)]\s|(?i:answer)\s*:\s*[A-Za-z]\s*$)"
    r"|\{\s*([=~]|#\s*[-=0-9]|(T|F|TRUE|FALSE)\s*[#}]|$)"
)
# A tab after a label, and a comma in `1,000` after a question, do not part cells.
_LABEL_AND_TAB = re.compile(r"^\s*+(?:\(?\w{1,3}[.):]|\w+:|[-*•])\t")
_BETWEEN_CELLS = re.compile(
    r"\S *+\t\s*+\S|[,;](?![\s0-9])(?!$)|[?=][,;]|[^0-9][,;][0-9]|^[^?]*[,;][0-9]"
)
_ASKING_LINE = re.compile(r"\? *+$", re.MULTILINE)
_OPTION_LINE = re.compile(
    r"^[ \t]*+(?:(?:[-*] \[[ xX]\]|(?:[-*•] +)?\**\(?[Bb][.):]\**)[ \t]|<details|Answer: \w++$"
    r"|\| *+\**[Bb][.)]?\** *+\|[^|\n]++\|$|(?:\| *+)?[0-9]++[.)][^|\t\n]++[|\t] *+[Bb][.)] )",
    re.MULTILINE,
)


def read_text(text: str, read_as: ReadAs) -> Reading:
    """The questions in some text."""
    if not text.strip():
        raise BadInput("The file is empty.")
    if read_as.columns and (table := any_table(text)):
        return read_sheets([table], read_as)
    if table := headed_table(text):
        return _table_or_typed(text, table, read_as)
    if table := cloze_notes(text):
        return read_sheets([table], read_as)
    if _is_mostly_cells(text) and (table := pair_table(text)):
        return _table_unless_refused(text, table, read_as)
    if looks_like_aiken(text):
        return read_aiken(text)
    if looks_like_gift(_without_code(text)):
        gift = read_gift(text)
        return _typed_instead(text, len(gift.questions)) or gift
    if table := wide_table(text):
        return read_sheets([table], read_as)
    return _typed_or_table(text, read_as)


def _table_or_typed(text: str, table: Sheet, read_as: ReadAs) -> Reading:
    rows = sum(len(row.filled) > 1 for row in table.rows)
    return _typed_instead(text, rows - 1) or _table_unless_refused(text, table, read_as)


def _table_unless_refused(text: str, table: Sheet, read_as: ReadAs) -> Reading:
    try:
        return read_sheets([table], read_as)
    except BadInput:
        # The table may hold only one question's options, or a matching exercise.
        typed = _typed_instead(text, 0)
        if typed and any(question.options for question in typed.questions):
            return typed
        raise


def _without_code(text: str) -> str:
    """Text without Markdown's blocks of code, whose braces are not GIFT's."""
    return "".join(text.split("```")[::2])


def _is_mostly_cells(text: str) -> bool:
    sample = text.lstrip()[:SAMPLE_CHARACTERS]
    lines = [line for line in sample.split("\n") if line.strip()]
    if 2 * sum(bool(_MOODLE_LINE.search(line)) for line in lines) >= len(lines):
        return False
    rows = [_LABEL_AND_TAB.sub("", row) for row in without_quoted_cells(sample).split("\n") if row]
    return 2 * sum(bool(_BETWEEN_CELLS.search(row)) for row in rows) >= len(rows)


def _typed_instead(text: str, rivals: int) -> Reading | None:
    """Typed questions may have a table of answers, or code with braces just where GIFT has them."""
    if 2 * len(_OPTION_LINE.findall(without_quoted_cells(text))) < max(rivals, 1):
        return None
    from escape.content.quizzes.written.read import read_typed  # slow to load

    with suppress(BadInput):
        typed = read_typed(text)
        if typed and 2 * (len(typed.questions) + len(typed.skipped)) > rivals:
            return typed
    return None


def _cards_instead(text: str, typed: Reading) -> Sheet | None:
    """A deck in which some fronts are questions is still a deck, and its other cards count."""
    if any(question.options for question in typed.questions):
        return None
    cards = separated_cards(text)
    fronts = {row[0].text for row in cards.rows} if cards else set()
    agreed = sum(question.text.rpartition("\n")[2] in fronts for question in typed.questions)
    return cards if 2 * agreed > len(typed.questions) else None


def _typed_or_table(text: str, read_as: ReadAs) -> Reading:
    from escape.content.quizzes.written.read import NoKeys, read_typed  # slow to load

    no_keys, records = None, line_records(text)
    try:
        typed = read_typed(text)
    except NoKeys as refusal:
        if refusal.has_options and not records:
            if table := keyed_table(text):
                return read_sheets([table], read_as)
            raise
        typed, no_keys = None, refusal
    chosen = sum(bool(question.options) for question in typed.questions) if typed else 0
    if records and 2 * chosen < len(records.rows):
        return read_sheets([records], read_as)
    if typed and typed.questions:
        cards = _cards_instead(text, typed)
        return read_sheets([cards], read_as) if cards else typed
    if table := pair_table(text) or (None if typed else separated_cards(text)):
        return read_sheets([table], read_as)
    if typed:
        return typed
    if table := any_table(text):
        return read_sheets([table], read_as)
    if not no_keys and (asking := len(_ASKING_LINE.findall(text))) > 1:
        no_keys = NoKeys(asking, has_options=False)
    raise no_keys or BadInput(
        f"{NONE_FOUND}: this is not a quiz in a known format. Type each question with "
        f"its options and a line such as “Answer: B”, or use a sheet. {header_advice(text)}"
    )
