"""The layout that a table's cells show by themselves, and whether they leave any doubt."""

from msgspec.structs import replace

from escape.content.quizzes.sheets.evidence import (
    ASKS,
    NUMBERING,
    ColumnEvidence,
    nearly_all,
    numbered,
)
from escape.content.quizzes.sheets.layout import ColumnLayout
from escape.content.quizzes.sheets.lists import CellLists
from escape.content.quizzes.sheets.marked import unstarred
from escape.content.quizzes.sheets.pairs import is_glossary
from escape.content.quizzes.sheets.words import flag_of, truth_of

_NUMBERS_AS_KEYS = (
    "The key's numbers were read as positions, because they span the options and vary as keys "
    "do. Check that they are not levels or points."
)
_ENOUGH_ROWS = 4  # for a pattern in them not to be chance
_MANY_ROWS = 12  # among which every option should have been the right one
_COLUMNS_TRIED = 12
_USUAL_OPTIONS = 4
_NEARLY_UNIQUE = 0.75

Verdict = tuple[ColumnLayout, bool]


def layout_shown(cells: ColumnEvidence) -> Verdict:
    """A layout, and whether the cells settle it."""
    layout, is_sure = _as_quiz(cells)
    asking = sum(bool(ASKS.search(text)) for text in cells.texts(layout.question))
    if is_sure or asking * 2 >= len(cells.rows):
        return layout, is_sure
    return _as_cards(cells, layout) or (layout, False)


def _as_quiz(cells: ColumnEvidence) -> Verdict:
    question = cells.question_among(cells.filled)
    if question is None:
        return ColumnLayout(None, None), False
    others = [
        c
        for c in cells.filled
        if c != question and not (cells.counts_rows(c) or cells.is_timestamps(c))
    ]
    after = [column for column in others if column > question]
    has_sentences = nearly_all([" " in x or ASKS.search(x) for x in cells.texts(question)])
    asks = nearly_all([*map(ASKS.search, cells.texts(question))])
    is_enough = len(cells.rows) >= _ENOUGH_ROWS and has_sentences
    if flagged := _by_flags(cells, question, after):
        return flagged, is_enough
    for key in others[:_COLUMNS_TRIED]:
        among = [column for column in after if column != key]
        homes = cells.homes(key, among)
        if len(homes) > 1 and not (homes[0] < key < homes[-1] or _is_chance(cells, key, homes)):
            options = numbered(cells.widened(homes, among, key))
            # A key that repeats a different option each time is no chance, even in two rows.
            return ColumnLayout(question, key, key_form="text", options=options), has_sentences
        if listed := [c for c in among[:_COLUMNS_TRIED] if cells.lists_options(c, key)]:
            return ColumnLayout(question, key, listed=listed[0]), is_enough or (
                asks and len(cells.rows) > 2
            )
    if lettered := _by_letters(cells, question, others):
        layout, is_sure = lettered
        # Terms will do for questions, but not over numbers: that is a register with grades.
        are_words = not any(map(cells.is_numbers, layout.options.values()))
        is_quiz = is_enough or (asks and len(cells.rows) > 2)
        return layout, is_sure and (is_quiz or (are_words and len(cells.rows) >= _MANY_ROWS))
    layout, is_sure = (
        _by_stars(cells, question, after)
        or _by_positions(cells, question, others)
        or _without_labels(cells, question, others)
    )
    return layout, is_sure and (is_enough or layout.topic is not None)


def _as_cards(cells: ColumnEvidence, likely: ColumnLayout) -> Verdict | None:
    """Where nothing asks, the only two columns of varied words are likeliest a front and a back."""
    worded = [c for c in cells.filled if not cells.is_timestamps(c) and _are_words(cells.texts(c))]
    varied = [column for column in worded if cells.variety(column) > _NEARLY_UNIQUE]
    are_alike = len({column in worded for column in likely.options.values()}) == 1
    if len(varied) != 2 or likely.listed is not None:
        return None
    front, back = varied
    if are_alike and back >= min(likely.options.values()):
        return None
    rest = [column for column in cells.filled if column not in varied]
    # A few words that recur could be the keys, but one word throughout could not.
    tags = cells.texts(back + 1) if rest == [back + 1] else []
    is_tagged = len(set(tags)) == 1 and _is_topic(tags) and len(cells.distinct) > 2
    are_names = nearly_all([text[-1].isdigit() for text in cells.texts(front)])  # such as "q_12"
    is_sure = is_tagged and not are_names and _are_cards(cells, front, back)
    return ColumnLayout(front, back, topic=back + 1 if is_tagged else None), is_sure


