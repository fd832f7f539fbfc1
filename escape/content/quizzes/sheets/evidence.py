"""What the cells of a table show about columns whose headings we do not know."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from escape.content.quizzes.sheets.cells import SheetRow
from escape.content.quizzes.sheets.keys import label_form, named_positions
from escape.content.quizzes.sheets.layout import KeyForm
from escape.content.quizzes.sheets.lists import CellLists
from escape.content.quizzes.sheets.words import flag_of

ASKS = re.compile(
    r"[?？¿]|___|[=:…]$|\.\.\.$|[0-9] ?[+×÷*x^] ?[0-9]|[0-9] [-/] [0-9]"
    r"|^(what|which|who|how|name|define|solve|translate|capital of)\b",
    re.IGNORECASE,
)
NUMBERING = re.compile(r"[Qq]?[0-9]{1,4}[.)]?")
_STAMP = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4},?[ T][0-9]{1,2}:[0-9]{2}.{0,20}")
_OWN_LABEL = re.compile(r"^\(?[a-h][.)] +")
_ROWS = 200
_LONGEST = 500  # characters of a cell that are compared
_NEARLY_ALL = 0.8
_ENOUGH_KEYS = 8


def nearly_all(facts: Sequence[object]) -> bool:
    """Whether there are some facts, and at most a few slips among them."""
    return bool(facts) and sum(map(bool, facts)) >= _NEARLY_ALL * len(facts)


def numbered(columns: Sequence[int]) -> dict[int, int]:
    """Columns by their position, counted from 1."""
    return dict(enumerate(columns, 1))


def _plain(text: str) -> str:
    return _OWN_LABEL.sub("", text[:_LONGEST].casefold()).removesuffix(".")


def uncut(rows: list[SheetRow]) -> list[SheetRow]:
    """The rows, less any few that are wider than the rest, whose cells may have been moved."""
    widths = Counter(len(row.cells) for row in rows[:_ROWS])
    usual = min(widths, key=lambda width: (-widths[width], width), default=0)
    return [row for row in rows if len(row.cells) <= usual] if usual > 2 else rows


class ColumnEvidence:
    """The first rows of a table, column by column."""

    def __init__(self, rows: list[SheetRow], without: Iterable[int] = ()) -> None:
        self.rows = [row for row in rows[: 10 * _ROWS] if len(row.filled) > 1][:_ROWS]
        filled = {column for row in self.rows for column in row.filled}
        self.filled = sorted(filled.difference(without))
        self._plain = [{c: _plain(row[c].text) for c in row.filled} for row in self.rows]
        texts = ((*texts.items(),) for texts in self._plain)
        self.distinct = [*dict(zip(texts, self.rows, strict=True)).values()]  # rows, each once

    def texts(self, column: int | None) -> list[str]:
        return [row[column].text[:_LONGEST] for row in self.rows if row[column].text]

    def length(self, column: int | None) -> float:
        texts = self.texts(column)
        return sum(map(len, texts)) / max(1, len(texts))

    def variety(self, column: int | None) -> float:
        """The share of the rows that have a text of their own in a column."""
        return len(set(self.texts(column))) / max(1, len(self.distinct))

    def is_numbers(self, column: int) -> bool:
        return all(map(NUMBERING.fullmatch, self.texts(column)))

    def is_timestamps(self, column: int) -> bool:
        return nearly_all([*map(_STAMP.fullmatch, self.texts(column))])

    def counts_rows(self, column: int) -> bool:
        """Whether a column only numbers the rows."""
        if not self.is_numbers(column):
            return False
        numbers = [int(text.strip("Qq.)")) for text in self.texts(column)]
        steps = [after - before == 1 for before, after in pairwise(numbers)]
        return column == min(self.filled, default=0) and (not steps or nearly_all(steps))

    def question_among(self, columns: Sequence[int]) -> int | None:
        """The column that most looks like questions."""
        worded = [
            column
            for column in columns
            if not (self.is_numbers(column) or self.is_timestamps(column))
        ]
        asking = {c: sum(bool(ASKS.search(text)) for text in self.texts(c)) for c in worded}
        if worded and max(asking.values()) * 3 >= len(self.rows):
            return max(worded, key=asking.__getitem__)
        varied = [column for column in worded if self.variety(column) > 0.5] or worded
        longest = max(map(self.length, varied), default=0)
        return next((column for column in varied if self.length(column) * 3 >= longest), None)

    def homes(self, key: int, among: Sequence[int]) -> list[int]:
        """The columns that have the key's text, if nearly every row with options has it."""
        found, facts = Counter[int](), []
        for texts in self._plain:
            if key in texts and len(filled := [c for c in among if c in texts]) > 1:
                same = [column for column in filled if texts[column] == texts[key]]
                found.update(same[:1])
                facts.append(same)
        return sorted(found) if nearly_all(facts) else []

    def last_label(self, key: int, form: KeyForm) -> int:
        """The last place that a column names, if it is one of letters or of positions."""
        cells = [row[key] for row in self.rows if row[key].text]
        if not nearly_all([label_form(cell) == form for cell in cells[:20]]):
            return 0
        named = [named_positions(cell) for cell in cells if label_form(cell) == form]
        return max(map(max, named)) if len(named) >= _NEARLY_ALL * len(cells) else 0

    def without_echoes(self, key: int) -> "ColumnEvidence":
        """The rows whose key is not the word in another cell, as "True" among letters would be."""
        return ColumnEvidence(
            [
                row
                for row, texts in zip(self.rows, self._plain, strict=True)
                if len(text := texts.get(key, "")) < 2 or [*texts.values()].count(text) < 2
            ]
        )

    def varies_as_keys(self, column: int, options: int) -> bool:
        """Whether rows span the positions, from 0 or from 1, in no order such as levels have."""
        places = {str(place) for place in range(options + 1)}
        texts = [text for text in self.texts(column) if text in places]
        last = options - ("0" in texts)
        is_spanned = max(map(int, texts), default=0) == last
        is_complete = is_spanned and len(set(texts)) >= options - (options > 3)
        if not is_complete or len(texts) < max(_ENOUGH_KEYS, 0.95 * len(self.texts(column))):
            return False
        steps = [(int(after) - int(before)) % options for before, after in pairwise(texts)]
        # Levels and rounds stay or step one way, even where they start again.
        return not (set(steps) <= {0, 1} or set(steps) <= {0, options - 1})

    def are_flags(self, columns: Sequence[int]) -> bool:
        """Whether columns each say yes or no, with one yes to a row."""
        flags = [[flag_of(row[column].text) for column in columns] for row in self.rows]
        are_flags = nearly_all([None not in row and row.count(True) == 1 for row in flags])
        return are_flags and len({*map(tuple, flags)}) > 1

    def lists_options(self, column: int, key: int) -> bool:
        """Whether a column's cells are lists, of which the key names an item."""
        rows = [row for row in self.rows if row[column].text and row[key].text][:30]
        lists, facts = CellLists.survey(row[column].text for row in rows), []
        for row in rows:
            items = [*map(_plain, lists.items(row[column].text))]
            is_letter = label_form(row[key]) == "letter"
            is_named = is_letter and max(named_positions(row[key])) <= len(items)
            facts.append(len(items) > 1 and (is_named or _plain(row[key].text) in items))
        return nearly_all(facts)

    def looks_like(self, column: int, model: int) -> bool:
        """Whether a column could hold options of the same sort as another's."""
        is_as_long = 0.4 < self.length(column) / max(1, self.length(model)) < 2.5
        is_as_numeric = self.is_numbers(column) == self.is_numbers(model)
        return is_as_long and is_as_numeric and self.variety(column) * 2 > self.variety(model)

    def widened(self, homes: list[int], among: Sequence[int], key: int = 0) -> list[int]:
        """The columns that have keys, those between them, and neighbours that have none yet."""
        first, last = homes[0], homes[-1]
        # Among many rows every option has had its turn, but for a last one that authors neglect.
        may_wait = len(homes) == 1 or len(self.rows) < 20
        while (may_wait or last < key) and last + 1 in among and self.looks_like(last + 1, first):
            last += 1
        while may_wait and first - 1 in among and self.looks_like(first - 1, homes[0]):
            first -= 1
        return [column for column in among if first <= column <= last]

    def never_has_key(self, key: int, options: Sequence[int]) -> bool:
        """Whether the keys are answers in themselves, and the options only the wrong ones."""
        lists = CellLists.survey(self.texts(options[0]))
        rows = []
        for row, texts in zip(self.rows, self._plain, strict=True):
            found = [texts[column] for column in options if column in texts]
            if len(options) == 1:
                found = lists.items(found[0]) if found else []
            if key in texts and len(found) > 1:
                rows.append((row, texts[key], found))
        if len(rows) < 3 or sum(answer in found for _, answer, found in rows) * 10 > len(rows):
            return False
        stems = {answer[:-1] for _, answer, _ in rows}
        if len(stems) == 1 and any(map(str.isalpha, min(stems))):
            return False  # as in "r1, r3, r2"
        are_apart = [
            max(named_positions(row[key]), default=99) > len(found) + 1
            and (len(answer) > 1 or answer.isdigit())
            and not any(len(o) > 3 and (o in answer or answer in o) for o in found)
            for row, answer, found in rows
        ]
        most = max(len(found) for _, _, found in rows)
        distinct = len({answer for _, answer, _ in rows})
        different = len({(answer, *found) for _, answer, found in rows})
        return nearly_all(are_apart) and distinct >= min(max(3, different), most + 2)
