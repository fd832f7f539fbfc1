"""Questions whose options or answer have no label, and are known only by where they stand."""

import re

from msgspec.structs import replace

from escape.common.answers import word_key
from escape.content.quizzes.pictures import has_picture, without_pictures
from escape.content.quizzes.written.entries import WrittenEntry, WrittenKey
from escape.content.quizzes.written.keys import QUOTES
from escape.content.quizzes.written.labels import as_text, labelled
from escape.content.quizzes.written.lines import CODE, WrittenLine
from escape.content.quizzes.written.marks import WrittenOption, is_marked, option_of, singled_out
from escape.content.quizzes.written.sentences import (
    as_answer,
    asks,
    asks_to_match,
    ends_in_question,
    is_truth,
    named_after_colon,
    pair_in,
    parted_at,
    tells,
    usual_sign,
    with_its_answer,
)

_LIKE_CODE = re.compile(r"[;{}]$|\w\(.*\)|\w ?= ?\S|^(?:def|if|for|while|class)\b.*:$")
_FIELD = re.compile(r"\w[\w ]{0,25}: \S")
_MOST_BARE_OPTIONS = 20


class _BareQuestion:
    """The unlabelled lines of one question so far."""

    def __init__(self, *, is_numbered: bool) -> None:
        self.lines: list[WrittenLine] = []
        self._is_numbered = is_numbered
        self._has_asked = False
        self._has_more = False  # something follows what it asks
        self._has_key = False
        self._has_code = False

    def ends_before(self, line: WrittenLine, is_answered: bool) -> bool:
        if not self.lines or line.form == "code" or (self._has_code and is_answered):
            return False
        is_whole = bool(with_its_answer(line))
        is_asking = is_whole or asks(line.text)
        if self._is_numbered:
            return line.after_gap and (self._has_more or (tells(line.text) and not is_asking))
        if is_truth(self.lines[-1].text) and len(self.lines) > 1:
            return not is_truth(line.text) and not is_marked(as_text(line))
        if self._has_key and line.text.endswith(":"):
            return True
        if is_asking:
            # Where blank lines part the questions, two that touch are one.
            if is_answered and self.lines[0].after_gap and not (line.after_gap or self._has_more):
                return False
            return self._has_asked or self._has_key or (is_whole and line.after_gap)
        return line.after_gap and (self._has_key or (self._has_more and not is_answered))

    def add(self, line: WrittenLine, is_answered: bool) -> None:
        self.lines.append(line)
        if self._has_asked and not asks_to_match(self.lines[0].text[:200]):
            self._has_code |= line.form == "code" or bool(_LIKE_CODE.search(line.text[:200]))
        if line.form == "code":
            return
        is_whole, is_asking = bool(with_its_answer(line)), asks(line.text)
        if (is_whole and not is_answered) or self._stands_out(line, is_answered):
            self._has_key = True
        if (
            is_whole
            or self._has_key
            or (self._has_asked and not is_asking and not has_picture(line.text))
        ):
            self._has_more = True
        # `Solve these:` only leads up to the question.
        if is_whole or (is_asking and not line.text.endswith(":")) or asks_to_match(line.text):
            self._has_asked = True

    def _stands_out(self, line: WrittenLine, is_answered: bool) -> bool:
        if len(self.lines) < 2:
            return False
        is_in_list = self._has_asked or not (is_answered or line.after_gap or self._is_numbered)
        is_styled = is_in_list and bool(line.looks - self.lines[0].looks - {CODE})
        return is_styled or is_marked(as_text(line))


def split_questions(
    lines: list[WrittenLine], is_numbered: bool, is_answered: bool
) -> list[list[WrittenLine]]:
    """Unlabelled lines, cut where a question starts. `is_answered` if options or a key follow."""
    if is_numbered and is_answered:
        return [lines]
    if not (is_numbered or is_answered) and (blocks := _equal_blocks(lines)):
        return blocks
    questions = [_BareQuestion(is_numbered=is_numbered)]
    sign, was_parted = "" if is_numbered or is_answered else usual_sign(lines), False
    for line in lines:
        is_parted = bool(parted_at(sign, line.text))
        is_apart, was_parted = questions[-1].lines and (is_parted or was_parted), is_parted
        if is_apart or questions[-1].ends_before(line, is_answered):
            questions.append(_BareQuestion(is_numbered=False))
        questions[-1].add(line, is_answered)
    return [question.lines for question in questions]


def _equal_blocks(lines: list[WrittenLine]) -> list[list[WrittenLine]]:
    """Gapless lines that repeat one pattern: a long line, then shorter ones with one marked."""
    if any(line.after_gap or line.form for line in lines[1:]):
        return []
    marked = [at for at, line in enumerate(lines) if is_marked(as_text(line))]
    if len(marked) < 2 or len(lines) % len(marked) or len(lines) < 3 * len(marked):
        return []
    size = len(lines) // len(marked)
    blocks = [lines[start : start + size] for start in range(0, len(lines), size)]
    for number, (stem, *options) in enumerate(blocks):
        is_marked_once = marked[number] // size == number and marked[number] % size > 0
        texts = [option_of(as_text(line), []).text for line in options]
        if not is_marked_once or any(asks(text) or len(text) >= len(stem.text) for text in texts):
            return []
    return blocks


