"""From a file's lines to its questions, each with whatever key the file gives it."""

from msgspec import Struct

from escape.content.quizzes.model import require_few_questions
from escape.content.quizzes.written.bare import (
    find_bare_answers,
    find_bare_options,
    find_pairs,
    find_signed_answers,
)
from escape.content.quizzes.written.context import QuizSurroundings
from escape.content.quizzes.written.entries import WrittenEntry, WrittenKey
from escape.content.quizzes.written.habits import accept_starred, mark_by_habit, mark_ticked
from escape.content.quizzes.written.key_lists import read_list, starts_list
from escape.content.quizzes.written.labels import Labelled
from escape.content.quizzes.written.lines import WrittenLine
from escape.content.quizzes.written.lining_up import give_keys, refuse_unnumbered_list, sections_of
from escape.content.quizzes.written.matching import find_list_below, find_side_by_side
from escape.content.quizzes.written.outline import QuizOutline
from escape.content.quizzes.written.parts import parts_of
from escape.content.quizzes.written.patterns import POINTED, find_options_by_sign
from escape.content.quizzes.written.roles import roles_of
from escape.content.quizzes.written.strays import find_named_options, find_stated_key, rejoin_keys

_MOST_ASKING_LINES = 4  # to a question, on average
_MOST_OPTIONS = 100  # far past what can be played, and few enough to compare with each key


class Gathered(Struct):
    """A file's questions, and what else was in it."""

    entries: list[WrittenEntry] = []
    unused: list[WrittenLine] = []
    titles: list[WrittenLine] = []
    remarks: list[str] = []


def gather(lines: list[WrittenLine]) -> Gathered:
    """The questions among some lines. Raises `BadInput` if there are too many."""
    # Most files that are past the limit show it before any line has been labelled.
    asking = [line.text for line in lines if "?" in line.text[-100:]]
    numbered = sum(text[:1].isdigit() for text in asking) // 2  # a list of keys may repeat each
    require_few_questions(max(numbered, len(asking) // _MOST_ASKING_LINES))
    pieces, found, around = roles_of(lines), Gathered(), QuizSurroundings()
    if any(piece.style == POINTED for piece in pieces):
        found.remarks.append("The line with an arrow under a question was taken as its answer.")
    start = 0
    while start < len(pieces):
        end = next(
            (at for at in range(start + 1, len(pieces)) if starts_list(pieces, at)), len(pieces)
        )
        entries = _questions(pieces[start:end], around, found)
        start = end
        if entries and end < len(pieces):
            sections = sections_of(entries)
            groups, start, unused = read_list(pieces, end, len(sections))
            found.unused += unused
            found.remarks += filter(None, [give_keys(sections, groups)])
        found.entries += entries
        require_few_questions(len(found.entries))
    refuse_unnumbered_list(found.entries)
    found.entries = [part for entry in found.entries for part in parts_of(entry)]
    find_side_by_side(found.entries)
    found.unused += find_list_below(found.entries)
    for entry in found.entries:
        find_options_by_sign(entry)
        find_bare_options(entry)  # again, for keys that came from a list
    found.remarks += mark_by_habit(found.entries)
    accept_starred(found.entries)
    find_bare_answers(found.entries)
    _drop_blank_copies(found)
    _keep_stray_numbers(found.entries)
    found.unused = sorted([*found.unused, *around.unused], key=lambda line: line.number)
    found.titles = around.titles
    return found


def _questions(
    pieces: list[Labelled], around: QuizSurroundings, found: Gathered
) -> list[WrittenEntry]:
    outline = QuizOutline()
    outline.read(pieces)
    found.unused += outline.unused
    for entry in outline.entries:
        if len(entry.items) > _MOST_OPTIONS:
            entry.fault = f"It has over {_MOST_OPTIONS} options."
            del entry.items[_MOST_OPTIONS:]
        if any(item.first.line.is_beside for item in entry.items):
            entry.items.sort(key=lambda item: item.first.place or 0)  # columns are read across
        if entry.label and entry.label.key:
            entry.keys.append(WrittenKey(entry.label.key.strip()))
        entry.options = entry.listed_options()
        mark_ticked(entry)
        find_pairs(entry)
        find_named_options(entry)
        find_stated_key(entry)
        find_bare_options(entry)
        mark_ticked(entry)
    find_signed_answers(outline.entries)
    return around.questions_among(rejoin_keys(outline.entries, found.unused))


def _drop_blank_copies(found: Gathered) -> None:
    """A test is often followed by itself again, with the answers marked."""
    keyed = {_wording(entry) for entry in found.entries if entry.has_key}
    kept = [entry for entry in found.entries if entry.has_key or _wording(entry) not in keyed]
    if len(kept) < len(found.entries):
        found.remarks.append("Questions that are there with and without a key were read once.")
        found.entries = kept


def _wording(entry: WrittenEntry) -> tuple[str, ...]:
    return (entry.text, *(option.text for option in entry.options))


def _keep_stray_numbers(entries: list[WrittenEntry]) -> None:
    """Among questions with no numbers, `1. FC Köln` is a name."""
    labelled = [entry for entry in entries if entry.label]
    if len(labelled) == 1 and len(entries) > 2:
        (entry,) = labelled
        if entry.label and entry.label.style[:1] == "1" and entry.label.body.text:
            entry.stem[0] = entry.label.line
