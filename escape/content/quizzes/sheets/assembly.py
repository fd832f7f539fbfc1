"""From what a workbook stores to the tables that a teacher sees in it."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from escape.common.wording import series
from escape.content.quizzes.sheets.cells import (
    EMPTY,
    MOST_COLUMNS,
    Sheet,
    SheetCell,
    SheetRow,
    require_few_rows,
)
from escape.content.quizzes.sheets.formatting import (
    emphasis_in,
    marks_emphasis,
    shown,
    speaks_of_emphasis,
)
from escape.content.quizzes.sheets.stored import Address, BookLimits, PlacedPicture, StoredSheet

_PLACES_NAMED = 5
_NEEDS_EMPHASIS = (
    "It speaks of underlined or highlighted words, and that formatting cannot be kept here. "
    "Mark them in the text itself, such as with CAPITALS."
)


def assembled(stored_sheets: Iterable[StoredSheet], limits: BookLimits) -> list[Sheet]:
    """Every sheet, in order."""
    sheets, rows = [], 0
    for stored in stored_sheets:
        if stored.hidden:
            sheets.append(Sheet([], stored.name, hidden=True))
            continue
        sheets.append(_Assembly(stored, limits).sheet())
        rows += len(sheets[-1].rows)
        require_few_rows(rows)
    return sheets


class _Assembly:
    def __init__(self, stored: StoredSheet, limits: BookLimits) -> None:
        self._stored, self._limits = stored, limits
        self._rows: defaultdict[int, dict[int, SheetCell]] = defaultdict(dict)
        self._remarks: list[str] = []

    def sheet(self) -> Sheet:
        for (row, column), stored in self._stored.cells.items():
            if column < MOST_COLUMNS and (cell := shown(stored)).text:
                self._rows[row][column] = cell
                require_few_rows(len(self._rows))
        self._name_lost_emphasis()
        self._name_what_is_hidden()
        self._place_pictures()
        self._repeat_merged()
        self._name_what_is_unread()
        rows = [
            SheetRow(row + 1, [cells.get(column, EMPTY) for column in range(max(cells) + 1)])
            for row, cells in sorted(self._rows.items())
        ]
        return Sheet(rows, self._stored.name, files=self._stored.files, remarks=self._remarks)

    def _remark(self, sentence: str, addresses: Iterable[Address]) -> None:
        if names := [f"{_letters(column)}{row + 1}" for row, column in sorted({*addresses})]:
            self._remarks.append(sentence.format(_some(names)))

    def _name_lost_emphasis(self) -> None:
        lost = {
            (row, column): marks
            for (row, column), cell in self._stored.cells.items()
            if (marks := emphasis_in(cell))
            and column in self._rows.get(row, ())
            and not marks_emphasis(cell)
        }
        if not lost:
            return
        speaking = {
            row
            for row, cells in self._rows.items()
            if any(speaks_of_emphasis(cell.text) for cell in cells.values())
        }
        named = []
        for (row, column), marks in lost.items():
            cell = self._rows[row][column]
            if row in speaking:
                self._rows[row][column] = replace(cell, fault=cell.fault or _NEEDS_EMPHASIS)
            elif speaking or "_" in marks or cell.text.count("\n") > 1:  # perhaps a list's key
                named.append((row, column))
        self._remark("Words that are underlined or stand out in {} are shown as plain text.", named)

    def _name_what_is_hidden(self) -> None:
        rows = sorted(self._stored.hidden_rows & self._rows.keys())
        used = {column for cells in self._rows.values() for column in cells}
        columns = sorted(self._stored.hidden_columns & used)
        for noun, names in (
            ("Row", [str(row + 1) for row in rows]),
            ("Column", [*map(_letters, columns)]),
        ):
            if len(names) == 1:
                self._remarks.append(f"{noun} {names[0]} is hidden, but was read like the rest.")
            elif names:
                self._remarks.append(
                    f"{noun}s {_some(names)} are hidden, but were read like the rest."
                )

    def _place_pictures(self) -> None:
        if not self._stored.pictures:
            return
        written, owners = set(self._rows), self._merge_owners()
        marks: defaultdict[Address, list[str]] = defaultdict(list)
        unsure = []
        for picture in self._stored.pictures:
            address = _place_of(picture, written)
            address = owners.get(address, address)
            if address[1] >= MOST_COLUMNS:
                self._stored.unread.append(("picture", address))
                continue
            marks[address].append(picture.mark)
            column, most = address[1], max(picture.rows.values())
            crossed = {
                owners.get((row, column), (row, column))
                for row, share in picture.rows.items()
                if row in written and share > most * 2 / 3
            }
            if len(crossed) > 1:
                unsure.append(address)
        for (row, column), found in marks.items():
            cell = self._rows[row].get(column, EMPTY)
            self._rows[row][column] = replace(cell, pictures=tuple(found))
        self._remark("A picture that lies across several rows was taken to be in {}.", unsure)

    def _merge_owners(self) -> dict[Address, Address]:
        """The first cell of a merged range, for each of its cells that a picture could be in."""
        owners: dict[Address, Address] = {}
        bottom = max(row for picture in self._stored.pictures for row in picture.rows)
        for first, last in self._stored.merges:
            rows = range(first[0], min(last[0], bottom) + 1)
            columns = range(first[1], min(last[1] + 1, MOST_COLUMNS))
            self._limits.walk(len(rows) * len(columns))
            owners |= {(row, column): first for row in rows for column in columns}
        return owners

    def _repeat_merged(self) -> None:
        """A topic or an answer merged down several questions is meant for each of them."""
        merges = [(first, last[0]) for first, last in self._stored.merges if last[0] > first[0]]
        if not merges or not self._rows:
            return
        lead, bottom, single = self._question_column(), max(self._rows), []
        for (top, column), end in merges:
            if not (cell := self._rows.get(top, {}).get(column)):
                continue
            rows = range(top + 1, min(end, bottom) + 1)
            self._limits.walk(len(rows))
            below = [self._rows[row] for row in rows if row in self._rows]
            if column != lead and all(lead in cells for cells in (self._rows[top], *below)):
                self._limits.hold(cell.text, len(below))
                for cells in below:
                    cells.setdefault(column, cell)
            elif below:
                single.append((top, column))
        self._remark("What is merged down from {} was read in its first row only.", single)

    def _question_column(self) -> int:
        """The column with the most questions in it or, failing that, the longest texts."""
        texts = defaultdict(list)
        for cells in self._rows.values():
            for column, cell in cells.items():
                texts[column].append(cell.text)

        def likeness(column: int) -> tuple[int, int]:
            lengths = sorted(map(len, texts[column]))
            asked = sum(text.endswith(("?", "？")) for text in texts[column])
            return asked, lengths[len(lengths) // 2]

        return max(texts, key=likeness)

    def _name_what_is_unread(self) -> None:
        beyond = [address for address in self._stored.cells if address[1] >= MOST_COLUMNS]
        self._remark(f"Only {MOST_COLUMNS} columns are read, which leaves out {{}}.", beyond)
        for kind in dict.fromkeys(kind for kind, _ in self._stored.unread):
            found = [address for other, address in self._stored.unread if other == kind]
            placed = {address for address in found if address}
            if len(placed) > 1:
                plural = f"{kind}es" if kind.endswith("x") else f"{kind}s"
                self._remark(f"The {plural} at {{}} were not read.", placed)
            else:
                self._remark(f"The {kind} at {{}} was not read.", placed)
            if None in found:
                self._remarks.append(
                    f"The workbook has a {kind} outside any cell, which was not read."
                )


def _place_of(picture: PlacedPicture, written: set[int]) -> Address:
    """The cell with most of a picture, unless it hangs from a question into empty rows."""
    most = max(picture.rows.values())
    rows = [row for row, share in picture.rows.items() if row in written and share > most / 2]
    return (
        max(rows or picture.rows, key=picture.rows.__getitem__),
        max(picture.columns, key=picture.columns.__getitem__),
    )


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before > 0 else "") + chr(ord("A") + last)


def _some(names: list[str]) -> str:
    if len(names) > _PLACES_NAMED + 1:
        return series([*names[:_PLACES_NAMED], f"{len(names) - _PLACES_NAMED:,} more"])
    return series(names)
