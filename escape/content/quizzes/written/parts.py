"""Lettered lines that are not options, but parts with an answer each."""

import re

from msgspec.structs import replace

from escape.common.answers import word_key
from escape.content.quizzes.written.entries import WrittenEntry, WrittenKey
from escape.content.quizzes.written.sentences import ends_in_question, is_truth
from escape.content.quizzes.written.words import any_of

_LABEL = re.compile(r"(?:^|[,;]?\s++)\(?([A-Ha-h])[.)] ++")
_VERDICT = re.compile(rf"\b{any_of('right', 'wrong', 'yes_no')}|[✓✔✅❌✗✘]")
_LONGEST_ANSWER = 4  # words; any more may be a comment on an option


def parts_of(entry: WrittenEntry) -> list[WrittenEntry]:
    """A question for each part, if its key is such as `a) 4 b) 6`. Otherwise, only itself."""
    if not entry.is_lettered or entry.marked or entry.fault or len(entry.keys) != 1:
        return [entry]
    before, *found = _LABEL.split(entry.keys[0].text[:1000])
    names, answers = [name.lower() for name in found[::2]], found[1::2]
    if before or names != [option.name.lower() for option in entry.options]:
        return [entry]
    texts = {word_key(option.text) for option in entry.options}
    are_answers = all(
        len(one.split()) <= _LONGEST_ANSWER
        and word_key(one) not in texts
        and not _VERDICT.search(one)
        for one in answers
    )
    if not are_answers or (ends_in_question(entry.text) and not all(map(is_truth, answers))):
        return [entry]
    return [
        replace(
            entry,
            start=item.first.line.number,
            stem=[*entry.stem, *option.lines],
            items=[],
            options=[],
            keys=[WrittenKey(answer)],
        )
        for item, option, answer in zip(entry.items, entry.options, answers, strict=True)
    ]
