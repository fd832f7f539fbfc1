"""How many of the unlabelled lines under a question still belong to it."""

import re

from escape.content.quizzes.pictures import without_pictures
from escape.content.quizzes.written.entries import WrittenEntry
from escape.content.quizzes.written.lines import BOLD, WrittenLine
from escape.content.quizzes.written.sentences import asks, ends_in_question, tells, with_its_answer

_LONGEST_ANSWER = 50  # lines, which is far past what can be typed


def running_on(entry: WrittenEntry, lines: list[WrittenLine], *, is_between: bool = False) -> int:
    """How many lines carry on the last option. `is_between` if another option follows them."""
    first, last = entry.items[0], entry.items[-1]
    # Code or a picture under the last option is its own only if the first had some too.
    may_have_more = is_between or bool(first.more) or not last.first.body.text
    for index, line in enumerate(lines):
        if line.form == "code" or not without_pictures(line.text):
            goes_on = may_have_more
        elif ends_in_question(line.text) or with_its_answer(line):
            goes_on = False
        elif line.after_gap:
            goes_on = is_between and len(line.margin) > len(last.first.line.margin)
        else:
            is_indented = len(line.margin) > len(last.first.line.margin)
            is_indented &= may_have_more or not line.text.endswith(":")  # as `Working:` does
            is_first = not last.first.body.text and not last.more and not index
            is_wrapped = line.text[0].islower() or (is_between and entry.label is not None)
            goes_on = is_indented or is_first or (is_wrapped and not asks(line.text))
        if not goes_on:
            return index
    return len(lines)


def explaining(entry: WrittenEntry, lines: list[WrittenLine], label: str, is_answered: bool) -> int:
    """How many lines carry on a note, or explain a key. `is_answered` if the last is a question."""
    is_note = label in ("explanation", "hint")
    gap = next((index for index, line in enumerate(lines) if line.after_gap), None)
    if not entry.label and not is_note:
        # Where blank lines part the questions, what touches a key is about it.
        is_parted = entry.start == 1 or any(line.after_gap for line in entry.stem[:1])
        is_remark = not any(asks(line.text) or with_its_answer(line) for line in lines[:gap])
        is_aiken = entry.items and not entry.items[0].first.bullet  # which has no remarks
        return (gap or 0) if is_parted and is_remark and not is_aiken else 0
    if is_answered:
        return gap or 0
    for index, line in enumerate(lines):
        if line.form == "code":
            continue
        if ends_in_question(line.text) or with_its_answer(line):
            return index
        is_title = BOLD in line.looks and not line.text.endswith(":")
        is_new = tells(line.text) or asks(line.text) or is_title
        if line.after_gap and (
            is_new or not (is_note and entry.label) or _is_last_title(lines, index)
        ):
            return index
        if not is_note and is_new:
            return index
    return len(lines)


def _is_last_title(lines: list[WrittenLine], index: int) -> bool:
    text = lines[index].text
    return index == len(lines) - 1 and len(text.split()) < 6 and text[-1].isalnum()


def answering(key: str, lines: list[WrittenLine]) -> int:
    """How many lines carry on an answer to type: the rest of its sentence, or of its working."""
    lines = lines[:_LONGEST_ANSWER]
    for index, line in enumerate(lines):
        is_wrapped = len(key.split()) > 3 and key[-1] not in ".!?" and line.text[0].islower()
        is_working = "=" in key and "=" in line.text
        is_other = asks(line.text) or with_its_answer(line) or re.match(r"\w++: ", line.text)
        if line.after_gap or line.form or is_other or not (is_wrapped or is_working):
            return index
        key = line.text
    return len(lines)
