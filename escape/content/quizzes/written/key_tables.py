"""Tables of answers, whether their numbers run down or across."""

import re
from collections.abc import Sequence

from escape.content.quizzes.written.listed_keys import ListedKey, keys_on
from escape.content.quizzes.written.sentences import asks, truth_or_letters
from escape.content.quizzes.written.words import any_of

_NUMBER_CELL = re.compile(rf"(?:{any_of('question')}\.? ?)?([0-9]{{1,4}})[.)]?")
_KEY_HEADER = re.compile(any_of("answer", "solution", "key_list"))
_NOTE_HEADER = re.compile(any_of("explanation"))
_RUBRIC = re.compile(rf"\b{any_of('rubric')}")


def is_key_table(rows: Sequence[Sequence[str]], *, is_titled: bool = False) -> bool:
    """Whether a table holds nothing but questions' numbers and their answers."""
    if not (keys := table_keys(rows)):
        return False
    is_headed = any(map(_KEY_HEADER.fullmatch, [*rows[0], *(row[0] for row in rows[:2])]))
    has_questions = any(asks(cell) for row in rows[1:3] for cell in row[:2])
    are_letters = len(keys) > 1 and all(truth_or_letters(key.text) for key in keys)
    return is_titled or ((is_headed or are_letters) and not has_questions and _is_narrow(rows))


def _is_narrow(rows: Sequence[Sequence[str]]) -> bool:
    """Whether no column stands between the numbers and the answers, as the questions might."""
    return not any(map(_KEY_HEADER.fullmatch, rows[0][2:])) or bool(
        _KEY_HEADER.fullmatch(rows[0][1])
    )


def table_keys(rows: Sequence[Sequence[str]]) -> list[ListedKey]:
    """The numbered answers in a table."""
    numbers = [[_NUMBER_CELL.fullmatch(cell) for cell in row] for row in rows]
    keys = []
    across = [int(number[1]) for number in numbers[0] if number]
    if (
        len(across) > 2 - (len(rows) == 2)
        and across == [*range(across[0], across[0] + len(across))]
        and all(numbers[0][1 : len(across)])
    ):
        for above, row in zip(numbers[::2], rows[1::2], strict=False):
            keys += [ListedKey(int(n[1]), cell) for n, cell in zip(above, row, strict=False) if n]
        return keys
    header = rows[0] if not numbers[0][0] else ()
    answers = [at for at, cell in enumerate(header) if at and _KEY_HEADER.match(cell)]
    note = next((at for at, cell in enumerate(header) if _NOTE_HEADER.match(cell)), None)
    for row, found in zip(rows, numbers, strict=True):
        if len(answers) == 1 and found[0] and answers[0] < len(row):
            said = row[note] if note is not None and note < len(row) else ""
            keys.append(ListedKey(int(found[0][1]), row[answers[0]], note=said))
        elif len(answers) != 1:
            pairs = zip(found[::2], row[1::2], strict=False)
            keys += [ListedKey(int(number[1]), cell) for number, cell in pairs if number]
    if not keys:
        keys = [
            key
            for row in rows
            for cell in row
            for key in keys_on(cell)
            if truth_or_letters(key.text)
        ]
    for key in keys:
        key.is_rubric = not answers and any(map(_RUBRIC.search, header))
    is_in_columns = len({key.number for key in keys}) == len(keys)
    return sorted(keys, key=lambda key: key.number) if is_in_columns else keys
