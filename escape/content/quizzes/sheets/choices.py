"""A row's options, and which of them are right, however the table says so."""

from collections.abc import Callable

from msgspec.structs import replace

from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.sheets.cells import SheetCell, SheetRow
from escape.content.quizzes.sheets.keys import KeyColumn, Options, label_form
from escape.content.quizzes.sheets.layout import ColumnLayout
from escape.content.quizzes.sheets.lists import CellLists, answers_in
from escape.content.quizzes.sheets.marked import flagged, unstarred
from escape.content.quizzes.sheets.row_text import named_pictures, with_pictures

OptionCells = dict[int, SheetCell]  # the filled ones, by position from 1

_ENOUGH_ROWS = 3  # for a pattern in them to be meant
_PADDING = ("-", "—", "N/A", "n/a", "NA", "NULL", "null", "nan", "NaN")


def _texts(cells: OptionCells) -> Options:
    return {p: cell.text or with_pictures("", cell.pictures) for p, cell in cells.items()}


def _without_padding(cells: OptionCells) -> OptionCells:
    """One dash may be an option, but two only fill the columns that a row has no use for."""
    texts = [cell.text for cell in cells.values()]
    if texts and texts[-1] in _PADDING and texts.count(texts[-1]) > 1:
        return {p: cell for p, cell in cells.items() if cell.text != texts[-1] or cell.pictures}
    return cells


def _starred(cells: OptionCells) -> frozenset[int]:
    marked = frozenset(p for p, cell in cells.items() if unstarred(cell.text) != cell.text)
    return marked if len(marked) < len(cells) else frozenset()


def _standing_out(cells: OptionCells) -> frozenset[int]:
    marked = frozenset(position for position, cell in cells.items() if cell.stands_out)
    return marked if len(marked) == 1 < len(cells) else frozenset()


class SheetChoices:
    """The options of one table. `rows` are those of its rows that should have a key among them."""

    def __init__(self, layout: ColumnLayout, rows: list[SheetRow], count_from: str) -> None:
        self.layout = layout
        self.lists = CellLists.survey(row[layout.listed].text for row in rows)
        offered = [(row, cells) for row in rows if (cells := self.cells(row))]
        self.most = max((*layout.options, *(max(cells) for _, cells in offered)), default=0)
        stars = [_starred(cells) for _, cells in offered]
        # One star in a quiz about pointers is no key.
        least = 1 if layout.key is None else _ENOUGH_ROWS
        self.has_stars = sum(map(bool, stars)) >= max(least, len(stars) / 2) and not layout.flags
        bold = [marked for _, cells in offered if (marked := _standing_out(cells))]
        is_whole_column = len(set(bold)) == 1 and len(bold) >= _ENOUGH_ROWS
        self.has_bold = (
            not (self.has_stars or layout.flags or any(row[layout.key].text for row in rows))
            and len(bold) >= max(1, len(offered) / 2)
            and not is_whole_column
        )
        keyed = ((row, _texts(cells)) for row, cells in offered)
        self.keys = KeyColumn.survey(layout, keyed, count_from)

    @property
    def has_key(self) -> bool:
        layout = self.layout
        return layout.key is not None or bool(layout.flags) or self.has_stars or self.has_bold

    def cells(self, row: SheetRow) -> OptionCells:
        layout = self.layout
        if layout.listed is not None:
            cell = row[layout.listed]
            items = self.lists.items(cell.text)
            cells = {p: SheetCell(item, cell.fault) for p, item in enumerate(items, 1)}
        else:
            cells = {position: row[column] for position, column in layout.options.items()}
            cells = _without_padding(cells)
        for position, column in layout.option_pictures.items():
            cell = cells.get(position, SheetCell())
            cells[position] = replace(cell, pictures=cell.pictures + named_pictures(row[column]))
        return {p: cell for p, cell in sorted(cells.items()) if cell.text or cell.pictures}

    def settled(
        self, row: SheetRow, note: Callable[[str], None]
    ) -> tuple[OptionCells, frozenset[int]]:
        """The options as they are shown, and the right ones. Raises `Unplayable`."""
        layout, cells, key = self.layout, self.cells(row), row[self.layout.key]
        if layout.listed is not None and len(cells) == 1:
            raise Unplayable("Its options cannot be told apart. Put a | between each and the next.")
        stars = _starred(cells) if self.has_stars else frozenset()
        bare = {
            p: replace(c, text=unstarred(c.text)) if p in stars else c for p, c in cells.items()
        }
        if layout.flags and not key.text:
            right, has_part_marks = flagged({p: row[layout.flags.get(p)].text for p in cells})
            if has_part_marks:
                note("only the options with the most points count as right.")
            return cells, right
        if not key.text and (marked := _standing_out(cells) if self.has_bold else stars):
            return bare, marked
        if not stars or key.text in _texts(cells).values():
            return cells, self._named(row, _texts(cells), note)
        right = self._named(row, _texts(bare), note)
        return bare if right == stars else cells, right

    def _named(
        self, row: SheetRow, options: Options, note: Callable[[str], None]
    ) -> frozenset[int]:
        layout, key = self.layout, row[self.layout.key]
        is_place = label_form(key) and key.text not in options.values()
        if is_place and self.lists.may_be_cut(row[layout.listed].text):
            raise Unplayable(
                "It has more options than the other rows, so one may have been cut in two, and "
                "its key may name the wrong one. Label them a), b), c)."
            )
        right = self.keys.right(key, options)
        for column in layout.right:
            if row[column].text:
                right |= self.keys.right(row[column], options)
        for answer in (x for column in layout.also for x in answers_in(row[column].text)):
            same = {position for position, option in options.items() if option == answer}
            if not same:
                note("an answer to accept as well is none of the options, and was not used.")
            right |= same
        return right
