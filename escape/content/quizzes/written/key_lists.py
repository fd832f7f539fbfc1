"""Lists and tables of answers that stand after the questions."""

import re

from escape.content.quizzes.written.key_tables import is_key_table, table_keys
from escape.content.quizzes.written.labels import Labelled, labelled
from escape.content.quizzes.written.lines import LONGEST_LINE, WrittenLine
from escape.content.quizzes.written.listed_keys import KeyGroup, ListedKey, keys_on
from escape.content.quizzes.written.sentences import asks, truth_or_letters
from escape.content.quizzes.written.titles import is_section_title
from escape.content.quizzes.written.words import any_of

_TITLE = re.compile(
    rf"\W*+(?:[\w'’]++\W++){{0,4}}?{any_of('key_list')}(?:\W*+$|\s*+[-–—:(&].{{0,60}}$"
    rf"|(?: {any_of('and', 'with')}\b.{{0,40}})$)"
)
_TITLE_AND_KEYS = re.compile(rf"\W*+{any_of('key_list')}\s*+[:–—-]?\s*+(?=Q?1\s?[-–.):=]?\s?\w)")
_LETTER_FIRST = re.compile(r"\(?[A-Ea-e](?:\) | [-–—] )|[a-e]\. ")
_NEAR = 8  # lines


def starts_list(pieces: list[Labelled], index: int) -> bool:
    """Whether a list of answers starts here, with a title or plainly enough without one."""
    piece = pieces[index]
    text = piece.line.text
    if piece.role == "code" or len(text) > LONGEST_LINE:
        return False
    if piece.line.cells:
        is_first = not pieces[index - 1].line.cells or piece.line.after_gap
        return is_first and is_key_table([one.line.cells for one in _table_at(pieces, index)])
    if title := _TITLE_AND_KEYS.match(text):
        return len(keys_on(text[title.end() :])) > 1 and not _is_own_key(pieces, index)
    if _is_title(piece) and _has_keys_below(pieces, index):
        return True
    return _is_untitled_list(pieces, index)


def _is_untitled_list(pieces: list[Labelled], index: int) -> bool:
    """Whether the numbers start again here, each with only a letter or an answer's label."""
    first = keys_on(pieces[index].line.text) if pieces[index].role != "option" else []
    if not first or first[0].number != 1 or not _is_plain_key(first[0].text):
        return False
    keys: list[ListedKey] = []
    for piece in pieces[index : index + _NEAR]:
        if piece.is_lettered and not piece.line.is_beside and len(keys) < 2:
            return False
        keys += keys_on(piece.line.text)
    is_list = len(keys) > 1 and keys[1].number > 1 and _is_plain_key(keys[1].text)
    return is_list and _last_number(pieces, index) != 1 and not _is_own_key(pieces, index)


def _is_plain_key(text: str) -> bool:
    """Whether it is such as `B`, `b) elm`, `B - it is tall` or `Answer: elm`."""
    piece = labelled(WrittenLine(0, text))
    if piece.role == "answer" and not piece.is_doubtful:
        return bool(piece.body.text)
    return truth_or_letters(text) or (bool(_LETTER_FIRST.match(text)) and not asks(text))


def _last_number(pieces: list[Labelled], index: int) -> int | None:
    """The number of the question above a line."""
    above = reversed(pieces[max(index - 50, 0) : index])
    return next((one.place for one in above if one.role == "question"), None)


def _is_title(piece: Labelled) -> bool:
    is_labelled = piece.role in ("option", "question") and piece.line.form != "heading"
    return (
        not is_labelled
        and len(piece.line.text) < 120
        and bool(_TITLE.match(piece.line.text))
        and not (piece.role == "answer" and truth_or_letters(piece.body.text))
        and not piece.line.text.endswith(("?", "."))
    )


def _is_own_key(pieces: list[Labelled], index: int) -> bool:
    """Whether `Answers: 1-B, 2-A` is under a question with numbered items of its own."""
    for before in reversed(pieces[max(index - 50, 0) : index]):
        if before.role == "question":
            return False
        if before.role == "option" and before.name.isdigit():
            return True
    return False


