"""Which of a header's columns give the right answers."""

from msgspec.structs import replace

from escape.content.quizzes.sheets.evidence import ColumnEvidence, nearly_all
from escape.content.quizzes.sheets.header_row import HeaderRow
from escape.content.quizzes.sheets.layout import ColumnLayout
from escape.content.quizzes.sheets.lists import CellLists
from escape.content.quizzes.sheets.marked import are_flags
from escape.content.quizzes.sheets.words import flag_of


def with_key(layout: ColumnLayout, header: HeaderRow, cells: ColumnEvidence) -> ColumnLayout:
    """The layout with its key, which several headings may claim to be."""
    keys, further = list(header.columns["key"]), list(header.columns["right"])
    if flags := _flag_columns(layout, header, cells):
        layout = replace(layout, flags=dict(zip(layout.options, flags, strict=True)))
        keys, further = [c for c in keys if c not in flags], []
    if not keys and further:
        keys = [further.pop(0)]
        label = header.headings[keys[0]].label
        if layout.options and label not in layout.options:  # "Answer 1 (correct), Answer 2"
            layout = replace(layout, options={}, wrong=(*layout.wrong, *layout.options.values()))
    elif len(keys) == 1 and _is_first_option(keys[0], layout, cells):
        layout = replace(layout, options={}, wrong=(*layout.wrong, *layout.options.values()))
    keys = [column for column in keys if cells.texts(column)] or keys[:1]
    layout, keys = _beside_back(layout, keys, header, cells)
    if len(keys) == 2 and (both := _for_choices_and_typing(layout, keys, cells)):
        keys, further = both[:1], [*both[1:], *further]
    if len(keys) > 1:
        layout, keys = _among_keys(layout, keys, header, cells)
    if len(keys) > 1:
        layout = replace(layout, fault="More than one column could hold the right answer.")
    if layout.options and layout.wrong:
        fault = "It has both numbered options and columns of wrong answers."
        layout = replace(layout, fault=fault)
    # Beside "Correct answer", several "other answers" are as likely to be the wrong ones.
    others = header.columns["other"]
    if len(others) == 1 or not any("right" in header.headings[c].meanings for c in keys):
        further += others
    return replace(layout, key=min(keys, default=None), right=tuple(further))


def _beside_back(
    layout: ColumnLayout, keys: list[int], header: HeaderRow, cells: ColumnEvidence
) -> tuple[ColumnLayout, list[int]]:
    """On flashcards, "Correct" may count the right tries, and "Key" may name the card."""
    back, front = header.back, layout.question
    if back is None or front is None or len(keys) != 1 or back in keys or layout.listed is not None:
        return layout, keys
    meanings, texts = header.headings[keys[0]].meanings, cells.texts(keys[0])
    if "answer" in meanings or not meanings or header.headings[front].role == "question":
        return layout, keys
    if texts and all(flag_of(text) is not None for text in texts) and len(set(texts)) > 1:
        return layout, [back, *keys]  # it may say whether the two sides match
    is_count = "right" in meanings and cells.is_numbers(keys[0])
    is_name = "key" in meanings and keys[0] < front
    are_languages = header.headings[front].role == header.headings[back].role == "language"
    if is_count or is_name or (are_languages and "term" in meanings):
        wrong = tuple(column for column in layout.wrong if not cells.is_numbers(column))
        return replace(layout, wrong=wrong), [back]
    return layout, [back, *keys] if are_languages else keys


def _flag_columns(layout: ColumnLayout, header: HeaderRow, cells: ColumnEvidence) -> list[int]:
    """The columns that say of each option whether it is right, or give its points."""
    keys, further, points = (header.columns[role] for role in ("key", "right", "points"))
    for group in (further, sorted(keys + further), points):
        is_one_each = len(group) == len(layout.options) > 1 and (group == further or not further)
        texts = [text for column in group for text in cells.texts(column)]
        if is_one_each and are_flags(texts, are_points=group == points):
            return group
    return []


def _for_choices_and_typing(
    layout: ColumnLayout, keys: list[int], cells: ColumnEvidence
) -> list[int]:
    """Two columns of keys, if the first serves the rows with options and the second the rest."""
    option = min(layout.options.values(), default=layout.listed)
    for chosen, typed in (keys, keys[::-1]):
        if not any(row[typed if row[option].text else chosen].text for row in cells.rows):
            return [chosen, typed]
    return []


def _is_first_option(key: int, layout: ColumnLayout, cells: ColumnEvidence) -> bool:
    """As in "Correct answer, Answer 2, Answer 3"."""
    options = [*layout.options.values()]
    return (
        layout.options.get(2) == key + 1
        and 1 not in layout.options
        and not cells.homes(key, options)
    )


def _among_keys(
    layout: ColumnLayout, keys: list[int], header: HeaderRow, cells: ColumnEvidence
) -> tuple[ColumnLayout, list[int]]:
    """Narrow down columns such as "Answers", "Correct" and "Solution"."""
    if layout.options:
        options = [*layout.options.values()]
        for fitting in (
            [key for key in keys if cells.homes(key, options)],
            [key for key in keys if cells.last_label(key, "letter")],
            [key for key in keys if cells.last_label(key, "position")],
        ):
            if fitting:
                right = [key for key in fitting if "right" in header.headings[key].meanings]
                return layout, right or fitting
        return layout, keys
    if layout.listed is not None:
        return layout, [key for key in keys if cells.lists_options(layout.listed, key)][:1] or keys
    if len(keys) == 2 and not layout.offers_options:
        for column, key in (keys, keys[::-1]):
            is_right = "right" not in header.headings[column].meanings
            lists = CellLists.survey(cells.texts(column))
            are_lists = nearly_all([len(lists.items(text)) > 1 for text in cells.texts(column)])
            names_places = is_right and cells.last_label(key, "position") > 1
            if cells.lists_options(column, key) or (are_lists and names_places):
                return replace(layout, listed=column), [key]
    return layout, [k for k in keys if "number" not in header.headings[k].meanings] or keys
