"""What a school's own table holds: its header, its students and what its columns are out of."""

import re
import tomllib
from collections.abc import Sequence
from importlib.resources import files
from itertools import pairwise

from escape.common.answers import number_in, plain_characters
from escape.common.errors import BadInput
from escape.common.wording import quote, series
from escape.rules.challenges.course import Learner
from escape.rules.challenges.matching import Pairing, by_name, by_number, words_of

Grid = Sequence[Sequence[str]]

TOP_ROWS = 30  # in which the header is looked for
LONGEST_HEADING = 300
SEARCHED_COLUMNS = 12  # for students, where no heading is one that we know
_TELLING_NUMBER = 4  # characters; a shorter one could as well be a grade or a place in the list
_CANVAS_WITHOUT_SIS = ["student", "id", "section"]

_FIGURE = r"(\d+(?:[.,]\d+)?)"
_OUT_OF = re.compile(
    rf"(?:total pts:|maxpoints:|\bout of|\bmax\b[.:]?|(?<![\d/])/) ?{_FIGURE}(?![\d/])"
    rf"|[(\[]{_FIGURE} ?(?:points|pts|marks)\.?[)\]]",
    re.IGNORECASE,
)
# What Canvas, Moodle, Blackboard, Brightspace and teachers put after a name.
_SUFFIX = re.compile(
    r"\s*(?:\([^()]*\)|\[[^\[\]]*\](?: ?\|\d+)?|Points Grade(?: <[^<>]*>)?|(?<!\d)/ ?[\d.,]+|%)\Z"
)


def heading_key(heading: str) -> str:
    """What the spellings of one heading have in common. `1.1` is not `11`."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words_of(heading)))


_SOURCE = tomllib.loads(files(__package__).joinpath("headings.toml").read_text(encoding="utf-8"))
_WORDS = {kind: [*map(heading_key, headings)] for kind, headings in _SOURCE.items()}
_IDENTITY = {word for kind in ("number", "name", "given", "family") for word in _WORDS[kind]}


def known_headings(row: Sequence[str]) -> int:
    """How many of a row's cells head a column of names or student numbers."""
    return sum(heading_key(cell) in _IDENTITY for cell in row if cell)


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _bare_forms(heading: str) -> list[str]:
    """A heading, and what is left as each thing that a system adds to a name is taken off."""
    forms = [plain_characters(heading[:LONGEST_HEADING])]
    while (shorter := _SUFFIX.sub("", forms[-1])) != forms[-1]:
        forms.append(shorter)
    return [*forms, *(form.partition(": ")[2] for form in forms)]