def _has_keys_below(pieces: list[Labelled], index: int) -> bool:
    before = pieces[index - 1]
    for at in range(index + 1, min(index + 4, len(pieces))):
        piece = pieces[at]
        if piece.line.cells:
            return is_key_table([one.line.cells for one in _table_at(pieces, at)], is_titled=True)
        if is_section_title(piece):
            continue
        if keys := keys_on(piece.line.text):
            if _is_question(pieces, at):  # the questions over again, each with its own key
                return False
            # The numbered options of the one question above.
            is_label = pieces[index].role == "answer" and pieces[index].line.form != "heading"
            is_alone = not any(
                one.role == "question" for one in pieces[max(index - 3, 0) : index - 1]
            )
            is_under = before.role in ("question", "text") and asks(before.body.text)
            ends_in_key = any(one.role == "answer" and one.body.text for one in pieces[at : at + 8])
            if (
                is_label
                and is_under
                and (ends_in_key or (is_alone and not pieces[index].line.after_gap))
            ):
                return False
            goes_back = keys[0].number <= (_last_number(pieces, index) or keys[0].number)
            return keys[0].number == 1 or (at == index + 1 and goes_back)
        if piece.role in ("option", "answer") or truth_or_letters(piece.line.text):
            return False
    return False


def _table_at(pieces: list[Labelled], start: int) -> list[Labelled]:
    end = start + 1
    while end < len(pieces) and pieces[end].line.cells and not pieces[end].line.after_gap:
        end += 1
    return pieces[start:end]


def read_list(
    pieces: list[Labelled], start: int, sections: int
) -> tuple[list[KeyGroup], int, list[WrittenLine]]:
    """The answers to so many runs of questions, where they end, and the lines passed over."""
    groups: list[KeyGroup] = []
    seen: set[int] = set()
    unused: list[WrittenLine] = []
    waiting: list[Labelled] = []
    index = end = start
    depth, is_headed = 0, False
    while index < len(pieces):
        piece = pieces[index]
        if piece.role == "aside" and not waiting:
            unused.append(piece.line)
            index = end = index + 1
            continue
        keys, size = _keys_at(pieces, index, is_first=index == start)
        if groups and piece.depth > depth + 1:
            keys = []  # a step in an explanation
        if groups and piece.line.form == "heading" and not is_headed:
            keys = []  # the number of the next section
        is_full = keys and keys[0].number in seen and len(groups) >= sections
        if keys and groups and (is_full or _is_question(pieces, index)):
            break
        if not keys:
            if index > start:
                waiting += pieces[index : index + size]
            index += size
            continue
        left = _give_lines(groups, waiting)
        unused += [one.line for one in left if one.role != "heading" and not is_section_title(one)]
        for key in keys:
            if not groups or key.number in seen:
                groups.append(KeyGroup(left[-1].line.text if left else ""))
                seen = set()
            groups[-1].keys.append(key)
            seen.add(key.number)
        waiting, depth, is_headed = [], piece.depth, piece.line.form == "heading"
        index = end = index + size
    taken = len(waiting) - len(_give_lines(groups, waiting))
    return groups, max(end + taken, start + 1), unused


def _keys_at(pieces: list[Labelled], index: int, *, is_first: bool) -> tuple[list[ListedKey], int]:
    piece = pieces[index]
    if piece.line.cells:
        table = _table_at(pieces, index)
        keys = table_keys([one.line.cells for one in table])
        return keys, len(table)
    text, size = piece.line.text, 1
    # A line of several answers may have been taken for options, and cut up.
    while (
        index + size < len(pieces)
        and pieces[index + size].line.is_beside
        and pieces[index + size].role == "option"
    ):
        text, size = f"{text} {pieces[index + size].line.text}", size + 1
    title = _TITLE_AND_KEYS.match(text) if is_first else None
    if is_section_title(piece) or (piece.role == "code" and not piece.line.text[:1].isdigit()):
        return [], 1
    keys = keys_on(text[title.end() :] if title else text)
    return keys, size if keys else 1


def _is_question(pieces: list[Labelled], index: int) -> bool:
    return [
        one.place
        for one in pieces[index + 1 : index + 3]
        if one.is_lettered and not one.line.is_beside
    ] == [1, 2]


def _give_lines(groups: list[KeyGroup], lines: list[Labelled]) -> list[Labelled]:
    """Give the last answer the lines that go with it, and return the others."""
    if not groups:
        return lines
    key = groups[-1].keys[-1]
    for index, piece in enumerate(lines):
        is_labelled = piece.role in ("answer", "solution", "explanation")
        is_awaited = (not key.more and (not key.text or key.text.endswith("?"))) or (
            key.more and not key.more[-1].body.text
        )
        if (
            piece.role == "heading"
            or is_section_title(piece)
            or (piece.line.after_gap and not (is_labelled or is_awaited or piece.depth))
        ):
            return lines[index:]
        key.more.append(piece)
    return []