def find_pairs(entry: WrittenEntry) -> None:
    """Read `a -> b` lines under a question that starts with "Match"."""
    if entry.has_key or not asks_to_match(entry.text):
        return
    if entry.options:
        pairs = [pair_in(option.text) for option in entry.options]
        if all(pairs):
            entry.pairs, entry.options = [pair for pair in pairs if pair], []
        return
    while len(entry.stem) > 1 and (pair := pair_in(entry.stem[-1].text)):
        entry.pairs.append(pair)
        entry.stem.pop()
    entry.pairs.reverse()


def find_bare_options(entry: WrittenEntry) -> None:
    """Read the last lines of a question as its options, if a mark or its key picks one."""
    if entry.options or entry.pairs or len(entry.stem) < 3:
        return
    start = _end_of_question(entry.stem)
    lines = entry.stem[start:]
    if not 2 <= len(lines) <= _MOST_BARE_OPTIONS or any(one.form or one.cells for one in lines):
        return
    if sum(labelled(line).is_lettered for line in lines) > 1:
        return  # a list whose first option was not found
    if all(_FIELD.match(line.text) for line in entry.stem) and not entry.asks and not entry.keys:
        return  # the top of a paper, with its time, its marks and so on
    if len(lines[0].text.split()) > 6 and len(lines[1].margin) > len(lines[0].margin):
        return  # one long bullet, wrapped
    options = [option_of(as_text(line), []) for line in lines]
    if any(one.mark for one in options) or singled_out(options) or _is_named(entry, options):
        entry.stem, entry.options = entry.stem[:start], options


def _end_of_question(stem: list[WrittenLine]) -> int:
    asking = [at for at, line in enumerate(stem, 1) if asks(line.text) or line.text.endswith(":")]
    end = asking[-1] if asking else 1
    while end < len(stem) and (
        stem[end].form == "code" or not without_pictures(stem[end].text) or _is_direction(stem[end])
    ):
        end += 1
    return end


def _is_direction(line: WrittenLine) -> bool:
    return tells(line.text.lstrip("(")) and len(line.text.split()) > 1 and line.text[-1] in ".)"


def _is_named(entry: WrittenEntry, options: list[WrittenOption]) -> bool:
    texts = {word_key(option.text) for option in options}
    if any(word_key(key.text.removesuffix(".").strip(QUOTES)) in texts for key in entry.keys):
        return True
    has_letter = any(re.fullmatch(r"[A-Ea-e][.)]?", key.text) for key in entry.keys)
    return (
        has_letter
        and len(options) > 2
        and not any(_LIKE_CODE.search(one.text[:200]) for one in options)
    )


def find_signed_answers(entries: list[WrittenEntry]) -> None:
    """Among lines such as `Question?:Answer`, read one such as `Prompt:Answer` in the same way."""
    sign = usual_sign([entry.stem[-1] for entry in entries if entry.stem])
    for entry in entries:
        is_bare = len(entry.stem) == 1 and not (entry.has_key or entry.items or entry.stem[0].form)
        if is_bare and (parts := parted_at(sign, entry.stem[0].text)):
            entry.stem = [replace(entry.stem[0], text=parts[0])]
            entry.keys, entry.is_key_bare = [WrittenKey(parts[1])], True


def find_bare_answers(entries: list[WrittenEntry]) -> None:
    """Read what follows each question as its answer, if the file makes a habit of that."""
    waiting = [one for one in entries if not (one.has_key or one.fault or len(one.options) > 1)]
    found = [(entry, parts) for entry in waiting if (parts := _with_answer(entry))]
    # Only where the other lines end in their answers does a colon show that a command does too.
    commands = [(entry, parts) for entry in waiting if (parts := _with_named(entry))]
    on_one_line = sum(bool(with_its_answer(entry.stem[-1])) for entry, _ in found)
    if on_one_line >= max(2, len(commands)):
        found += commands
    if not found or 2 * len(found) < len(waiting):
        return
    is_rare = len(found) < 3 and 5 * len(found) < len(entries)
    is_last_word = (
        len(found) == 1 < len(waiting)
        and found[0][0].stem[-1].after_gap
        and len(found[0][0].stem) > 1
    )
    is_keyless = len(found) < sum(len(one.options) > 1 and not one.has_key for one in entries)
    if is_rare or is_last_word or is_keyless:
        return
    for entry, (stem, answer) in found:
        entry.stem, entry.keys, entry.is_key_bare = stem, [WrittenKey(answer)], True
        entry.items, entry.options = [], []


def _with_named(entry: WrittenEntry) -> tuple[list[WrittenLine], str] | None:
    if len(entry.stem) != 1 or entry.options or _with_answer(entry):
        return None
    parts = named_after_colon(entry.stem[0].text)
    return ([replace(entry.stem[0], text=parts[0])], parts[1]) if parts else None


def _with_answer(entry: WrittenEntry) -> tuple[list[WrittenLine], str] | None:
    if not entry.stem:
        return None
    *before, last = entry.stem
    if entry.options:
        answer = as_answer(entry.options[0].text)
        return (entry.stem, answer) if answer and entry.asks else None
    if parts := with_its_answer(last):
        return [*before, replace(last, text=parts[0])], parts[1]
    is_several = last.cells or "|" in last.text  # and so perhaps its options
    if not before or last.form or is_several or not (answer := as_answer(last.text)):
        return None
    question = next((line.text for line in reversed(before) if without_pictures(line.text)), "")
    if is_truth(answer):
        return None if is_truth(question) else (before, answer)
    # With no question mark, the next line may be the rest of the question.
    is_whole = ends_in_question(question) or "___" in question or question.endswith(".")
    is_wrapped = "___" in question and answer.endswith(".") and not question.endswith(".")
    return (before, answer) if asks(question) and is_whole and not is_wrapped else None