def _are_words(texts: list[str]) -> bool:
    return nearly_all([any(map(str.isalpha, x)) and not NUMBERING.fullmatch(x) for x in texts])


def _is_chance(cells: ColumnEvidence, key: int, homes: list[int]) -> bool:
    """Whether a small number or a flag only meets its like, in columns that are no options."""
    if all(flag_of(text) is not None for text in cells.texts(key)):  # unless of "Yes" and "No"
        return len({(*cells.texts(c),) for c in homes if len(set(cells.texts(c))) == 1}) != 2
    between = [column for column in cells.filled if homes[0] <= column <= homes[-1]]
    is_small = 0 < cells.last_label(key, "position") <= 9
    has_constant = any(len(set(cells.texts(column))) == 1 for column in (key, *homes))
    return is_small and (has_constant or len({*map(cells.is_numbers, between)}) > 1)


def _options_beside(
    cells: ColumnEvidence, question: int, key: int, others: list[int], last: int
) -> list[int]:
    """The columns that a key may name, less any topic or note beyond the last that it does name."""
    columns = [column for column in others if question < column < key]
    if len(columns) < 2:
        columns = [column for column in others if column > max(question, key)]
    least = max(last, 2)
    while len(columns) > least and cells.variety(columns[0]) * 2 <= cells.variety(columns[1]):
        del columns[0]
    while len(columns) > least and not cells.looks_like(columns[-1], columns[0]):
        del columns[-1]
    return columns


def _by_letters(cells: ColumnEvidence, question: int, others: list[int]) -> Verdict | None:
    for key in others:
        last = cells.without_echoes(key).last_label(key, "letter")
        if last and last <= len(columns := _options_beside(cells, question, key, others, last)) > 1:
            are_options = last == len(columns) or _last_awaits_turn(cells, columns, last)
            varies = len(set(cells.texts(key))) > 1  # one letter throughout may be a level
            is_cut = any(
                columns[-1] + 1 in row.spaced - {key} and key not in row.spaced
                for row in cells.rows
            )
            is_sure = are_options and varies and not (is_cut and key > question + 1)
            return ColumnLayout(question, key, options=numbered(columns)), is_sure
    return None


def _last_awaits_turn(cells: ColumnEvidence, columns: list[int], last: int) -> bool:
    """Whether a column more than the keys name is an option too, and not a topic or a note."""
    is_one_more = last == len(columns) - 1 and last > 2 and len(cells.rows) < _MANY_ROWS
    if not (is_one_more or (len(columns) == _USUAL_OPTIONS and last > 1)):
        return False
    middle = columns[1:-1]
    least = 0.9 * min(map(cells.variety, middle))
    return all(
        cells.variety(end) >= least and all(cells.looks_like(end, model) for model in middle)
        for end in (columns[0], columns[-1])
    )


def _by_stars(cells: ColumnEvidence, question: int, after: list[int]) -> Verdict | None:
    stars = [[c for c in after if unstarred(row[c].text) != row[c].text] for row in cells.rows]
    homes = sorted({column for columns in stars for column in columns})
    if len(homes) < 2 or not nearly_all([len(columns) == 1 for columns in stars]):
        return None
    return ColumnLayout(question, None, options=numbered(cells.widened(homes, after))), True


def _by_flags(cells: ColumnEvidence, question: int, after: list[int]) -> ColumnLayout | None:
    """Options with a yes or a no for each, beside it or after them all."""
    half = len(after) // 2
    for options, flags in ((after[::2], after[1::2]), (after[:half], after[half:])):
        if len(options) == len(flags) > 1 and cells.are_flags(flags):
            return ColumnLayout(question, None, options=numbered(options), flags=numbered(flags))
    return None