class ClassList:
    """Rows and columns are counted from 0."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        top = range(min(len(grid), TOP_ROWS))
        self.header = max(
            top, key=lambda row: (known_headings(grid[row]), _filled(grid[row])), default=0
        )
        used = (column for row in grid for column, cell in enumerate(row) if cell.strip())
        self.width = 1 + max(used, default=-1)
        self.headings = [self.cell(self.header, column) for column in range(self.width)]
        self._keys = [*map(heading_key, self.headings)]
        self.is_canvas = "sisloginid" in self._keys or self._keys[:3] == _CANVAS_WITHOUT_SIS
        near = range(max(0, self.header - 3), min(len(grid), self.header + 4))
        self.possible_row = next((row for row in near if self._is_possible_row(row)), None)
        below = range(self.header + 1, len(grid))
        self.rows = [row for row in below if row != self.possible_row and _filled(grid[row])]
        self._number_column: int | None = None
        self._name_columns: tuple[int, ...] = ()

    def cell(self, row: int, column: int) -> str:
        cells = self._grid[row]
        return cells[column].strip() if column < len(cells) else ""

    def _is_possible_row(self, row: int) -> bool:
        labels = map(heading_key, filter(None, self._grid[row]))
        return row != self.header and any(label in _WORDS["possible"] for label in labels)

    def _columns(self, kind: str) -> list[int]:
        words = _WORDS[kind]
        found = [column for column, key in enumerate(self._keys) if key in words]
        return sorted(found, key=lambda column: words.index(self._keys[column]))

    def _texts(self, columns: Sequence[int]) -> dict[int, str]:
        return {
            row: " ".join(self.cell(row, column) for column in columns).strip() for row in self.rows
        }

    def find(self, learners: Sequence[Learner]) -> tuple[Pairing, set[int]]:
        """Each student's row, by user id, and who was found by a display name alone.

        Somebody whose number is not in the list is not looked for by name: it may be a namesake's.
        """
        numbered = self._by_number({one.user: one.number for one in learners if one.number})
        named = self._by_name({one.user: one.called for one in learners})
        rows, unclear = dict(numbered.rows), set(numbered.unclear)
        taken, by_display_name = set(rows.values()), set()
        for learner in learners:
            if learner.number and self._number_column is not None:
                continue
            row = named.rows.get(learner.user)
            if learner.user in named.unclear or row in taken:
                unclear.add(learner.user)
            elif row is not None:
                rows[learner.user] = row
                if not learner.full_name:
                    by_display_name.add(learner.user)
        return Pairing(rows, unclear), by_display_name

    def _by_number(self, numbers: dict[int, str]) -> Pairing:
        # Canvas's ID is its own, and only by chance somebody's student number.
        known = [c for c in self._columns("number") if not self.is_canvas or self._keys[c] != "id"]
        telling = {user: one for user, one in numbers.items() if len(one) >= _TELLING_NUMBER}
        others = [c for c in range(min(self.width, SEARCHED_COLUMNS)) if not self.is_canvas]
        for columns, looked_for in ((known, numbers), (others, telling)):
            fits = {c: _fits(by_number(looked_for, self._texts([c]))) for c in columns}
            if any(fits.values()):
                self._number_column = max(fits, key=fits.__getitem__)
                return by_number(numbers, self._texts([self._number_column]))
        return Pairing({}, set())

    def _by_name(self, names: dict[int, str]) -> Pairing:
        given, family = self._columns("given")[:1], self._columns("family")[:1]
        known: list[tuple[int, ...]] = [(*given, *family)] if given and family else []
        known += [(column,) for column in self._columns("name")[:3]]
        first = range(min(self.width, SEARCHED_COLUMNS))
        guesses = known or [*((column,) for column in first), *pairwise(first)]
        found = {columns: by_name(names, self._texts(columns)) for columns in guesses}
        best = max(found, key=lambda columns: _fits(found[columns]))
        if known or _fits(found[best]):
            self._name_columns = best
        return found[best]

    def people(self) -> dict[int, tuple[str, str]]:
        """The name and number in each row that has either, once `find` has told where they are."""
        names = self._texts(self._name_columns)
        numbers = self._texts([] if self._number_column is None else [self._number_column])
        return {row: (names[row], numbers[row]) for row in self.rows if names[row] or numbers[row]}

    def has_student_as_header(self, learners: Sequence[Learner]) -> bool:
        """Whether what was taken for the header is the first student of a list that has none."""
        if known_headings(self.headings):
            return False
        headed = ClassList([["?"] * self.width, self.headings])
        return bool(_fits(headed.find(learners)[0]))

    def columns_called(self, name: str) -> list[int]:
        """The columns with exactly this heading, or else those that have it within their own."""
        wanted = " ".join(name.casefold().split())
        exact = [c for c, h in enumerate(self.headings) if " ".join(h.casefold().split()) == wanted]
        key = heading_key(name)
        return exact or [
            column
            for column, heading in enumerate(self.headings)
            if key and key in map(heading_key, _bare_forms(heading))
        ]

    def column_for(self, name: str) -> int | None:
        """The one column of this name, if it can take grades. Raises `BadInput`."""
        found = self.columns_called(name)
        if len(found) > 1:
            listed = series(quote(self.headings[column]) for column in found[:4])
            raise BadInput(
                f"Several columns could be {quote(name)}: {listed}. Give the whole heading of one "
                "as the column option."
            )
        if not found:
            return None
        column, heading = found[0], quote(self.headings[found[0]])
        if self._keys[column] in _IDENTITY or column in (self._number_column, *self._name_columns):
            raise BadInput(
                f"{heading} says who the students are. Name another with the column option."
            )
        if self.possible_row is not None and "read only" in self.cell(self.possible_row, column):
            raise BadInput(f"{heading} is read only. Name another with the column option.")
        return column

    def out_of(self, row: int, column: int) -> float | None:
        """The points possible in a cell, if the file states them."""
        stated = []
        if self.possible_row is not None:
            stated.append(self.cell(self.possible_row, column))
        if found := _OUT_OF.search(plain_characters(self.headings[column][:LONGEST_HEADING])):
            stated.append(found[1] or found[2])
        if self._keys[column] in _WORDS["grade"]:
            maximums = [c for c in self._columns("possible") if self._keys[c] != "points"]
            stated += [self.cell(row, maximum) for maximum in maximums]
        numbers = (number_in(text) for text in stated)
        return next((float(n) for n in numbers if n and 0 < n <= 1_000_000), None)


def _fits(pairing: Pairing) -> int:
    return len(pairing.rows) + len(pairing.unclear)