def _by_positions(cells: ColumnEvidence, question: int, others: list[int]) -> Verdict | None:
    """Small numbers could as well be levels or points, unless just one column varies as keys do."""
    found = []
    for key in sorted(others[:_COLUMNS_TRIED], key=lambda column: column < question):
        if not (last := cells.last_label(key, "position")) or len(set(cells.texts(key))) < 2:
            continue
        layout = ColumnLayout(question, key, key_form="position")
        lengths = {c: CellLists.survey(cells.texts(c)) for c in others if question < c != key}
        lists = [c for c, x in lengths.items() if x.usual_length >= max(last, 3) and x.is_plain]
        if len(lists) == 1:
            found.append((replace(layout, listed=lists[0]), lengths[lists[0]].usual_length))
        elif last <= len(columns := _options_beside(cells, question, key, others, last)) > 1:
            found.append((replace(layout, options=numbered(columns)), len(columns)))
    keyed = [(x, options) for x, options in found if cells.varies_as_keys(x.key or 0, options)]
    if len(keyed) == 1:
        return replace(keyed[0][0], inferred=(_NUMBERS_AS_KEYS,), zero_hint="index"), True
    return (replace(found[0][0], key_form=None), False) if found else None


def _without_labels(cells: ColumnEvidence, question: int, others: list[int]) -> Verdict:
    """The likeliest layout, where no column names one of some others."""
    after = [column for column in others if column > question]
    notes = _notes_after_tag(cells, after)
    varied = [column for column in others if cells.variety(column) > 0.5 and column not in notes]
    topics = [c for c in others if c not in (*varied, *notes) and _is_topic(cells.texts(c))]
    topic = topics[0] if len(topics) == 1 else None
    truths = [c for c in after if _is_truth(cells.texts(c))]
    if len(truths) == 1 and not set(varied) - {*truths, *range(question)}:
        return ColumnLayout(question, truths[0], topic=topic), True
    if len(varied) == 1 and varied[0] in after:
        key, texts = varied[0], cells.texts(varied[0])
        lists = CellLists.survey(texts)
        if lists.usual_length > 2 and lists.is_plain:
            return ColumnLayout(question, None, listed=key), False
        # After the question, a column of a few short words could be the key, beside its reason.
        is_alone = all(column in topics + notes for column in after if column != key)
        asks = nearly_all([*map(ASKS.search, cells.texts(question))])
        is_brief = key == after[0] or cells.length(key) * 2 < cells.length(question)
        is_pair = (asks and is_brief) or _are_cards(cells, question, key)
        # A few words that recur could be the keys, but one word throughout could not.
        is_one_tag = topics == [key + 1] and len(set(cells.texts(key + 1))) == 1
        is_enough = len(cells.rows) >= 2 * _ENOUGH_ROWS or (is_one_tag and len(cells.distinct) > 2)
        is_sure = is_alone and is_pair and is_enough
        return ColumnLayout(question, key, topic=topic), is_sure
    if not after or cells.variety(after[0]) <= 0.5:
        return ColumnLayout(question, min(varied, default=None)), False
    wrong = tuple(column for column in after[1:] if cells.looks_like(column, after[0]))
    if len(wrong) > 1:  # options, of which nothing says that the first is right
        last = max(c for c in after if c in wrong or cells.variety(c) >= cells.variety(after[0]))
        options = [column for column in after if column <= last]
        return ColumnLayout(question, None, options=numbered(options)), False
    return ColumnLayout(question, after[0]), False


def _notes_after_tag(cells: ColumnEvidence, after: list[int]) -> list[int]:
    """The columns that only some rows fill, beyond an answer and its tag."""
    is_filled = [nearly_all([row[column].text for row in cells.rows]) for column in after]
    is_tagged = is_filled[:2] == [True, True] and cells.variety(after[1]) <= 0.5
    return after[2:] if is_tagged and not any(is_filled[2:]) else []


def _are_cards(cells: ColumnEvidence, term: int, meaning: int) -> bool:
    return meaning == term + 1 and is_glossary(cells.distinct, term, meaning, is_quizlet=False)


def _is_topic(texts: list[str]) -> bool:
    return not any(flag_of(text) is not None or len(text) < 3 for text in texts)


def _is_truth(texts: list[str]) -> bool:
    if {text.upper() for text in texts} in ({"T", "F"}, {"V", "F"}):
        return True
    truths = [*map(truth_of, texts)]
    return {True, False} <= set(truths) and nearly_all([truth is not None for truth in truths])
